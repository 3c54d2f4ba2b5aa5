// Kaitai's C++ runtime is in none of the registries that we install from, so this stands in for it. It has only what
// the generated parser calls, with the same widths, and assumes a little-endian machine.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <ios>
#include <string>

#define KAITAI_STRUCT_VERSION 11000L

namespace kaitai {

class kstream {
    std::string data;
    uint64_t position = 0;

    template <typename Number>
    Number read() {
        Number number;
        std::memcpy(&number, read_bytes(sizeof number).data(), sizeof number);
        return number;
    }

public:
    explicit kstream(const std::string& bytes) : data(bytes) {}

    uint64_t pos() const { return position; }
    uint64_t size() const { return data.size(); }
    bool is_eof() const { return position >= size(); }
    void seek(uint64_t to) { position = to; }

    std::string read_bytes(uint64_t count) {
        if (position > size() || count > size() - position) throw std::ios_base::failure("end of the input");
        position += count;
        return data.substr(position - count, count);
    }
    std::string read_bytes_full() { return read_bytes(size() - position); }
    uint8_t read_u1() { return read<uint8_t>(); }
    uint16_t read_u2le() { return read<uint16_t>(); }
    uint32_t read_u4le() { return read<uint32_t>(); }
    uint64_t read_u8le() { return read<uint64_t>(); }
    int32_t read_s4le() { return read<int32_t>(); }
    int64_t read_s8le() { return read<int64_t>(); }
    float read_f4le() { return read<float>(); }
    double read_f8le() { return read<double>(); }

    static int mod(int dividend, int divisor) { return (dividend % divisor + divisor) % divisor; }
    static std::string bytes_to_str(const std::string& bytes, const char*) { return bytes; }
    static uint8_t byte_array_max(const std::string& bytes) {
        return *std::max_element(bytes.begin(), bytes.end(), std::less<uint8_t>());
    }
};

class kstruct {
protected:
    kstream* m__io;

public:
    explicit kstruct(kstream* io) : m__io(io) {}
    virtual ~kstruct() {}
    kstream* _io() { return m__io; }
};

}  // namespace kaitai
