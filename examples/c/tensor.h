/* The tensor descriptor, as far as the values of a row-major tensor need it. */
#ifndef TENSOR_H
#define TENSOR_H

#include "quantization.h"

enum { MAX_RANK = 64, MAX_BUFFERS = 255 };

typedef struct {
    ElementType type;
    uint32_t rank;
    uint64_t shape[MAX_RANK];
    uint64_t byte_offset;
    unsigned buffer_count;
    uint64_t buffer_sizes[MAX_BUFFERS];
    Quantization quantization; /* With NO_SCHEME if the tensor has none. */

    /* These follow from the fields above. */
    uint64_t element_count;
    uint64_t stored_count;      /* The elements, and the padding of partial blocks. */
    uint64_t data_size;         /* The bytes that those take, from `byte_offset` on. */
    uint64_t axis_stride;       /* How far apart neighbours along the quantized axis are. */
    uint64_t blocks_per_line;
    uint64_t parameter_count;   /* One scale, and perhaps one zero point, for each channel or block. */
    uint64_t zero_point_offset; /* Where the zero points start in their buffer. */
} Tensor;

/* Makes every check that needs no buffer. After DONE, all that the tensor stores lies within `buffer_sizes`.
   Other layouts, dynamic shapes, and types and sections that the port does not claim, are UNSUPPORTED. */
Status tensor_decode(Bytes bytes, Tensor *tensor);

#endif
