/* The float32 values of a decoded tensor. `buffers` has one entry for each handle in its table. */
#ifndef VALUES_H
#define VALUES_H

#include "tensor.h"

Status check_buffers(const Tensor *tensor, const Bytes *buffers);

/* The value of an element below `element_count`, in row-major order. The buffers have passed check_buffers. */
float value_at(const Tensor *tensor, const Bytes *buffers, uint64_t element);

#endif
