"""The fuzzer on faults that show only at size. Ports run in this process, and each search has a deck of one card."""

from itertools import islice

import pytest

from conformance.commands.fuzz import _save
from conformance.fuzzing import schedule
from conformance.fuzzing.batches import BatchedReference
from conformance.fuzzing.decks import Card, Deck, decks
from conformance.fuzzing.known import Known
from conformance.runner.function_port import FunctionPort
from conformance.runner.results import Outcome
from conformance.suite import load_vectors
from conformance.traits import counts_of
from hurray_ref.adapter import answer
from tools.mutation.lawful.catalogue import every_port
from tools.mutation.wrappers import container_faults, kernel_faults
from tools.mutation.wrappers.fuzzed import searching

NF4 = "lanes-swapped/tensor.values/nf4/1024"
PRIME_SIDES = range(20, 30), range(30, 40)
NF4_CARD = Card("tensor.values", {"scheme": "nf4", "layout": "row_major", "count": range(2000, 3000)})


@pytest.fixture(scope="module")
def faulty():
    return {own.id: own.around(answer) for own in (*kernel_faults.wrappers(), *container_faults.wrappers())}


@pytest.fixture
def search_with(monkeypatch):
    def search_with(port, *cards, seed=0, known=None, rounds=1, is_small=False):
        monkeypatch.setattr("conformance.fuzzing.search._CASES_IN_A_ROUND", max(len(cards), 16 if is_small else 4))
        monkeypatch.setattr(schedule, "decks", lambda most_written: [Deck(1, list(cards), is_small=is_small)])
        with searching(FunctionPort(port)) as search:
            search.known = Known(known)
            list(islice(search.run(seed, 600), rounds))
        return search

    return search_with


def outcomes(port, folder):
    with FunctionPort(port) as started:
        return [result.outcome for result in started.run(load_vectors([folder]))]


@pytest.mark.parametrize(
    ("fault", "card", "counted", "threshold"),
    [
        (NF4, NF4_CARD, "elements", 1024),
        (
            "tail-not-written/tensor.pack/int4/256",
            Card("tensor.pack", {"scheme": "none", "layout": "row_major", "type": "int4"}, 0, PRIME_SIDES),
            "elements",
            257,
        ),
        (
            "chunk-crossed/file.fetch/4096",
            Card("file.fetch", {"form": "tensors", "scheme": "none", "layout": "row_major", "count": 5000}),
            "elements",
            4097,
        ),
        pytest.param(
            "narrow-index/stream.read/members-256",
            Card("stream.read", {"form": "group", "members": 270}),
            "members",
            256,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_fault_of_size_is_shrunk_to_its_threshold_and_replays(
    search_with, faulty, tmp_path, fault, card, counted, threshold
):
    (finding,) = search_with(faulty[fault], card).findings
    assert counts_of(finding.given.recipe)[counted] == threshold
    _save(finding, tmp_path)
    assert (outcomes(faulty[fault], tmp_path), outcomes(answer, tmp_path)) == ([Outcome.FAIL], [Outcome.PASS])


def test_findings_on_one_file_replay_from_one_folder(search_with, tmp_path):
    def trusting(request):
        reply = answer(request)
        return {"ok": {}} if reply.get("error") == "invalid_data" else reply

    aim = {"form": "tensors", "scheme": "none", "layout": "csr", "count": 6, "after_another": False}
    findings = search_with(trusting, Card("stream.pipe", aim, 6)).findings
    for finding in findings:
        _save(finding, tmp_path)
    assert len(findings) > 1
    assert outcomes(trusting, tmp_path) == [Outcome.PASS, Outcome.FAIL] * len(findings)


@pytest.mark.slow
def test_a_saved_finding_accounts_for_its_cause_under_another_seed_but_for_no_other(search_with, faulty, tmp_path):
    (old,) = search_with(faulty[NF4], NF4_CARD).findings
    (known := tmp_path / "known").write_text(old.result.vector.id)

    def with_two_faults(request):
        reply = faulty[NF4](request)
        return reply if reply != answer(request) else faulty["first-part-only/tensor.values/float16/64"](request)

    other = Card("tensor.values", {"scheme": "none", "layout": "row_major", "type": "float16", "count": 99})
    search = search_with(with_two_faults, NF4_CARD, other, seed=1, known=known, rounds=2)
    assert [[own.cause for own in found] for found in (search.excused, search.findings)] == [
        ["nf4-count"],
        ["float16-count"],
    ]


def test_an_entry_accounts_for_valid_input_only_of_its_kind_and_size(search_with, faulty, tmp_path):
    (finding,) = search_with(faulty[NF4], NF4_CARD).findings
    entries = {
        "large/nf4/values/uint4-4097-*": True,
        "fuzz/tensor-values/*": True,
        "large/nf4/values/uint4-65-*": False,
        "large/nf4/elements/*": False,
        "large/mxfp/values/int8-4*": False,
        "fuzz/tensor-pack/nf4-count/0123": False,
    }
    for entry, accounts in entries.items():
        (known := tmp_path / "known").write_text(entry)
        assert bool(Known(known).entry_for(finding)) == accounts, entry


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("read/defers-scales", Card("tensor.elements", {"scheme": "per_channel_affine", "symmetry": "asymmetric"}, 4)),
        ("read/forgets-unknown-statistics", Card("tensor.decode", {"sections": "statistics"}, 12)),
    ],
)
def test_a_lawful_port_has_no_finding(search_with, name, card):
    (port,) = (own for own in every_port() if own.id == name)
    search = search_with(port.around(answer), card, is_small=True)
    assert (search.findings, search.counts["valid inputs"] > 10) == ([], True)


def test_a_seed_gives_the_same_inputs():
    def first_cases(seed):
        with FunctionPort(answer) as port:
            cases = islice(filter(None, schedule.cases(seed, port.claims, 0)), 5)
            return [(case.given.plan.made, case.given.plan.seed, case.changes) for case in cases]

    assert first_cases(1) == first_cases(1) != first_cases(2)


@pytest.mark.slow
def test_the_reference_agrees_with_the_oracle_on_cards_of_every_deck(search_with):
    cards = [deck.first[0] for deck in decks(300) if deck.first[0].aim.get("values", range(1)).start < 5000]
    search = search_with(answer, *cards)
    assert (search.findings, search.counts["valid inputs"] >= len(cards)) == ([], True)


def test_the_batched_reference_answers_in_order_and_starts_anew_after_a_breakdown():
    requests = [{"op": "quant.decode", "hex": "00" * size} for size in (1, 200_000, 2)]
    reference = BatchedReference(60)
    try:
        # It dies of a request without an operation.
        assert reference.replies([{}, requests[0]]) == [{}, {}]
        assert reference.replies(requests) == [{"seq": "", **answer(request)} for request in requests]
    finally:
        reference.close()
