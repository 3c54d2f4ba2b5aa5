#include "quantization.h"

#include <math.h>

enum { SCHEME_VERSION = 1, SYMMETRIC_FLAG = 1, FIRST_RESERVED_TAG = 0x60, FIRST_PRIVATE_TAG = 0xf0 };

bool has_axis(Scheme scheme) { return scheme == PER_CHANNEL_AFFINE || has_blocks(scheme); }
bool has_blocks(Scheme scheme) { return scheme == PER_BLOCK_AFFINE || scheme == NF4 || scheme == MXFP; }
bool has_affine_parameters(Scheme scheme) { return scheme == PER_CHANNEL_AFFINE || scheme == PER_BLOCK_AFFINE; }

bool scheme_stores(Scheme scheme, ElementType type) {
    bool is_affine = scheme == PER_TENSOR_AFFINE || has_affine_parameters(scheme);
    switch (type) {
    case INT16: case UINT16: case INT32: case UINT32: return is_affine && scheme != PER_BLOCK_AFFINE;
    case UINT8: case INT2: case UINT2: return is_affine;
    case INT8: case INT4: return is_affine || scheme == MXFP;
    case UINT4: return is_affine || scheme == NF4;
    case FLOAT8_E4M3: case FLOAT8_E5M2: case FLOAT6_E2M3: case FLOAT6_E3M2: case FLOAT4_E2M1: return scheme == MXFP;
    default: return false;
    }
}

static Status check_tag(unsigned tag) {
    if (tag == 0x00 || tag == 0xff) return "invalid_quantization_scheme_tag";
    if (tag >= FIRST_PRIVATE_TAG) return "private_quantization_scheme_tag";
    if (tag >= FIRST_RESERVED_TAG) return "reserved_quantization_scheme_tag";
    if (tag > MXFP) return "unknown_quantization_scheme_tag";
    return DONE;
}

static bool block_size_allowed(Scheme scheme, uint32_t size) {
    if (size & (size - 1)) return false; /* Not a power of two. */
    if (scheme == MXFP) return size >= 16 && size <= 2048;
    return size >= (scheme == NF4 ? 8 : 2);
}

static bool scale_type_allowed(Scheme scheme, ElementType type) {
    return type == FLOAT32 || (scheme == PER_BLOCK_AFFINE && (type == FLOAT16 || type == BFLOAT16));
}

/* Decoding and encoding share these rules, so nothing is written that could not be read. */
static Status check_fields(const Quantization *q) {
    if (q->scheme == PER_TENSOR_AFFINE && (!isfinite(q->scale) || q->scale == 0)) return "invalid_quantization";
    if (has_blocks(q->scheme) && !block_size_allowed(q->scheme, q->block_size)) return "invalid_block_size";
    if (has_axis(q->scheme) && q->scale_buffer_index == NO_BUFFER) return "invalid_quantization";
    if (has_affine_parameters(q->scheme)) {
        if (!scale_type_allowed(q->scheme, q->scale_type)) return "invalid_quantization";
        if (q->symmetric != (q->zero_point_buffer_index == NO_BUFFER)) return "invalid_quantization";
    }
    return DONE;
}

Status quantization_decode(Reader *reader, Quantization *q) {
    unsigned tag = read_number(reader, 1);
    unsigned version = read_number(reader, 1);
    unsigned flags = read_number(reader, 2);
    if (reader->overrun) return "quantization_descriptor_too_short";
    Status fault = check_tag(tag);
    if (fault) return fault;
    if (version != SCHEME_VERSION) return "unsupported_scheme_version";

    *q = (Quantization){
        .scheme = tag,
        .symmetric = flags & SYMMETRIC_FLAG,
        .zero_point_buffer_index = NO_BUFFER,
        .scale_type = tag == MXFP ? FLOAT8_E8M0 : FLOAT32,
    };
    uint32_t reserved = 0;
    if (q->scheme == PER_TENSOR_AFFINE) {
        q->scale = float_value(FLOAT32, read_number(reader, 4));
        q->zero_point = integer_value(INT32, read_number(reader, 4));
        reserved = read_number(reader, 4);
    } else {
        q->axis = read_number(reader, 4);
        if (has_blocks(q->scheme)) q->block_size = read_number(reader, 4);
        q->scale_buffer_index = read_number(reader, 4);
    }
    if (has_affine_parameters(q->scheme)) {
        q->zero_point_buffer_index = read_number(reader, 4);
        q->scale_type = read_number(reader, 1);
        reserved = read_number(reader, 3);
    }
    if (reader->overrun) return "quantization_descriptor_too_short";

    unsigned known_flags = has_affine_parameters(q->scheme) ? SYMMETRIC_FLAG : 0;
    if (flags & ~known_flags) return "reserved_quantization_flags_bits";
    if ((fault = check_fields(q))) return fault;
    return reserved ? "invalid_quantization" : DONE;
}

Status quantization_encode(const Quantization *q, Bytes *output) {
    Status fault;
    if ((fault = check_tag(q->scheme)) || (fault = check_fields(q))) return fault;

    write_number(output, 1, q->scheme);
    write_number(output, 1, SCHEME_VERSION);
    write_number(output, 2, has_affine_parameters(q->scheme) && q->symmetric ? SYMMETRIC_FLAG : 0);
    if (q->scheme == PER_TENSOR_AFFINE) {
        write_number(output, 4, float_bits(q->scale));
        write_number(output, 4, (uint32_t)q->zero_point);
        write_number(output, 4, 0);
    } else {
        write_number(output, 4, q->axis);
        if (has_blocks(q->scheme)) write_number(output, 4, q->block_size);
        write_number(output, 4, q->scale_buffer_index);
    }
    if (has_affine_parameters(q->scheme)) {
        write_number(output, 4, q->zero_point_buffer_index);
        write_number(output, 1, q->scale_type);
        write_number(output, 3, 0);
    }
    return DONE;
}
