"""What the fuzzer aims at. A card is an operation with some choices of a plan, and the rest are left to chance."""

import math
from collections.abc import Sequence
from itertools import count, product
from random import Random
from typing import Any, NamedTuple

from conformance._generated.enums import LayoutTag
from conformance.cases.kit.schemes import BLOCK_SIZES, STORAGE_TYPES
from conformance.cases.large.pairs import VALUES
from conformance.fuzzing.containers import HOLE_SIZES, HOLES, MERGED, MOST_BYTES, MOST_TENSORS, MOST_VALUES, SCALAR_TAGS
from conformance.fuzzing.plans import spread
from conformance.fuzzing.tensors import MOST_ELEMENTS
from conformance.traits import HIGH_RANK

# A range stands for any number in it, and a list for any of its options.
Aim = dict[str, Any]

SPARSE = [tag.name.lower() for tag in LayoutTag if tag.kind == "sparse"]
_INDEXED = [*SPARSE, "block_paged"]
_LISTING = ("tensor.values", "tensor.elements", "tensor.pack")
_WRITING_FILES = ("file.write", "file.copy")
_FILES = ("file.read", *_WRITING_FILES, "file.fetch")
_CONTAINERS = ("stream.read", "stream.write", "stream.pipe", *_FILES)
_PLAIN: Aim = {"scheme": "none", "layout": "row_major", "sections": "none"}
_ALONE: Aim = {"metadata": "none", "form": "tensors", "tensors": 1}
_SCHEMES = [_PLAIN | {"scheme": scheme} for scheme in VALUES["scheme"]]
_LAYOUTS = [_PLAIN | {"layout": name, "type": ["uint8", "int16", "int4", "float32"]} for name in VALUES["layout"]]
_TYPES = [_PLAIN | {"type": name} for name in VALUES["type"] if name != "private"]
_STORAGES = [
    _PLAIN | {"scheme": scheme.name.lower(), "storage": storage.name.lower()}
    for scheme, own in STORAGE_TYPES.items()
    for storage in own
]
# Each starts just past a power of two at which ports have limits.
_PAST_8_BITS, _PAST_10_BITS, _PAST_12_BITS = range(257, 300), range(1025, 1100), range(4097, MOST_TENSORS)
_PAST_16_BITS, _PAST_20_BITS = range(65_600, MOST_VALUES), range((1 << 20) + 1, MOST_ELEMENTS)


class Card(NamedTuple):
    operation: str
    aim: Aim
    # How many nearly valid inputs follow the valid one. Those of a small input change fields too.
    changes: int = 0
    # Ranges for the first axis and for the last. Their lengths are then primes, which leave a tail in any loop.
    primes: tuple[range, range] | None = None

    def choices(self, random: Random) -> Aim:
        settled = {name: _settled(random, choice) for name, choice in self.aim.items()}
        if not self.primes:
            return settled
        rows, columns = (_prime_from(_settled(random, own)) for own in self.primes)
        rank = 3 if settled["layout"] in ("csf", "block_paged") else 1 if rows == 1 else 2
        shape = {"rank": rank, "side_0": rows, "side_1": 1, "long_axis": rank - 1, "count": rows * columns}
        return shape | {"repeats": False, "overlapping": False} | settled


class Deck(NamedTuple):
    # Of the fuzzer's work.
    share: float
    # The cards that show most are dealt before the others, each time round.
    first: list[Card]
    others: Sequence[Card] = ()
    is_small: bool = False


def _settled(random: Random, choice: Any) -> Any:
    if isinstance(choice, range):
        return spread(random, choice.start, choice[-1])
    return random.choice(choice) if isinstance(choice, list) else choice


def _prime_from(start: int) -> int:
    return next(own for own in count(start) if all(own % factor for factor in range(2, math.isqrt(own) + 1)))


def _cards(operations: Sequence[str], aims: Sequence[Aim], changes: int = 0, **common: Any) -> list[Card]:
    return [Card(operation, common | aim, changes) for operation in operations for aim in aims]


def _with_primes(cards: Sequence[Card], rows: range, columns: range) -> list[Card]:
    return [card._replace(primes=(rows, columns)) for card in cards]


def _quantized(**common: Any) -> list[Card]:
    return _cards(_LISTING[:1], _STORAGES, **common) + _cards(_LISTING[1:], _SCHEMES[1:], **common)


def _kernels(changes: int = 0, **common: Any) -> list[Card]:
    """Each loop over elements that a port may have written on its own."""
    cards = _cards(_LISTING, _TYPES, **common) + _cards(_LISTING[1:], _LAYOUTS, **common) + _quantized(**common)
    return [card._replace(changes=changes) for card in cards]


def _small() -> Deck:
    """Descriptors have the most rules, and are the cheapest to ask about."""
    read = {"tensor.decode": (12, 96), "stream.read": (2, 48), "file.read": (1, 48)}
    read |= {"tensor.elements": (2, 12), "tensor.values": (3, 16), "stream.pipe": (1, 2), "file.fetch": (1, 2)}
    cards = [Card(operation, {}, changes) for operation, (times, changes) in read.items() for _ in range(times)]
    cards += _cards(["quant.decode"], _SCHEMES[1:], 24, any_scale=True)
    others = ("quant.encode", "tensor.encode", "tensor.pack", "composite.elements", "stream.write", *_WRITING_FILES)
    return Deck(60, cards + _cards(others, [{}]), is_small=True)


def _matrices() -> Deck:
    """One such matrix shows most faults that start at any size up to its own."""
    first = _kernels(block_size=[16, 32], one_in=1)
    others = _kernels(1, count=_PAST_16_BITS) + _cards(_LISTING, [{}] * 16, count=_PAST_16_BITS)
    return Deck(14, _with_primes(first, _PAST_8_BITS, _PAST_8_BITS), others)


def _lines() -> Deck:
    """One long axis, along which indices pass 16 bits, and blocks may end in a partial one."""
    lines = _with_primes(_quantized(block_size=[16, 32]), range(1, 2), _PAST_16_BITS)
    narrow: Aim = {
        "count": _PAST_16_BITS,
        "type": "uint8",
        "one_in": 1,
        "axis_order": 0,
        "page_size": 1,
        "nested": False,
    }
    narrow |= {f"{name}_{axis}": 1 for name in ("side", "tile") for axis in range(3)}
    aims = [
        _PLAIN | {"layout": name, "rank": rank, "long_axis": axis}
        for name, rank in (("coo", 2), ("csr", 2), ("csc", 2), ("csf", 3), ("block_paged", 3), ("tiled", 1))
        for axis in range(rank if name.startswith("cs") else 1)
    ]
    aims.append(_PLAIN | {"layout": "block_paged", "long_axis": 0, "sequences": _PAST_8_BITS})
    blocks = _PLAIN | {"scheme": "per_block_affine", "block_size": 2, "symmetry": "asymmetric", "rank": 1}
    many_scales = _cards(_LISTING[:1], [blocks], 1, count=range(132_000, 140_000))
    thin: Aim = {f"side_{axis}": range(1, 4) for axis in range(HIGH_RANK)}
    others = _kernels(count=_PAST_16_BITS, **thin)
    return Deck(7, lines + _cards(_LISTING[1:], aims, **narrow) + many_scales, others)


def _millions() -> Deck:
    usual: Aim = {"block_size": [16, 32], "storage": ["int8", "uint4"], "type": ["uint8", "float16", "int4"]}
    schemes = _cards(_LISTING[:1], _SCHEMES, **usual)
    first = _with_primes(schemes + _cards(_LISTING[1:], _SCHEMES[:1], **usual), range(1025, 1050), range(1025, 1040))
    first += _with_primes(schemes[1:], range(1, 2), _PAST_20_BITS)
    return Deck(8, first, _kernels(count=_PAST_20_BITS, one_in=12) + _kernels(count=range(1 << 17, 1 << 20)))


def _middling() -> Deck:
    """Any traits together, and the round sizes that have fast paths."""
    anything = _cards(_LISTING, [{}] * 50, 2, count=range(100, 1 << 16))
    return Deck(5, anything + _kernels(count=[1 << power for power in range(6, 16)], rank=[1, 2]))


def _blocks() -> Deck:
    """Each block size may have a kernel of its own, for each type of storage."""

    def cards(axis: int) -> list[Card]:
        aims = [
            _PLAIN
            | {"scheme": scheme.name.lower(), "storage": storage, "block_size": size, "axis": axis, "rank": 2}
            | {"long_axis": axis, f"side_{1 - axis}": range(2, 4), "count": range(6 * size, 9 * size)}
            for scheme, sizes in BLOCK_SIZES.items()
            for names in [[own.name.lower() for own in STORAGE_TYPES[scheme]]]
            for size, storage in product(sizes, names if axis else [names])
        ]
        return _cards(_LISTING[:1], aims, repeats=False)

    return Deck(4, cards(0) + cards(1))


def _contents() -> Deck:
    """Tensors whose buffers can break a rule, inside containers."""
    aims = [_PLAIN | {"layout": name} for name in _INDEXED] + [_PLAIN | {"type": "float8_e8m0"}]
    aims += [aim | {"symmetry": ["asymmetric"], "storage": ["int8"]} for aim in _SCHEMES[2:]]
    operations = ("stream.read", "stream.pipe", "file.read", "file.fetch")
    return Deck(4, _cards(operations, aims, 6, after_another=False, **_ALONE))


def _buffers() -> Deck:
    later = _PLAIN | {"layout": ["coo", "csr", "csc"], "one_in": 1, "count": range(8200, 20_000)}
    first = _cards(_CONTAINERS, [_PLAIN | {"type": "uint8", "count": _PAST_20_BITS}, later], **_ALONE)
    first += _cards(["composite.elements"], [{"form": form} for form in MERGED], members=2, count=_PAST_16_BITS)
    aims = [{"count": range(1 << 8, 1 << 18)}] * 4
    return Deck(4, first, _cards(_CONTAINERS, aims, 1, **_ALONE) + _cards(["composite.elements"], aims, members=2))


def _crowds(most_written: int, number: range, *, with_members: bool = True) -> list[Card]:
    """Containers of many tensors, and composites of many members."""
    operations = [own for own in _CONTAINERS if number[-1] <= most_written or own not in _WRITING_FILES]
    small: Aim = {"count": range(1, 9), "metadata": "none", "after_another": False, "sorted": False}
    cards = _cards(operations, [{"form": "tensors", "tensors": number}], **small, **_PLAIN)
    if with_members:
        cards += _cards(operations, [{"form": ["partition", "overlay", "group"]}], members=number, **small, **_PLAIN)
        cards += _cards(["composite.elements"], [{"form": form} for form in MERGED], members=number, **small, **_PLAIN)
    return cards


def _groups(most_written: int) -> list[Card]:
    """Fewer tensors or members than in a crowd, of any kind. One may have several buffers."""
    cards = []
    for operation in (*_CONTAINERS, "composite.elements"):
        number = range(3, max(min(most_written // 4, 256), 4) if operation in _WRITING_FILES else 256)
        aims = [{"form": "tensors", "tensors": number}, {"form": list(MERGED), "members": number}]
        cards += _cards([operation], aims, count=range(1, 9))
    return cards


def _metadata(form: str, number: range, tags: list[str] = SCALAR_TAGS) -> list[Card]:
    operations = _FILES if form == "long" else _FILES[:3]
    return _cards(operations, [{"metadata": form, "values": number, "value_type": tags}], form="tensors")


def decks(most_written: int) -> list[Deck]:
    """A file to write has at most `most_written` tensors."""
    metadata = _metadata("array", _PAST_12_BITS, ["text"]) + _metadata("entries", _PAST_10_BITS)
    metadata += _metadata("long", _PAST_20_BITS, ["bytes", "text"])
    more_metadata = [card for tag in SCALAR_TAGS for card in _metadata("array", range(8, 5000), [tag])]
    more_metadata += _metadata("entries", range(8, 5000)) + _metadata("long", range(256, 1 << 20), ["bytes", "text"])
    more_metadata += _cards(_FILES, [{"name_length": range(256, 40_000)}], **_ALONE)
    longest = _metadata("array", _PAST_16_BITS) + _metadata("long", range((1 << 23) + 1, MOST_BYTES), ["bytes"])
    holes = [{"hole": hole} for hole in (*HOLES, "offset", "stride")]
    return [
        _small(),
        _matrices(),
        _lines(),
        _millions(),
        _middling(),
        _blocks(),
        _contents(),
        _buffers(),
        Deck(6, _crowds(most_written, _PAST_8_BITS), _groups(most_written)),
        Deck(6, _crowds(most_written, _PAST_10_BITS), _crowds(most_written, _PAST_12_BITS, with_members=False)),
        Deck(3, metadata, more_metadata),
        Deck(4, longest, _metadata("entries", _PAST_16_BITS)),
        Deck(1.5, _cards(["file.fetch"], holes, hole_bytes=range(1 << 32, HOLE_SIZES.stop))),
    ]
