#include "base64.h"

bool decode_base64(span text, char *bytes, size_t *size)
{
    static const char symbols[64] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, bit_count = 0;
    bool is_padded = false;
    *size = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.start[i];
        is_padded = is_padded || c == '=';
        if (c == '=' || (unsigned char)c <= ' ')
            continue;
        const char *symbol = memchr(symbols, c, sizeof symbols);
        if (!symbol || is_padded)
            return false;
        bits = bits << 6 | (uint32_t)(symbol - symbols);
        bit_count += 6;
        if (bit_count >= 8)
            bytes[(*size)++] = (char)(bits >> (bit_count -= 8));
    }
    return bit_count < 6;
}
