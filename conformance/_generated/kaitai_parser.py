# This is a generated file! Please edit source .ksy file and use kaitai-struct-compiler to rebuild
# type: ignore

import kaitaistruct
from kaitaistruct import KaitaiStruct, KaitaiStream, BytesIO
from enum import IntEnum


if getattr(kaitaistruct, 'API_VERSION', (0, 9)) < (0, 11):
    raise Exception("Incompatible Kaitai Struct Python API: 0.11 or later is required, but you have %s" % (kaitaistruct.__version__))

class Hurray(KaitaiStruct):
    """Hurray describes a tensor with a small binary descriptor and keeps its elements in separate buffers.
    This grammar follows `docs/spec/` of github.com/pgillet/hurray at the commit below.
    
    There is no root structure. Start at `quantization_descriptor`, `tensor_descriptor`, or one of the
    four sections of a file.
    
    A rule is an attribute of size 0 with a `valid` expression, and its id is `<type>.<attribute>`. Rules
    that KSY cannot say plainly are listed under `-rules` and coded once in the reference. Levels:
    
    - `must`: the spec orders a reader to reject the fault, or the bytes cannot be interpreted.
    - `strict`: the bytes break the spec, but it gives readers no duty.
    - `contested`: the spec can be read both ways, and this is our ruling.
    
    Keys that start with a dash never change what is accepted. `docs/grammar.md` lists them.
    """

    class CombineOp(IntEnum):
        none = 0
        last_wins = 1
        add = 2

    class CompositionRule(IntEnum):
        partition = 1
        overlay = 2
        group = 3

    class Device(IntEnum):
        cpu = 0
        cuda = 1
        rocm = 2
        metal = 3
        vulkan = 4
        webgpu = 5
        hexagon = 6
        level_zero = 7
        opencl = 8

    class ElementType(IntEnum):
        float16 = 1
        bfloat16 = 2
        float32 = 3
        float64 = 4
        int8 = 16
        uint8 = 17
        int16 = 18
        uint16 = 19
        int32 = 20
        uint32 = 21
        int64 = 22
        uint64 = 23
        bool = 32
        float8_e4m3 = 64
        float8_e5m2 = 65
        float8_e8m0 = 66
        float4_e2m1 = 67
        float6_e2m3 = 68
        float6_e3m2 = 69
        float128 = 70
        int4 = 72
        uint4 = 73
        int2 = 74
        uint2 = 75
        complex64 = 80
        complex128 = 81

    class KvRole(IntEnum):
        keys = 0
        values = 1
        generic = 2

    class LayoutTag(IntEnum):
        row_major = 1
        column_major = 2
        strided = 3
        tiled = 4
        morton = 5
        coo = 6
        csr = 7
        csc = 8
        csf = 9
        block_paged = 10
        composite_head = 11
        hilbert = 64

    class MemberRole(IntEnum):
        correction = 0
        base = 1

    class MemoryClass(IntEnum):
        standard = 0
        host_pinned = 1
        unified = 2
        peer = 3

    class PageIndexType(IntEnum):
        uint32 = 0
        uint64 = 1

    class SchemeTag(IntEnum):
        per_tensor_affine = 1
        per_channel_affine = 2
        per_block_affine = 3
        nf4 = 4
        mxfp = 5

    class SyncMode(IntEnum):
        producer_synced = 0
        event = 1
        consumer_stream = 2

    class ValueTag(IntEnum):
        text = 1
        int64 = 2
        uint64 = 3
        float64 = 4
        bool = 5
        bytes = 6
        array = 7
    def __init__(self, _io, _parent=None, _root=None):
        super(Hurray, self).__init__(_io)
        self._parent = _parent
        self._root = _root or self
        self._read()

    def _read(self):
        pass


    def _fetch_instances(self):
        pass

    class ArrayValue(KaitaiStruct):
        """Values of one type, without a tag of their own."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.ArrayValue, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.element_tag = KaitaiStream.resolve_enum(Hurray.ValueTag, self._io.read_u1())
            self.num_elements = self._io.read_u4le()
            self.element_tag_known = self._io.read_bytes(0)
            _ = self.element_tag_known
            if not  ((int(self.element_tag) >= int(Hurray.ValueTag.text)) and (int(self.element_tag) <= int(Hurray.ValueTag.array))) :
                raise kaitaistruct.ValidationExprError(self.element_tag_known, self._io, u"/types/array_value/seq/2")
            self.not_nested = self._io.read_bytes(0)
            _ = self.not_nested
            if not self.element_tag != Hurray.ValueTag.array:
                raise kaitaistruct.ValidationExprError(self.not_nested, self._io, u"/types/array_value/seq/3")
            self.elements = []
            for i in range(self.num_elements):
                _on = self.element_tag
                if _on == Hurray.ValueTag.bool:
                    pass
                    self.elements.append(Hurray.BoolValue(self._io, self, self._root))
                elif _on == Hurray.ValueTag.bytes:
                    pass
                    self.elements.append(Hurray.BytesValue(self._io, self, self._root))
                elif _on == Hurray.ValueTag.float64:
                    pass
                    self.elements.append(Hurray.Float64Value(self._io, self, self._root))
                elif _on == Hurray.ValueTag.int64:
                    pass
                    self.elements.append(Hurray.Int64Value(self._io, self, self._root))
                elif _on == Hurray.ValueTag.text:
                    pass
                    self.elements.append(Hurray.TextValue(self._io, self, self._root))
                elif _on == Hurray.ValueTag.uint64:
                    pass
                    self.elements.append(Hurray.Uint64Value(self._io, self, self._root))



        def _fetch_instances(self):
            pass
            for i in range(len(self.elements)):
                pass
                _on = self.element_tag
                if _on == Hurray.ValueTag.bool:
                    pass
                    self.elements[i]._fetch_instances()
                elif _on == Hurray.ValueTag.bytes:
                    pass
                    self.elements[i]._fetch_instances()
                elif _on == Hurray.ValueTag.float64:
                    pass
                    self.elements[i]._fetch_instances()
                elif _on == Hurray.ValueTag.int64:
                    pass
                    self.elements[i]._fetch_instances()
                elif _on == Hurray.ValueTag.text:
                    pass
                    self.elements[i]._fetch_instances()
                elif _on == Hurray.ValueTag.uint64:
                    pass
                    self.elements[i]._fetch_instances()



    class BlockPaged(KaitaiStruct):
        """An attention cache of shape (tokens, heads, head size). The buffers hold a pool of pages, the pages of
        all sequences in order, and where each sequence starts in that list.
        """
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.BlockPaged, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.page_size = self._io.read_u4le()
            self.num_pages = self._io.read_u8le()
            self.paged_axis = self._io.read_u4le()
            self.num_seqs = self._io.read_u4le()
            self.kv_role = KaitaiStream.resolve_enum(Hurray.KvRole, self._io.read_u1())
            self.layer_index = self._io.read_u4le()
            self.index_type = KaitaiStream.resolve_enum(Hurray.PageIndexType, self._io.read_u1())
            self.reserved = self._io.read_bytes(6)
            self.has_three_axes = self._io.read_bytes(0)
            _ = self.has_three_axes
            if not self.rank == 3:
                raise kaitaistruct.ValidationExprError(self.has_three_axes, self._io, u"/types/block_paged/seq/8")
            self.page_not_empty = self._io.read_bytes(0)
            _ = self.page_not_empty
            if not self.page_size > 0:
                raise kaitaistruct.ValidationExprError(self.page_not_empty, self._io, u"/types/block_paged/seq/9")
            self.first_axis_is_paged = self._io.read_bytes(0)
            _ = self.first_axis_is_paged
            if not self.paged_axis == 0:
                raise kaitaistruct.ValidationExprError(self.first_axis_is_paged, self._io, u"/types/block_paged/seq/10")
            self.role_known = self._io.read_bytes(0)
            _ = self.role_known
            if not int(self.kv_role) <= int(Hurray.KvRole.generic):
                raise kaitaistruct.ValidationExprError(self.role_known, self._io, u"/types/block_paged/seq/11")
            self.index_type_known = self._io.read_bytes(0)
            _ = self.index_type_known
            if not int(self.index_type) <= int(Hurray.PageIndexType.uint64):
                raise kaitaistruct.ValidationExprError(self.index_type_known, self._io, u"/types/block_paged/seq/12")
            self.index_type_reaches_pool = self._io.read_bytes(0)
            _ = self.index_type_reaches_pool
            if not  ((self.num_pages <= self.max_narrow_pool) or (self.index_type == Hurray.PageIndexType.uint64)) :
                raise kaitaistruct.ValidationExprError(self.index_type_reaches_pool, self._io, u"/types/block_paged/seq/13")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/block_paged/seq/14")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 3
            return getattr(self, '_m_buffer_count', None)

        @property
        def max_narrow_pool(self):
            if hasattr(self, '_m_max_narrow_pool'):
                return self._m_max_narrow_pool

            self._m_max_narrow_pool = 4294967295
            return getattr(self, '_m_max_narrow_pool', None)

        @property
        def no_layer(self):
            if hasattr(self, '_m_no_layer'):
                return self._m_no_layer

            self._m_no_layer = 4294967295
            return getattr(self, '_m_no_layer', None)


    class BoolValue(KaitaiStruct):
        """True or false."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.BoolValue, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.value = self._io.read_u1()
            self.boolean = self._io.read_bytes(0)
            _ = self.boolean
            if not self.value <= 1:
                raise kaitaistruct.ValidationExprError(self.boolean, self._io, u"/types/bool_value/seq/1")


        def _fetch_instances(self):
            pass


    class BufferHandle(KaitaiStruct):
        """The size and place of one buffer. Its bytes travel separately."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.BufferHandle, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.byte_size = self._io.read_u8le()
            self.alignment = self._io.read_u4le()
            self.device = KaitaiStream.resolve_enum(Hurray.Device, self._io.read_u1())
            self.sync_mode = KaitaiStream.resolve_enum(Hurray.SyncMode, self._io.read_u1())
            self.memory_class = KaitaiStream.resolve_enum(Hurray.MemoryClass, self._io.read_u1())
            self.reserved = self._io.read_u1()
            self.alignment_power_of_two = self._io.read_bytes(0)
            _ = self.alignment_power_of_two
            if not  ((self.alignment != 0) and (self.alignment & self.alignment - 1 == 0)) :
                raise kaitaistruct.ValidationExprError(self.alignment_power_of_two, self._io, u"/types/buffer_handle/seq/6")
            self.alignment_minimum = self._io.read_bytes(0)
            _ = self.alignment_minimum
            if not  ((self.alignment >= self.min_alignment) or (self.byte_size == 0)) :
                raise kaitaistruct.ValidationExprError(self.alignment_minimum, self._io, u"/types/buffer_handle/seq/7")
            self.device_known = self._io.read_bytes(0)
            _ = self.device_known
            if not  ((int(self.device) <= int(Hurray.Device.opencl)) or (self.device_is_private)) :
                raise kaitaistruct.ValidationExprError(self.device_known, self._io, u"/types/buffer_handle/seq/8")
            self.sync_mode_known = self._io.read_bytes(0)
            _ = self.sync_mode_known
            if not int(self.sync_mode) <= int(Hurray.SyncMode.consumer_stream):
                raise kaitaistruct.ValidationExprError(self.sync_mode_known, self._io, u"/types/buffer_handle/seq/9")
            self.cpu_is_synced = self._io.read_bytes(0)
            _ = self.cpu_is_synced
            if not  ((self.sync_mode == Hurray.SyncMode.producer_synced) or (self.device != Hurray.Device.cpu)) :
                raise kaitaistruct.ValidationExprError(self.cpu_is_synced, self._io, u"/types/buffer_handle/seq/10")
            self.memory_class_known = self._io.read_bytes(0)
            _ = self.memory_class_known
            if not  ((int(self.memory_class) <= int(Hurray.MemoryClass.peer)) or (self.memory_class_is_private)) :
                raise kaitaistruct.ValidationExprError(self.memory_class_known, self._io, u"/types/buffer_handle/seq/11")
            self.memory_class_suits_device = self._io.read_bytes(0)
            _ = self.memory_class_suits_device
            if not  ((self.memory_class == Hurray.MemoryClass.standard) or ( ((self.memory_class_is_private) and (self.device_is_private)) ) or ( ((self.memory_class == Hurray.MemoryClass.peer) and (self.device_has_peers)) ) or ( ((int(self.memory_class) <= int(Hurray.MemoryClass.unified)) and (self.device_shares_with_host)) )) :
                raise kaitaistruct.ValidationExprError(self.memory_class_suits_device, self._io, u"/types/buffer_handle/seq/12")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not self.reserved == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/buffer_handle/seq/13")


        def _fetch_instances(self):
            pass

        @property
        def device_has_peers(self):
            if hasattr(self, '_m_device_has_peers'):
                return self._m_device_has_peers

            self._m_device_has_peers =  ((self.device == Hurray.Device.cuda) or (self.device == Hurray.Device.rocm) or (self.device == Hurray.Device.vulkan) or (self.device == Hurray.Device.level_zero)) 
            return getattr(self, '_m_device_has_peers', None)

        @property
        def device_is_private(self):
            if hasattr(self, '_m_device_is_private'):
                return self._m_device_is_private

            self._m_device_is_private =  ((int(self.device) >= self.first_private_tag) and (int(self.device) <= self.last_private_tag)) 
            return getattr(self, '_m_device_is_private', None)

        @property
        def device_shares_with_host(self):
            if hasattr(self, '_m_device_shares_with_host'):
                return self._m_device_shares_with_host

            self._m_device_shares_with_host =  ((self.device != Hurray.Device.webgpu) and ((not (self.device_is_private)))) 
            return getattr(self, '_m_device_shares_with_host', None)

        @property
        def first_private_tag(self):
            if hasattr(self, '_m_first_private_tag'):
                return self._m_first_private_tag

            self._m_first_private_tag = 240
            return getattr(self, '_m_first_private_tag', None)

        @property
        def last_private_tag(self):
            if hasattr(self, '_m_last_private_tag'):
                return self._m_last_private_tag

            self._m_last_private_tag = 254
            return getattr(self, '_m_last_private_tag', None)

        @property
        def memory_class_is_private(self):
            if hasattr(self, '_m_memory_class_is_private'):
                return self._m_memory_class_is_private

            self._m_memory_class_is_private =  ((int(self.memory_class) >= self.first_private_tag) and (int(self.memory_class) <= self.last_private_tag)) 
            return getattr(self, '_m_memory_class_is_private', None)

        @property
        def min_alignment(self):
            if hasattr(self, '_m_min_alignment'):
                return self._m_min_alignment

            self._m_min_alignment = 64
            return getattr(self, '_m_min_alignment', None)

        @property
        def page_alignment(self):
            if hasattr(self, '_m_page_alignment'):
                return self._m_page_alignment

            self._m_page_alignment = 4096
            return getattr(self, '_m_page_alignment', None)


    class BytesValue(KaitaiStruct):
        """Opaque bytes."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.BytesValue, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.len_value = self._io.read_u4le()
            self.value = self._io.read_bytes(self.len_value)


        def _fetch_instances(self):
            pass


    class ColumnMajor(KaitaiStruct):
        """Dense, with the first axis fastest. It has no fields."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.ColumnMajor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            pass


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)


    class CompositeHead(KaitaiStruct):
        """Owns no data. The next `member_count` tensors of the stream or file make up its value."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.CompositeHead, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.composition_rule = KaitaiStream.resolve_enum(Hurray.CompositionRule, self._io.read_u1())
            self.combine_op = KaitaiStream.resolve_enum(Hurray.CombineOp, self._io.read_u1())
            self.reserved = self._io.read_bytes(2)
            self.member_count = self._io.read_u4le()
            self.rule_known = self._io.read_bytes(0)
            _ = self.rule_known
            if not  ((int(self.composition_rule) >= int(Hurray.CompositionRule.partition)) and (int(self.composition_rule) <= int(Hurray.CompositionRule.group))) :
                raise kaitaistruct.ValidationExprError(self.rule_known, self._io, u"/types/composite_head/seq/4")
            self.combine_op_suits_rule = self._io.read_bytes(0)
            _ = self.combine_op_suits_rule
            if not  ((int(self.combine_op) <= int(Hurray.CombineOp.add)) and ((self.combine_op != Hurray.CombineOp.none) == self.is_overlay)) :
                raise kaitaistruct.ValidationExprError(self.combine_op_suits_rule, self._io, u"/types/composite_head/seq/5")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/composite_head/seq/6")
            self.count_definite = self._io.read_bytes(0)
            _ = self.count_definite
            if not self.member_count != self.open_count:
                raise kaitaistruct.ValidationExprError(self.count_definite, self._io, u"/types/composite_head/seq/7")
            self.overlay_has_members = self._io.read_bytes(0)
            _ = self.overlay_has_members
            if not  ((self.member_count > 0) or ((not (self.is_overlay)))) :
                raise kaitaistruct.ValidationExprError(self.overlay_has_members, self._io, u"/types/composite_head/seq/8")
            self.scalar_is_group = self._io.read_bytes(0)
            _ = self.scalar_is_group
            if not  ((self.rank > 0) or (self.composition_rule == Hurray.CompositionRule.group)) :
                raise kaitaistruct.ValidationExprError(self.scalar_is_group, self._io, u"/types/composite_head/seq/9")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 0
            return getattr(self, '_m_buffer_count', None)

        @property
        def is_overlay(self):
            if hasattr(self, '_m_is_overlay'):
                return self._m_is_overlay

            self._m_is_overlay = self.composition_rule == Hurray.CompositionRule.overlay
            return getattr(self, '_m_is_overlay', None)

        @property
        def max_depth(self):
            if hasattr(self, '_m_max_depth'):
                return self._m_max_depth

            self._m_max_depth = 8
            return getattr(self, '_m_max_depth', None)

        @property
        def open_count(self):
            if hasattr(self, '_m_open_count'):
                return self._m_open_count

            self._m_open_count = 4294967295
            return getattr(self, '_m_open_count', None)


    class CompositeMember(KaitaiStruct):
        """The part that a tensor plays in an overlay."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.CompositeMember, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.member_role = KaitaiStream.resolve_enum(Hurray.MemberRole, self._io.read_u1())
            self.reserved = self._io.read_bytes(15)
            self.role_known = self._io.read_bytes(0)
            _ = self.role_known
            if not int(self.member_role) <= int(Hurray.MemberRole.base):
                raise kaitaistruct.ValidationExprError(self.role_known, self._io, u"/types/composite_member/seq/2")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/composite_member/seq/3")


        def _fetch_instances(self):
            pass


    class Coo(KaitaiStruct):
        """Sparse. Buffer 0 holds the values, and buffer 1 a row of uint64 coordinates for each."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Coo, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.nnz = self._io.read_u8le()
            self.is_sorted = self._io.read_u1()
            self.reserved = self._io.read_bytes(7)
            self.is_sorted_boolean = self._io.read_bytes(0)
            _ = self.is_sorted_boolean
            if not self.is_sorted <= 1:
                raise kaitaistruct.ValidationExprError(self.is_sorted_boolean, self._io, u"/types/coo/seq/3")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/coo/seq/4")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 2
            return getattr(self, '_m_buffer_count', None)


    class Csc(KaitaiStruct):
        """A sparse matrix by columns. The buffers hold values, uint64 rows, and where each column starts."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Csc, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.nnz = self._io.read_u8le()
            self.reserved = self._io.read_bytes(8)
            self.is_matrix = self._io.read_bytes(0)
            _ = self.is_matrix
            if not self.rank == 2:
                raise kaitaistruct.ValidationExprError(self.is_matrix, self._io, u"/types/csc/seq/2")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/csc/seq/3")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 3
            return getattr(self, '_m_buffer_count', None)


    class Csf(KaitaiStruct):
        """A sparse tree with one level for each axis. After the values, each level has pointers and coordinates."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Csf, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.nnz = self._io.read_u8le()
            self.mode_order = []
            for i in range(self.rank):
                self.mode_order.append(self._io.read_u4le())

            self.reserved = self._io.read_bytes(8)
            self.rank_minimum = self._io.read_bytes(0)
            _ = self.rank_minimum
            if not self.rank >= self.min_rank:
                raise kaitaistruct.ValidationExprError(self.rank_minimum, self._io, u"/types/csf/seq/3")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/csf/seq/4")


        def _fetch_instances(self):
            pass
            for i in range(len(self.mode_order)):
                pass


        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 2 * len(self.mode_order) + 1
            return getattr(self, '_m_buffer_count', None)

        @property
        def min_rank(self):
            if hasattr(self, '_m_min_rank'):
                return self._m_min_rank

            self._m_min_rank = 3
            return getattr(self, '_m_min_rank', None)


    class Csr(KaitaiStruct):
        """A sparse matrix by rows. The buffers hold values, uint64 columns, and where each row starts."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Csr, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.nnz = self._io.read_u8le()
            self.reserved = self._io.read_bytes(8)
            self.is_matrix = self._io.read_bytes(0)
            _ = self.is_matrix
            if not self.rank == 2:
                raise kaitaistruct.ValidationExprError(self.is_matrix, self._io, u"/types/csr/seq/2")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/csr/seq/3")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 3
            return getattr(self, '_m_buffer_count', None)


    class ExtensionType(KaitaiStruct):
        """Describes a private element type well enough to size its buffers."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.ExtensionType, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.bit_width = self._io.read_u4le()
            self.packing_factor = self._io.read_u1()
            self.is_float = self._io.read_u1()
            self.is_signed = self._io.read_u1()
            self.sign_bits = self._io.read_u1()
            self.exponent_bits = self._io.read_u1()
            self.mantissa_bits = self._io.read_u1()
            self.reserved = self._io.read_bytes(2)
            self.exponent_bias = self._io.read_u4le()
            self.has_nan = self._io.read_u1()
            self.has_inf = self._io.read_u1()
            self.reserved_tail = self._io.read_bytes(2)
            self.width_packs = self._io.read_bytes(0)
            _ = self.width_packs
            if not  (( ((self.bit_width >= 8) and (self.packing_factor == 1)) ) or (self.bit_width * self.packing_factor == 8)) :
                raise kaitaistruct.ValidationExprError(self.width_packs, self._io, u"/types/extension_type/seq/12")
            self.width_whole_bytes = self._io.read_bytes(0)
            _ = self.width_whole_bytes
            if not  ((self.bit_width < 8) or (self.bit_width % 8 == 0)) :
                raise kaitaistruct.ValidationExprError(self.width_whole_bytes, self._io, u"/types/extension_type/seq/13")
            self.markers_boolean = self._io.read_bytes(0)
            _ = self.markers_boolean
            if not  ((self.is_float <= 1) and (self.is_signed <= 1) and (self.sign_bits <= 1) and (self.has_nan <= 1) and (self.has_inf <= 1)) :
                raise kaitaistruct.ValidationExprError(self.markers_boolean, self._io, u"/types/extension_type/seq/14")
            self.float_not_signed_integer = self._io.read_bytes(0)
            _ = self.float_not_signed_integer
            if not  ((self.is_signed == 0) or (self.is_float == 0)) :
                raise kaitaistruct.ValidationExprError(self.float_not_signed_integer, self._io, u"/types/extension_type/seq/15")
            self.integer_has_no_float_fields = self._io.read_bytes(0)
            _ = self.integer_has_no_float_fields
            if not  ((self.is_float != 0) or ( ((self.sign_bits == 0) and (self.exponent_bits == 0) and (self.mantissa_bits == 0) and (self.exponent_bias == 0)) )) :
                raise kaitaistruct.ValidationExprError(self.integer_has_no_float_fields, self._io, u"/types/extension_type/seq/16")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/extension_type/seq/17")
            self.reserved_tail_zero = self._io.read_bytes(0)
            _ = self.reserved_tail_zero
            if not KaitaiStream.byte_array_max(self.reserved_tail) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_tail_zero, self._io, u"/types/extension_type/seq/18")


        def _fetch_instances(self):
            pass


    class FileHeader(KaitaiStruct):
        """The first bytes of a `.hrry` file."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.FileHeader, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.magic = self._io.read_bytes(8)
            if not self.magic == b"\x48\x52\x52\x59\x46\x49\x4C\x45":
                raise kaitaistruct.ValidationNotEqualError(b"\x48\x52\x52\x59\x46\x49\x4C\x45", self.magic, self._io, u"/types/file_header/seq/0")
            self.version_major = self._io.read_u1()
            self.version_minor = self._io.read_u1()
            self.reserved = self._io.read_bytes(2)
            self.flags = self._io.read_u4le()
            self.data_buffer_alignment = self._io.read_u4le()
            self.first_descriptor_offset = self._io.read_u8le()
            self.tensor_count_hint = self._io.read_u8le()
            self.reserved_tail = self._io.read_bytes(28)
            self.major_not_newer = self._io.read_bytes(0)
            _ = self.major_not_newer
            if not self.version_major <= self.current_major:
                raise kaitaistruct.ValidationExprError(self.major_not_newer, self._io, u"/types/file_header/seq/9")
            self.major_not_zero = self._io.read_bytes(0)
            _ = self.major_not_zero
            if not self.version_major != 0:
                raise kaitaistruct.ValidationExprError(self.major_not_zero, self._io, u"/types/file_header/seq/10")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/file_header/seq/11")
            self.known_flags = self._io.read_bytes(0)
            _ = self.known_flags
            if not self.flags & ~((self.has_metadata | self.sorted_index) | self.has_checksum) == 0:
                raise kaitaistruct.ValidationExprError(self.known_flags, self._io, u"/types/file_header/seq/12")
            self.alignment_allowed = self._io.read_bytes(0)
            _ = self.alignment_allowed
            if not  ((self.data_buffer_alignment >= self.min_alignment) and (self.data_buffer_alignment <= self.max_alignment) and (self.data_buffer_alignment & self.data_buffer_alignment - 1 == 0)) :
                raise kaitaistruct.ValidationExprError(self.alignment_allowed, self._io, u"/types/file_header/seq/13")
            self.first_descriptor_placed = self._io.read_bytes(0)
            _ = self.first_descriptor_placed
            if not  ((self.first_descriptor_offset >= self.min_descriptor_offset) and (self.first_descriptor_offset % self.section_alignment == 0)) :
                raise kaitaistruct.ValidationExprError(self.first_descriptor_placed, self._io, u"/types/file_header/seq/14")
            self.reserved_tail_zero = self._io.read_bytes(0)
            _ = self.reserved_tail_zero
            if not  ((KaitaiStream.byte_array_max(self.reserved_tail) == 0) or (self.version_minor > 0)) :
                raise kaitaistruct.ValidationExprError(self.reserved_tail_zero, self._io, u"/types/file_header/seq/15")


        def _fetch_instances(self):
            pass

        @property
        def current_major(self):
            if hasattr(self, '_m_current_major'):
                return self._m_current_major

            self._m_current_major = 1
            return getattr(self, '_m_current_major', None)

        @property
        def has_checksum(self):
            if hasattr(self, '_m_has_checksum'):
                return self._m_has_checksum

            self._m_has_checksum = 4
            return getattr(self, '_m_has_checksum', None)

        @property
        def has_metadata(self):
            if hasattr(self, '_m_has_metadata'):
                return self._m_has_metadata

            self._m_has_metadata = 1
            return getattr(self, '_m_has_metadata', None)

        @property
        def max_alignment(self):
            if hasattr(self, '_m_max_alignment'):
                return self._m_max_alignment

            self._m_max_alignment = 2097152
            return getattr(self, '_m_max_alignment', None)

        @property
        def min_alignment(self):
            if hasattr(self, '_m_min_alignment'):
                return self._m_min_alignment

            self._m_min_alignment = 4096
            return getattr(self, '_m_min_alignment', None)

        @property
        def min_descriptor_offset(self):
            if hasattr(self, '_m_min_descriptor_offset'):
                return self._m_min_descriptor_offset

            self._m_min_descriptor_offset = 64
            return getattr(self, '_m_min_descriptor_offset', None)

        @property
        def section_alignment(self):
            if hasattr(self, '_m_section_alignment'):
                return self._m_section_alignment

            self._m_section_alignment = 8
            return getattr(self, '_m_section_alignment', None)

        @property
        def sorted_index(self):
            if hasattr(self, '_m_sorted_index'):
                return self._m_sorted_index

            self._m_sorted_index = 2
            return getattr(self, '_m_sorted_index', None)

        @property
        def unknown_count(self):
            if hasattr(self, '_m_unknown_count'):
                return self._m_unknown_count

            self._m_unknown_count = 18446744073709551615
            return getattr(self, '_m_unknown_count', None)


    class FileIndex(KaitaiStruct):
        """Lists every tensor of a file, composite heads and members included."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.FileIndex, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.num_entries = self._io.read_u8le()
            self.entries = []
            for i in range(self.num_entries):
                self.entries.append(Hurray.IndexEntry(self._io, self, self._root))



        def _fetch_instances(self):
            pass
            for i in range(len(self.entries)):
                pass
                self.entries[i]._fetch_instances()



    class FileMetadata(KaitaiStruct):
        """Keys and values about the file as a whole."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.FileMetadata, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.num_entries = self._io.read_u4le()
            self.entries = []
            for i in range(self.num_entries):
                self.entries.append(Hurray.MetadataEntry(self._io, self, self._root))



        def _fetch_instances(self):
            pass
            for i in range(len(self.entries)):
                pass
                self.entries[i]._fetch_instances()



    class FileTrailer(KaitaiStruct):
        """The last bytes of a file. They say where its index and metadata are."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.FileTrailer, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.index_offset = self._io.read_u8le()
            self.index_length = self._io.read_u8le()
            self.metadata_offset = self._io.read_u8le()
            self.metadata_length = self._io.read_u4le()
            self.index_crc32c = self._io.read_u4le()
            self.reserved = self._io.read_bytes(4)
            self.magic = self._io.read_bytes(4)
            if not self.magic == b"\x48\x52\x52\x59":
                raise kaitaistruct.ValidationNotEqualError(b"\x48\x52\x52\x59", self.magic, self._io, u"/types/file_trailer/seq/6")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/file_trailer/seq/7")
            self.metadata_located = self._io.read_bytes(0)
            _ = self.metadata_located
            if not (self.metadata_offset == 0) == (self.metadata_length == 0):
                raise kaitaistruct.ValidationExprError(self.metadata_located, self._io, u"/types/file_trailer/seq/8")


        def _fetch_instances(self):
            pass


    class Float64Value(KaitaiStruct):
        """A float."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Float64Value, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.value = self._io.read_f8le()


        def _fetch_instances(self):
            pass


    class Hilbert(KaitaiStruct):
        """Dense, along Skilling's Hilbert curve through a cube with sides of `2 ** hilbert_order`."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Hilbert, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.hilbert_order = self._io.read_u4le()
            self.hilbert_rank = self._io.read_u4le()
            self.order_not_zero = self._io.read_bytes(0)
            _ = self.order_not_zero
            if not self.hilbert_order > 0:
                raise kaitaistruct.ValidationExprError(self.order_not_zero, self._io, u"/types/hilbert/seq/2")
            self.rank_matches = self._io.read_bytes(0)
            _ = self.rank_matches
            if not self.hilbert_rank == self.rank:
                raise kaitaistruct.ValidationExprError(self.rank_matches, self._io, u"/types/hilbert/seq/3")
            self.rank_minimum = self._io.read_bytes(0)
            _ = self.rank_minimum
            if not self.hilbert_rank >= self.min_rank:
                raise kaitaistruct.ValidationExprError(self.rank_minimum, self._io, u"/types/hilbert/seq/4")


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)

        @property
        def min_rank(self):
            if hasattr(self, '_m_min_rank'):
                return self._m_min_rank

            self._m_min_rank = 2
            return getattr(self, '_m_min_rank', None)


    class IndexEntry(KaitaiStruct):
        """The name and place of one tensor."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.IndexEntry, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.len_name = self._io.read_u2le()
            self.name = (self._io.read_bytes(self.len_name)).decode(u"UTF-8")
            self.name_not_empty = self._io.read_bytes(0)
            _ = self.name_not_empty
            if not self.len_name > 0:
                raise kaitaistruct.ValidationExprError(self.name_not_empty, self._io, u"/types/index_entry/seq/2")
            self.location = Hurray.TensorLocation(self._io, self, self._root)


        def _fetch_instances(self):
            pass
            self.location._fetch_instances()


    class Int64Value(KaitaiStruct):
        """A signed integer."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Int64Value, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.value = self._io.read_s8le()


        def _fetch_instances(self):
            pass


    class MetadataEntry(KaitaiStruct):
        """One key and its value."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.MetadataEntry, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.len_key = self._io.read_u2le()
            self.key = (self._io.read_bytes(self.len_key)).decode(u"UTF-8")
            self.value_tag = KaitaiStream.resolve_enum(Hurray.ValueTag, self._io.read_u1())
            self.key_not_empty = self._io.read_bytes(0)
            _ = self.key_not_empty
            if not self.len_key > 0:
                raise kaitaistruct.ValidationExprError(self.key_not_empty, self._io, u"/types/metadata_entry/seq/3")
            self.value_tag_known = self._io.read_bytes(0)
            _ = self.value_tag_known
            if not  ((int(self.value_tag) >= int(Hurray.ValueTag.text)) and (int(self.value_tag) <= int(Hurray.ValueTag.array))) :
                raise kaitaistruct.ValidationExprError(self.value_tag_known, self._io, u"/types/metadata_entry/seq/4")
            _on = self.value_tag
            if _on == Hurray.ValueTag.array:
                pass
                self.value = Hurray.ArrayValue(self._io, self, self._root)
            elif _on == Hurray.ValueTag.bool:
                pass
                self.value = Hurray.BoolValue(self._io, self, self._root)
            elif _on == Hurray.ValueTag.bytes:
                pass
                self.value = Hurray.BytesValue(self._io, self, self._root)
            elif _on == Hurray.ValueTag.float64:
                pass
                self.value = Hurray.Float64Value(self._io, self, self._root)
            elif _on == Hurray.ValueTag.int64:
                pass
                self.value = Hurray.Int64Value(self._io, self, self._root)
            elif _on == Hurray.ValueTag.text:
                pass
                self.value = Hurray.TextValue(self._io, self, self._root)
            elif _on == Hurray.ValueTag.uint64:
                pass
                self.value = Hurray.Uint64Value(self._io, self, self._root)


        def _fetch_instances(self):
            pass
            _on = self.value_tag
            if _on == Hurray.ValueTag.array:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.bool:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.bytes:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.float64:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.int64:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.text:
                pass
                self.value._fetch_instances()
            elif _on == Hurray.ValueTag.uint64:
                pass
                self.value._fetch_instances()


    class Morton(KaitaiStruct):
        """Dense, in Z order. Bit `b` of the index along axis `d` is bit `b * rank + d` of the address."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Morton, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.morton_bits = []
            for i in range(self.rank):
                self.morton_bits.append(self._io.read_u4le())

            self.bits_not_zero = self._io.read_bytes(0)
            _ = self.bits_not_zero
            if not min(self.morton_bits) > 0:
                raise kaitaistruct.ValidationExprError(self.bits_not_zero, self._io, u"/types/morton/seq/1")


        def _fetch_instances(self):
            pass
            for i in range(len(self.morton_bits)):
                pass


        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)


    class Mxfp(KaitaiStruct):
        """Microscaling. Narrow floats or integers, times one power of two for each block."""
        def __init__(self, flags, _io, _parent=None, _root=None):
            super(Hurray.Mxfp, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.flags = flags
            self._read()

        def _read(self):
            self.axis = self._io.read_u4le()
            self.block_size = self._io.read_u4le()
            self.scale_buffer_index = self._io.read_u4le()
            self.no_flags = self._io.read_bytes(0)
            _ = self.no_flags
            if not self.flags == 0:
                raise kaitaistruct.ValidationExprError(self.no_flags, self._io, u"/types/mxfp/seq/3")
            self.block_size_minimum = self._io.read_bytes(0)
            _ = self.block_size_minimum
            if not self.block_size >= self.min_block_size:
                raise kaitaistruct.ValidationExprError(self.block_size_minimum, self._io, u"/types/mxfp/seq/4")
            self.block_size_maximum = self._io.read_bytes(0)
            _ = self.block_size_maximum
            if not self.block_size <= self.max_block_size:
                raise kaitaistruct.ValidationExprError(self.block_size_maximum, self._io, u"/types/mxfp/seq/5")
            self.block_size_power_of_two = self._io.read_bytes(0)
            _ = self.block_size_power_of_two
            if not self.block_size & self.block_size - 1 == 0:
                raise kaitaistruct.ValidationExprError(self.block_size_power_of_two, self._io, u"/types/mxfp/seq/6")
            self.has_scale_buffer = self._io.read_bytes(0)
            _ = self.has_scale_buffer
            if not self.scale_buffer_index != self.no_buffer:
                raise kaitaistruct.ValidationExprError(self.has_scale_buffer, self._io, u"/types/mxfp/seq/7")


        def _fetch_instances(self):
            pass

        @property
        def max_block_size(self):
            if hasattr(self, '_m_max_block_size'):
                return self._m_max_block_size

            self._m_max_block_size = 2048
            return getattr(self, '_m_max_block_size', None)

        @property
        def min_block_size(self):
            if hasattr(self, '_m_min_block_size'):
                return self._m_min_block_size

            self._m_min_block_size = 16
            return getattr(self, '_m_min_block_size', None)

        @property
        def no_buffer(self):
            if hasattr(self, '_m_no_buffer'):
                return self._m_no_buffer

            self._m_no_buffer = 4294967295
            return getattr(self, '_m_no_buffer', None)

        @property
        def scale_type(self):
            if hasattr(self, '_m_scale_type'):
                return self._m_scale_type

            self._m_scale_type = Hurray.ElementType.float8_e8m0
            return getattr(self, '_m_scale_type', None)

        @property
        def valid_storage_types(self):
            if hasattr(self, '_m_valid_storage_types'):
                return self._m_valid_storage_types

            self._m_valid_storage_types = [Hurray.ElementType.float8_e4m3, Hurray.ElementType.float8_e5m2, Hurray.ElementType.float4_e2m1, Hurray.ElementType.float6_e2m3, Hurray.ElementType.float6_e3m2, Hurray.ElementType.int8, Hurray.ElementType.int4]
            return getattr(self, '_m_valid_storage_types', None)


    class Nf4(KaitaiStruct):
        """Four-bit codes that pick one of sixteen levels, times one float32 scale for each block."""
        def __init__(self, flags, _io, _parent=None, _root=None):
            super(Hurray.Nf4, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.flags = flags
            self._read()

        def _read(self):
            self.axis = self._io.read_u4le()
            self.block_size = self._io.read_u4le()
            self.scale_buffer_index = self._io.read_u4le()
            self.no_flags = self._io.read_bytes(0)
            _ = self.no_flags
            if not self.flags == 0:
                raise kaitaistruct.ValidationExprError(self.no_flags, self._io, u"/types/nf4/seq/3")
            self.block_size_minimum = self._io.read_bytes(0)
            _ = self.block_size_minimum
            if not self.block_size >= self.min_block_size:
                raise kaitaistruct.ValidationExprError(self.block_size_minimum, self._io, u"/types/nf4/seq/4")
            self.block_size_power_of_two = self._io.read_bytes(0)
            _ = self.block_size_power_of_two
            if not self.block_size & self.block_size - 1 == 0:
                raise kaitaistruct.ValidationExprError(self.block_size_power_of_two, self._io, u"/types/nf4/seq/5")
            self.has_scale_buffer = self._io.read_bytes(0)
            _ = self.has_scale_buffer
            if not self.scale_buffer_index != self.no_buffer:
                raise kaitaistruct.ValidationExprError(self.has_scale_buffer, self._io, u"/types/nf4/seq/6")


        def _fetch_instances(self):
            pass

        @property
        def levels(self):
            if hasattr(self, '_m_levels'):
                return self._m_levels

            self._m_levels = [-1.0, -0.6961928009986877, -0.5250730514526367, -0.39491748809814453, -0.28444138169288635, -0.18477343022823334, -0.09105003625154495, 0.0, 0.07958029955625534, 0.16093020141124725, 0.24611230194568634, 0.33791524171829224, 0.44070982933044434, 0.5626170039176941, 0.7229568362236023, 1.0]
            return getattr(self, '_m_levels', None)

        @property
        def min_block_size(self):
            if hasattr(self, '_m_min_block_size'):
                return self._m_min_block_size

            self._m_min_block_size = 8
            return getattr(self, '_m_min_block_size', None)

        @property
        def no_buffer(self):
            if hasattr(self, '_m_no_buffer'):
                return self._m_no_buffer

            self._m_no_buffer = 4294967295
            return getattr(self, '_m_no_buffer', None)

        @property
        def scale_type(self):
            if hasattr(self, '_m_scale_type'):
                return self._m_scale_type

            self._m_scale_type = Hurray.ElementType.float32
            return getattr(self, '_m_scale_type', None)

        @property
        def valid_storage_types(self):
            if hasattr(self, '_m_valid_storage_types'):
                return self._m_valid_storage_types

            self._m_valid_storage_types = [Hurray.ElementType.uint4]
            return getattr(self, '_m_valid_storage_types', None)


    class PerBlockAffine(KaitaiStruct):
        """One scale, and one zero point unless symmetric, for each run of `block_size` elements along an axis.
        Blocks are numbered in row-major order over the other axes, with the position along `axis` fastest.
        """
        def __init__(self, flags, _io, _parent=None, _root=None):
            super(Hurray.PerBlockAffine, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.flags = flags
            self._read()

        def _read(self):
            self.axis = self._io.read_u4le()
            self.block_size = self._io.read_u4le()
            self.scale_buffer_index = self._io.read_u4le()
            self.zero_point_buffer_index = self._io.read_u4le()
            self.scale_type = KaitaiStream.resolve_enum(Hurray.ElementType, self._io.read_u1())
            self.reserved = self._io.read_bytes(3)
            self.known_flags = self._io.read_bytes(0)
            _ = self.known_flags
            if not self.flags & ~(self.symmetric_flag) == 0:
                raise kaitaistruct.ValidationExprError(self.known_flags, self._io, u"/types/per_block_affine/seq/6")
            self.block_size_minimum = self._io.read_bytes(0)
            _ = self.block_size_minimum
            if not self.block_size >= self.min_block_size:
                raise kaitaistruct.ValidationExprError(self.block_size_minimum, self._io, u"/types/per_block_affine/seq/7")
            self.block_size_power_of_two = self._io.read_bytes(0)
            _ = self.block_size_power_of_two
            if not self.block_size & self.block_size - 1 == 0:
                raise kaitaistruct.ValidationExprError(self.block_size_power_of_two, self._io, u"/types/per_block_affine/seq/8")
            self.scale_type_allowed = self._io.read_bytes(0)
            _ = self.scale_type_allowed
            if not  ((self.scale_type == Hurray.ElementType.float16) or (self.scale_type == Hurray.ElementType.bfloat16) or (self.scale_type == Hurray.ElementType.float32)) :
                raise kaitaistruct.ValidationExprError(self.scale_type_allowed, self._io, u"/types/per_block_affine/seq/9")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/per_block_affine/seq/10")
            self.has_scale_buffer = self._io.read_bytes(0)
            _ = self.has_scale_buffer
            if not self.scale_buffer_index != self.no_buffer:
                raise kaitaistruct.ValidationExprError(self.has_scale_buffer, self._io, u"/types/per_block_affine/seq/11")
            self.symmetric_has_no_zero_points = self._io.read_bytes(0)
            _ = self.symmetric_has_no_zero_points
            if not  ((self.is_symmetric) or (self.flags & self.symmetric_flag == 0)) :
                raise kaitaistruct.ValidationExprError(self.symmetric_has_no_zero_points, self._io, u"/types/per_block_affine/seq/12")
            self.asymmetric_has_zero_points = self._io.read_bytes(0)
            _ = self.asymmetric_has_zero_points
            if not  (((not (self.is_symmetric))) or (self.flags & self.symmetric_flag != 0)) :
                raise kaitaistruct.ValidationExprError(self.asymmetric_has_zero_points, self._io, u"/types/per_block_affine/seq/13")


        def _fetch_instances(self):
            pass

        @property
        def is_symmetric(self):
            if hasattr(self, '_m_is_symmetric'):
                return self._m_is_symmetric

            self._m_is_symmetric = self.zero_point_buffer_index == self.no_buffer
            return getattr(self, '_m_is_symmetric', None)

        @property
        def min_block_size(self):
            if hasattr(self, '_m_min_block_size'):
                return self._m_min_block_size

            self._m_min_block_size = 2
            return getattr(self, '_m_min_block_size', None)

        @property
        def no_buffer(self):
            if hasattr(self, '_m_no_buffer'):
                return self._m_no_buffer

            self._m_no_buffer = 4294967295
            return getattr(self, '_m_no_buffer', None)

        @property
        def symmetric_flag(self):
            if hasattr(self, '_m_symmetric_flag'):
                return self._m_symmetric_flag

            self._m_symmetric_flag = 1
            return getattr(self, '_m_symmetric_flag', None)

        @property
        def valid_storage_types(self):
            if hasattr(self, '_m_valid_storage_types'):
                return self._m_valid_storage_types

            self._m_valid_storage_types = [Hurray.ElementType.int8, Hurray.ElementType.uint8, Hurray.ElementType.int4, Hurray.ElementType.uint4, Hurray.ElementType.int2, Hurray.ElementType.uint2]
            return getattr(self, '_m_valid_storage_types', None)


    class PerChannelAffine(KaitaiStruct):
        """One scale, and one zero point unless symmetric, for each index along an axis."""
        def __init__(self, flags, _io, _parent=None, _root=None):
            super(Hurray.PerChannelAffine, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.flags = flags
            self._read()

        def _read(self):
            self.axis = self._io.read_u4le()
            self.scale_buffer_index = self._io.read_u4le()
            self.zero_point_buffer_index = self._io.read_u4le()
            self.scale_type = KaitaiStream.resolve_enum(Hurray.ElementType, self._io.read_u1())
            self.reserved = self._io.read_bytes(3)
            self.known_flags = self._io.read_bytes(0)
            _ = self.known_flags
            if not self.flags & ~(self.symmetric_flag) == 0:
                raise kaitaistruct.ValidationExprError(self.known_flags, self._io, u"/types/per_channel_affine/seq/5")
            self.scale_type_float32 = self._io.read_bytes(0)
            _ = self.scale_type_float32
            if not self.scale_type == Hurray.ElementType.float32:
                raise kaitaistruct.ValidationExprError(self.scale_type_float32, self._io, u"/types/per_channel_affine/seq/6")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/per_channel_affine/seq/7")
            self.has_scale_buffer = self._io.read_bytes(0)
            _ = self.has_scale_buffer
            if not self.scale_buffer_index != self.no_buffer:
                raise kaitaistruct.ValidationExprError(self.has_scale_buffer, self._io, u"/types/per_channel_affine/seq/8")
            self.symmetric_has_no_zero_points = self._io.read_bytes(0)
            _ = self.symmetric_has_no_zero_points
            if not  ((self.is_symmetric) or (self.flags & self.symmetric_flag == 0)) :
                raise kaitaistruct.ValidationExprError(self.symmetric_has_no_zero_points, self._io, u"/types/per_channel_affine/seq/9")
            self.asymmetric_has_zero_points = self._io.read_bytes(0)
            _ = self.asymmetric_has_zero_points
            if not  (((not (self.is_symmetric))) or (self.flags & self.symmetric_flag != 0)) :
                raise kaitaistruct.ValidationExprError(self.asymmetric_has_zero_points, self._io, u"/types/per_channel_affine/seq/10")


        def _fetch_instances(self):
            pass

        @property
        def is_symmetric(self):
            if hasattr(self, '_m_is_symmetric'):
                return self._m_is_symmetric

            self._m_is_symmetric = self.zero_point_buffer_index == self.no_buffer
            return getattr(self, '_m_is_symmetric', None)

        @property
        def no_buffer(self):
            if hasattr(self, '_m_no_buffer'):
                return self._m_no_buffer

            self._m_no_buffer = 4294967295
            return getattr(self, '_m_no_buffer', None)

        @property
        def symmetric_flag(self):
            if hasattr(self, '_m_symmetric_flag'):
                return self._m_symmetric_flag

            self._m_symmetric_flag = 1
            return getattr(self, '_m_symmetric_flag', None)

        @property
        def valid_storage_types(self):
            if hasattr(self, '_m_valid_storage_types'):
                return self._m_valid_storage_types

            self._m_valid_storage_types = [Hurray.ElementType.int8, Hurray.ElementType.uint8, Hurray.ElementType.int16, Hurray.ElementType.uint16, Hurray.ElementType.int32, Hurray.ElementType.uint32, Hurray.ElementType.int4, Hurray.ElementType.uint4, Hurray.ElementType.int2, Hurray.ElementType.uint2]
            return getattr(self, '_m_valid_storage_types', None)


    class PerTensorAffine(KaitaiStruct):
        """One scale and one zero point for all elements. A code `q` stands for `scale * (q - zero_point)`."""
        def __init__(self, flags, _io, _parent=None, _root=None):
            super(Hurray.PerTensorAffine, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.flags = flags
            self._read()

        def _read(self):
            self.scale = self._io.read_f4le()
            self.zero_point = self._io.read_s4le()
            self.reserved = self._io.read_bytes(4)
            self.no_flags = self._io.read_bytes(0)
            _ = self.no_flags
            if not self.flags == 0:
                raise kaitaistruct.ValidationExprError(self.no_flags, self._io, u"/types/per_tensor_affine/seq/3")
            self.scale_finite = self._io.read_bytes(0)
            _ = self.scale_finite
            if not self.scale - self.scale == 0.0:
                raise kaitaistruct.ValidationExprError(self.scale_finite, self._io, u"/types/per_tensor_affine/seq/4")
            self.scale_not_zero = self._io.read_bytes(0)
            _ = self.scale_not_zero
            if not self.scale != 0.0:
                raise kaitaistruct.ValidationExprError(self.scale_not_zero, self._io, u"/types/per_tensor_affine/seq/5")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/per_tensor_affine/seq/6")


        def _fetch_instances(self):
            pass

        @property
        def is_symmetric(self):
            if hasattr(self, '_m_is_symmetric'):
                return self._m_is_symmetric

            self._m_is_symmetric = self.zero_point == 0
            return getattr(self, '_m_is_symmetric', None)

        @property
        def valid_storage_types(self):
            if hasattr(self, '_m_valid_storage_types'):
                return self._m_valid_storage_types

            self._m_valid_storage_types = [Hurray.ElementType.int8, Hurray.ElementType.uint8, Hurray.ElementType.int16, Hurray.ElementType.uint16, Hurray.ElementType.int32, Hurray.ElementType.uint32, Hurray.ElementType.int4, Hurray.ElementType.uint4, Hurray.ElementType.int2, Hurray.ElementType.uint2]
            return getattr(self, '_m_valid_storage_types', None)


    class PrivateLayout(KaitaiStruct):
        """A layout that two implementations have agreed on privately."""
        def __init__(self, layout_tag, _io, _parent=None, _root=None):
            super(Hurray.PrivateLayout, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.layout_tag = layout_tag
            self._read()

        def _read(self):
            self.extension_layout_id = self._io.read_u8le()
            self.len_extension_data = self._io.read_u4le()
            self.extension_data = self._io.read_bytes(self.len_extension_data)


        def _fetch_instances(self):
            pass


    class QuantizationDescriptor(KaitaiStruct):
        """Says how stored codes become real numbers. A four-byte header, then the fields of one scheme."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.QuantizationDescriptor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.scheme_tag = KaitaiStream.resolve_enum(Hurray.SchemeTag, self._io.read_u1())
            self.tag_not_invalid = self._io.read_bytes(0)
            _ = self.tag_not_invalid
            if not  ((int(self.scheme_tag) != 0) and (int(self.scheme_tag) != 255)) :
                raise kaitaistruct.ValidationExprError(self.tag_not_invalid, self._io, u"/types/quantization_descriptor/seq/1")
            self.tag_not_reserved = self._io.read_bytes(0)
            _ = self.tag_not_reserved
            if not  ((int(self.scheme_tag) < self.first_reserved_tag) or (int(self.scheme_tag) >= self.first_private_tag)) :
                raise kaitaistruct.ValidationExprError(self.tag_not_reserved, self._io, u"/types/quantization_descriptor/seq/2")
            self.tag_not_private = self._io.read_bytes(0)
            _ = self.tag_not_private
            if not int(self.scheme_tag) < self.first_private_tag:
                raise kaitaistruct.ValidationExprError(self.tag_not_private, self._io, u"/types/quantization_descriptor/seq/3")
            self.tag_assigned = self._io.read_bytes(0)
            _ = self.tag_assigned
            if not int(self.scheme_tag) <= int(Hurray.SchemeTag.mxfp):
                raise kaitaistruct.ValidationExprError(self.tag_assigned, self._io, u"/types/quantization_descriptor/seq/4")
            self.scheme_version = self._io.read_u1()
            self.flags = self._io.read_u2le()
            self.version_not_newer = self._io.read_bytes(0)
            _ = self.version_not_newer
            if not self.scheme_version <= self.current_version:
                raise kaitaistruct.ValidationExprError(self.version_not_newer, self._io, u"/types/quantization_descriptor/seq/7")
            self.version_not_zero = self._io.read_bytes(0)
            _ = self.version_not_zero
            if not self.scheme_version != 0:
                raise kaitaistruct.ValidationExprError(self.version_not_zero, self._io, u"/types/quantization_descriptor/seq/8")
            _on = self.scheme_tag
            if _on == Hurray.SchemeTag.mxfp:
                pass
                self.body = Hurray.Mxfp(self.flags, self._io, self, self._root)
            elif _on == Hurray.SchemeTag.nf4:
                pass
                self.body = Hurray.Nf4(self.flags, self._io, self, self._root)
            elif _on == Hurray.SchemeTag.per_block_affine:
                pass
                self.body = Hurray.PerBlockAffine(self.flags, self._io, self, self._root)
            elif _on == Hurray.SchemeTag.per_channel_affine:
                pass
                self.body = Hurray.PerChannelAffine(self.flags, self._io, self, self._root)
            elif _on == Hurray.SchemeTag.per_tensor_affine:
                pass
                self.body = Hurray.PerTensorAffine(self.flags, self._io, self, self._root)


        def _fetch_instances(self):
            pass
            _on = self.scheme_tag
            if _on == Hurray.SchemeTag.mxfp:
                pass
                self.body._fetch_instances()
            elif _on == Hurray.SchemeTag.nf4:
                pass
                self.body._fetch_instances()
            elif _on == Hurray.SchemeTag.per_block_affine:
                pass
                self.body._fetch_instances()
            elif _on == Hurray.SchemeTag.per_channel_affine:
                pass
                self.body._fetch_instances()
            elif _on == Hurray.SchemeTag.per_tensor_affine:
                pass
                self.body._fetch_instances()

        @property
        def current_version(self):
            if hasattr(self, '_m_current_version'):
                return self._m_current_version

            self._m_current_version = 1
            return getattr(self, '_m_current_version', None)

        @property
        def first_private_tag(self):
            if hasattr(self, '_m_first_private_tag'):
                return self._m_first_private_tag

            self._m_first_private_tag = 240
            return getattr(self, '_m_first_private_tag', None)

        @property
        def first_reserved_tag(self):
            if hasattr(self, '_m_first_reserved_tag'):
                return self._m_first_reserved_tag

            self._m_first_reserved_tag = 96
            return getattr(self, '_m_first_reserved_tag', None)


    class RowMajor(KaitaiStruct):
        """Dense, with the last axis fastest. It has no fields."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.RowMajor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            pass


        def _fetch_instances(self):
            pass

        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)


    class Shard(KaitaiStruct):
        """Places the tensor as a box inside a larger one."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Shard, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.parent_shape = []
            for i in range(self.rank):
                self.parent_shape.append(self._io.read_u8le())

            self.shard_offset = []
            for i in range(self.rank):
                self.shard_offset.append(self._io.read_u8le())



        def _fetch_instances(self):
            pass
            for i in range(len(self.parent_shape)):
                pass

            for i in range(len(self.shard_offset)):
                pass



    class Statistics(KaitaiStruct):
        """Hints about the values. A field counts only if its bit in `computed_mask` is set."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Statistics, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.computed_mask = self._io.read_u4le()
            self.reserved = self._io.read_bytes(4)
            self.nnz = self._io.read_u8le()
            self.sparsity_ratio = self._io.read_f8le()
            self.value_min = self._io.read_f8le()
            self.value_max = self._io.read_f8le()
            self.value_abs_max = self._io.read_f8le()
            self.value_mean = self._io.read_f8le()
            self.value_stddev = self._io.read_f8le()
            self.nm_n = self._io.read_u1()
            self.nm_m = self._io.read_u1()
            self.has_nan = self._io.read_u1()
            self.has_inf = self._io.read_u1()
            self.reserved_tail = self._io.read_bytes(4)
            self.known_mask_bits = self._io.read_bytes(0)
            _ = self.known_mask_bits
            if not self.computed_mask & ~(((((self.nnz_valid | self.sparsity_valid) | self.value_range_valid) | self.value_stats_valid) | self.nm_sparsity_valid) | self.nan_inf_valid) == 0:
                raise kaitaistruct.ValidationExprError(self.known_mask_bits, self._io, u"/types/statistics/seq/14")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/statistics/seq/15")
            self.sparsity_is_fraction = self._io.read_bytes(0)
            _ = self.sparsity_is_fraction
            if not  (((not ( ((self.sparsity_ratio < 0.0) or (self.sparsity_ratio > 1.0)) ))) or (self.computed_mask & self.sparsity_valid == 0)) :
                raise kaitaistruct.ValidationExprError(self.sparsity_is_fraction, self._io, u"/types/statistics/seq/16")
            self.stddev_not_negative = self._io.read_bytes(0)
            _ = self.stddev_not_negative
            if not  (((not (self.value_stddev < 0.0))) or (self.computed_mask & self.value_stats_valid == 0)) :
                raise kaitaistruct.ValidationExprError(self.stddev_not_negative, self._io, u"/types/statistics/seq/17")
            self.n_within_m = self._io.read_bytes(0)
            _ = self.n_within_m
            if not  ((self.nm_n <= self.nm_m) or (self.computed_mask & self.nm_sparsity_valid == 0)) :
                raise kaitaistruct.ValidationExprError(self.n_within_m, self._io, u"/types/statistics/seq/18")
            self.markers_boolean = self._io.read_bytes(0)
            _ = self.markers_boolean
            if not  (( ((self.has_nan <= 1) and (self.has_inf <= 1)) ) or (self.computed_mask & self.nan_inf_valid == 0)) :
                raise kaitaistruct.ValidationExprError(self.markers_boolean, self._io, u"/types/statistics/seq/19")
            self.reserved_tail_zero = self._io.read_bytes(0)
            _ = self.reserved_tail_zero
            if not KaitaiStream.byte_array_max(self.reserved_tail) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_tail_zero, self._io, u"/types/statistics/seq/20")


        def _fetch_instances(self):
            pass

        @property
        def nan_inf_valid(self):
            if hasattr(self, '_m_nan_inf_valid'):
                return self._m_nan_inf_valid

            self._m_nan_inf_valid = 32
            return getattr(self, '_m_nan_inf_valid', None)

        @property
        def nm_sparsity_valid(self):
            if hasattr(self, '_m_nm_sparsity_valid'):
                return self._m_nm_sparsity_valid

            self._m_nm_sparsity_valid = 16
            return getattr(self, '_m_nm_sparsity_valid', None)

        @property
        def nnz_valid(self):
            if hasattr(self, '_m_nnz_valid'):
                return self._m_nnz_valid

            self._m_nnz_valid = 1
            return getattr(self, '_m_nnz_valid', None)

        @property
        def sparsity_valid(self):
            if hasattr(self, '_m_sparsity_valid'):
                return self._m_sparsity_valid

            self._m_sparsity_valid = 2
            return getattr(self, '_m_sparsity_valid', None)

        @property
        def value_range_valid(self):
            if hasattr(self, '_m_value_range_valid'):
                return self._m_value_range_valid

            self._m_value_range_valid = 4
            return getattr(self, '_m_value_range_valid', None)

        @property
        def value_stats_valid(self):
            if hasattr(self, '_m_value_stats_valid'):
                return self._m_value_stats_valid

            self._m_value_stats_valid = 8
            return getattr(self, '_m_value_stats_valid', None)


    class Strided(KaitaiStruct):
        """Dense, with a step in elements for each axis. Steps may be negative, zero or overlapping."""
        def __init__(self, rank, _io, _parent=None, _root=None):
            super(Hurray.Strided, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self._read()

        def _read(self):
            self.strides = []
            for i in range(self.rank):
                self.strides.append(self._io.read_s8le())



        def _fetch_instances(self):
            pass
            for i in range(len(self.strides)):
                pass


        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)


    class Tensor(KaitaiStruct):
        """The fields of a tensor descriptor after its prefix."""
        def __init__(self, version_minor, _io, _parent=None, _root=None):
            super(Hurray.Tensor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.version_minor = version_minor
            self._read()

        def _read(self):
            self.flags = self._io.read_u4le()
            self.element_type = KaitaiStream.resolve_enum(Hurray.ElementType, self._io.read_u1())
            self.layout_tag = KaitaiStream.resolve_enum(Hurray.LayoutTag, self._io.read_u1())
            self.rank = self._io.read_u4le()
            self.known_flags = self._io.read_bytes(0)
            _ = self.known_flags
            if not self.flags & ~((((self.has_quantization | self.has_shard) | self.has_extension_type) | self.has_statistics) | self.has_composite_member) == 0:
                raise kaitaistruct.ValidationExprError(self.known_flags, self._io, u"/types/tensor/seq/4")
            self.element_type_known = self._io.read_bytes(0)
            _ = self.element_type_known
            if not  (( ((int(self.element_type) >= int(Hurray.ElementType.float16)) and (int(self.element_type) <= int(Hurray.ElementType.float64))) ) or ( ((int(self.element_type) >= int(Hurray.ElementType.int8)) and (int(self.element_type) <= int(Hurray.ElementType.uint64))) ) or (self.element_type == Hurray.ElementType.bool) or ( ((int(self.element_type) >= int(Hurray.ElementType.float8_e4m3)) and (int(self.element_type) <= int(Hurray.ElementType.float128))) ) or ( ((int(self.element_type) >= int(Hurray.ElementType.int4)) and (int(self.element_type) <= int(Hurray.ElementType.uint2))) ) or (self.element_type == Hurray.ElementType.complex64) or (self.element_type == Hurray.ElementType.complex128) or (self.type_is_private)) :
                raise kaitaistruct.ValidationExprError(self.element_type_known, self._io, u"/types/tensor/seq/5")
            self.private_type_described = self._io.read_bytes(0)
            _ = self.private_type_described
            if not  (((not (self.type_is_private))) or (self.flags & self.has_extension_type != 0)) :
                raise kaitaistruct.ValidationExprError(self.private_type_described, self._io, u"/types/tensor/seq/6")
            self.named_type_not_described = self._io.read_bytes(0)
            _ = self.named_type_not_described
            if not  ((self.flags & self.has_extension_type == 0) or (self.type_is_private)) :
                raise kaitaistruct.ValidationExprError(self.named_type_not_described, self._io, u"/types/tensor/seq/7")
            self.layout_known = self._io.read_bytes(0)
            _ = self.layout_known
            if not  (( ((int(self.layout_tag) >= int(Hurray.LayoutTag.row_major)) and (int(self.layout_tag) <= int(Hurray.LayoutTag.composite_head))) ) or (self.layout_tag == Hurray.LayoutTag.hilbert) or ( ((int(self.layout_tag) >= self.first_private_tag) and (int(self.layout_tag) <= self.last_private_tag)) )) :
                raise kaitaistruct.ValidationExprError(self.layout_known, self._io, u"/types/tensor/seq/8")
            self.rank_limit = self._io.read_bytes(0)
            _ = self.rank_limit
            if not self.rank <= self.max_rank:
                raise kaitaistruct.ValidationExprError(self.rank_limit, self._io, u"/types/tensor/seq/9")
            self.scalar_is_row_major = self._io.read_bytes(0)
            _ = self.scalar_is_row_major
            if not  ((self.rank > 0) or (self.layout_tag == Hurray.LayoutTag.row_major) or (self.is_head)) :
                raise kaitaistruct.ValidationExprError(self.scalar_is_row_major, self._io, u"/types/tensor/seq/10")
            self.paged_not_sharded = self._io.read_bytes(0)
            _ = self.paged_not_sharded
            if not  ((self.flags & self.has_shard == 0) or (self.layout_tag != Hurray.LayoutTag.block_paged)) :
                raise kaitaistruct.ValidationExprError(self.paged_not_sharded, self._io, u"/types/tensor/seq/11")
            self.csf_not_sharded = self._io.read_bytes(0)
            _ = self.csf_not_sharded
            if not  ((self.flags & self.has_shard == 0) or (self.layout_tag != Hurray.LayoutTag.csf)) :
                raise kaitaistruct.ValidationExprError(self.csf_not_sharded, self._io, u"/types/tensor/seq/12")
            self.head_is_plain = self._io.read_bytes(0)
            _ = self.head_is_plain
            if not  ((self.flags & (self.has_quantization | self.has_composite_member) == 0) or ((not (self.is_head)))) :
                raise kaitaistruct.ValidationExprError(self.head_is_plain, self._io, u"/types/tensor/seq/13")
            self.shape = []
            for i in range(self.rank):
                self.shape.append(self._io.read_u8le())

            self.byte_offset = self._io.read_u8le()
            self.indexed_has_no_offset = self._io.read_bytes(0)
            _ = self.indexed_has_no_offset
            if not  ((self.byte_offset == 0) or (int(self.layout_tag) < int(Hurray.LayoutTag.coo)) or (int(self.layout_tag) > int(Hurray.LayoutTag.block_paged))) :
                raise kaitaistruct.ValidationExprError(self.indexed_has_no_offset, self._io, u"/types/tensor/seq/16")
            self.head_has_no_offset = self._io.read_bytes(0)
            _ = self.head_has_no_offset
            if not  ((self.byte_offset == 0) or ((not (self.is_head)))) :
                raise kaitaistruct.ValidationExprError(self.head_has_no_offset, self._io, u"/types/tensor/seq/17")
            _on = self.layout_tag
            if _on == Hurray.LayoutTag.block_paged:
                pass
                self.layout = Hurray.BlockPaged(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.column_major:
                pass
                self.layout = Hurray.ColumnMajor(self._io, self, self._root)
            elif _on == Hurray.LayoutTag.composite_head:
                pass
                self.layout = Hurray.CompositeHead(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.coo:
                pass
                self.layout = Hurray.Coo(self._io, self, self._root)
            elif _on == Hurray.LayoutTag.csc:
                pass
                self.layout = Hurray.Csc(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.csf:
                pass
                self.layout = Hurray.Csf(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.csr:
                pass
                self.layout = Hurray.Csr(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.hilbert:
                pass
                self.layout = Hurray.Hilbert(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.morton:
                pass
                self.layout = Hurray.Morton(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.row_major:
                pass
                self.layout = Hurray.RowMajor(self._io, self, self._root)
            elif _on == Hurray.LayoutTag.strided:
                pass
                self.layout = Hurray.Strided(self.rank, self._io, self, self._root)
            elif _on == Hurray.LayoutTag.tiled:
                pass
                self.layout = Hurray.Tiled(self.rank, 1, self._io, self, self._root)
            else:
                pass
                self.layout = Hurray.PrivateLayout(int(self.layout_tag), self._io, self, self._root)
            self.num_buffers = self._io.read_u1()
            self.only_head_has_no_buffers = self._io.read_bytes(0)
            _ = self.only_head_has_no_buffers
            if not (self.num_buffers == 0) == self.is_head:
                raise kaitaistruct.ValidationExprError(self.only_head_has_no_buffers, self._io, u"/types/tensor/seq/20")
            self.buffers = []
            for i in range(self.num_buffers):
                self.buffers.append(Hurray.BufferHandle(self._io, self, self._root))

            self.offset_inside_buffer = self._io.read_bytes(0)
            _ = self.offset_inside_buffer
            if not  ((self.byte_offset == 0) or (self.byte_offset <= self.buffers[0].byte_size)) :
                raise kaitaistruct.ValidationExprError(self.offset_inside_buffer, self._io, u"/types/tensor/seq/22")
            if self.flags & self.has_quantization != 0:
                pass
                self.len_quantization = self._io.read_u4le()

            if self.flags & self.has_quantization != 0:
                pass
                self._raw_quantization = self._io.read_bytes(self.len_quantization)
                _io__raw_quantization = KaitaiStream(BytesIO(self._raw_quantization))
                self.quantization = Hurray.QuantizationDescriptor(_io__raw_quantization, self, self._root)

            if self.flags & self.has_shard != 0:
                pass
                self.shard = Hurray.Shard(self.rank, self._io, self, self._root)

            if self.flags & self.has_statistics != 0:
                pass
                self.statistics = Hurray.Statistics(self._io, self, self._root)

            if self.flags & self.has_extension_type != 0:
                pass
                self.extension_type = Hurray.ExtensionType(self._io, self, self._root)

            if self.flags & self.has_composite_member != 0:
                pass
                self.composite_member = Hurray.CompositeMember(self._io, self, self._root)

            self.later_fields = self._io.read_bytes_full()
            self.no_spare_bytes = self._io.read_bytes(0)
            _ = self.no_spare_bytes
            if not  ((len(self.later_fields) == 0) or (self.version_minor > 0)) :
                raise kaitaistruct.ValidationExprError(self.no_spare_bytes, self._io, u"/types/tensor/seq/30")


        def _fetch_instances(self):
            pass
            for i in range(len(self.shape)):
                pass

            _on = self.layout_tag
            if _on == Hurray.LayoutTag.block_paged:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.column_major:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.composite_head:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.coo:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.csc:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.csf:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.csr:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.hilbert:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.morton:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.row_major:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.strided:
                pass
                self.layout._fetch_instances()
            elif _on == Hurray.LayoutTag.tiled:
                pass
                self.layout._fetch_instances()
            else:
                pass
                self.layout._fetch_instances()
            for i in range(len(self.buffers)):
                pass
                self.buffers[i]._fetch_instances()

            if self.flags & self.has_quantization != 0:
                pass

            if self.flags & self.has_quantization != 0:
                pass
                self.quantization._fetch_instances()

            if self.flags & self.has_shard != 0:
                pass
                self.shard._fetch_instances()

            if self.flags & self.has_statistics != 0:
                pass
                self.statistics._fetch_instances()

            if self.flags & self.has_extension_type != 0:
                pass
                self.extension_type._fetch_instances()

            if self.flags & self.has_composite_member != 0:
                pass
                self.composite_member._fetch_instances()


        @property
        def dynamic(self):
            if hasattr(self, '_m_dynamic'):
                return self._m_dynamic

            self._m_dynamic = 18446744073709551615
            return getattr(self, '_m_dynamic', None)

        @property
        def first_private_tag(self):
            if hasattr(self, '_m_first_private_tag'):
                return self._m_first_private_tag

            self._m_first_private_tag = 240
            return getattr(self, '_m_first_private_tag', None)

        @property
        def has_composite_member(self):
            if hasattr(self, '_m_has_composite_member'):
                return self._m_has_composite_member

            self._m_has_composite_member = 16
            return getattr(self, '_m_has_composite_member', None)

        @property
        def has_extension_type(self):
            if hasattr(self, '_m_has_extension_type'):
                return self._m_has_extension_type

            self._m_has_extension_type = 4
            return getattr(self, '_m_has_extension_type', None)

        @property
        def has_quantization(self):
            if hasattr(self, '_m_has_quantization'):
                return self._m_has_quantization

            self._m_has_quantization = 1
            return getattr(self, '_m_has_quantization', None)

        @property
        def has_shard(self):
            if hasattr(self, '_m_has_shard'):
                return self._m_has_shard

            self._m_has_shard = 2
            return getattr(self, '_m_has_shard', None)

        @property
        def has_statistics(self):
            if hasattr(self, '_m_has_statistics'):
                return self._m_has_statistics

            self._m_has_statistics = 8
            return getattr(self, '_m_has_statistics', None)

        @property
        def index_type(self):
            """The type of the coordinates and pointers of sparse layouts."""
            if hasattr(self, '_m_index_type'):
                return self._m_index_type

            self._m_index_type = Hurray.ElementType.uint64
            return getattr(self, '_m_index_type', None)

        @property
        def is_head(self):
            if hasattr(self, '_m_is_head'):
                return self._m_is_head

            self._m_is_head = self.layout_tag == Hurray.LayoutTag.composite_head
            return getattr(self, '_m_is_head', None)

        @property
        def last_private_tag(self):
            if hasattr(self, '_m_last_private_tag'):
                return self._m_last_private_tag

            self._m_last_private_tag = 254
            return getattr(self, '_m_last_private_tag', None)

        @property
        def max_rank(self):
            if hasattr(self, '_m_max_rank'):
                return self._m_max_rank

            self._m_max_rank = 64
            return getattr(self, '_m_max_rank', None)

        @property
        def type_is_private(self):
            if hasattr(self, '_m_type_is_private'):
                return self._m_type_is_private

            self._m_type_is_private =  ((int(self.element_type) >= self.first_private_tag) and (int(self.element_type) <= self.last_private_tag)) 
            return getattr(self, '_m_type_is_private', None)

        @property
        def zero_point_type(self):
            if hasattr(self, '_m_zero_point_type'):
                return self._m_zero_point_type

            self._m_zero_point_type = Hurray.ElementType.int32
            return getattr(self, '_m_zero_point_type', None)


    class TensorDescriptor(KaitaiStruct):
        """Everything about a tensor but its bytes. A short prefix gives the length of the whole descriptor."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.TensorDescriptor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.magic = self._io.read_bytes(4)
            if not self.magic == b"\x48\x52\x52\x59":
                raise kaitaistruct.ValidationNotEqualError(b"\x48\x52\x52\x59", self.magic, self._io, u"/types/tensor_descriptor/seq/0")
            self.version_major = self._io.read_u1()
            self.version_minor = self._io.read_u1()
            self.descriptor_length = self._io.read_u4le()
            self.major_not_newer = self._io.read_bytes(0)
            _ = self.major_not_newer
            if not self.version_major <= self.current_major:
                raise kaitaistruct.ValidationExprError(self.major_not_newer, self._io, u"/types/tensor_descriptor/seq/4")
            self.major_not_zero = self._io.read_bytes(0)
            _ = self.major_not_zero
            if not self.version_major != 0:
                raise kaitaistruct.ValidationExprError(self.major_not_zero, self._io, u"/types/tensor_descriptor/seq/5")
            self.length_minimum = self._io.read_bytes(0)
            _ = self.length_minimum
            if not self.descriptor_length >= self.header_length:
                raise kaitaistruct.ValidationExprError(self.length_minimum, self._io, u"/types/tensor_descriptor/seq/6")
            self._raw_body = self._io.read_bytes(self.descriptor_length - self.prefix_length)
            _io__raw_body = KaitaiStream(BytesIO(self._raw_body))
            self.body = Hurray.Tensor(self.version_minor, _io__raw_body, self, self._root)


        def _fetch_instances(self):
            pass
            self.body._fetch_instances()

        @property
        def current_major(self):
            if hasattr(self, '_m_current_major'):
                return self._m_current_major

            self._m_current_major = 1
            return getattr(self, '_m_current_major', None)

        @property
        def header_length(self):
            if hasattr(self, '_m_header_length'):
                return self._m_header_length

            self._m_header_length = 20
            return getattr(self, '_m_header_length', None)

        @property
        def prefix_length(self):
            if hasattr(self, '_m_prefix_length'):
                return self._m_prefix_length

            self._m_prefix_length = 10
            return getattr(self, '_m_prefix_length', None)


    class TensorLocation(KaitaiStruct):
        """Where one tensor lies in a file. Offsets count from the start of the file."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.TensorLocation, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.descriptor_offset = self._io.read_u8le()
            self.descriptor_length = self._io.read_u4le()
            self.data_offset = self._io.read_u8le()
            self.data_length = self._io.read_u8le()
            self.flags = self._io.read_u4le()
            self.no_flags = self._io.read_bytes(0)
            _ = self.no_flags
            if not self.flags == 0:
                raise kaitaistruct.ValidationExprError(self.no_flags, self._io, u"/types/tensor_location/seq/5")


        def _fetch_instances(self):
            pass


    class TextValue(KaitaiStruct):
        """A string."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.TextValue, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.len_value = self._io.read_u4le()
            self.value = (self._io.read_bytes(self.len_value)).decode(u"UTF-8")


        def _fetch_instances(self):
            pass


    class Tiled(KaitaiStruct):
        """Dense, in equal tiles. Tiles at the edge are stored whole, and a tile may be tiled again."""
        def __init__(self, rank, depth, _io, _parent=None, _root=None):
            super(Hurray.Tiled, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.rank = rank
            self.depth = depth
            self._read()

        def _read(self):
            self.tile_shape = []
            for i in range(self.rank):
                self.tile_shape.append(self._io.read_u8le())

            self.outer_layout = KaitaiStream.resolve_enum(Hurray.LayoutTag, self._io.read_u1())
            self.inner_layout = KaitaiStream.resolve_enum(Hurray.LayoutTag, self._io.read_u1())
            self.reserved = self._io.read_bytes(2)
            self.tile_not_empty = self._io.read_bytes(0)
            _ = self.tile_not_empty
            if not min(self.tile_shape) > 0:
                raise kaitaistruct.ValidationExprError(self.tile_not_empty, self._io, u"/types/tiled/seq/4")
            self.outer_layout_allowed = self._io.read_bytes(0)
            _ = self.outer_layout_allowed
            if not  ((int(self.outer_layout) >= int(Hurray.LayoutTag.row_major)) and (int(self.outer_layout) <= int(Hurray.LayoutTag.strided))) :
                raise kaitaistruct.ValidationExprError(self.outer_layout_allowed, self._io, u"/types/tiled/seq/5")
            self.inner_layout_allowed = self._io.read_bytes(0)
            _ = self.inner_layout_allowed
            if not  ((int(self.inner_layout) >= int(Hurray.LayoutTag.row_major)) and (int(self.inner_layout) <= int(Hurray.LayoutTag.tiled))) :
                raise kaitaistruct.ValidationExprError(self.inner_layout_allowed, self._io, u"/types/tiled/seq/6")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/tiled/seq/7")
            self.depth_limit = self._io.read_bytes(0)
            _ = self.depth_limit
            if not  ((self.inner_layout != Hurray.LayoutTag.tiled) or (self.depth < self.max_depth)) :
                raise kaitaistruct.ValidationExprError(self.depth_limit, self._io, u"/types/tiled/seq/8")
            if self.outer_layout == Hurray.LayoutTag.strided:
                pass
                self.outer_strides = []
                for i in range(self.rank):
                    self.outer_strides.append(self._io.read_s8le())


            if self.inner_layout == Hurray.LayoutTag.strided:
                pass
                self.inner_strides = []
                for i in range(self.rank):
                    self.inner_strides.append(self._io.read_s8le())


            if self.inner_layout == Hurray.LayoutTag.tiled:
                pass
                self.inner_tiles = Hurray.Tiled(self.rank, self.depth + 1, self._io, self, self._root)



        def _fetch_instances(self):
            pass
            for i in range(len(self.tile_shape)):
                pass

            if self.outer_layout == Hurray.LayoutTag.strided:
                pass
                for i in range(len(self.outer_strides)):
                    pass


            if self.inner_layout == Hurray.LayoutTag.strided:
                pass
                for i in range(len(self.inner_strides)):
                    pass


            if self.inner_layout == Hurray.LayoutTag.tiled:
                pass
                self.inner_tiles._fetch_instances()


        @property
        def buffer_count(self):
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = 1
            return getattr(self, '_m_buffer_count', None)

        @property
        def max_depth(self):
            if hasattr(self, '_m_max_depth'):
                return self._m_max_depth

            self._m_max_depth = 8
            return getattr(self, '_m_max_depth', None)


    class Uint64Value(KaitaiStruct):
        """An unsigned integer."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Uint64Value, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.value = self._io.read_u8le()


        def _fetch_instances(self):
            pass



