// For the instruction sets of four lanes that can pick bytes by a table.
#pragma once

#include "base/compiler.h"

/// The sixteen byte numbers that bring the lanes whose bits are set to the front.
ALWAYS_INLINE const uint32_t *compressing_order(uint32_t bits)
{
    // Each entry is the four byte numbers of one lane.
    enum { A = 0x03020100, B = 0x07060504, C = 0x0B0A0908, D = 0x0F0E0D0C };
    static const uint32_t orders[16][4] = {
        {A}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
        {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    return orders[bits];
}
