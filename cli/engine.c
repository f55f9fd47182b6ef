#include "engine.h"

#include "failure.h"

#include <stdlib.h>
#include <string.h>

const option_choice broad_methods[] = {
    {"sweep", CAROM_BROAD_SWEEP},       {"axes", CAROM_BROAD_AXES},
    {"quadtree", CAROM_BROAD_QUADTREE}, {"sectors", CAROM_BROAD_SECTORS},
    {"brute", CAROM_BROAD_BRUTE},       {NULL, 0},
};

carom_simd simd_cap(void)
{
    const char *name = getenv("CAROM_SIMD");
    if (!name || *name == '\0')
        return CAROM_SIMD_AUTO;
    for (carom_simd simd = CAROM_SIMD_AUTO; carom_simd_name(simd); simd++)
        if (strcmp(name, carom_simd_name(simd)) == 0)
            return simd;
    fail_usage(NULL, "CAROM_SIMD takes scalar, sse2, avx2, avx512, neon or auto, not \"%s\"", name);
}
