#pragma once

#include "text.h"

/// Decodes into `bytes`, which has room for `text.length`, skipping white space. Returns false if
/// the text is not base64.
#define decode_base64 NAME(decode_base64)
bool decode_base64(span text, char *bytes, size_t *size);
