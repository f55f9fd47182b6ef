// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cmath>
#include <cstdint>

// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

class Random
{
  public:
    explicit Random(uint64_t seed) : state(scramble(seed)) {}

    double between(double low, double high)
    {
        state += 0x9E3779B97F4A7C15;
        return low + (high - low) * double(scramble(state) >> 11) * 0x1p-53;
    }

    double centred(double width) { return between(-width / 2, width / 2); }
    double angle() { return between(0, 2 * M_PI); }

    double normal(double deviation)
    {
        double distance = std::sqrt(-2 * std::log(1 - between(0, 1)));
        return deviation * distance * std::cos(angle());
    }

  private:
    uint64_t state;
};
