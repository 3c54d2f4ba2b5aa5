/* The five quantization descriptors, and the rules that they obey without a tensor. */
#ifndef QUANTIZATION_H
#define QUANTIZATION_H

#include "bytes.h"
#include "numbers.h"

#define NO_BUFFER UINT32_MAX
enum { MAX_QUANTIZATION_SIZE = 24 };

typedef enum { NO_SCHEME, PER_TENSOR_AFFINE, PER_CHANNEL_AFFINE, PER_BLOCK_AFFINE, NF4, MXFP } Scheme;

typedef struct {
    Scheme scheme;
    float scale; /* This and `zero_point` are for per-tensor affine only. */
    int32_t zero_point;
    uint32_t axis;
    uint32_t block_size;
    uint32_t scale_buffer_index;
    uint32_t zero_point_buffer_index;
    ElementType scale_type; /* Decoding fills it in for NF4 and MXFP too, which imply it. */
    bool symmetric;
} Quantization;

/* The schemes share their fields, in one order. These say which scheme has which. */
bool has_axis(Scheme scheme);              /* `axis` and `scale_buffer_index` */
bool has_blocks(Scheme scheme);            /* `block_size` */
bool has_affine_parameters(Scheme scheme); /* `zero_point_buffer_index`, `scale_type` and `symmetric` */

bool scheme_stores(Scheme scheme, ElementType type);

Status quantization_decode(Reader *reader, Quantization *quantization);

/* `output` must have room for MAX_QUANTIZATION_SIZE more bytes. */
Status quantization_encode(const Quantization *quantization, Bytes *output);

#endif
