// A world of either dimension that can be stepped, saved and restored.
#pragma once

#include "harness.h"

#include <memory>

class Restorable
{
  public:
    virtual ~Restorable() = default;
    virtual void step() = 0;
    virtual size_t save(char *bytes, size_t capacity) const = 0;
    virtual void restore(const char *bytes, size_t size) = 0;
    virtual uint64_t hash() const = 0;
};

// `make` gives a world in the level, with the crowd or empty.
void race_snapshots(Bench &bench, const std::string &name,
                    const std::function<std::unique_ptr<Restorable>(bool has_crowd)> &make);
