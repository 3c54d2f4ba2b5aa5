#include "tensor.h"

#include <string.h>

#define DYNAMIC UINT64_MAX
enum { PREFIX_LENGTH = 10, HEADER_LENGTH = 20, MIN_ALIGNMENT = 64 };
enum { HAS_QUANTIZATION = 0x01, HAS_SHARD = 0x02, KNOWN_FLAGS = 0x1f };
enum { ROW_MAJOR = 0x01, COMPOSITE_HEAD = 0x0b, HILBERT = 0x40 };
enum { CPU, CUDA, ROCM, METAL, VULKAN, WEBGPU, HEXAGON, LEVEL_ZERO, OPENCL };
enum { PRODUCER_SYNCED, EVENT, CONSUMER_STREAM };
enum { STANDARD, HOST_PINNED, UNIFIED, PEER };

/* Sizes stick at UINT64_MAX instead of wrapping, and no real buffer is that large. */
static uint64_t add(uint64_t a, uint64_t b) { return a > UINT64_MAX - b ? UINT64_MAX : a + b; }
static uint64_t multiply(uint64_t a, uint64_t b) { return b && a > UINT64_MAX / b ? UINT64_MAX : a * b; }
static uint64_t divide_up(uint64_t a, uint64_t b) { return a / b + (a % b != 0); }

/* The product of the lengths of the axes from `first` up to, but without, `end`. */
static uint64_t shape_product(const Tensor *tensor, uint32_t first, uint32_t end) {
    uint64_t product = 1;
    for (uint32_t axis = first; axis < end; axis++) product = multiply(product, tensor->shape[axis]);
    return product;
}

/* Narrow elements come in groups that fill whole bytes, such as four of six bits in three. */
static uint64_t packed_size(ElementType type, uint64_t count) {
    unsigned width = type_width(type), group = 1;
    while (group * width % 8) group++;
    return multiply(divide_up(count, group), group * width / 8);
}

static bool is_private(unsigned tag) { return tag >= 0xf0 && tag <= 0xfe; }

static bool device_offers(unsigned device, unsigned memory_class) {
    switch (device) {
    case CUDA: case ROCM: case VULKAN: case LEVEL_ZERO: return memory_class <= PEER;
    case CPU: case METAL: case HEXAGON: case OPENCL: return memory_class <= UNIFIED;
    default: return (device == WEBGPU || is_private(device)) && memory_class == STANDARD;
    }
}

/* Narrows the reader to the declared length, so that no later field can lie outside it. */
static Status read_prefix(Reader *reader, unsigned *version_minor) {
    Bytes magic = read_bytes(reader, 4);
    unsigned version_major = read_number(reader, 1);
    *version_minor = read_number(reader, 1);
    uint32_t length = read_number(reader, 4);
    if (reader->overrun) return "truncated";
    if (memcmp(magic.data, "HRRY", 4) != 0) return "invalid_magic";
    if (version_major != 1) return "unsupported_version";
    if (length < HEADER_LENGTH) return "invalid_descriptor_length";
    if (length - PREFIX_LENGTH > reader->rest.size) return "truncated";
    reader->rest.size = length - PREFIX_LENGTH;
    return DONE;
}

static Status read_header(Reader *reader, Tensor *tensor, uint32_t *flags) {
    *flags = read_number(reader, 4);
    tensor->type = read_number(reader, 1);
    unsigned layout = read_number(reader, 1);
    tensor->rank = read_number(reader, 4);
    if (*flags & ~KNOWN_FLAGS) return "reserved_not_zero";
    if (*flags & ~(HAS_QUANTIZATION | HAS_SHARD)) return UNSUPPORTED;
    if (type_width(tensor->type) == 0) return "invalid_element_type";
    if (tensor->type == FLOAT128 || tensor->type == COMPLEX64 || tensor->type == COMPLEX128) return UNSUPPORTED;
    if (layout < ROW_MAJOR || (layout > COMPOSITE_HEAD && layout != HILBERT)) return "invalid_layout";
    if (layout != ROW_MAJOR) return UNSUPPORTED;
    if (tensor->rank > MAX_RANK) return "invalid_shape";

    for (uint32_t axis = 0; axis < tensor->rank; axis++) tensor->shape[axis] = read_number(reader, 8);
    tensor->byte_offset = read_number(reader, 8);
    return reader->overrun ? "truncated" : DONE;
}

static Status read_buffer_table(Reader *reader, Tensor *tensor) {
    tensor->buffer_count = read_number(reader, 1);
    if (reader->overrun) return "truncated";
    if (tensor->buffer_count == 0) return "invalid_buffer";

    unsigned first_device = 0, first_memory_class = 0;
    for (unsigned i = 0; i < tensor->buffer_count; i++) {
        tensor->buffer_sizes[i] = read_number(reader, 8);
        uint32_t alignment = read_number(reader, 4);
        unsigned device = read_number(reader, 1);
        unsigned sync_mode = read_number(reader, 1);
        unsigned memory_class = read_number(reader, 1);
        unsigned reserved = read_number(reader, 1);
        if (reader->overrun) return "truncated";

        if (alignment == 0 || (alignment & (alignment - 1))) return "invalid_buffer";
        if (tensor->buffer_sizes[i] > 0 && alignment < MIN_ALIGNMENT) return "invalid_buffer";
        if (sync_mode > (device == CPU ? PRODUCER_SYNCED : CONSUMER_STREAM)) return "invalid_buffer";
        if (!device_offers(device, memory_class)) return "invalid_buffer";
        if (reserved) return "reserved_not_zero";
        if (i == 0) {
            first_device = device;
            first_memory_class = memory_class;
        }
        if (device != first_device || memory_class != first_memory_class) return "invalid_buffer";
    }
    return DONE;
}

static Status read_quantization(Reader *reader, Tensor *tensor) {
    uint32_t length = read_number(reader, 4);
    Reader section = {.rest = read_bytes(reader, length)};
    return reader->overrun ? "truncated" : quantization_decode(&section, &tensor->quantization);
}

/* A shard has the same values wherever it lies, so the section is checked and dropped. */
static Status read_shard(Reader *reader, const Tensor *tensor) {
    Reader parent_shape = {.rest = read_bytes(reader, 8 * tensor->rank)};
    Reader offsets = {.rest = read_bytes(reader, 8 * tensor->rank)};
    if (reader->overrun) return "truncated";
    for (uint32_t axis = 0; axis < tensor->rank; axis++) {
        uint64_t parent = read_number(&parent_shape, 8);
        if (parent == DYNAMIC || add(read_number(&offsets, 8), tensor->shape[axis]) > parent) return "invalid_shard";
    }
    return DONE;
}

static bool is_parameter_buffer(const Tensor *tensor, uint32_t index) {
    return index > 0 && index < tensor->buffer_count; /* Buffer 0 has the codes. */
}

static Status check_scheme_suits_tensor(const Tensor *tensor) {
    const Quantization *q = &tensor->quantization;
    if (q->scheme == NO_SCHEME) return DONE;
    if (!scheme_stores(q->scheme, tensor->type)) return "invalid_quantization";
    if (q->scheme == PER_TENSOR_AFFINE) return type_holds(tensor->type, q->zero_point) ? DONE : "invalid_quantization";

    if (q->axis >= tensor->rank || tensor->shape[q->axis] == DYNAMIC) return "invalid_quantization";
    uint64_t length = tensor->shape[q->axis];
    if (q->scheme == MXFP && (length == 0 || length % q->block_size)) return "invalid_block_size";
    if (has_blocks(q->scheme) && length > 0 && q->block_size > length) return "invalid_block_size";

    if (!is_parameter_buffer(tensor, q->scale_buffer_index)) return "invalid_quantization";
    if (q->zero_point_buffer_index != NO_BUFFER && !is_parameter_buffer(tensor, q->zero_point_buffer_index))
        return "invalid_quantization";
    return DONE;
}

/* Fills in the counts and sizes that follow from the descriptor. */
static Status measure(Tensor *tensor) {
    const Quantization *q = &tensor->quantization;
    for (uint32_t axis = 0; axis < tensor->rank; axis++)
        if (tensor->shape[axis] == DYNAMIC) return UNSUPPORTED; /* Valid, but its values cannot be listed. */
    tensor->element_count = tensor->stored_count = shape_product(tensor, 0, tensor->rank);

    if (has_axis(q->scheme)) tensor->axis_stride = shape_product(tensor, q->axis + 1, tensor->rank);
    if (q->scheme == PER_CHANNEL_AFFINE) tensor->parameter_count = tensor->shape[q->axis];
    if (has_blocks(q->scheme)) {
        uint64_t lines = multiply(shape_product(tensor, 0, q->axis), tensor->axis_stride);
        tensor->blocks_per_line = divide_up(tensor->shape[q->axis], q->block_size);
        tensor->parameter_count = multiply(lines, tensor->blocks_per_line);
        tensor->stored_count = multiply(tensor->parameter_count, q->block_size);
    }
    if (has_axis(q->scheme) && q->zero_point_buffer_index == q->scale_buffer_index)
        tensor->zero_point_offset = packed_size(q->scale_type, tensor->parameter_count);
    tensor->data_size = packed_size(tensor->type, tensor->stored_count);
    return DONE;
}

static Status check_buffer_sizes(const Tensor *tensor) {
    const Quantization *q = &tensor->quantization;
    if (tensor->buffer_sizes[0] < add(tensor->byte_offset, tensor->data_size)) return "invalid_buffer";

    /* Every other buffer holds scales, zero points or both, and nothing else. */
    for (unsigned i = 1; i < tensor->buffer_count; i++) {
        bool has_scales = has_axis(q->scheme) && i == q->scale_buffer_index;
        bool has_zero_points = has_axis(q->scheme) && i == q->zero_point_buffer_index;
        uint64_t size = add(has_scales ? packed_size(q->scale_type, tensor->parameter_count) : 0,
                            has_zero_points ? packed_size(INT32, tensor->parameter_count) : 0);
        if (!(has_scales || has_zero_points) || tensor->buffer_sizes[i] != size) return "invalid_buffer";
    }
    return DONE;
}

Status tensor_decode(Bytes bytes, Tensor *tensor) {
    Reader reader = {.rest = bytes};
    unsigned version_minor;
    uint32_t flags;
    Status fault;
    *tensor = (Tensor){0};

    if ((fault = read_prefix(&reader, &version_minor))) return fault;
    if ((fault = read_header(&reader, tensor, &flags))) return fault;
    if ((fault = read_buffer_table(&reader, tensor))) return fault;
    if ((flags & HAS_QUANTIZATION) && (fault = read_quantization(&reader, tensor))) return fault;
    if ((flags & HAS_SHARD) && (fault = read_shard(&reader, tensor))) return fault;
    /* Only a later minor version may add fields. */
    if (version_minor == 0 && reader.rest.size > 0) return "invalid_descriptor_length";

    if ((fault = check_scheme_suits_tensor(tensor))) return fault;
    if ((fault = measure(tensor))) return fault;
    if ((fault = check_buffer_sizes(tensor))) return fault;
    return tensor->stored_count == UINT64_MAX ? "invalid_shape" : DONE; /* Too many elements to count. */
}
