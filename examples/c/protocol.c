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
static struct {
    char name[80];
    const char *item;
    size_t index;
} walk;

const char *request_json(void) { return request; }

/* Requests have no spaces, so a value starts right after its name. */
static const char *value_of(const char *name) {
    char key[80];
    snprintf(key, sizeof key, "\"%s\":", name);
    const char *found = strstr(request, key);
    return found ? found + strlen(key) : "null";
}

/* The opening quote of an item in a list of strings, or NULL beyond its end. A long list is walked only once. */
static const char *item_of(const char *name, size_t index) {
    if (!walk.item || strcmp(name, walk.name) != 0 || index < walk.index) {
        snprintf(walk.name, sizeof walk.name, "%s", name);
        walk.item = value_of(name) + 1, walk.index = 0;
    }
    for (; *walk.item == '"' && walk.index < index; walk.index++) {
        walk.item = strchr(walk.item + 1, '"') + 1;
        walk.item += *walk.item == ',';
    }
    return *walk.item == '"' ? walk.item : NULL;
}

static void *until_reply(size_t size) {
    blocks = realloc(blocks, ++block_count * sizeof *blocks);
    return blocks[block_count - 1] = malloc(size);
}

static unsigned from_digits(const char *digits, int count) {
    unsigned value = 0;
    while (count--) value = value << 4 | (*digits <= '9' ? *digits - '0' : *digits - 'a' + 10), digits++;
    return value;
}

static Bytes from_hex(const char *quote) {
    size_t size = (size_t)(strchr(quote + 1, '"') - quote) / 2;
    Bytes bytes = {until_reply(size), size};
    for (size_t i = 0; i < size; i++) bytes.data[i] = (uint8_t)from_digits(quote + 1 + 2 * i, 2);
    return bytes;
}

static uint8_t *put_utf8(uint8_t *out, unsigned code) {
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (uint8_t)(following ? 0xff80 >> following | code >> 6 * following : code);
    while (following--) *out++ = 0x80 | (code >> 6 * following & 0x3f);
    return out;
}

Bytes field_text(const char *name) {
    static const char LETTERS[] = "bfnrt", CONTROLS[] = "\b\f\n\r\t";
    const char *in = value_of(name) + 1;
    uint8_t *text = until_reply(strlen(in) + 1), *out = text;
    for (; *in != '"'; in++) {
        if (*in != '\\') {
            *out++ = (uint8_t)*in;
        } else if (*++in != 'u') {
            const char *letter = strchr(LETTERS, *in);
            *out++ = (uint8_t)(letter ? CONTROLS[letter - LETTERS] : *in);
        } else {
            unsigned code = from_digits(in + 1, 4);
            in += 4;
            if (code >> 10 == 0x36) code = 0x10000 + ((code & 0x3ff) << 10 | (from_digits(in + 3, 4) & 0x3ff)), in += 6;
            out = put_utf8(out, code);
        }
    }
    *out = 0;
    return (Bytes){text, (size_t)(out - text)};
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
    for (const uint8_t *byte = data; size--; byte++) {
        putc_unlocked("0123456789abcdef"[*byte >> 4], reply);
        putc_unlocked("0123456789abcdef"[*byte & 15], reply);
    }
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
        walk.item = NULL;
        Status status = run();
        fclose(reply);
        printf("\n{\"seq\":\"%llu\",", (unsigned long long)field_number("seq"));
        if (status == DONE) fputs("\"ok\":", stdout), fwrite(value, 1, size, stdout), puts("}");
        else printf("\"%s\":\"%s\"}\n", status == UNSUPPORTED ? "unsupported" : "error", status);
        fflush(stdout);
        free(value);
        while (block_count > 0) free(blocks[--block_count]);
    }
    return 0;
}
