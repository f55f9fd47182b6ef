#include "text.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

static char *mended_copy(const char *text)
{
    json_t *valid = json_string(text);
    char *copy = allocate(strlen(text) + 1, 1);
    for (size_t i = 0; text[i]; i++)
        copy[i] = (char)(valid || (unsigned char)text[i] < 0x80 ? text[i] : '?');
    json_decref(valid);
    return copy;
}

json_t *json_text(const char *text)
{
    if (!text)
        return NULL;
    char *copy = mended_copy(text);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

char *plain_text(const char *text, const char *forbidden)
{
    char *copy = mended_copy(text);
    for (unsigned char *c = (unsigned char *)copy; *c; c++) {
        if (c[0] == 0xC2 && c[1] < 0xA0) // The controls that follow ASCII.
            c[0] = c[1] = '?';
        if (*c < ' ' || *c == 0x7F || strchr(forbidden, *c))
            *c = '?';
    }
    return copy;
}

void write_plain_text(FILE *stream, const char *text, const char *forbidden)
{
    char *plain = plain_text(text, forbidden);
    fputs(plain, stream);
    free(plain);
}

void write_c_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c > '~')
            fprintf(stream, "\\%03o", *c);
        else // A question mark could start a trigraph.
            fprintf(stream, strchr("\"\\?", *c) ? "\\%c" : "%c", *c);
    }
    fputc('"', stream);
}
