#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double first_delay = 0.5, redraw_delay = 0.1;
enum { BAR_WIDTH = 30 };

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

progress_bar start_progress(uint64_t total)
{
    double start = now();
    return (progress_bar){total, start, start + first_delay, isatty(STDERR_FILENO), false};
}

void show_progress(progress_bar *bar, uint64_t done)
{
    if (!bar->on_terminal || now() < bar->next_draw)
        return;
    double share = (double)done / (double)bar->total;
    char cells[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < share * BAR_WIDTH ? '#' : '.';
    // The cursor goes back to the margin, so that a message can take the bar's place.
    fprintf(stderr, "\033[K[%s] %3.0f%%  %.0f s left\r", cells, 100 * share,
            (now() - bar->start) * (1 - share) / share);
    bar->next_draw = now() + redraw_delay;
    bar->drawn = true;
}

void erase_progress(progress_bar *bar)
{
    if (bar->drawn)
        fputs("\033[K", stderr);
    bar->drawn = false;
}
