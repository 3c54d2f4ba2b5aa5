/* One function for each operation. protocol.h says how to read the request and how to write the answer.
   In an answer, integers are decimal strings, floats are their bits in hex, and bytes are hex. */

#include <inttypes.h>

#include "protocol.h"
#include "quantization.h"
#include "tensor.h"
#include "values.h"

static Status hello(void) {
    answer("{\"name\":\"example-c\",\"version\":\"0.1.0\","
           "\"profiles\":[\"quantization\",\"numerics\"],"
           "\"operations\":[\"quant.decode\",\"quant.encode\",\"tensor.values\"],"
           "\"features\":[\"nf4\",\"mxfp\",\"int4\",\"uint4\",\"int2\",\"uint2\",\"float4_e2m1\","
           "\"float6_e2m3\",\"float6_e3m2\",\"float8_e4m3\",\"float8_e5m2\",\"float8_e8m0\"]}");
    return DONE;
}

/* Adds a key to an object that already has one. */
static void answer_integer(const char *key, int64_t value) { answer(",\"%s\":\"%" PRId64 "\"", key, value); }

/* Decodes a quantization descriptor, and ignores the bytes after it. */
static Status quant_decode(void) {
    Bytes input = field_bytes("hex");
    Reader reader = {.rest = input};
    Quantization q;
    Status fault = quantization_decode(&reader, &q);
    if (fault) return fault;

    answer("{\"descriptor\":{\"scheme_tag\":\"%d\"", (int)q.scheme);
    if (q.scheme == PER_TENSOR_AFFINE) {
        answer(",\"scale\":\"%08" PRIx32 "\"", float_bits(q.scale));
        answer_integer("zero_point", q.zero_point);
    } else {
        answer_integer("axis", q.axis);
        if (has_blocks(q.scheme)) answer_integer("block_size", q.block_size);
        answer_integer("scale_buffer_index", q.scale_buffer_index);
    }
    if (has_affine_parameters(q.scheme)) {
        if (!q.symmetric) answer_integer("zero_point_buffer_index", q.zero_point_buffer_index);
        answer_integer("scale_type", q.scale_type);
    }
    answer("},\"consumed\":\"%zu\"}", input.size - reader.rest.size);
    return DONE;
}

/* Encodes a quantization descriptor, or refuses its fields. */
static Status quant_encode(void) {
    /* A field that the scheme lacks reads as 0, and the encoder ignores it. */
    bool symmetric = !has_field("zero_point_buffer_index");
    Quantization q = {
        .scheme = field_number("scheme_tag"),
        .scale = float_value(FLOAT32, field_bits("scale")),
        .zero_point = integer_value(INT32, (uint32_t)field_number("zero_point")),
        .axis = field_number("axis"),
        .block_size = field_number("block_size"),
        .scale_buffer_index = field_number("scale_buffer_index"),
        .zero_point_buffer_index = symmetric ? NO_BUFFER : field_number("zero_point_buffer_index"),
        .scale_type = field_number("scale_type"),
        .symmetric = symmetric,
    };
    Bytes output = {(uint8_t[MAX_QUANTIZATION_SIZE]){0}, 0};
    Status fault = quantization_encode(&q, &output);
    if (fault) return fault;

    answer("\"");
    answer_hex(output.data, output.size);
    answer("\"");
    return DONE;
}

/* Checks the buffers, and lists each element as a float32, dequantized or widened. */
static Status tensor_values(void) {
    Tensor tensor;
    Status fault = tensor_decode(field_bytes("hex"), &tensor);
    if (fault) return fault;

    if (list_length("buffers") < tensor.buffer_count) return "truncated";
    Bytes buffers[MAX_BUFFERS];
    for (unsigned i = 0; i < tensor.buffer_count; i++) buffers[i] = list_bytes("buffers", i);
    if ((fault = check_buffers(&tensor, buffers))) return fault;

    answer("\"");
    for (uint64_t element = 0; element < tensor.element_count; element++) {
        Bytes value = {(uint8_t[4]){0}, 0};
        write_number(&value, 4, float_bits(value_at(&tensor, buffers, element)));
        answer_hex(value.data, value.size);
    }
    answer("\"");
    return DONE;
}

const Operation OPERATIONS[] = {
    {"hello", hello},
    {"quant.decode", quant_decode},
    {"quant.encode", quant_encode},
    {"tensor.values", tensor_values},
    {NULL, NULL},
};
