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
    
    The root takes a file, a stream, or a tensor descriptor without its buffers, and fills the one
    attribute that fits. A quantization descriptor has no magic, so start at its type to read one alone.
    
    A rule is an attribute with `valid` and `-rule`, most often of size 0. Rules that KSY cannot say plainly
    are listed under `-rules` and coded once in the reference. Levels:
    
    - `must`: the spec orders a reader to reject the fault, or the bytes cannot be interpreted.
    - `strict`: the bytes break the spec, but it gives readers no duty.
    - `contested`: the spec can be read both ways, and this is our ruling.
    
    Keys that start with a dash never change what is accepted. `docs/grammar.md` lists them.
    
    .. seealso::
       Source - https://github.com/pgillet/hurray/tree/main/docs/spec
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
        if self.is_file:
            pass
            self.file = Hurray.File(self._io, self, self._root)

        if self.is_descriptor:
            pass
            self.descriptor = Hurray.TensorDescriptor(self._io, self, self._root)

        if  (((not (self.is_file))) and ((not (self.is_descriptor)))) :
            pass
            self.stream = Hurray.Stream(self._io, self, self._root)



    def _fetch_instances(self):
        pass
        if self.is_file:
            pass
            self.file._fetch_instances()

        if self.is_descriptor:
            pass
            self.descriptor._fetch_instances()

        if  (((not (self.is_file))) and ((not (self.is_descriptor)))) :
            pass
            self.stream._fetch_instances()

        _ = self.first_descriptor
        if hasattr(self, '_m_first_descriptor'):
            pass
            self._m_first_descriptor._fetch_instances()

        _ = self.signature
        if hasattr(self, '_m_signature'):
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
            if not isinstance(self.element_tag, Hurray.ValueTag):
                raise kaitaistruct.ValidationNotInEnumError(self.element_tag, self._io, u"/types/array_value/seq/0")
            self.num_elements = self._io.read_u4le()
            self.not_nested = self._io.read_bytes(0)
            _ = self.not_nested
            if not self.element_tag != Hurray.ValueTag.array:
                raise kaitaistruct.ValidationExprError(self.not_nested, self._io, u"/types/array_value/seq/2")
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
            self.has_three_axes = self._io.read_bytes(0)
            _ = self.has_three_axes
            if not self.rank == 3:
                raise kaitaistruct.ValidationExprError(self.has_three_axes, self._io, u"/types/block_paged/seq/1")
            self.page_not_empty = self._io.read_bytes(0)
            _ = self.page_not_empty
            if not self.page_size > 0:
                raise kaitaistruct.ValidationExprError(self.page_not_empty, self._io, u"/types/block_paged/seq/2")
            self.num_pages = self._io.read_u8le()
            self.paged_axis = self._io.read_u4le()
            self.first_axis_is_paged = self._io.read_bytes(0)
            _ = self.first_axis_is_paged
            if not self.paged_axis == 0:
                raise kaitaistruct.ValidationExprError(self.first_axis_is_paged, self._io, u"/types/block_paged/seq/5")
            self.num_seqs = self._io.read_u4le()
            self.kv_role = KaitaiStream.resolve_enum(Hurray.KvRole, self._io.read_u1())
            if not isinstance(self.kv_role, Hurray.KvRole):
                raise kaitaistruct.ValidationNotInEnumError(self.kv_role, self._io, u"/types/block_paged/seq/7")
            self.layer_index = self._io.read_u4le()
            self.index_type = KaitaiStream.resolve_enum(Hurray.PageIndexType, self._io.read_u1())
            if not isinstance(self.index_type, Hurray.PageIndexType):
                raise kaitaistruct.ValidationNotInEnumError(self.index_type, self._io, u"/types/block_paged/seq/9")
            self.reserved = self._io.read_bytes(6)
            self.index_type_reaches_pool = self._io.read_bytes(0)
            _ = self.index_type_reaches_pool
            if not  ((self.num_pages <= self.max_narrow_pool) or (self.index_type == Hurray.PageIndexType.uint64)) :
                raise kaitaistruct.ValidationExprError(self.index_type_reaches_pool, self._io, u"/types/block_paged/seq/11")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/block_paged/seq/12")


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
            self.alignment_power_of_two = self._io.read_bytes(0)
            _ = self.alignment_power_of_two
            if not  ((self.alignment != 0) and (self.alignment & self.alignment - 1 == 0)) :
                raise kaitaistruct.ValidationExprError(self.alignment_power_of_two, self._io, u"/types/buffer_handle/seq/2")
            self.alignment_minimum = self._io.read_bytes(0)
            _ = self.alignment_minimum
            if not  ((self.alignment >= self.min_alignment) or (self.byte_size == 0)) :
                raise kaitaistruct.ValidationExprError(self.alignment_minimum, self._io, u"/types/buffer_handle/seq/3")
            self.device = KaitaiStream.resolve_enum(Hurray.Device, self._io.read_u1())
            self.device_known = self._io.read_bytes(0)
            _ = self.device_known
            if not  ((self.device_is_private) or (self.device == self.named_device)) :
                raise kaitaistruct.ValidationExprError(self.device_known, self._io, u"/types/buffer_handle/seq/5")
            self.sync_mode = KaitaiStream.resolve_enum(Hurray.SyncMode, self._io.read_u1())
            if not isinstance(self.sync_mode, Hurray.SyncMode):
                raise kaitaistruct.ValidationNotInEnumError(self.sync_mode, self._io, u"/types/buffer_handle/seq/6")
            self.cpu_is_synced = self._io.read_bytes(0)
            _ = self.cpu_is_synced
            if not  ((self.sync_mode == Hurray.SyncMode.producer_synced) or (self.device != Hurray.Device.cpu)) :
                raise kaitaistruct.ValidationExprError(self.cpu_is_synced, self._io, u"/types/buffer_handle/seq/7")
            self.memory_class = KaitaiStream.resolve_enum(Hurray.MemoryClass, self._io.read_u1())
            self.memory_class_known = self._io.read_bytes(0)
            _ = self.memory_class_known
            if not  ((self.memory_class_is_private) or (self.memory_class == self.named_memory_class)) :
                raise kaitaistruct.ValidationExprError(self.memory_class_known, self._io, u"/types/buffer_handle/seq/9")
            if self.memory_class != Hurray.MemoryClass.standard:
                pass
                self.memory_class_suits_device = self._io.read_bytes(0)
                _ = self.memory_class_suits_device
                if not  (( ((self.memory_class_is_private) and (self.device_is_private)) ) or ( ((self.memory_class == Hurray.MemoryClass.peer) and (self.device_has_peers)) ) or ( ((int(self.memory_class) <= int(Hurray.MemoryClass.unified)) and (self.device_shares_with_host)) )) :
                    raise kaitaistruct.ValidationExprError(self.memory_class_suits_device, self._io, u"/types/buffer_handle/seq/10")

            self.reserved = self._io.read_u1()
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not self.reserved == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/buffer_handle/seq/12")


        def _fetch_instances(self):
            pass
            if self.memory_class != Hurray.MemoryClass.standard:
                pass

            _ = self.named_device
            if hasattr(self, '_m_named_device'):
                pass

            _ = self.named_memory_class
            if hasattr(self, '_m_named_memory_class'):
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
        def named_device(self):
            if hasattr(self, '_m_named_device'):
                return self._m_named_device

            if (not (self.device_is_private)):
                pass
                _pos = self._io.pos()
                self._io.seek(self._io.pos() - 1)
                self._m_named_device = KaitaiStream.resolve_enum(Hurray.Device, self._io.read_u1())
                if not isinstance(self._m_named_device, Hurray.Device):
                    raise kaitaistruct.ValidationNotInEnumError(self._m_named_device, self._io, u"/types/buffer_handle/instances/named_device")
                self._io.seek(_pos)

            return getattr(self, '_m_named_device', None)

        @property
        def named_memory_class(self):
            if hasattr(self, '_m_named_memory_class'):
                return self._m_named_memory_class

            if (not (self.memory_class_is_private)):
                pass
                _pos = self._io.pos()
                self._io.seek(self._io.pos() - 1)
                self._m_named_memory_class = KaitaiStream.resolve_enum(Hurray.MemoryClass, self._io.read_u1())
                if not isinstance(self._m_named_memory_class, Hurray.MemoryClass):
                    raise kaitaistruct.ValidationNotInEnumError(self._m_named_memory_class, self._io, u"/types/buffer_handle/instances/named_memory_class")
                self._io.seek(_pos)

            return getattr(self, '_m_named_memory_class', None)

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
            if not isinstance(self.composition_rule, Hurray.CompositionRule):
                raise kaitaistruct.ValidationNotInEnumError(self.composition_rule, self._io, u"/types/composite_head/seq/0")
            self.combine_op = KaitaiStream.resolve_enum(Hurray.CombineOp, self._io.read_u1())
            self.reserved = self._io.read_bytes(2)
            self.member_count = self._io.read_u4le()
            self.combine_op_suits_rule = self._io.read_bytes(0)
            _ = self.combine_op_suits_rule
            if not ((not (self.is_overlay)) if self.combine_op == Hurray.CombineOp.none else  ((self.is_overlay) and ( ((self.combine_op == Hurray.CombineOp.last_wins) or (self.combine_op == Hurray.CombineOp.add)) )) ):
                raise kaitaistruct.ValidationExprError(self.combine_op_suits_rule, self._io, u"/types/composite_head/seq/4")
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/composite_head/seq/5")
            self.count_definite = self._io.read_bytes(0)
            _ = self.count_definite
            if not self.member_count != self.open_count:
                raise kaitaistruct.ValidationExprError(self.count_definite, self._io, u"/types/composite_head/seq/6")
            self.overlay_has_members = self._io.read_bytes(0)
            _ = self.overlay_has_members
            if not  ((self.member_count > 0) or ((not (self.is_overlay)))) :
                raise kaitaistruct.ValidationExprError(self.overlay_has_members, self._io, u"/types/composite_head/seq/7")
            self.scalar_is_group = self._io.read_bytes(0)
            _ = self.scalar_is_group
            if not  ((self.rank > 0) or (self.composition_rule == Hurray.CompositionRule.group)) :
                raise kaitaistruct.ValidationExprError(self.scalar_is_group, self._io, u"/types/composite_head/seq/8")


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
            if not isinstance(self.member_role, Hurray.MemberRole):
                raise kaitaistruct.ValidationNotInEnumError(self.member_role, self._io, u"/types/composite_member/seq/0")
            self.reserved = self._io.read_bytes(15)
            self.reserved_zero = self._io.read_bytes(0)
            _ = self.reserved_zero
            if not KaitaiStream.byte_array_max(self.reserved) == 0:
                raise kaitaistruct.ValidationExprError(self.reserved_zero, self._io, u"/types/composite_member/seq/2")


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
            self.mode_order_is_permutation = []
            for i in range(self.rank * self.rank):
                self.mode_order_is_permutation.append(self._io.read_bytes(0))
                _ = self.mode_order_is_permutation[i]
                if not  ((self.mode_order[i % self.rank] < self.rank) and ( ((i // self.rank == i % self.rank) or (self.mode_order[i // self.rank] != self.mode_order[i % self.rank])) )) :
                    raise kaitaistruct.ValidationExprError(self.mode_order_is_permutation[i], self._io, u"/types/csf/seq/5")



        def _fetch_instances(self):
            pass
            for i in range(len(self.mode_order)):
                pass

            for i in range(len(self.mode_order_is_permutation)):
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


    class File(KaitaiStruct):
        """A `.hrry` file, read by its index. The members of a composite are listed like other tensors."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.File, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.header = Hurray.FileHeader(self._io, self, self._root)
            self.frame = Hurray.FileFrame(self.header, self.trailer, self.ofs_trailer, self._io, self, self._root)
            self.tensors = []
            for i in range(len(self.index.entries)):
                self.tensors.append(Hurray.FileTensor(i, self._io, self, self._root))



        def _fetch_instances(self):
            pass
            self.header._fetch_instances()
            self.frame._fetch_instances()
            for i in range(len(self.tensors)):
                pass
                self.tensors[i]._fetch_instances()

            _ = self.index
            if hasattr(self, '_m_index'):
                pass
                self._m_index._fetch_instances()

            _ = self.metadata
            if hasattr(self, '_m_metadata'):
                pass
                self._m_metadata._fetch_instances()

            _ = self.trailer
            if hasattr(self, '_m_trailer'):
                pass
                self._m_trailer._fetch_instances()


        @property
        def index(self):
            if hasattr(self, '_m_index'):
                return self._m_index

            _pos = self._io.pos()
            self._io.seek(self.trailer.index_offset)
            self._raw__m_index = self._io.read_bytes(self.trailer.index_length)
            _io__raw__m_index = KaitaiStream(BytesIO(self._raw__m_index))
            self._m_index = Hurray.FileIndex(_io__raw__m_index, self, self._root)
            self._io.seek(_pos)
            return getattr(self, '_m_index', None)

        @property
        def metadata(self):
            if hasattr(self, '_m_metadata'):
                return self._m_metadata

            if self.trailer.metadata_length > 0:
                pass
                _pos = self._io.pos()
                self._io.seek(self.trailer.metadata_offset)
                self._raw__m_metadata = self._io.read_bytes(self.trailer.metadata_length)
                _io__raw__m_metadata = KaitaiStream(BytesIO(self._raw__m_metadata))
                self._m_metadata = Hurray.FileMetadata(_io__raw__m_metadata, self, self._root)
                self._io.seek(_pos)

            return getattr(self, '_m_metadata', None)

        @property
        def ofs_trailer(self):
            if hasattr(self, '_m_ofs_trailer'):
                return self._m_ofs_trailer

            self._m_ofs_trailer = (self._io.size() - 40)
            return getattr(self, '_m_ofs_trailer', None)

        @property
        def trailer(self):
            if hasattr(self, '_m_trailer'):
                return self._m_trailer

            _pos = self._io.pos()
            self._io.seek(self.ofs_trailer)
            self._m_trailer = Hurray.FileTrailer(self._io, self, self._root)
            self._io.seek(_pos)
            return getattr(self, '_m_trailer', None)


    class FileBuffer(KaitaiStruct):
        """One buffer of a tensor. Each after the first starts at the next multiple of the file's alignment."""
        def __init__(self, position, _io, _parent=None, _root=None):
            super(Hurray.FileBuffer, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.position = position
            self._read()

        def _read(self):
            self.before_trailer = self._io.read_bytes(0)
            _ = self.before_trailer
            if not  ((self.len_data <= self._parent._parent.ofs_trailer) and (self.ofs_data <= self._parent._parent.ofs_trailer - self.len_data)) :
                raise kaitaistruct.ValidationExprError(self.before_trailer, self._io, u"/types/file_buffer/seq/0")


        def _fetch_instances(self):
            pass
            _ = self.data
            if hasattr(self, '_m_data'):
                pass


        @property
        def alignment(self):
            if hasattr(self, '_m_alignment'):
                return self._m_alignment

            self._m_alignment = self._parent._parent.header.data_buffer_alignment
            return getattr(self, '_m_alignment', None)

        @property
        def data(self):
            if hasattr(self, '_m_data'):
                return self._m_data

            _pos = self._io.pos()
            self._io.seek(self.ofs_data)
            self._m_data = self._io.read_bytes(self.len_data)
            self._io.seek(_pos)
            return getattr(self, '_m_data', None)

        @property
        def end(self):
            if hasattr(self, '_m_end'):
                return self._m_end

            self._m_end = (self.ofs_data + self.len_data)
            return getattr(self, '_m_end', None)

        @property
        def len_data(self):
            if hasattr(self, '_m_len_data'):
                return self._m_len_data

            self._m_len_data = self._parent.descriptor.body.buffers[self.position].byte_size
            return getattr(self, '_m_len_data', None)

        @property
        def ofs_data(self):
            if hasattr(self, '_m_ofs_data'):
                return self._m_ofs_data

            self._m_ofs_data = (self._parent.ofs_data if self.position == 0 else (((self._parent.buffers[self.position - 1].end + self.alignment) - 1) // self.alignment) * self.alignment)
            return getattr(self, '_m_ofs_data', None)


    class FileFrame(KaitaiStruct):
        """The rules between the header, the trailer and the size of a file. It has no bytes of its own."""
        def __init__(self, header, trailer, ofs_trailer, _io, _parent=None, _root=None):
            super(Hurray.FileFrame, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.header = header
            self.trailer = trailer
            self.ofs_trailer = ofs_trailer
            self._read()

        def _read(self):
            self.sections_inside_file = self._io.read_bytes(0)
            _ = self.sections_inside_file
            if not  ((self.trailer.index_length <= self.ofs_trailer) and (self.trailer.index_offset <= self.ofs_trailer - self.trailer.index_length) and (self.trailer.metadata_length <= self.ofs_trailer) and (self.trailer.metadata_offset <= self.ofs_trailer - self.trailer.metadata_length)) :
                raise kaitaistruct.ValidationExprError(self.sections_inside_file, self._io, u"/types/file_frame/seq/0")
            self.sections_aligned = self._io.read_bytes(0)
            _ = self.sections_aligned
            if not (self.trailer.index_offset | self.trailer.metadata_offset) % self.header.section_alignment == 0:
                raise kaitaistruct.ValidationExprError(self.sections_aligned, self._io, u"/types/file_frame/seq/1")
            self.flag_has_metadata = self._io.read_bytes(0)
            _ = self.flag_has_metadata
            if not  ((self.trailer.metadata_length != 0) or (self.header.flags & self.header.has_metadata == 0)) :
                raise kaitaistruct.ValidationExprError(self.flag_has_metadata, self._io, u"/types/file_frame/seq/2")
            self.checksum_has_flag = self._io.read_bytes(0)
            _ = self.checksum_has_flag
            if not  ((self.trailer.index_crc32c == 0) or (self.header.flags & self.header.has_checksum != 0)) :
                raise kaitaistruct.ValidationExprError(self.checksum_has_flag, self._io, u"/types/file_frame/seq/3")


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



    class FileTensor(KaitaiStruct):
        """One tensor of a file. Its descriptor is read at once, and the bytes of a buffer only when they are asked for."""
        def __init__(self, row, _io, _parent=None, _root=None):
            super(Hurray.FileTensor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self.row = row
            self._read()

        def _read(self):
            self.buffers = []
            for i in range(len(self.descriptor.body.buffers)):
                self.buffers.append(Hurray.FileBuffer(i, self._io, self, self._root))



        def _fetch_instances(self):
            pass
            for i in range(len(self.buffers)):
                pass
                self.buffers[i]._fetch_instances()

            _ = self.descriptor
            if hasattr(self, '_m_descriptor'):
                pass
                self._m_descriptor._fetch_instances()


        @property
        def descriptor(self):
            if hasattr(self, '_m_descriptor'):
                return self._m_descriptor

            _pos = self._io.pos()
            self._io.seek(self._parent.index.entries[self.row].location.descriptor_offset)
            self._raw__m_descriptor = self._io.read_bytes(self._parent.index.entries[self.row].location.descriptor_length)
            _io__raw__m_descriptor = KaitaiStream(BytesIO(self._raw__m_descriptor))
            self._m_descriptor = Hurray.TensorDescriptor(_io__raw__m_descriptor, self, self._root)
            self._io.seek(_pos)
            return getattr(self, '_m_descriptor', None)

        @property
        def name(self):
            if hasattr(self, '_m_name'):
                return self._m_name

            self._m_name = self._parent.index.entries[self.row].name
            return getattr(self, '_m_name', None)

        @property
        def ofs_data(self):
            if hasattr(self, '_m_ofs_data'):
                return self._m_ofs_data

            self._m_ofs_data = self._parent.index.entries[self.row].location.data_offset
            return getattr(self, '_m_ofs_data', None)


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

        @property
        def side(self):
            if hasattr(self, '_m_side'):
                return self._m_side

            if self.hilbert_order < 64:
                pass
                self._m_side = (((1 << self.hilbert_order // 3) * (1 << (self.hilbert_order + 1) // 3)) * (1 << (self.hilbert_order + 2) // 3))

            return getattr(self, '_m_side', None)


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
            self.key_not_empty = self._io.read_bytes(0)
            _ = self.key_not_empty
            if not self.len_key > 0:
                raise kaitaistruct.ValidationExprError(self.key_not_empty, self._io, u"/types/metadata_entry/seq/2")
            self.value_tag = KaitaiStream.resolve_enum(Hurray.ValueTag, self._io.read_u1())
            if not isinstance(self.value_tag, Hurray.ValueTag):
                raise kaitaistruct.ValidationNotInEnumError(self.value_tag, self._io, u"/types/metadata_entry/seq/3")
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
            if not  ((int(self.scheme_tag) != self.lowest_tag) and (int(self.scheme_tag) != self.highest_tag)) :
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
            if not self.scheme_tag == self.named_scheme_tag:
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
            _ = self.named_scheme_tag
            if hasattr(self, '_m_named_scheme_tag'):
                pass


        @property
        def axis(self):
            if hasattr(self, '_m_axis'):
                return self._m_axis

            if self.has_axis:
                pass
                self._m_axis = (self.body.axis if self.scheme_tag == Hurray.SchemeTag.per_channel_affine else (self.body.axis if self.scheme_tag == Hurray.SchemeTag.per_block_affine else (self.body.axis if self.scheme_tag == Hurray.SchemeTag.nf4 else self.body.axis)))

            return getattr(self, '_m_axis', None)

        @property
        def block_size(self):
            if hasattr(self, '_m_block_size'):
                return self._m_block_size

            if self.has_blocks:
                pass
                self._m_block_size = (self.body.block_size if self.scheme_tag == Hurray.SchemeTag.per_block_affine else (self.body.block_size if self.scheme_tag == Hurray.SchemeTag.nf4 else self.body.block_size))

            return getattr(self, '_m_block_size', None)

        @property
        def buffer_count(self):
            """Scales and zero points may share a buffer."""
            if hasattr(self, '_m_buffer_count'):
                return self._m_buffer_count

            self._m_buffer_count = (0 if (not (self.has_axis)) else (2 if  ((self.has_zero_points) and (self.zero_point_buffer_index != self.scale_buffer_index))  else 1))
            return getattr(self, '_m_buffer_count', None)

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

        @property
        def has_axis(self):
            if hasattr(self, '_m_has_axis'):
                return self._m_has_axis

            self._m_has_axis =  ((self.scheme_tag == Hurray.SchemeTag.per_channel_affine) or (self.scheme_tag == Hurray.SchemeTag.per_block_affine) or (self.scheme_tag == Hurray.SchemeTag.nf4) or (self.scheme_tag == Hurray.SchemeTag.mxfp)) 
            return getattr(self, '_m_has_axis', None)

        @property
        def has_blocks(self):
            if hasattr(self, '_m_has_blocks'):
                return self._m_has_blocks

            self._m_has_blocks =  ((self.scheme_tag == Hurray.SchemeTag.per_block_affine) or (self.scheme_tag == Hurray.SchemeTag.nf4) or (self.scheme_tag == Hurray.SchemeTag.mxfp)) 
            return getattr(self, '_m_has_blocks', None)

        @property
        def has_zero_points(self):
            """Whether a buffer holds them."""
            if hasattr(self, '_m_has_zero_points'):
                return self._m_has_zero_points

            self._m_has_zero_points = ((not (self.body.is_symmetric)) if self.scheme_tag == Hurray.SchemeTag.per_channel_affine else  ((self.scheme_tag == Hurray.SchemeTag.per_block_affine) and ((not (self.body.is_symmetric)))) )
            return getattr(self, '_m_has_zero_points', None)

        @property
        def highest_tag(self):
            if hasattr(self, '_m_highest_tag'):
                return self._m_highest_tag

            self._m_highest_tag = 255
            return getattr(self, '_m_highest_tag', None)

        @property
        def lowest_tag(self):
            if hasattr(self, '_m_lowest_tag'):
                return self._m_lowest_tag

            self._m_lowest_tag = 0
            return getattr(self, '_m_lowest_tag', None)

        @property
        def named_scheme_tag(self):
            if hasattr(self, '_m_named_scheme_tag'):
                return self._m_named_scheme_tag

            _pos = self._io.pos()
            self._io.seek(self._io.pos() - 1)
            self._m_named_scheme_tag = KaitaiStream.resolve_enum(Hurray.SchemeTag, self._io.read_u1())
            if not isinstance(self._m_named_scheme_tag, Hurray.SchemeTag):
                raise kaitaistruct.ValidationNotInEnumError(self._m_named_scheme_tag, self._io, u"/types/quantization_descriptor/instances/named_scheme_tag")
            self._io.seek(_pos)
            return getattr(self, '_m_named_scheme_tag', None)

        @property
        def scale_buffer_index(self):
            if hasattr(self, '_m_scale_buffer_index'):
                return self._m_scale_buffer_index

            if self.has_axis:
                pass
                self._m_scale_buffer_index = (self.body.scale_buffer_index if self.scheme_tag == Hurray.SchemeTag.per_channel_affine else (self.body.scale_buffer_index if self.scheme_tag == Hurray.SchemeTag.per_block_affine else (self.body.scale_buffer_index if self.scheme_tag == Hurray.SchemeTag.nf4 else self.body.scale_buffer_index)))

            return getattr(self, '_m_scale_buffer_index', None)

        @property
        def zero_point(self):
            if hasattr(self, '_m_zero_point'):
                return self._m_zero_point

            if self.scheme_tag == Hurray.SchemeTag.per_tensor_affine:
                pass
                self._m_zero_point = self.body.zero_point

            return getattr(self, '_m_zero_point', None)

        @property
        def zero_point_buffer_index(self):
            if hasattr(self, '_m_zero_point_buffer_index'):
                return self._m_zero_point_buffer_index

            if self.has_zero_points:
                pass
                self._m_zero_point_buffer_index = (self.body.zero_point_buffer_index if self.scheme_tag == Hurray.SchemeTag.per_channel_affine else self.body.zero_point_buffer_index)

            return getattr(self, '_m_zero_point_buffer_index', None)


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
            if not self.computed_mask & ~(self.all_valid) == 0:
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
        def all_valid(self):
            if hasattr(self, '_m_all_valid'):
                return self._m_all_valid

            self._m_all_valid = ((((self.nnz_valid | self.sparsity_valid) | self.value_range_valid) | self.value_stats_valid) | self.nm_sparsity_valid) | self.nan_inf_valid
            return getattr(self, '_m_all_valid', None)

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


    class Stream(KaitaiStruct):
        """Tensors, one after the other, with nothing between them. The members of a composite follow its head."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.Stream, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.tensors = []
            i = 0
            while not self._io.is_eof():
                self.tensors.append(Hurray.StreamTensor(self._io, self, self._root))
                i += 1



        def _fetch_instances(self):
            pass
            for i in range(len(self.tensors)):
                pass
                self.tensors[i]._fetch_instances()



    class StreamTensor(KaitaiStruct):
        """A descriptor, and then its buffers in the order of its table."""
        def __init__(self, _io, _parent=None, _root=None):
            super(Hurray.StreamTensor, self).__init__(_io)
            self._parent = _parent
            self._root = _root
            self._read()

        def _read(self):
            self.descriptor = Hurray.TensorDescriptor(self._io, self, self._root)
            self.buffers = []
            for i in range(len(self.descriptor.body.buffers)):
                self.buffers.append(self._io.read_bytes(self.descriptor.body.buffers[i].byte_size))



        def _fetch_instances(self):
            pass
            self.descriptor._fetch_instances()
            for i in range(len(self.buffers)):
                pass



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
            self.known_flags = self._io.read_bytes(0)
            _ = self.known_flags
            if not self.flags & ~(self.all_flags) == 0:
                raise kaitaistruct.ValidationExprError(self.known_flags, self._io, u"/types/tensor/seq/1")
            self.element_type = KaitaiStream.resolve_enum(Hurray.ElementType, self._io.read_u1())
            self.element_type_known = self._io.read_bytes(0)
            _ = self.element_type_known
            if not  ((self.type_is_private) or (self.element_type == self.named_element_type)) :
                raise kaitaistruct.ValidationExprError(self.element_type_known, self._io, u"/types/tensor/seq/3")
            self.private_type_described = self._io.read_bytes(0)
            _ = self.private_type_described
            if not  (((not (self.type_is_private))) or (self.flags & self.has_extension_type != 0)) :
                raise kaitaistruct.ValidationExprError(self.private_type_described, self._io, u"/types/tensor/seq/4")
            self.named_type_not_described = self._io.read_bytes(0)
            _ = self.named_type_not_described
            if not  ((self.flags & self.has_extension_type == 0) or (self.type_is_private)) :
                raise kaitaistruct.ValidationExprError(self.named_type_not_described, self._io, u"/types/tensor/seq/5")
            self.layout_tag = KaitaiStream.resolve_enum(Hurray.LayoutTag, self._io.read_u1())
            self.layout_known = self._io.read_bytes(0)
            _ = self.layout_known
            if not  ((self.layout_is_private) or (self.layout_tag == self.named_layout_tag)) :
                raise kaitaistruct.ValidationExprError(self.layout_known, self._io, u"/types/tensor/seq/7")
            self.rank = self._io.read_u4le()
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
            if self.layout_tag == Hurray.LayoutTag.morton:
                pass
                self.bits_cover_shape = []
                for i in range(self.rank):
                    self.bits_cover_shape.append(self._io.read_bytes(0))
                    _ = self.bits_cover_shape[i]
                    if not  ((self.shape[i] == self.dynamic) or (self.layout.morton_bits[i] >= 64) or (self.shape[i] <= ((1 << self.layout.morton_bits[i] // 3) * (1 << (self.layout.morton_bits[i] + 1) // 3)) * (1 << (self.layout.morton_bits[i] + 2) // 3))) :
                        raise kaitaistruct.ValidationExprError(self.bits_cover_shape[i], self._io, u"/types/tensor/seq/31")


            if self.layout_tag == Hurray.LayoutTag.hilbert:
                pass
                self.shape_is_cube = []
                for i in range(self.rank):
                    self.shape_is_cube.append(self._io.read_bytes(0))
                    _ = self.shape_is_cube[i]
                    if not  ((self.shape[i] == self.dynamic) or ( ((self.layout.hilbert_order < 64) and (self.shape[i] == self.layout.side)) )) :
                        raise kaitaistruct.ValidationExprError(self.shape_is_cube[i], self._io, u"/types/tensor/seq/32")


            if self.flags & self.has_shard != 0:
                pass
                self.shapes_static = []
                for i in range(self.rank):
                    self.shapes_static.append(self._io.read_bytes(0))
                    _ = self.shapes_static[i]
                    if not  ((self.shape[i] != self.dynamic) and (self.shard.parent_shape[i] != self.dynamic)) :
                        raise kaitaistruct.ValidationExprError(self.shapes_static[i], self._io, u"/types/tensor/seq/33")


            if self.flags & self.has_shard != 0:
                pass
                self.inside_parent = []
                for i in range(self.rank):
                    self.inside_parent.append(self._io.read_bytes(0))
                    _ = self.inside_parent[i]
                    if not  ((self.shard.shard_offset[i] <= self.shard.parent_shape[i]) and (self.shape[i] <= self.shard.parent_shape[i] - self.shard.shard_offset[i])) :
                        raise kaitaistruct.ValidationExprError(self.inside_parent[i], self._io, u"/types/tensor/seq/34")


            if  ((self.flags & self.has_statistics != 0) and (self.is_sparse)) :
                pass
                self.nnz_matches_layout = self._io.read_bytes(0)
                _ = self.nnz_matches_layout
                if not  ((self.statistics.nnz == self.entry_count) or (self.statistics.computed_mask & self.statistics.nnz_valid == 0)) :
                    raise kaitaistruct.ValidationExprError(self.nnz_matches_layout, self._io, u"/types/tensor/seq/35")

            if self.flags & self.has_quantization != 0:
                pass
                self.storage_type_suits_scheme = self._io.read_bytes(0)
                _ = self.storage_type_suits_scheme
                if not (self.is_affine_storage if self.quantization.scheme_tag == Hurray.SchemeTag.per_tensor_affine else (self.is_affine_storage if self.quantization.scheme_tag == Hurray.SchemeTag.per_channel_affine else (self.is_block_storage if self.quantization.scheme_tag == Hurray.SchemeTag.per_block_affine else (self.element_type == Hurray.ElementType.uint4 if self.quantization.scheme_tag == Hurray.SchemeTag.nf4 else (self.is_mxfp_storage if self.quantization.scheme_tag == Hurray.SchemeTag.mxfp else False))))):
                    raise kaitaistruct.ValidationExprError(self.storage_type_suits_scheme, self._io, u"/types/tensor/seq/36")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.scheme_tag == Hurray.SchemeTag.per_tensor_affine)) :
                pass
                self.zero_point_in_range = self._io.read_bytes(0)
                _ = self.zero_point_in_range
                if not  ((self.quantization.zero_point >= self.lowest_code) and (self.quantization.zero_point <= self.highest_code)) :
                    raise kaitaistruct.ValidationExprError(self.zero_point_in_range, self._io, u"/types/tensor/seq/37")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass
                self.axis_exists = self._io.read_bytes(0)
                _ = self.axis_exists
                if not self.quantization.axis < self.rank:
                    raise kaitaistruct.ValidationExprError(self.axis_exists, self._io, u"/types/tensor/seq/38")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass
                self.axis_static = self._io.read_bytes(0)
                _ = self.axis_static
                if not self.axis_length != self.dynamic:
                    raise kaitaistruct.ValidationExprError(self.axis_static, self._io, u"/types/tensor/seq/39")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged)) :
                pass
                self.scheme_composes = self._io.read_bytes(0)
                _ = self.scheme_composes
                if not  ((self.quantization.scheme_tag == Hurray.SchemeTag.per_channel_affine) or (self.quantization.scheme_tag == Hurray.SchemeTag.per_block_affine)) :
                    raise kaitaistruct.ValidationExprError(self.scheme_composes, self._io, u"/types/tensor/seq/40")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged)) :
                pass
                self.channels_not_tokens = self._io.read_bytes(0)
                _ = self.channels_not_tokens
                if not  ((self.quantization.axis != 0) or (self.quantization.has_blocks)) :
                    raise kaitaistruct.ValidationExprError(self.channels_not_tokens, self._io, u"/types/tensor/seq/41")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged) and (self.quantization.has_blocks)) :
                pass
                self.blocks_are_pages = self._io.read_bytes(0)
                _ = self.blocks_are_pages
                if not  ((self.quantization.axis == 0) and (self.quantization.block_size == self.layout.page_size)) :
                    raise kaitaistruct.ValidationExprError(self.blocks_are_pages, self._io, u"/types/tensor/seq/42")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks) and (self.quantization.scheme_tag == Hurray.SchemeTag.mxfp)) :
                pass
                self.whole_blocks = self._io.read_bytes(0)
                _ = self.whole_blocks
                if not  ((self.axis_length > 0) and ((not (self.has_partial_block)))) :
                    raise kaitaistruct.ValidationExprError(self.whole_blocks, self._io, u"/types/tensor/seq/43")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks)) :
                pass
                self.block_fits_axis = self._io.read_bytes(0)
                _ = self.block_fits_axis
                if not  ((self.quantization.block_size <= self.axis_length) or (self.axis_length == 0)) :
                    raise kaitaistruct.ValidationExprError(self.block_fits_axis, self._io, u"/types/tensor/seq/44")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks)) :
                pass
                self.sparse_blocks_whole = self._io.read_bytes(0)
                _ = self.sparse_blocks_whole
                if not  (((not (self.has_partial_block))) or ((not (self.is_sparse)))) :
                    raise kaitaistruct.ValidationExprError(self.sparse_blocks_whole, self._io, u"/types/tensor/seq/45")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass
                self.parameter_buffer_exists = self._io.read_bytes(0)
                _ = self.parameter_buffer_exists
                if not  ((self.quantization.scale_buffer_index < self.num_buffers) and ( (((not (self.quantization.has_zero_points))) or (self.quantization.zero_point_buffer_index < self.num_buffers)) )) :
                    raise kaitaistruct.ValidationExprError(self.parameter_buffer_exists, self._io, u"/types/tensor/seq/46")

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass
                self.parameter_buffer_separate = self._io.read_bytes(0)
                _ = self.parameter_buffer_separate
                if not  ((self.quantization.scale_buffer_index >= self.layout_buffer_count) and ( (((not (self.quantization.has_zero_points))) or (self.quantization.zero_point_buffer_index >= self.layout_buffer_count)) )) :
                    raise kaitaistruct.ValidationExprError(self.parameter_buffer_separate, self._io, u"/types/tensor/seq/47")

            if (not (self.layout_is_private)):
                pass
                self.buffer_count = self._io.read_bytes(0)
                _ = self.buffer_count
                if not self.num_buffers == self.expected_buffer_count:
                    raise kaitaistruct.ValidationExprError(self.buffer_count, self._io, u"/types/tensor/seq/48")

            if self.num_buffers > 1:
                pass
                self.buffers_colocated = []
                for i in range(len(self.buffers)):
                    self.buffers_colocated.append(self._io.read_bytes(0))
                    _ = self.buffers_colocated[i]
                    if not  ((self.buffers[i].device == self.buffers[0].device) and (self.buffers[i].memory_class == self.buffers[0].memory_class)) :
                        raise kaitaistruct.ValidationExprError(self.buffers_colocated[i], self._io, u"/types/tensor/seq/49")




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

            if self.layout_tag == Hurray.LayoutTag.morton:
                pass
                for i in range(len(self.bits_cover_shape)):
                    pass


            if self.layout_tag == Hurray.LayoutTag.hilbert:
                pass
                for i in range(len(self.shape_is_cube)):
                    pass


            if self.flags & self.has_shard != 0:
                pass
                for i in range(len(self.shapes_static)):
                    pass


            if self.flags & self.has_shard != 0:
                pass
                for i in range(len(self.inside_parent)):
                    pass


            if  ((self.flags & self.has_statistics != 0) and (self.is_sparse)) :
                pass

            if self.flags & self.has_quantization != 0:
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.scheme_tag == Hurray.SchemeTag.per_tensor_affine)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.layout_tag == Hurray.LayoutTag.block_paged) and (self.quantization.has_blocks)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks) and (self.quantization.scheme_tag == Hurray.SchemeTag.mxfp)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass

            if (not (self.layout_is_private)):
                pass

            if self.num_buffers > 1:
                pass
                for i in range(len(self.buffers_colocated)):
                    pass


            _ = self.named_element_type
            if hasattr(self, '_m_named_element_type'):
                pass

            _ = self.named_layout_tag
            if hasattr(self, '_m_named_layout_tag'):
                pass


        @property
        def all_flags(self):
            if hasattr(self, '_m_all_flags'):
                return self._m_all_flags

            self._m_all_flags = (((self.has_quantization | self.has_shard) | self.has_extension_type) | self.has_statistics) | self.has_composite_member
            return getattr(self, '_m_all_flags', None)

        @property
        def axis_length(self):
            if hasattr(self, '_m_axis_length'):
                return self._m_axis_length

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis)) :
                pass
                self._m_axis_length = self.shape[self.quantization.axis]

            return getattr(self, '_m_axis_length', None)

        @property
        def dynamic(self):
            if hasattr(self, '_m_dynamic'):
                return self._m_dynamic

            self._m_dynamic = 18446744073709551615
            return getattr(self, '_m_dynamic', None)

        @property
        def entry_count(self):
            if hasattr(self, '_m_entry_count'):
                return self._m_entry_count

            if self.is_sparse:
                pass
                self._m_entry_count = (self.layout.nnz if self.layout_tag == Hurray.LayoutTag.coo else (self.layout.nnz if self.layout_tag == Hurray.LayoutTag.csr else (self.layout.nnz if self.layout_tag == Hurray.LayoutTag.csc else self.layout.nnz)))

            return getattr(self, '_m_entry_count', None)

        @property
        def expected_buffer_count(self):
            if hasattr(self, '_m_expected_buffer_count'):
                return self._m_expected_buffer_count

            self._m_expected_buffer_count = self.layout_buffer_count + (self.quantization.buffer_count if self.flags & self.has_quantization != 0 else 0)
            return getattr(self, '_m_expected_buffer_count', None)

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
        def has_partial_block(self):
            """Without `%`, which C++ computes in 32 bits."""
            if hasattr(self, '_m_has_partial_block'):
                return self._m_has_partial_block

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.has_axis) and (self.quantization.has_blocks)) :
                pass
                self._m_has_partial_block = (self.axis_length // self.quantization.block_size) * self.quantization.block_size != self.axis_length

            return getattr(self, '_m_has_partial_block', None)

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
        def highest_code(self):
            """As far as a zero point goes, which is an int32."""
            if hasattr(self, '_m_highest_code'):
                return self._m_highest_code

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.scheme_tag == Hurray.SchemeTag.per_tensor_affine)) :
                pass
                self._m_highest_code = (127 if self.element_type == Hurray.ElementType.int8 else (255 if self.element_type == Hurray.ElementType.uint8 else (7 if self.element_type == Hurray.ElementType.int4 else (15 if self.element_type == Hurray.ElementType.uint4 else (1 if self.element_type == Hurray.ElementType.int2 else (3 if self.element_type == Hurray.ElementType.uint2 else (32767 if self.element_type == Hurray.ElementType.int16 else (65535 if self.element_type == Hurray.ElementType.uint16 else 2147483647))))))))

            return getattr(self, '_m_highest_code', None)

        @property
        def index_type(self):
            """The type of the coordinates and pointers of sparse layouts."""
            if hasattr(self, '_m_index_type'):
                return self._m_index_type

            self._m_index_type = Hurray.ElementType.uint64
            return getattr(self, '_m_index_type', None)

        @property
        def is_affine_storage(self):
            if hasattr(self, '_m_is_affine_storage'):
                return self._m_is_affine_storage

            self._m_is_affine_storage =  ((self.element_type == Hurray.ElementType.int8) or (self.element_type == Hurray.ElementType.uint8) or (self.element_type == Hurray.ElementType.int16) or (self.element_type == Hurray.ElementType.uint16) or (self.element_type == Hurray.ElementType.int32) or (self.element_type == Hurray.ElementType.uint32) or (self.element_type == Hurray.ElementType.int4) or (self.element_type == Hurray.ElementType.uint4) or (self.element_type == Hurray.ElementType.int2) or (self.element_type == Hurray.ElementType.uint2)) 
            return getattr(self, '_m_is_affine_storage', None)

        @property
        def is_block_storage(self):
            if hasattr(self, '_m_is_block_storage'):
                return self._m_is_block_storage

            self._m_is_block_storage =  ((self.element_type == Hurray.ElementType.int8) or (self.element_type == Hurray.ElementType.uint8) or (self.element_type == Hurray.ElementType.int4) or (self.element_type == Hurray.ElementType.uint4) or (self.element_type == Hurray.ElementType.int2) or (self.element_type == Hurray.ElementType.uint2)) 
            return getattr(self, '_m_is_block_storage', None)

        @property
        def is_head(self):
            if hasattr(self, '_m_is_head'):
                return self._m_is_head

            self._m_is_head = self.layout_tag == Hurray.LayoutTag.composite_head
            return getattr(self, '_m_is_head', None)

        @property
        def is_mxfp_storage(self):
            if hasattr(self, '_m_is_mxfp_storage'):
                return self._m_is_mxfp_storage

            self._m_is_mxfp_storage =  ((self.element_type == Hurray.ElementType.float8_e4m3) or (self.element_type == Hurray.ElementType.float8_e5m2) or (self.element_type == Hurray.ElementType.float4_e2m1) or (self.element_type == Hurray.ElementType.float6_e2m3) or (self.element_type == Hurray.ElementType.float6_e3m2) or (self.element_type == Hurray.ElementType.int8) or (self.element_type == Hurray.ElementType.int4)) 
            return getattr(self, '_m_is_mxfp_storage', None)

        @property
        def is_sparse(self):
            if hasattr(self, '_m_is_sparse'):
                return self._m_is_sparse

            self._m_is_sparse =  ((self.layout_tag == Hurray.LayoutTag.coo) or (self.layout_tag == Hurray.LayoutTag.csr) or (self.layout_tag == Hurray.LayoutTag.csc) or (self.layout_tag == Hurray.LayoutTag.csf)) 
            return getattr(self, '_m_is_sparse', None)

        @property
        def last_private_tag(self):
            if hasattr(self, '_m_last_private_tag'):
                return self._m_last_private_tag

            self._m_last_private_tag = 254
            return getattr(self, '_m_last_private_tag', None)

        @property
        def layout_buffer_count(self):
            """Of a private layout we know only that buffer 0 is its own."""
            if hasattr(self, '_m_layout_buffer_count'):
                return self._m_layout_buffer_count

            self._m_layout_buffer_count = (1 if self.layout_is_private else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.row_major else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.column_major else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.strided else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.tiled else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.morton else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.coo else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.csr else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.csc else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.csf else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.block_paged else (self.layout.buffer_count if self.layout_tag == Hurray.LayoutTag.composite_head else self.layout.buffer_count))))))))))))
            return getattr(self, '_m_layout_buffer_count', None)

        @property
        def layout_is_private(self):
            if hasattr(self, '_m_layout_is_private'):
                return self._m_layout_is_private

            self._m_layout_is_private =  ((int(self.layout_tag) >= self.first_private_tag) and (int(self.layout_tag) <= self.last_private_tag)) 
            return getattr(self, '_m_layout_is_private', None)

        @property
        def lowest_code(self):
            if hasattr(self, '_m_lowest_code'):
                return self._m_lowest_code

            if  ((self.flags & self.has_quantization != 0) and (self.quantization.scheme_tag == Hurray.SchemeTag.per_tensor_affine)) :
                pass
                self._m_lowest_code = (-128 if self.element_type == Hurray.ElementType.int8 else (-8 if self.element_type == Hurray.ElementType.int4 else (-2 if self.element_type == Hurray.ElementType.int2 else (-32768 if self.element_type == Hurray.ElementType.int16 else (-2147483647 - 1 if self.element_type == Hurray.ElementType.int32 else 0)))))

            return getattr(self, '_m_lowest_code', None)

        @property
        def max_rank(self):
            if hasattr(self, '_m_max_rank'):
                return self._m_max_rank

            self._m_max_rank = 64
            return getattr(self, '_m_max_rank', None)

        @property
        def named_element_type(self):
            if hasattr(self, '_m_named_element_type'):
                return self._m_named_element_type

            if (not (self.type_is_private)):
                pass
                _pos = self._io.pos()
                self._io.seek(self._io.pos() - 1)
                self._m_named_element_type = KaitaiStream.resolve_enum(Hurray.ElementType, self._io.read_u1())
                if not isinstance(self._m_named_element_type, Hurray.ElementType):
                    raise kaitaistruct.ValidationNotInEnumError(self._m_named_element_type, self._io, u"/types/tensor/instances/named_element_type")
                self._io.seek(_pos)

            return getattr(self, '_m_named_element_type', None)

        @property
        def named_layout_tag(self):
            if hasattr(self, '_m_named_layout_tag'):
                return self._m_named_layout_tag

            if (not (self.layout_is_private)):
                pass
                _pos = self._io.pos()
                self._io.seek(self._io.pos() - 1)
                self._m_named_layout_tag = KaitaiStream.resolve_enum(Hurray.LayoutTag, self._io.read_u1())
                if not isinstance(self._m_named_layout_tag, Hurray.LayoutTag):
                    raise kaitaistruct.ValidationNotInEnumError(self._m_named_layout_tag, self._io, u"/types/tensor/instances/named_layout_tag")
                self._io.seek(_pos)

            return getattr(self, '_m_named_layout_tag', None)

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

            if self.inner_layout == Hurray.LayoutTag.tiled:
                pass
                self.inner_tiles_divide = []
                for i in range(self.rank):
                    self.inner_tiles_divide.append(self._io.read_bytes(0))
                    _ = self.inner_tiles_divide[i]
                    if not (self.tile_shape[i] // self.inner_tiles.tile_shape[i]) * self.inner_tiles.tile_shape[i] == self.tile_shape[i]:
                        raise kaitaistruct.ValidationExprError(self.inner_tiles_divide[i], self._io, u"/types/tiled/seq/12")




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

            if self.inner_layout == Hurray.LayoutTag.tiled:
                pass
                for i in range(len(self.inner_tiles_divide)):
                    pass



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


    @property
    def first_descriptor(self):
        if hasattr(self, '_m_first_descriptor'):
            return self._m_first_descriptor

        if (not (self.is_file)):
            pass
            _pos = self._io.pos()
            self._io.seek(0)
            self._m_first_descriptor = Hurray.TensorDescriptor(self._io, self, self._root)
            self._io.seek(_pos)

        return getattr(self, '_m_first_descriptor', None)

    @property
    def is_descriptor(self):
        """Nothing follows it. A stream of one empty tensor has the same bytes."""
        if hasattr(self, '_m_is_descriptor'):
            return self._m_is_descriptor

        self._m_is_descriptor =  (((not (self.is_file))) and (self.first_descriptor.descriptor_length == self._io.size())) 
        return getattr(self, '_m_is_descriptor', None)

    @property
    def is_file(self):
        """It starts with the magic of `file_header`."""
        if hasattr(self, '_m_is_file'):
            return self._m_is_file

        self._m_is_file = self.signature == b"\x48\x52\x52\x59\x46\x49\x4C\x45"
        return getattr(self, '_m_is_file', None)

    @property
    def signature(self):
        if hasattr(self, '_m_signature'):
            return self._m_signature

        _pos = self._io.pos()
        self._io.seek(0)
        self._m_signature = self._io.read_bytes(8)
        self._io.seek(_pos)
        return getattr(self, '_m_signature', None)


