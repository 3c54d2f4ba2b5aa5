#include "values.h"

#include <math.h>

static uint64_t stored_code(const Tensor *tensor, const Bytes *buffers, uint64_t address) {
    return code_at(tensor->type, buffers[0].data + tensor->byte_offset, address);
}

static uint64_t scale_code(const Tensor *tensor, const Bytes *buffers, uint64_t parameter) {
    const Quantization *q = &tensor->quantization;
    return code_at(q->scale_type, buffers[q->scale_buffer_index].data, parameter);
}

static int64_t zero_point_at(const Tensor *tensor, const Bytes *buffers, uint64_t parameter) {
    uint32_t index = tensor->quantization.zero_point_buffer_index;
    if (index == NO_BUFFER) return 0;
    return integer_value(INT32, code_at(INT32, buffers[index].data + tensor->zero_point_offset, parameter));
}

static bool e8m0_allowed(uint64_t code) { return code != 0x00 && code != 0xff; }

static bool parameters_usable(const Tensor *tensor, const Bytes *buffers, uint64_t parameter) {
    const Quantization *q = &tensor->quantization;
    uint64_t code = scale_code(tensor, buffers, parameter);
    float scale = float_value(q->scale_type, code);
    if (q->scheme == MXFP) return e8m0_allowed(code);
    if (q->scheme == NF4) return isfinite(scale) && scale >= 0;
    if (!isfinite(scale) || scale == 0) return false;
    /* A block's zero point, unlike a channel's, may lie outside the storage type. */
    return q->scheme == PER_BLOCK_AFFINE || type_holds(tensor->type, zero_point_at(tensor, buffers, parameter));
}

Status check_buffers(const Tensor *tensor, const Bytes *buffers) {
    for (unsigned i = 0; i < tensor->buffer_count; i++)
        if (buffers[i].size < tensor->buffer_sizes[i]) return "truncated";

    uint64_t end_of_last_group = tensor->data_size * 8 / type_width(tensor->type);
    for (uint64_t address = tensor->stored_count; address < end_of_last_group; address++)
        if (stored_code(tensor, buffers, address) != 0) return "invalid_data";

    if (tensor->type == FLOAT8_E8M0)
        for (uint64_t address = 0; address < tensor->stored_count; address++)
            if (!e8m0_allowed(stored_code(tensor, buffers, address))) return "invalid_data";

    for (uint64_t parameter = 0; parameter < tensor->parameter_count; parameter++)
        if (!parameters_usable(tensor, buffers, parameter)) return "invalid_data";
    return DONE;
}

typedef struct {
    uint64_t address;   /* Of the code. */
    uint64_t parameter; /* The channel or block. */
} Place;

/* Any shape folds into three axes: all those before the quantized one, that one, and all those after it. */
static Place locate(const Tensor *tensor, uint64_t element) {
    const Quantization *q = &tensor->quantization;
    if (!has_axis(q->scheme)) return (Place){element, 0};

    uint64_t length = tensor->shape[q->axis], stride = tensor->axis_stride;
    uint64_t before = element / stride / length, index = element / stride % length, after = element % stride;
    if (!has_blocks(q->scheme)) return (Place){element, index};

    uint64_t padded_length = tensor->blocks_per_line * q->block_size; /* A partial block is stored whole. */
    uint64_t line = before * stride + after;
    return (Place){
        .address = (before * padded_length + index) * stride + after,
        .parameter = line * tensor->blocks_per_line + index / q->block_size,
    };
}

/* The difference needs more than 32 bits to be exact, and is rounded before the product. */
static float affine(float scale, int64_t code, int64_t zero_point) { return scale * (float)(code - zero_point); }

float value_at(const Tensor *tensor, const Bytes *buffers, uint64_t element) {
    const Quantization *q = &tensor->quantization;
    Place place = locate(tensor, element);
    uint64_t code = stored_code(tensor, buffers, place.address);
    if (q->scheme == NO_SCHEME) return float_value(tensor->type, code);
    if (q->scheme == PER_TENSOR_AFFINE) return affine(q->scale, integer_value(tensor->type, code), q->zero_point);

    float scale = float_value(q->scale_type, scale_code(tensor, buffers, place.parameter));
    if (q->scheme == NF4) return scale * nf4_level(code);
    if (q->scheme == MXFP) return scale * float_value(tensor->type, code);
    return affine(scale, integer_value(tensor->type, code), zero_point_at(tensor, buffers, place.parameter));
}
