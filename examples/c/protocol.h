/* The adapter protocol, without a JSON library. Nothing here needs changing: the port is in port.c. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stddef.h>
#include <stdint.h>

/* What an operation returns: DONE once it has written its answer, UNSUPPORTED, or an error code for invalid input. */
typedef const char *Status;
#define DONE NULL
extern const char UNSUPPORTED[];

typedef struct {
    const char *name;
    Status (*run)(void);
} Operation;

/* The port defines this table, and ends it with a NULL name. */
extern const Operation OPERATIONS[];

/* Bytes have a block of exactly their size, so a sanitizer sees every overrun. They last until the reply. */
typedef struct {
    uint8_t *data;
    size_t size;
} Bytes;

/* The whole request, for an operation that needs a JSON library. */
const char *request_json(void);

/* These find the first field of a name, at any depth. That serves every flat request, and quant.encode.
   A number that is absent or null reads as 0. An index has to be below the list's length. */
int has_field(const char *name);            /* It is there, and is not null. */
uint64_t field_number(const char *name);    /* A negative number comes in two's complement. */
uint64_t field_bits(const char *name);      /* The bits of a float. */
Bytes field_bytes(const char *name);
Bytes field_text(const char *name);         /* UTF-8, such as a name or a path. A NUL follows it. */
size_t list_length(const char *name);
uint64_t list_number(const char *name, size_t index);
Bytes list_bytes(const char *name, size_t index);

/* These add to the JSON value of `ok`. It is dropped unless the operation returns DONE. */
void answer(const char *format, ...);
void answer_hex(const void *data, size_t size); /* Without quotes. */

#endif
