#include "numbers.h"

#include <math.h>

typedef union { uint32_t bits; float value; } Float32;
typedef union { uint64_t bits; double value; } Float64;

unsigned type_width(ElementType type) {
    switch (type) {
    case BOOL: return 1;
    case INT2: case UINT2: return 2;
    case INT4: case UINT4: case FLOAT4_E2M1: return 4;
    case FLOAT6_E2M3: case FLOAT6_E3M2: return 6;
    case INT8: case UINT8: case FLOAT8_E4M3: case FLOAT8_E5M2: case FLOAT8_E8M0: return 8;
    case INT16: case UINT16: case FLOAT16: case BFLOAT16: return 16;
    case INT32: case UINT32: case FLOAT32: return 32;
    case INT64: case UINT64: case FLOAT64: case COMPLEX64: return 64;
    case FLOAT128: case COMPLEX128: return 128;
    }
    return 0;
}

/* Going bit by bit is slow, but serves every width, even one that straddles bytes. */
uint64_t code_at(ElementType type, const uint8_t *array, uint64_t address) {
    unsigned width = type_width(type);
    uint64_t code = 0;
    for (unsigned i = 0; i < width; i++) {
        uint64_t bit = address * width + i;
        code |= (uint64_t)(array[bit / 8] >> bit % 8 & 1) << i;
    }
    return code;
}

static bool is_signed(ElementType type) {
    return type == INT2 || type == INT4 || type == INT8 || type == INT16 || type == INT32 || type == INT64;
}

int64_t integer_value(ElementType type, uint64_t code) {
    uint64_t sign = UINT64_C(1) << (type_width(type) - 1);
    if (is_signed(type) && (code & sign)) return -(int64_t)(~code & (sign - 1)) - 1;
    return (int64_t)code;
}

bool type_holds(ElementType type, int64_t value) {
    uint64_t mask = UINT64_MAX >> (64 - type_width(type));
    return integer_value(type, (uint64_t)value & mask) == value;
}

/* Which codes with the highest exponent are not finite. */
typedef enum { ALL_FINITE, LAST_IS_NAN, LIKE_IEEE } Specials;

static float narrow_float(uint64_t code, int exponent_bits, int mantissa_bits, Specials specials) {
    int max_exponent = (1 << exponent_bits) - 1, max_mantissa = (1 << mantissa_bits) - 1, bias = max_exponent / 2;
    int exponent = code >> mantissa_bits & max_exponent, mantissa = code & max_mantissa;
    float sign = code >> (exponent_bits + mantissa_bits) ? -1.0f : 1.0f;
    float fraction = ldexpf(mantissa, -mantissa_bits);

    if (exponent == max_exponent && specials == LIKE_IEEE) return mantissa ? NAN : sign * INFINITY;
    if (exponent == max_exponent && specials == LAST_IS_NAN && mantissa == max_mantissa) return NAN;
    return sign * (exponent == 0 ? ldexpf(fraction, 1 - bias) : ldexpf(1 + fraction, exponent - bias));
}

float float_value(ElementType type, uint64_t code) {
    switch (type) {
    case FLOAT64: return (float)(Float64){.bits = code}.value;
    case FLOAT32: return (Float32){.bits = code}.value;
    case BFLOAT16: return (Float32){.bits = code << 16}.value;
    case FLOAT16: return narrow_float(code, 5, 10, LIKE_IEEE);
    case FLOAT8_E5M2: return narrow_float(code, 5, 2, LIKE_IEEE);
    case FLOAT8_E4M3: return narrow_float(code, 4, 3, LAST_IS_NAN);
    case FLOAT6_E3M2: return narrow_float(code, 3, 2, ALL_FINITE);
    case FLOAT6_E2M3: return narrow_float(code, 2, 3, ALL_FINITE);
    case FLOAT4_E2M1: return narrow_float(code, 2, 1, ALL_FINITE);
    case FLOAT8_E8M0: return code == 0xff ? NAN : ldexpf(1, (int)code - 127);
    default: return is_signed(type) ? (float)integer_value(type, code) : (float)code;
    }
}

float nf4_level(uint64_t code) {
    static const uint32_t LEVELS[16] = {
        0xbf800000, 0xbf3239b1, 0xbf066b30, 0xbeca32a0, 0xbe91a24d, 0xbe3d353f, 0xbdba7871, 0x00000000,
        0x3da2faff, 0x3e24cae3, 0x3e7c04dd, 0x3ead033a, 0x3ee1a4b8, 0x3f1007ab, 0x3f3913b3, 0x3f800000,
    };
    return float_value(FLOAT32, LEVELS[code % 16]);
}

uint32_t float_bits(float value) { return (Float32){.value = value}.bits; }
