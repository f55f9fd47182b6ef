#include "carom/base.h"

const char *carom_status_message(carom_status status)
{
    switch (status) {
    case CAROM_OK:
        return "no error";
    case CAROM_ERROR_NULL:
        return "a pointer that is needed is null";
    case CAROM_ERROR_BAD_DEF:
        return "a def has an unknown size or a setting out of range";
    case CAROM_ERROR_NOT_FINITE:
        return "a number is NaN or infinite";
    case CAROM_ERROR_TOO_LARGE:
        return "a number is greater than 1e15 in magnitude";
    case CAROM_ERROR_TOO_MANY:
        return "a count is past its limit";
    case CAROM_ERROR_TOO_MANY_PAIRS:
        return "more pairs overlap than the pair limit allows";
    case CAROM_ERROR_BAD_RADIUS:
        return "a radius is negative";
    case CAROM_ERROR_BAD_MASS:
        return "a mass is not between 1e-15 and 1e15";
    case CAROM_ERROR_BAD_RESTITUTION:
        return "a restitution is not between 0 and 1";
    case CAROM_ERROR_BAD_FRICTION:
        return "a friction or a damping is negative";
    case CAROM_ERROR_BAD_DURATION:
        return "a duration is neither 0 nor between 1e-9 and 1e6";
    case CAROM_ERROR_BAD_BOUNDS:
        return "a box's minimum is above its maximum";
    case CAROM_ERROR_BAD_INDEX:
        return "an index is out of range";
    case CAROM_ERROR_STALE_ID:
        return "an id names nothing, or something that was removed";
    case CAROM_ERROR_STATIC_BODY:
        return "a static body cannot have a velocity";
    case CAROM_ERROR_RIDING_BODY:
        return "a sensor that rides on a body cannot move by itself or carry another";
    case CAROM_ERROR_BAD_KIND:
        return "a level or a region cannot be dynamic, and a level cannot be a sensor";
    case CAROM_ERROR_NOT_CLOSED:
        return "the level was not declared solid or hollow";
    case CAROM_ERROR_NEEDS_LEVEL:
        return "this method needs a world with a 2D level";
    case CAROM_ERROR_DEGENERATE:
        return "a direction is zero or in line with another, or an extent is not above zero";
    case CAROM_ERROR_NOT_CONVEX:
        return "a polygon is concave or crosses itself";
    case CAROM_ERROR_BAD_SHAPE:
        return "a shape has an unknown kind or a negative extent, or a hull has no points";
    case CAROM_ERROR_BAD_SETTING:
        return "a setting is outside its range, or a mover is a hull";
    case CAROM_ERROR_EMPTY_REGION:
        return "no point lies behind all of a region's planes";
    case CAROM_ERROR_BAD_TILE:
        return "a tile has a corner outside its cell, which runs from 0 to 1";
    case CAROM_ERROR_NOT_GRID:
        return "the level is not a tile grid";
    case CAROM_ERROR_OUT_OF_MEMORY:
        return "out of memory";
    case CAROM_ERROR_FILE:
        return "a file cannot be read";
    case CAROM_ERROR_FORMAT:
        return "a file is not in the expected format";
    case CAROM_ERROR_NO_ROOM:
        return "the buffer is too short";
    case CAROM_ERROR_NOT_SNAPSHOT:
        return "the bytes are not a snapshot";
    case CAROM_ERROR_SNAPSHOT_CUT_OFF:
        return "the snapshot is cut off";
    case CAROM_ERROR_SNAPSHOT_DAMAGED:
        return "the snapshot is damaged";
    case CAROM_ERROR_SNAPSHOT_NEWER:
        return "the snapshot needs a newer version of Carom";
    case CAROM_ERROR_SNAPSHOT_INVALID:
        return "the snapshot describes no possible world";
    case CAROM_ERROR_WRONG_DIMENSIONS:
        return "the snapshot and the world are not both 2D or both 3D";
    case CAROM_ERROR_WRONG_LEVEL:
        return "the snapshot was saved with another level, or the level has been edited since";
    case CAROM_ERROR_MISSING_LEVEL:
        return "a body in the snapshot needs a level that was not given, or has been edited since";
    case CAROM_ERROR_MISSING_HULL:
        return "a body in the snapshot needs a hull that was not given";
    case CAROM_ERROR_MISSING_REGION:
        return "a body in the snapshot needs a region that was not given";
    }
    return "unknown status";
}

const char *carom_version(void) { return CAROM_VERSION; }
