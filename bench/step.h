// What the 2D and 3D steps share.
#pragma once

#include "report.h"

#include <stdexcept>

constexpr float body_radius = 0.5f;
constexpr float step_duration = 1.0f / 60;

inline double speed_of(double radii_per_step)
{
    return radii_per_step * body_radius / step_duration;
}

// Notes how many bodies a contestant has let out. For Carom, any is a wrong answer.
inline void note_leaks(Entry &entry, long leaks)
{
    entry.note = std::to_string(leaks) + " leaks";
    if (leaks > 0 && !entry.is_peer)
        throw std::runtime_error(entry.name + " has " + entry.note);
}
