/// What Carom's 2D and 3D halves share: statuses, allocators, filters and defs.
///
/// Conventions that hold for every function:
/// - What can fail returns a `carom_status`. A call that fails changes nothing, unless it says so.
/// - A null def means the defaults. Otherwise start from the def's `_default()` and change fields.
/// - A function that takes a `const` object may run on many threads at once. Any other needs the
///   object to itself.
///   Changing a level counts as using every world that holds it.
/// - A pointer may be null only where that is said. What it points to is not kept after the call,
///   unless that is said. An object from `_create` is the caller's, until its `_destroy`.
/// - A struct that begins with `size` can grow, and must come from its maker.
/// - NaN is refused, and so is a number past `CAROM_MAX_MAGNITUDE` unless it is said to be allowed.
/// - A function that fills a list takes its `capacity`, writes no more than that, and sets `*count`
///   to the whole list's length. The list may be null if the capacity is 0.
#ifndef CAROM_BASE_H
#define CAROM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CAROM_SHARED) && defined(CAROM_BUILDING)
#define CAROM_API __declspec(dllexport)
#elif defined(_WIN32) && defined(CAROM_SHARED)
#define CAROM_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAROM_API __attribute__((visibility("default")))
#else
#define CAROM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_VERSION "1.0.0"

/// No coordinate, length or speed given to a level or a world may be greater in magnitude.
#define CAROM_MAX_MAGNITUDE 1e15f

/// Stands for a surface's or a box's index where there is none.
#define CAROM_NO_INDEX UINT32_MAX

typedef enum {
    CAROM_OK = 0,
    CAROM_ERROR_NULL,           ///< A pointer that is needed is null.
    CAROM_ERROR_BAD_DEF,        ///< A def's size is unknown, or a choice in it does not exist.
    CAROM_ERROR_NOT_FINITE,     ///< A number is NaN, or infinite where it may not be.
    CAROM_ERROR_TOO_LARGE,      ///< A number is past `CAROM_MAX_MAGNITUDE`.
    CAROM_ERROR_TOO_MANY,       ///< A count is past its stated limit.
    CAROM_ERROR_TOO_MANY_PAIRS, ///< More boxes overlap than the pair limit allows.
    CAROM_ERROR_BAD_RADIUS,     ///< A radius is negative.
    CAROM_ERROR_BAD_MASS,       ///< A mass is outside its range.
    CAROM_ERROR_BAD_RESTITUTION,
    CAROM_ERROR_BAD_FRICTION, ///< A friction or a damping is negative.
    CAROM_ERROR_BAD_DURATION,
    CAROM_ERROR_BAD_BOUNDS,  ///< A box's minimum is above its maximum.
    CAROM_ERROR_BAD_INDEX,   ///< An index is out of range.
    CAROM_ERROR_STALE_ID,    ///< An id names nothing, or something since removed.
    CAROM_ERROR_STATIC_BODY, ///< A static body was told to move.
    CAROM_ERROR_RIDING_BODY, ///< A rider was told to move by itself, or to carry another.
    CAROM_ERROR_BAD_KIND,    ///< A level or a region is dynamic, or a level is a sensor.
    CAROM_ERROR_NOT_CLOSED,  ///< The level was not declared solid or hollow.
    CAROM_ERROR_NEEDS_LEVEL, ///< The chosen method needs a 2D level.
    CAROM_ERROR_DEGENERATE,  ///< A direction is zero or in line with another, or an extent is zero.
    CAROM_ERROR_NOT_CONVEX,
    CAROM_ERROR_BAD_SHAPE, ///< Its kind is unknown, an extent is negative, or a hull has no points.
    CAROM_ERROR_BAD_SETTING,  ///< A number in a def is outside its range, or a mover is a hull.
    CAROM_ERROR_EMPTY_REGION, ///< No point lies behind all of a region's planes.
    CAROM_ERROR_BAD_TILE,     ///< A tile has a corner outside its cell.
    CAROM_ERROR_NOT_GRID,     ///< The level has no cells.
    CAROM_ERROR_OUT_OF_MEMORY,
    CAROM_ERROR_FILE,    ///< A file cannot be read.
    CAROM_ERROR_FORMAT,  ///< A file does not hold what was asked for.
    CAROM_ERROR_NO_ROOM, ///< A buffer is too short.
    CAROM_ERROR_NOT_SNAPSHOT,
    CAROM_ERROR_SNAPSHOT_CUT_OFF,
    CAROM_ERROR_SNAPSHOT_DAMAGED, ///< Its checksum is wrong, or more bytes follow it.
    CAROM_ERROR_SNAPSHOT_NEWER,   ///< Its format is later than this library knows.
    CAROM_ERROR_SNAPSHOT_INVALID, ///< Its checksum is right, but no world could have written it.
    CAROM_ERROR_WRONG_DIMENSIONS, ///< A 2D snapshot was given to a 3D world, or the reverse.
    CAROM_ERROR_WRONG_LEVEL,      ///< A world's own level is not as it was for the snapshot.
    CAROM_ERROR_MISSING_LEVEL,    ///< A body in a snapshot needs one that is not on offer.
    CAROM_ERROR_MISSING_HULL,
    CAROM_ERROR_MISSING_REGION,
} carom_status;

/// Names the cause in a few words of English. Never null.
CAROM_API const char *carom_status_message(carom_status status);

/// The version of the library that is linked, in the form of `CAROM_VERSION`.
CAROM_API const char *carom_version(void);

/// Whether the calling thread rounds to nearest and keeps denormals, as C does at start-up. Audio
/// and graphics libraries, and any built with fast maths, may switch on flush-to-zero. Results are
/// the same bits as elsewhere only if this holds on every thread that runs Carom's work.
CAROM_API bool carom_arithmetic_is_standard(void);

/// Where an object gets its memory. All zeros means the C library's heap. An object calls these
/// only on the thread that called it, and needs no particular alignment. A level's may be called
/// by several threads at once, if they query it at once. `context` must outlive the object.
typedef struct {
    void *(*allocate)(void *context, size_t size); ///< Returns null on failure.
    void (*release)(void *context, void *block, size_t size);
    void *context;
} carom_allocator;

/// The widest instruction set that an object may use. The choice never changes a result.
typedef enum {
    CAROM_SIMD_AUTO = 0,
    CAROM_SIMD_SCALAR,
    CAROM_SIMD_SSE2,
    CAROM_SIMD_AVX2,
    CAROM_SIMD_AVX512,
    CAROM_SIMD_NEON,
    CAROM_SIMD_SIMD128, ///< WebAssembly's.
} carom_simd;

/// The instruction set that an object capped at `cap` uses on this processor.
CAROM_API carom_simd carom_simd_resolve(carom_simd cap);

/// "auto", "scalar", "sse2", "avx2", "avx512", "neon" or "simd128"; null for any other value.
CAROM_API const char *carom_simd_name(carom_simd simd);

/// One piece of parallel work, of those numbered from 0.
typedef void carom_task(void *task_context, uint32_t index);

/// How an object runs work in parallel. All zeros means one thread. It never changes a result.
typedef struct {
    /// How many threads to keep busy, the caller's included; at most 256.
    uint32_t count;
    /// The caller's own scheduler, or null for a built-in pool. It must call `task` once for each
    /// index below `task_count`, in any order and on any threads, and return when all have.
    /// An object that is made with it keeps it, and `context`, until it is destroyed.
    void (*parallel_for)(void *context, carom_task *task, void *task_context, uint32_t task_count);
    void *context;
} carom_threads;

/// Two things meet only if each one's category shares a bit with the other's mask.
/// A surface has a category alone, and lets everything meet it.
typedef struct {
    uint32_t category, mask;
} carom_filter;

static inline carom_filter carom_filter_default(void)
{
    carom_filter filter = {1, UINT32_MAX};
    return filter;
}

/// Names a body in its world, and goes stale when the body is removed. Ids rise in the order in
/// which bodies are added, and wrap after 2^32 additions.
typedef uint64_t carom_body;
#define CAROM_NO_BODY ((carom_body)0)

#ifdef __cplusplus
}
#endif
#endif
