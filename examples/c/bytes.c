#include "bytes.h"

Bytes read_bytes(Reader *reader, size_t size) {
    if (size > reader->rest.size) reader->overrun = true;
    if (reader->overrun || size == 0) return (Bytes){NULL, 0};
    Bytes bytes = {reader->rest.data, size};
    reader->rest.data += size;
    reader->rest.size -= size;
    return bytes;
}

uint64_t read_number(Reader *reader, size_t size) {
    Bytes bytes = read_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.size; i++) number |= (uint64_t)bytes.data[i] << 8 * i;
    return number;
}

void write_number(Bytes *output, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) output->data[output->size++] = (uint8_t)(number >> 8 * i);
}
