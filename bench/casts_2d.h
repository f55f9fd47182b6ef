// Casts against walls, and what it takes to answer them.
#pragma once

#include "arena.h"

struct Cast {
    carom2_vec start, move;
};

// Holds an arena's walls, ready for circles of one radius; a radius of 0 casts rays.
class Caster
{
  public:
    virtual ~Caster() = default;
    // Writes the fraction at which each cast hits, or 1.
    virtual void cast(const std::vector<Cast> &casts, float *fractions) const = 0;
};

enum class ChipmunkTree { as_inserted, optimised };

std::unique_ptr<Caster> make_carom_caster(const Arena &arena, float radius, carom_simd simd);
std::unique_ptr<Caster> make_chipmunk_caster(const Arena &arena, float radius, ChipmunkTree tree);
