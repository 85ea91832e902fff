/* Answers the judge's requests with the entry's function. The protocol is in `run/frame.rs`.

   An entry may well define a `read` or a `dup` of its own, so this calls neither. */

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kata_worker.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied from and to the wire as they are");

static FILE *requests, *replies;
static char *request, *unread;
static _Bool in_stages;

/* Takes over standard input and output. The entry is left an empty input, and prints to standard error. */
static void open_channel(void) {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    requests = fdopen(_dup(0), "rb");
    replies = fdopen(_dup(1), "wb");
    FILE *empty = fopen("NUL", "r");
#else
    requests = fdopen(fcntl(0, F_DUPFD, 3), "rb");
    replies = fdopen(fcntl(1, F_DUPFD, 3), "wb");
    FILE *empty = fopen("/dev/null", "r");
#endif
    if (!requests || !replies || !empty || dup2(fileno(empty), 0) < 0 || dup2(2, 1) < 0) {
        perror("cannot open the channel to the judge");
        _Exit(1);
    }
    /* So that what was printed is seen even if the process crashes. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

static void start_reply(char kind, size_t size) {
    uint32_t length = size > UINT32_MAX ? UINT32_MAX : size;
    fflush(stdout);
    fflush(stderr);
    fputc(kind, replies);
    fwrite(&length, sizeof length, 1, replies);
}

static void reply(char kind, const void *data, size_t size) {
    start_reply(kind, size);
    fwrite(data, 1, size, replies);
}

/* For the glue of C++, which makes its replies itself. */
void kata_reply(char kind, const void *data, size_t size) {
    reply(kind, data, size);
}

static void mistyped(const char *message) {
    reply('M', message, strlen(message));
}

static uint32_t next_length(void) {
    uint32_t length;
    if (fflush(replies) != 0 || fread(&length, sizeof length, 1, requests) != 1) _Exit(0);
    return length;
}

void kata_pause(const void *result) {
    (void)result;
    if (!in_stages) return;
    reply('P', "", 0);
    next_length();
}

/* Sends the reply that was written, and waits for the next request. */
static void exchange(void) {
    uint32_t length = next_length();
    in_stages = length == UINT32_MAX - 1;
    if (in_stages) length = next_length();
    unread = request = realloc(request, (size_t)length + 1);
    if (!request || fread(request, 1, length, requests) != length) _Exit(1);
}

void kata_read(void *into, size_t size) {
    memcpy(into, unread, size);
    unread += size;
}

char *kata_read_text(void) {
    char *text = unread;
    uint32_t length;
    kata_read(&length, sizeof length);
    /* Moved over its length, which leaves room for the terminator. */
    memmove(text, unread, length);
    text[length] = '\0';
    unread += length;
    return text;
}

void *kata_read_list(int32_t *length, size_t item_size) {
    /* A copy, since the items in the request are not aligned. */
    static void *items;
    kata_read(length, sizeof *length);
    items = realloc(items, *length * item_size + 1);
    if (!items) _Exit(1);
    kata_read(items, *length * item_size);
    return items;
}

void kata_unwritten(const char *name) {
    reply('N', name, strlen(name));
}

void kata_answer_list(const void *items, int32_t length, size_t item_size) {
    start_reply('A', sizeof length + length * item_size);
    fwrite(&length, sizeof length, 1, replies);
    fwrite(items, item_size, length, replies);
}

void kata_answer(const void *value, size_t size) {
    reply('A', value, size);
}

/* The first byte that is no part of well-formed UTF-8, which is the terminator if all is well. */
static const unsigned char *end_of_utf8(const unsigned char *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    while (*at) {
        int more = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        if ((*at >= 0x80 && !more) || *at >= 0xF8) return at;
        uint32_t code = more ? *at & (0x3F >> more) : *at;
        for (int index = 1; index <= more; index++) {
            if ((at[index] & 0xC0) != 0x80) return at;
            code = code << 6 | (at[index] & 0x3F);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return at;
        at += more + 1;
    }
    return at;
}

void kata_answer_text(const char *text) {
    if (!text) {
        mistyped("the answer should be a string, but is NULL");
        return;
    }
    const unsigned char *end = end_of_utf8((const unsigned char *)text);
    uint32_t length = (const char *)end - text;
    if (*end) {
        char message[100];
        snprintf(message, sizeof message, "the answer should be UTF-8, but has the byte 0x%02X at index %lu", *end,
                 (unsigned long)length);
        mistyped(message);
        return;
    }
    start_reply('A', sizeof length + length);
    fwrite(&length, sizeof length, 1, replies);
    fwrite(text, 1, length, replies);
}

void kata_out_of_range(const char *due, _Bool is_negative, unsigned long long bits) {
    char message[600];
    snprintf(message, sizeof message, "the answer should be %.500s, but is %s%llu", due, is_negative ? "-" : "",
             is_negative ? -bits : bits);
    mistyped(message);
}

/* This comes before the constructors of the entry's globals, so that they count as its loading. */
__attribute__((constructor(101))) static void boot(void) {
    open_channel();
    reply('B', "", 0);
    exchange();
}

int main(void) {
    reply('R', "", 0);
    for (;;) {
        exchange();
        kata_call();
    }
}
