// What the same bits ask of the compiler and of the thread.
#include <float.h>

#include "carom/base.h"

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Carom cannot be built with fast maths"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Carom needs floats to be worked in their own precision: on x86, use -msse2 -mfpmath=sse"
#endif

bool carom_arithmetic_is_standard(void)
{
    // Volatile, so that the sums are done here and now.
    volatile float least = FLT_MIN, one = 1, quarter_step = FLT_EPSILON / 4;
    volatile float denormal = least / 2;
    bool keeps_denormals = denormal * 2 == least;
    bool rounds_to_nearest = one + quarter_step == one && one + 3 * quarter_step > one;
    return keeps_denormals && rounds_to_nearest;
}
