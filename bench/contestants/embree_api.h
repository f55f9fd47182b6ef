// Debian 12 has Embree 3 and later releases have 4.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>

inline void intersect(RTCScene scene, RTCRayHit &query) { rtcIntersect1(scene, &query); }
#else
#include <embree3/rtcore.h>

inline void intersect(RTCScene scene, RTCRayHit &query)
{
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
}
#endif
