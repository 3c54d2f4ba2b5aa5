/* Element types: how their codes are packed, and what each code is worth. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FLOAT16 = 0x01, BFLOAT16, FLOAT32, FLOAT64,
    INT8 = 0x10, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64,
    BOOL = 0x20,
    FLOAT8_E4M3 = 0x40, FLOAT8_E5M2, FLOAT8_E8M0, FLOAT4_E2M1, FLOAT6_E2M3, FLOAT6_E3M2, FLOAT128,
    INT4 = 0x48, UINT4, INT2, UINT2,
    COMPLEX64 = 0x50, COMPLEX128,
} ElementType;

/* The bits in one element, or 0 if the tag names no type. */
unsigned type_width(ElementType type);

/* The code of an element in a packed array. The caller has checked that the array reaches it. */
uint64_t code_at(ElementType type, const uint8_t *array, uint64_t address);

/* These two are for integer types other than uint64. */
int64_t integer_value(ElementType type, uint64_t code);
bool type_holds(ElementType type, int64_t value);

/* The nearest float32, for every real type of at most 64 bits. */
float float_value(ElementType type, uint64_t code);
float nf4_level(uint64_t code);
uint32_t float_bits(float value);

#endif
