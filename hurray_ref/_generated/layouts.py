# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Readers and writers for the layouts part of the format."""

from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self

from ..wire import kinds
from ..wire.reading import ArrayStructs, Bytes, new
from ..wire.records import Record
from ..wire.writing import fitting, inconsistency
from .enums import CombineOp, CompositionRule, KvRole, LayoutTag, PageIndexType
from .violations import broken, truncation, violation

ROW_MAJOR_BUFFER_COUNT = 1
COLUMN_MAJOR_BUFFER_COUNT = 1
STRIDED_BUFFER_COUNT = 1
_STRIDED_STRIDES = ArrayStructs("<", "q")
MAX_DEPTH = 8
TILED_BUFFER_COUNT = 1
_TILED_TILE_SHAPE = ArrayStructs("<", "Q")
_TILED_OUTER_LAYOUT_TO_RESERVED = Struct("<BB2s")
LAYOUT_TAG_ROW_MAJOR = 0x01
LAYOUT_TAG_STRIDED = 0x03
LAYOUT_TAG_TILED = 0x04
_TILED_OUTER_STRIDES = ArrayStructs("<", "q")
_TILED_INNER_STRIDES = ArrayStructs("<", "q")
LAYOUT_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in LayoutTag}
MORTON_BUFFER_COUNT = 1
_MORTON_MORTON_BITS = ArrayStructs("<", "I")
HILBERT_MIN_RANK = 2
HILBERT_BUFFER_COUNT = 1
_HILBERT = Struct("<II")
COO_BUFFER_COUNT = 2
_COO = Struct("<QB7s")
CSR_BUFFER_COUNT = 3
_CSR = Struct("<Q8s")
CSC_BUFFER_COUNT = 3
_CSC = Struct("<Q8s")
CSF_MIN_RANK = 3
_CSF_NNZ = Struct("<Q")
_CSF_MODE_ORDER = ArrayStructs("<", "I")
_CSF_RESERVED = Struct("<8s")
NO_LAYER = 0xFFFFFFFF
MAX_NARROW_POOL = 0xFFFFFFFF
BLOCK_PAGED_BUFFER_COUNT = 3
_BLOCK_PAGED = Struct("<IQIIBIB6s")
KV_ROLE_MEMBERS: dict[int, int] = {tag.value: tag for tag in KvRole}
PAGE_INDEX_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in PageIndexType}
PAGE_INDEX_TYPE_UINT64 = 0x01
OPEN_COUNT = 0xFFFFFFFF
COMPOSITE_HEAD_BUFFER_COUNT = 0
_COMPOSITE_HEAD = Struct("<BB2sI")
COMPOSITION_RULE_MEMBERS: dict[int, int] = {tag.value: tag for tag in CompositionRule}
COMBINE_OP_NONE = 0x00
COMPOSITION_RULE_OVERLAY = 0x02
COMBINE_OP_LAST_WINS = 0x01
COMBINE_OP_ADD = 0x02
COMPOSITION_RULE_GROUP = 0x03
COMBINE_OP_MEMBERS: dict[int, int] = {tag.value: tag for tag in CombineOp}
_PRIVATE_LAYOUT_EXTENSION_LAYOUT_ID_TO_LEN_EXTENSION_DATA = Struct("<QI")


@dataclass(frozen=True)
class RowMajor(Record):
    """Dense, with the last axis fastest. It has no fields."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.ROW_MAJOR
    buffer_count: ClassVar[int] = ROW_MAJOR_BUFFER_COUNT
    _kinds: ClassVar = {}
    _tag: ClassVar = "layout_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        return new(cls), pos

    def _write(self) -> bytes:
        return b""


@dataclass(frozen=True)
class ColumnMajor(Record):
    """Dense, with the first axis fastest. It has no fields."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.COLUMN_MAJOR
    buffer_count: ClassVar[int] = COLUMN_MAJOR_BUFFER_COUNT
    _kinds: ClassVar = {}
    _tag: ClassVar = "layout_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        return new(cls), pos

    def _write(self) -> bytes:
        return b""


@dataclass(frozen=True)
class Strided(Record):
    """Dense, with a step in elements for each axis. Steps may be negative, zero or overlapping."""

    strides: tuple[int, ...]
    """Steps in elements."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.STRIDED
    buffer_count: ClassVar[int] = STRIDED_BUFFER_COUNT
    _kinds: ClassVar = {"strides": kinds.Many(kinds.Signed(8))}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int) -> tuple[Self, int]:
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "strides", pos, 8 * rank, end)
        strides = _STRIDED_STRIDES[rank].unpack_from(data, pos)
        pos += 8 * rank
        record = new(cls)
        fields = record.__dict__
        fields["strides"] = strides
        return record, pos

    def _write(self, rank: int) -> bytes:
        if len(self.strides) != rank:
            raise inconsistency(self, f"{rank} entries in strides")
        return _STRIDED_STRIDES[len(self.strides)].pack(*self.strides)


@dataclass(frozen=True)
class Tiled(Record):
    """Dense, in equal tiles. Tiles at the edge are stored whole, and a tile may be tiled again."""

    tile_shape: tuple[int, ...]
    """The length of a tile along each axis."""

    outer_layout: LayoutTag = LayoutTag.ROW_MAJOR
    """The order of the tiles."""

    inner_layout: LayoutTag = LayoutTag.ROW_MAJOR
    """The order inside a tile."""

    outer_strides: tuple[int, ...] | None = None
    """Steps between tiles, counted in tiles."""

    inner_strides: tuple[int, ...] | None = None
    """Steps inside a tile, counted in elements."""

    inner_tiles: Tiled | None = None
    """The tiles inside a tile."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.TILED
    max_depth: ClassVar[int] = MAX_DEPTH
    buffer_count: ClassVar[int] = TILED_BUFFER_COUNT
    _kinds: ClassVar = {
        "tile_shape": kinds.Many(kinds.Unsigned(8)),
        "outer_layout": kinds.Tag(LayoutTag, 1),
        "inner_layout": kinds.Tag(LayoutTag, 1),
        "outer_strides": kinds.Optional(kinds.Many(kinds.Signed(8))),
        "inner_strides": kinds.Optional(kinds.Many(kinds.Signed(8))),
        "inner_tiles": kinds.Optional(kinds.Nested(lambda: (Tiled,))),
    }
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, depth: int) -> tuple[Self, int]:
        tile_shape_at = pos
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "tile_shape", pos, 8 * rank, end)
        tile_shape = _TILED_TILE_SHAPE[rank].unpack_from(data, pos)
        pos += 8 * rank
        if pos + 4 > end:
            raise truncation("tensor_descriptor.complete", "outer_layout to reserved", pos, 4, end)
        (outer_layout, inner_layout, reserved) = _TILED_OUTER_LAYOUT_TO_RESERVED.unpack_from(data, pos)
        pos += 4
        if not (min(tile_shape) > 0):
            raise violation("tiled.tile_not_empty", tile_shape_at, tile_shape=tile_shape)
        if not (outer_layout >= LAYOUT_TAG_ROW_MAJOR and outer_layout <= LAYOUT_TAG_STRIDED):
            raise violation("tiled.outer_layout_allowed", pos - 4, outer_layout=outer_layout)
        if not (inner_layout >= LAYOUT_TAG_ROW_MAJOR and inner_layout <= LAYOUT_TAG_TILED):
            raise violation("tiled.inner_layout_allowed", pos - 3, inner_layout=inner_layout)
        if not (reserved == b"\x00\x00"):
            raise violation("tiled.reserved_zero", pos - 2, reserved=reserved)
        if not (inner_layout != LAYOUT_TAG_TILED or depth < MAX_DEPTH):
            raise violation("tiled.depth_limit", pos - 3, inner_layout=inner_layout, depth=depth)
        outer_strides: Any = None
        if outer_layout == LAYOUT_TAG_STRIDED:
            if pos + 8 * rank > end:
                raise truncation("tensor_descriptor.complete", "outer_strides", pos, 8 * rank, end)
            outer_strides = _TILED_OUTER_STRIDES[rank].unpack_from(data, pos)
            pos += 8 * rank
        inner_strides: Any = None
        if inner_layout == LAYOUT_TAG_STRIDED:
            if pos + 8 * rank > end:
                raise truncation("tensor_descriptor.complete", "inner_strides", pos, 8 * rank, end)
            inner_strides = _TILED_INNER_STRIDES[rank].unpack_from(data, pos)
            pos += 8 * rank
        inner_tiles: Any = None
        if inner_layout == LAYOUT_TAG_TILED:
            inner_tiles, pos = Tiled._read(data, pos, end, rank, depth + 1)
        if inner_layout == LAYOUT_TAG_TILED:
            for index in range(rank):
                if not (
                    tile_shape[index] // inner_tiles.tile_shape[index] * inner_tiles.tile_shape[index]
                    == tile_shape[index]
                ):
                    raise broken(
                        "tiled.inner_tiles_divide",
                        f"a tile of {inner_tiles.tile_shape[index]} in a tile of {tile_shape[index]}",
                        field=f"layout{'.inner_tiles' * depth}.tile_shape[{index}]",
                    )
        record = new(cls)
        fields = record.__dict__
        fields["tile_shape"] = tile_shape
        fields["outer_layout"] = LAYOUT_TAG_MEMBERS.get(outer_layout, outer_layout)
        fields["inner_layout"] = LAYOUT_TAG_MEMBERS.get(inner_layout, inner_layout)
        fields["outer_strides"] = outer_strides
        fields["inner_strides"] = inner_strides
        if inner_tiles:
            fields["inner_tiles"] = inner_tiles
        return record, pos

    def _write(self, rank: int, depth: int) -> bytes:
        if len(self.tile_shape) != rank:
            raise inconsistency(self, f"{rank} entries in tile_shape")
        if (self.outer_strides is not None) != (self.outer_layout == LAYOUT_TAG_STRIDED):
            raise inconsistency(self, "outer_strides exactly when outer_layout == strided")
        if self.outer_strides is not None and len(self.outer_strides) != rank:
            raise inconsistency(self, f"{rank} entries in outer_strides")
        if (self.inner_strides is not None) != (self.inner_layout == LAYOUT_TAG_STRIDED):
            raise inconsistency(self, "inner_strides exactly when inner_layout == strided")
        if self.inner_strides is not None and len(self.inner_strides) != rank:
            raise inconsistency(self, f"{rank} entries in inner_strides")
        if (self.inner_tiles is not None) != (self.inner_layout == LAYOUT_TAG_TILED):
            raise inconsistency(self, "inner_tiles exactly when inner_layout == tiled")
        inner_tiles_bytes = b"" if self.inner_tiles is None else self.inner_tiles._write(rank, depth + 1)
        return b"".join(
            [
                _TILED_TILE_SHAPE[len(self.tile_shape)].pack(*self.tile_shape),
                _TILED_OUTER_LAYOUT_TO_RESERVED.pack(self.outer_layout, self.inner_layout, b"\x00\x00"),
                (
                    _TILED_OUTER_STRIDES[len(self.outer_strides)].pack(*self.outer_strides)
                    if self.outer_strides is not None
                    else b""
                ),
                (
                    _TILED_INNER_STRIDES[len(self.inner_strides)].pack(*self.inner_strides)
                    if self.inner_strides is not None
                    else b""
                ),
                inner_tiles_bytes,
            ]
        )


@dataclass(frozen=True)
class Morton(Record):
    """Dense, in Z order. Bit `b` of the index along axis `d` is bit `b * rank + d` of the address."""

    morton_bits: tuple[int, ...]
    """The bits of an index along each axis."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.MORTON
    buffer_count: ClassVar[int] = MORTON_BUFFER_COUNT
    _kinds: ClassVar = {"morton_bits": kinds.Many(kinds.Unsigned(4))}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int) -> tuple[Self, int]:
        morton_bits_at = pos
        if pos + 4 * rank > end:
            raise truncation("tensor_descriptor.complete", "morton_bits", pos, 4 * rank, end)
        morton_bits = _MORTON_MORTON_BITS[rank].unpack_from(data, pos)
        pos += 4 * rank
        if not (min(morton_bits) > 0):
            raise violation("morton.bits_not_zero", morton_bits_at, morton_bits=morton_bits)
        record = new(cls)
        fields = record.__dict__
        fields["morton_bits"] = morton_bits
        return record, pos

    def _write(self, rank: int) -> bytes:
        if len(self.morton_bits) != rank:
            raise inconsistency(self, f"{rank} entries in morton_bits")
        return _MORTON_MORTON_BITS[len(self.morton_bits)].pack(*self.morton_bits)


@dataclass(frozen=True)
class Hilbert(Record):
    """Dense, along Skilling's Hilbert curve through a cube with sides of `2 ** hilbert_order`."""

    hilbert_order: int
    hilbert_rank: int

    layout_tag: ClassVar[LayoutTag] = LayoutTag.HILBERT
    min_rank: ClassVar[int] = HILBERT_MIN_RANK
    buffer_count: ClassVar[int] = HILBERT_BUFFER_COUNT
    _kinds: ClassVar = {"hilbert_order": kinds.Unsigned(4), "hilbert_rank": kinds.Unsigned(4)}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "hilbert_order to hilbert_rank", pos, 8, end)
        (hilbert_order, hilbert_rank) = _HILBERT.unpack_from(data, pos)
        pos += 8
        if not (hilbert_order > 0):
            raise violation("hilbert.order_not_zero", pos - 8, hilbert_order=hilbert_order)
        if not (hilbert_rank == rank):
            raise violation("hilbert.rank_matches", pos - 4, hilbert_rank=hilbert_rank, rank=rank)
        if not (hilbert_rank >= HILBERT_MIN_RANK):
            raise violation("hilbert.rank_minimum", pos - 4, hilbert_rank=hilbert_rank)
        record = new(cls)
        fields = record.__dict__
        fields["hilbert_order"] = hilbert_order
        fields["hilbert_rank"] = hilbert_rank
        return record, pos

    def _write(self, rank: int) -> bytes:
        return _HILBERT.pack(self.hilbert_order, self.hilbert_rank)


@dataclass(frozen=True)
class Coo(Record):
    """Sparse. Buffer 0 holds the values, and buffer 1 a row of uint64 coordinates for each."""

    nnz: int
    """How many elements are stored."""

    is_sorted: bool = False
    """Whether the entries are in row-major order."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.COO
    buffer_count: ClassVar[int] = COO_BUFFER_COUNT
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _COO
    _kinds: ClassVar = {"nnz": kinds.Unsigned(8), "is_sorted": kinds.Boolean()}
    _tag: ClassVar = "layout_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "nnz to reserved", pos, 16, end)
        (nnz, is_sorted, reserved) = _COO.unpack_from(data, pos)
        pos += 16
        if not (is_sorted <= 1):
            raise violation("coo.is_sorted_boolean", pos - 8, is_sorted=is_sorted)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("coo.reserved_zero", pos - 7, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["nnz"] = nnz
        fields["is_sorted"] = is_sorted != 0
        return record, pos

    def _write(self) -> bytes:
        return _COO.pack(self.nnz, self.is_sorted, b"\x00\x00\x00\x00\x00\x00\x00")


@dataclass(frozen=True)
class Csr(Record):
    """A sparse matrix by rows. The buffers hold values, uint64 columns, and where each row starts."""

    nnz: int
    """How many elements are stored."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.CSR
    buffer_count: ClassVar[int] = CSR_BUFFER_COUNT
    _kinds: ClassVar = {"nnz": kinds.Unsigned(8)}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, rank_at: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "nnz to reserved", pos, 16, end)
        (nnz, reserved) = _CSR.unpack_from(data, pos)
        pos += 16
        if not (rank == 2):
            raise violation("csr.is_matrix", rank_at, rank=rank)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("csr.reserved_zero", pos - 8, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["nnz"] = nnz
        return record, pos

    def _write(self, rank: int) -> bytes:
        return _CSR.pack(self.nnz, b"\x00\x00\x00\x00\x00\x00\x00\x00")


@dataclass(frozen=True)
class Csc(Record):
    """A sparse matrix by columns. The buffers hold values, uint64 rows, and where each column starts."""

    nnz: int
    """How many elements are stored."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.CSC
    buffer_count: ClassVar[int] = CSC_BUFFER_COUNT
    _kinds: ClassVar = {"nnz": kinds.Unsigned(8)}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, rank_at: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "nnz to reserved", pos, 16, end)
        (nnz, reserved) = _CSC.unpack_from(data, pos)
        pos += 16
        if not (rank == 2):
            raise violation("csc.is_matrix", rank_at, rank=rank)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("csc.reserved_zero", pos - 8, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["nnz"] = nnz
        return record, pos

    def _write(self, rank: int) -> bytes:
        return _CSC.pack(self.nnz, b"\x00\x00\x00\x00\x00\x00\x00\x00")


@dataclass(frozen=True)
class Csf(Record):
    """A sparse tree with one level for each axis. After the values, each level has pointers and coordinates."""

    nnz: int
    """How many elements are stored."""

    mode_order: tuple[int, ...]
    """The axis that each level stands for."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.CSF
    min_rank: ClassVar[int] = CSF_MIN_RANK
    _kinds: ClassVar = {"nnz": kinds.Unsigned(8), "mode_order": kinds.Many(kinds.Unsigned(4))}
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @property
    def buffer_count(self) -> int:
        return 2 * len(self.mode_order) + 1

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, rank_at: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "nnz", pos, 8, end)
        (nnz,) = _CSF_NNZ.unpack_from(data, pos)
        pos += 8
        if pos + 4 * rank > end:
            raise truncation("tensor_descriptor.complete", "mode_order", pos, 4 * rank, end)
        mode_order = _CSF_MODE_ORDER[rank].unpack_from(data, pos)
        pos += 4 * rank
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "reserved", pos, 8, end)
        (reserved,) = _CSF_RESERVED.unpack_from(data, pos)
        pos += 8
        if not (rank >= CSF_MIN_RANK):
            raise violation("csf.rank_minimum", rank_at, rank=rank)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("csf.reserved_zero", pos - 8, reserved=reserved)
        for index in range(rank * rank):
            if not (
                mode_order[index % rank] < rank
                and (index // rank == index % rank or mode_order[index // rank] != mode_order[index % rank])
            ):
                raise broken(
                    "csf.mode_order_is_permutation", f"the order {list(mode_order)}", field="layout.mode_order"
                )
        record = new(cls)
        fields = record.__dict__
        fields["nnz"] = nnz
        fields["mode_order"] = mode_order
        return record, pos

    def _write(self, rank: int) -> bytes:
        if len(self.mode_order) != rank:
            raise inconsistency(self, f"{rank} entries in mode_order")
        return b"".join(
            [
                _CSF_NNZ.pack(self.nnz),
                _CSF_MODE_ORDER[len(self.mode_order)].pack(*self.mode_order),
                _CSF_RESERVED.pack(b"\x00\x00\x00\x00\x00\x00\x00\x00"),
            ]
        )


@dataclass(frozen=True)
class BlockPaged(Record):
    """An attention cache of shape (tokens, heads, head size). The buffers hold a pool of pages, the pages of all
    sequences in order, and where each sequence starts in that list.
    """

    page_size: int
    """Tokens in a page."""

    num_pages: int
    """Pages in the pool."""

    num_seqs: int
    """How many sequences there are."""

    kv_role: KvRole = KvRole.GENERIC
    layer_index: int | None = None
    """The layer of the model."""

    index_type: PageIndexType = PageIndexType.UINT32
    """The type of page numbers and pointers."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.BLOCK_PAGED
    no_layer: ClassVar[int] = NO_LAYER
    max_narrow_pool: ClassVar[int] = MAX_NARROW_POOL
    buffer_count: ClassVar[int] = BLOCK_PAGED_BUFFER_COUNT
    _kinds: ClassVar = {
        "page_size": kinds.Unsigned(4),
        "num_pages": kinds.Unsigned(8),
        "num_seqs": kinds.Unsigned(4),
        "kv_role": kinds.Tag(KvRole, 1),
        "layer_index": kinds.Optional(kinds.Unsigned(4), NO_LAYER),
        "index_type": kinds.Tag(PageIndexType, 1),
    }
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, rank_at: int) -> tuple[Self, int]:
        if pos + 32 > end:
            raise truncation("tensor_descriptor.complete", "page_size to reserved", pos, 32, end)
        (page_size, num_pages, paged_axis, num_seqs, kv_role, layer_index, index_type, reserved) = (
            _BLOCK_PAGED.unpack_from(data, pos)
        )
        pos += 32
        if not (rank == 3):
            raise violation("block_paged.has_three_axes", rank_at, rank=rank)
        if not (page_size > 0):
            raise violation("block_paged.page_not_empty", pos - 32, page_size=page_size)
        if not (paged_axis == 0):
            raise violation("block_paged.first_axis_is_paged", pos - 20, paged_axis=paged_axis)
        if kv_role not in KV_ROLE_MEMBERS:
            raise violation("block_paged.role_known", pos - 12, kv_role=kv_role)
        if index_type not in PAGE_INDEX_TYPE_MEMBERS:
            raise violation("block_paged.index_type_known", pos - 7, index_type=index_type)
        if not (num_pages <= MAX_NARROW_POOL or index_type == PAGE_INDEX_TYPE_UINT64):
            raise violation("block_paged.index_type_reaches_pool", pos - 28, num_pages=num_pages, index_type=index_type)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00"):
            raise violation("block_paged.reserved_zero", pos - 6, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["page_size"] = page_size
        fields["num_pages"] = num_pages
        fields["num_seqs"] = num_seqs
        fields["kv_role"] = KV_ROLE_MEMBERS.get(kv_role, kv_role)
        fields["layer_index"] = None if layer_index == NO_LAYER else layer_index
        fields["index_type"] = PAGE_INDEX_TYPE_MEMBERS.get(index_type, index_type)
        return record, pos

    def _write(self, rank: int) -> bytes:
        return _BLOCK_PAGED.pack(
            self.page_size,
            self.num_pages,
            0,
            self.num_seqs,
            self.kv_role,
            NO_LAYER if self.layer_index is None else self.layer_index,
            self.index_type,
            b"\x00\x00\x00\x00\x00\x00",
        )


@dataclass(frozen=True)
class CompositeHead(Record):
    """Owns no data. The next `member_count` tensors of the stream or file make up its value."""

    composition_rule: CompositionRule
    combine_op: CombineOp
    member_count: int
    """How many direct members follow."""

    layout_tag: ClassVar[LayoutTag] = LayoutTag.COMPOSITE_HEAD
    open_count: ClassVar[int] = OPEN_COUNT
    max_depth: ClassVar[int] = MAX_DEPTH
    buffer_count: ClassVar[int] = COMPOSITE_HEAD_BUFFER_COUNT
    _kinds: ClassVar = {
        "composition_rule": kinds.Tag(CompositionRule, 1),
        "combine_op": kinds.Tag(CombineOp, 1),
        "member_count": kinds.Unsigned(4),
    }
    _tag: ClassVar = "layout_tag"
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int, rank_at: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "composition_rule to member_count", pos, 8, end)
        (composition_rule, combine_op, reserved, member_count) = _COMPOSITE_HEAD.unpack_from(data, pos)
        pos += 8
        if composition_rule not in COMPOSITION_RULE_MEMBERS:
            raise violation("composite_head.rule_known", pos - 8, composition_rule=composition_rule)
        is_overlay = composition_rule == COMPOSITION_RULE_OVERLAY
        if not (
            not is_overlay
            if combine_op == COMBINE_OP_NONE
            else is_overlay and (combine_op == COMBINE_OP_LAST_WINS or combine_op == COMBINE_OP_ADD)
        ):
            raise violation(
                "composite_head.combine_op_suits_rule",
                pos - 7,
                combine_op=combine_op,
                composition_rule=composition_rule,
            )
        if not (reserved == b"\x00\x00"):
            raise violation("composite_head.reserved_zero", pos - 6, reserved=reserved)
        if not (member_count != OPEN_COUNT):
            raise violation("composite_head.count_definite", pos - 4, member_count=member_count)
        if not (member_count > 0 or not is_overlay):
            raise violation(
                "composite_head.overlay_has_members",
                pos - 4,
                member_count=member_count,
                composition_rule=composition_rule,
            )
        if not (rank > 0 or composition_rule == COMPOSITION_RULE_GROUP):
            raise violation("composite_head.scalar_is_group", rank_at, rank=rank, composition_rule=composition_rule)
        record = new(cls)
        fields = record.__dict__
        fields["composition_rule"] = COMPOSITION_RULE_MEMBERS.get(composition_rule, composition_rule)
        fields["combine_op"] = COMBINE_OP_MEMBERS.get(combine_op, combine_op)
        fields["member_count"] = member_count
        return record, pos

    def _write(self, rank: int) -> bytes:
        return _COMPOSITE_HEAD.pack(self.composition_rule, self.combine_op, b"\x00\x00", self.member_count)


@dataclass(frozen=True)
class PrivateLayout(Record):
    """A layout that two implementations have agreed on privately."""

    extension_layout_id: int
    layout_tag: int
    extension_data: bytes = b""

    _kinds: ClassVar = {
        "extension_layout_id": kinds.Unsigned(8),
        "layout_tag": kinds.Unsigned(1),
        "extension_data": kinds.Blob(),
    }
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, layout_tag: int) -> tuple[Self, int]:
        if pos + 12 > end:
            raise truncation("tensor_descriptor.complete", "extension_layout_id to len_extension_data", pos, 12, end)
        (extension_layout_id, len_extension_data) = (
            _PRIVATE_LAYOUT_EXTENSION_LAYOUT_ID_TO_LEN_EXTENSION_DATA.unpack_from(data, pos)
        )
        pos += 12
        if pos + len_extension_data > end:
            raise truncation("tensor_descriptor.complete", "extension_data", pos, len_extension_data, end)
        extension_data = bytes(data[pos : pos + len_extension_data])
        pos += len_extension_data
        record = new(cls)
        fields = record.__dict__
        fields["extension_layout_id"] = extension_layout_id
        fields["layout_tag"] = layout_tag
        if extension_data:
            fields["extension_data"] = extension_data
        return record, pos

    def _write(self) -> bytes:
        extension_data_bytes = self.extension_data
        return b"".join(
            [
                _PRIVATE_LAYOUT_EXTENSION_LAYOUT_ID_TO_LEN_EXTENSION_DATA.pack(
                    self.extension_layout_id, fitting(len(extension_data_bytes), 4, "len_extension_data")
                ),
                extension_data_bytes,
            ]
        )
