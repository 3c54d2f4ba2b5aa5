/* Little-endian fields, whatever the byte order of the host. */
#ifndef BYTES_H
#define BYTES_H

#include <stdbool.h>

#include "protocol.h"

/* A read past the end gives nothing and sets `overrun`, so one check serves a whole run of fields. */
typedef struct {
    Bytes rest;
    bool overrun;
} Reader;

Bytes read_bytes(Reader *reader, size_t size);
uint64_t read_number(Reader *reader, size_t size); /* Of at most 8 bytes. */

/* Appends a number. The caller has made room for it. */
void write_number(Bytes *output, size_t size, uint64_t number);

#endif
