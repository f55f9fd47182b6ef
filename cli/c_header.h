// A level as C source, so that a game needs no reader.
#pragma once

#include "level_source.h"

#include <stdio.h>

/// The names that it defines start with the last part of `path`, made into an identifier.
void write_c_header(FILE *out, const level_source *source, const char *path);
