// For a file that is compiled with DIM as 2 and as 3.
#pragma once

#include "carom/carom2.h"
#include "carom/carom3.h"

#if DIM == 2
#define NAME(name) carom2_##name
#else
#define NAME(name) carom3_##name
#endif

typedef NAME(vec) vec;
