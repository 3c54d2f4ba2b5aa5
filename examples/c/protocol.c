#define _POSIX_C_SOURCE 200809L

#include "protocol.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char UNSUPPORTED[] = "unsupported";

static char *request;
static FILE *reply;
static void **blocks;
static size_t block_count;

const char *request_json(void) { return request; }

/* Requests have no spaces, so a value starts right after its name. */
static const char *value_of(const char *name) {
    char key[80];
    snprintf(key, sizeof key, "\"%s\":", name);
    const char *found = strstr(request, key);
    return found ? found + strlen(key) : "null";
}

/* The opening quote of an item in a list of strings, or NULL beyond its end. */
static const char *item_of(const char *name, size_t index) {
    const char *item = value_of(name) + 1;
    for (; *item == '"' && index > 0; index--) {
        item = strchr(item + 1, '"') + 1;
        item += *item == ',';
    }
    return *item == '"' ? item : NULL;
}

static Bytes from_hex(const char *quote) {
    Bytes bytes = {NULL, strcspn(quote + 1, "\"") / 2};
    blocks = realloc(blocks, ++block_count * sizeof *blocks);
    blocks[block_count - 1] = bytes.data = malloc(bytes.size);
    for (size_t i = 0; i < bytes.size; i++)
        bytes.data[i] = (uint8_t)strtoul((char[]){quote[1 + 2 * i], quote[2 + 2 * i], 0}, NULL, 16);
    return bytes;
}

int has_field(const char *name) { return *value_of(name) != 'n'; }
uint64_t field_number(const char *name) { return strtoull(value_of(name) + 1, NULL, 10); }
uint64_t field_bits(const char *name) { return strtoull(value_of(name) + 1, NULL, 16); }
Bytes field_bytes(const char *name) { return from_hex(value_of(name)); }
uint64_t list_number(const char *name, size_t index) { return strtoull(item_of(name, index) + 1, NULL, 10); }
Bytes list_bytes(const char *name, size_t index) { return from_hex(item_of(name, index)); }

size_t list_length(const char *name) {
    size_t length = 0;
    while (item_of(name, length)) length++;
    return length;
}

void answer(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(reply, format, arguments);
    va_end(arguments);
}

void answer_hex(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) answer("%02x", ((const uint8_t *)data)[i]);
}

static Status run(void) {
    const char *wanted = value_of("op") + 1;
    for (const Operation *operation = OPERATIONS; operation->name; operation++) {
        size_t length = strlen(operation->name);
        if (strncmp(wanted, operation->name, length) == 0 && wanted[length] == '"') return operation->run();
    }
    return UNSUPPORTED;
}

int main(void) {
    for (size_t capacity = 0; getline(&request, &capacity, stdin) > 0;) {
        char *value;
        size_t size;
        reply = open_memstream(&value, &size);
        Status status = run();
        fclose(reply);
        printf("\n{\"seq\":\"%llu\",", (unsigned long long)field_number("seq"));
        if (status == DONE) printf("\"ok\":%s}\n", value);
        else printf("\"%s\":\"%s\"}\n", status == UNSUPPORTED ? "unsupported" : "error", status);
        fflush(stdout);
        free(value);
        while (block_count > 0) free(blocks[--block_count]);
    }
    return 0;
}
