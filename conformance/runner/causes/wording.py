"""Says a group of failures in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from conformance._generated.rules import RULES
from conformance.runner.causes.facts import KINDS
from conformance.runner.causes.grouping import Group, passing_under
from conformance.runner.causes.population import Condition, Population
from conformance.runner.causes.symptoms import Way, field_of, symptom_of, words_of
from conformance.runner.reports.text import one_line
from conformance.runner.results import Result

_HEADS = {
    Way.REFUSES: "Valid input is refused",
    Way.ACCEPTS: "Bad input is accepted",
    Way.OTHER_CODE: "Refusals have another error code than ours",
    Way.MIXED_READINGS: "Answers mix several readings",
    Way.UNSUPPORTED: "What the port claims is answered `unsupported`",
    Way.CRASH: "The port crashes",
    Way.TIMEOUT: "The port hangs",
    Way.BUG: "The port reports a bug",
    Way.BAD_REPLY: "Replies break the protocol",
}
_ORDER = [*KINDS, "at least", "at most", "size"]
_OUTPUTS = {
    "values": "Values",
    "elements": "Elements",
    "pack": "Packed buffers",
    "buffer_size": "Buffer sizes",
    "encode": "Written bytes",
    "write": "Written bytes",
}
_MOST_NAMED = 3
_LONGEST_CODE, _LONGEST_QUOTATION = 40, 100
_NEARLY = 0.8


def summary_of(group: Group, population: Population) -> str:
    failures = population.members(group.failing)
    conditions = sorted(_with_subject(group, population), key=lambda condition: _ORDER.index(condition.kind))
    operations = _listed((result.vector.operation for result in failures), "operations")
    claim = " ".join([_head(group.way, failures), *_phrases(conditions)])
    sentences = [f"{claim}, in {operations}: {_counts(group, population, conditions)}."]
    sentences += [_instances(condition, group, population) for condition in conditions]
    if group.strays:
        sentences.append(f"Elsewhere, {count_failing(group.strays.bit_count())} in the same way.")
    if group.way is Way.ACCEPTS and not any(condition.kind == "rule" for condition in conditions):
        sentences.append(f"It breaks {_listed((result.vector.topic for result in failures), 'rules')}.")
    if group.way is Way.REFUSES:
        sentences.append(_suspects(population, failures))
    sentences += [_pattern(failures), _quotation(failures)]
    return one_line(" ".join(filter(None, sentences)))


def _phrases(conditions: list[Condition]) -> Iterator[str]:
    """Such as "for nf4 and uint4", and not "for nf4 for uint4"."""
    previous = ""
    for condition in conditions:
        first, _, rest = condition.words.partition(" ")
        yield f"and {rest}" if first == previous else condition.words
        previous = first


def _listed(names: Iterable[str], plural: str) -> str:
    """The most frequent first."""
    *first, last = ranked = [name for name, _ in Counter(names).most_common()]
    if len(ranked) > _MOST_NAMED:
        first, last = ranked[: _MOST_NAMED - 1], f"{len(ranked) - _MOST_NAMED + 1} more {plural}"
    return f"{', '.join(first)} and {last}" if first else last


def _usual(names: list[str]) -> str:
    name, count = Counter(names).most_common(1)[0]
    return name if 2 * count > len(names) else ""


def _with_subject(group: Group, population: Population) -> list[Condition]:
    """The rule or the point is worth naming even where no vector that passed makes it needed."""
    kind = {Way.ACCEPTS: "rule", Way.MIXED_READINGS: "point"}.get(group.way)
    shared = population.shared_by(group.failing)
    subject = [own for own in shared if own.kind == kind and own not in group.conditions]
    passing = passing_under(population.peers(group.failing), subject)
    return [*subject, *(own for own in group.conditions if not subject or passing & own.holds != passing)]


def _instances(condition: Condition, group: Group, population: Population) -> str:
    """A class, such as that of the sparse tensors, is spelled out if the failures are all in a few of its members."""
    for kind in {"tensors": ("layout", "scheme"), "types": ("type",)}.get(condition.kind, ()):
        members = [own for own in population.met_among(group.failing) if own.kind == kind]
        is_within = all(_is_mostly_in(own, condition) for own in members)
        if 1 < len(members) <= _MOST_NAMED and is_within:
            return f"They are {' or '.join(own.words.rpartition(' ')[2] for own in members)}."
    return ""


def _is_mostly_in(member: Condition, whole: Condition) -> bool:
    return 10 * (member.holds & whole.holds).bit_count() >= 9 * member.holds.bit_count()


def _head(way: Way, failures: list[Result]) -> str:
    if way is Way.REFUSES and (code := _usual(_codes(failures))):
        return f"{_HEADS[way]} as `{one_line(code, _LONGEST_CODE)}`"
    if way is not Way.WRONG:
        return _HEADS[way]
    if field := _usual(list(map(field_of, failures))):
        return f"The field {field} is wrong"
    outputs = [result.vector.recipe.get("want", result.vector.operation.partition(".")[2]) for result in failures]
    return f"{_usual([_OUTPUTS.get(output, '') for output in outputs]) or 'Answers'} are wrong"


def _codes(failures: list[Result]) -> list[str]:
    return [str((result.reply or {}).get("error")) for result in failures]


def count_failing(count: int) -> str:
    return "1 fails" if count == 1 else f"{count:,} fail"


def _counts(group: Group, population: Population, conditions: list[Condition]) -> str:
    peers = population.peers(group.failing)
    passing = passing_under(peers, conditions).bit_count()
    if passing:
        counts = f"{group.size:,} of {group.size + passing:,} fail"
        return counts if conditions else f"{counts}, and no trait tells them from the rest"
    if not conditions:
        return count_failing(group.size)
    *others, last = conditions
    contrast = passing_under(peers & last.beyond, others)
    if not contrast:
        return f"{count_failing(group.size)}, and no such vector passes"
    # Some of them may fail for another cause.
    is_all = not passing_under(sum(population.scopes(group.failing)), others) & ~population.passed & last.beyond
    side = "larger" if last.kind == "at most" else "smaller"
    if contrast.bit_count() == 1:
        return f"{count_failing(group.size)}, and a {side} one passes"
    return f"{count_failing(group.size)}, and {'all ' if is_all else ''}{contrast.bit_count():,} {side} ones pass"


def _pattern(failures: list[Result]) -> str:
    """A shape that a third of them have is no chance. Small answers often show none."""
    patterns = [result.pattern for result in failures if result.pattern]
    if not patterns:
        return ""
    general, count = Counter(pattern.general for pattern in patterns).most_common(1)[0]
    if 3 * count < len(failures):
        return ""
    words = _usual([pattern.words for pattern in patterns if pattern.general == general]) or general
    return words if 10 * count >= 9 * len(failures) else f"In {count:,} of them, {words[0].lower()}{words[1:]}"


def _suspects(population: Population, failures: list[Result]) -> str:
    """A port that uses our error codes tells which check is too eager."""
    code = _usual(_codes(failures))
    candidates = [rule.id for rule in RULES.values() if rule.error == code]
    also_lax = [rule for rule in candidates if rule in population.rules_erring_both_ways]
    clues = (also_lax, _refusing_twins(candidates, population, failures))
    rules = next((own for own in clues if 0 < len(own) <= _MOST_NAMED), None)
    return f"It may be the check of {' or '.join(rules)}." if rules else ""


def _refusing_twins(rules: list[str], population: Population, failures: list[Result]) -> list[str]:
    """Those that refuse most of the valid twins of their own rejections."""
    failed, judged = {result.vector.id for result in failures}, {result.vector.id for result in population.results}
    twins = defaultdict(set)
    for vector in population.suite.values():
        if vector.rule in rules and vector.twin in judged:
            twins[vector.rule].add(vector.twin)
    # The added 1 keeps a rule with a single twin from winning by luck.
    shares = {rule: len(own & failed) / (len(own) + 1) for rule, own in twins.items()}
    return [rule for rule, share in shares.items() if share >= max(_NEARLY * max(shares.values()), 0.5)]


def _quotation(failures: list[Result]) -> str:
    """The port's own words, if most of the failures have the same but for their numbers."""
    sign = _usual([symptom_of(result).sign for result in failures])
    alike = [result for result in failures if sign and symptom_of(result).sign == sign]
    said = words_of(min(alike, key=lambda result: result.vector.size)) if alike else ""
    return f'It says "{one_line(said, _LONGEST_QUOTATION)}"' if said else ""
