// Time for the statistics. No result depends on it.
#pragma once

#define clock_seconds carom_clock_seconds
double clock_seconds(void);

/// Adds the time since `*mark` to `*total`, and moves the mark to now.
static inline void clock_lap(double *mark, double *total)
{
    double now = clock_seconds();
    *total += now - *mark;
    *mark = now;
}
