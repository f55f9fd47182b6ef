// Sweep and prune in strips, folded onto a ring.
//
// Space is cut into strips along x, and each strip into buckets. A box has one piece in each strip
// that it touches. Every strip is wound onto one ring of buckets, from an offset that is a hash of
// the strip, so the world needs no bounds and a cluster costs what a uniform scene does. The ring
// is cut into chunks that fit a core's cache and are sorted and swept apart from each other.
#pragma once

#include "base/array.h"
#include "broad/box_list.h"
#include "broad/pair_sink.h"

enum {
    MIN_RING_BITS = 8,
    MAX_CHUNK_BITS = 11,
    // A box that goes past these belongs in a coarser ring.
    SPAN_BITS = 7,
    STRIPS_BITS = 3,
    MAX_SPAN = (1 << SPAN_BITS) - 1,
    MAX_STRIPS = 1 << STRIPS_BITS,
    // Cells are clamped to this, and a box must start within half of it.
    CELL_BITS = 29,
    FARTHEST_CELL = 1 << CELL_BITS,
};

/// How boxes map to a ring. It decides speed alone.
typedef struct {
    float scale[DIM]; ///< Cells to a unit of length: buckets along x, strips across it.
    float limit[DIM]; ///< FARTHEST_CELL, or 0 to make the whole axis one cell.
    uint32_t ring_bits, chunk_bits;
    bool copies_boxes; ///< Into the chunks, because there are too many to read at random.
    float usual_edge[DIM];
    float pieces_per_box; ///< An estimate.
} ring_plan;

// A piece's key is, from the top: its first bucket in its chunk, how many more it spans, a tag
// for its strip, and a flag for each axis on which it is not its box's first piece.
// Two boxes share pieces wherever they overlap, but in just one place do the strips match with no
// flag set in both. That place owns the pair.
enum {
    KEY_BUCKET_SHIFT = 19,
    KEY_SPAN_SHIFT = 11,
    KEY_STRIP_SHIFT = 3,
    KEY_STRIP = 0xFF << KEY_STRIP_SHIFT,
    KEY_FLAGS = 7,
    KEY_END = INT32_MAX, ///< Pads a sorted chunk. Its span overflows, so that it reaches nothing.
};

/// Steps by irrational parts of a turn keep neighbouring strips apart on the ring.
static const uint32_t strip_turns[3] = {0, 0x9E3779B9u, 0x6A09E667u};

/// Boxes that overlap have strips fewer than 16 apart on each axis, whose tags therefore differ.
static const uint32_t strip_tag_steps[3] = {0, 1 << KEY_STRIP_SHIFT, 16 << KEY_STRIP_SHIFT};

typedef struct {
    uint32_t key, id;
} piece;

/// What is binned in place of a bare piece, if the plan copies boxes.
typedef struct {
    bounds box;
    piece piece;
} copied_piece;

// Larger pages are opened less often, and leave more room unused.
enum { PAGE_PIECES = 128 };

/// What all threads bin into.
typedef struct {
    const bounds *boxes;
    void *pieces; ///< Bare or copied, as the plan says.
    uint32_t *earlier_page;
    uint32_t *misfits; ///< A bit for each place in the list, set if its box does not fit the plan.
    uint32_t page_count;
} piece_store;

typedef struct {
    uint32_t next_piece; ///< At the start of a page, there is none open.
    uint32_t pages;
} bin;

/// One thread's pieces, in pages that are chained by chunk from the newest back.
typedef struct {
    piece_store store;
    bin *bins;
    atomic_uint *pages_claimed;   ///< By all threads.
    uint32_t next_page, end_page; ///< What this one has claimed and not yet opened.
    uint32_t misfit_count;
    bool overflowed;
} binner;

// Threads claim this many pages at a time: more meet less often, and leave more unused.
enum { PAGES_PER_CLAIM = 16 };

/// A chunk's pieces, as they were binned.
typedef struct {
    const piece_store *store;
    uint32_t *page_ends; ///< For each of its pages, the place in the store after the last piece.
    uint32_t page_count;
} binned_chunk;

enum { RUN_PADDING = 2 * MAX_LANES };

/// Pieces sorted by bucket, as an array for each field, with RUN_PADDING after each chunk.
typedef struct {
    float *side[2 * DIM];
    uint32_t *key, *id;
} sorted_pieces;

/// A ring that is kept whole, to be probed by other boxes.
typedef struct {
    ring_plan plan;
    bounds extent;
    sorted_pieces pieces;
    uint32_t piece_count;  ///< Padding included.
    uint32_t *first_piece; ///< For each bucket, the first piece that reaches it or starts later.
    ARRAY(uint32_t) memory;
} ring;

/// Is told of each box that a probe overlaps, once.
typedef void probe_visitor(void *context, uint32_t id);

typedef struct {
    /// Cuts the list's boxes into pieces and bins them by chunk. Places are counted from `base`,
    /// which is a multiple of 32.
    void (*bin)(const ring_plan *plan, box_list list, uint32_t base, binner *b);
} bin_kernels;

typedef struct {
    /// `spare` has room for the chunk's pieces.
    void (*sort)(const ring_plan *plan, binned_chunk chunk, piece *spare, sorted_pieces out);
} sort_kernels;

typedef struct {
    /// The sweep leaves memory idle, so it fetches the `coming` chunk meanwhile.
    void (*sweep)(const ring_plan *plan, sorted_pieces chunk, uint32_t count, binned_chunk coming,
                  pair_batch *batch);
} sweep_kernels;

typedef struct {
    /// Pairs each box of the list with those in the ring.
    void (*pairs)(const ring *r, box_list list, pair_batch *batch);
    void (*visit)(const ring *r, bounds box, probe_visitor *visit, void *context);
} probe_kernels;

DECLARE_KERNELS(bin_kernels)
DECLARE_KERNELS(sort_kernels)
DECLARE_KERNELS(sweep_kernels)
DECLARE_KERNELS(probe_kernels)

typedef struct {
    ring_plan plan;
    /// If many boxes would crowd into the plan's cells, those with an edge on `axis` that is under
    /// this need a finer ring. Otherwise 0.
    float small_edge;
    int axis;
} ring_proposal;

#define propose_ring NAME(propose_ring)
/// A ring that is `probed` gets cells as wide as its boxes' spacing, so that a probe of any size
/// costs about what it finds.
ring_proposal propose_ring(box_list list, bool probed);

#define widen_plan NAME(widen_plan)
/// Widens the cells on any axis where the usual box of `probing` would cross very many.
/// Returns one such axis, or -1. What fitted the plan still does.
int widen_plan(ring_plan *plan, const ring_plan *probing);

/// A plan with one cell, which takes any box.
static inline ring_plan flat_plan(void)
{
    return (ring_plan){
        .ring_bits = MIN_RING_BITS, .chunk_bits = MIN_RING_BITS, .pieces_per_box = 1};
}

/// Never falls as `x` rises, which is all that exactness needs. The kernels compute the same.
ALWAYS_INLINE int32_t cell_on_axis(const ring_plan *plan, int axis, float x)
{
    return (int32_t)min_float(max_float(x * plan->scale[axis], -plan->limit[axis]),
                              plan->limit[axis]);
}

ALWAYS_INLINE uint32_t chunk_count(const ring_plan *plan)
{
    return 1u << (plan->ring_bits - plan->chunk_bits);
}

ALWAYS_INLINE uint32_t pieces_in_bin(bin b)
{
    return b.pages * PAGE_PIECES - (PAGE_PIECES - b.next_piece % PAGE_PIECES) % PAGE_PIECES;
}

ALWAYS_INLINE uint32_t page_start(uint32_t end) { return (end - 1) / PAGE_PIECES * PAGE_PIECES; }

ALWAYS_INLINE size_t piece_size(bool copied)
{
    return copied ? sizeof(copied_piece) : sizeof(piece);
}

ALWAYS_INLINE char *stored_at(const piece_store *store, size_t place, bool copied)
{
    return (char *)store->pieces + place * piece_size(copied);
}

ALWAYS_INLINE void prefetch_bytes(const void *start, size_t size)
{
    for (size_t line = 0; line < size; line += HEAP_ALIGNMENT)
        prefetch((const char *)start + line);
}

ALWAYS_INLINE void prefetch_page(const piece_store *store, size_t first, bool copied)
{
    prefetch_bytes(stored_at(store, first, copied), PAGE_PIECES * piece_size(copied));
}

ALWAYS_INLINE uint32_t last_bucket(uint32_t key)
{
    return (key >> KEY_BUCKET_SHIFT) + (key >> KEY_SPAN_SHIFT & 0xFF);
}

ALWAYS_INLINE sorted_pieces pieces_from(sorted_pieces all, size_t first)
{
    for (int k = 0; k < 2 * DIM; k++)
        all.side[k] += first;
    all.key += first;
    all.id += first;
    return all;
}

ALWAYS_INLINE uint32_t bucket_of(const ring_plan *plan, const int32_t cell[3])
{
    uint32_t twist = (uint32_t)cell[1] * strip_turns[1] + (uint32_t)cell[2] * strip_turns[2];
    return ((uint32_t)cell[0] + (twist >> (32 - plan->ring_bits))) & ((1u << plan->ring_bits) - 1);
}

ALWAYS_INLINE uint32_t bucket_at(const ring_plan *plan, vec point)
{
    int32_t cell[3] = {0};
    FOR_EACH_AXIS (k)
        cell[k] = cell_on_axis(plan, k, AXES(point)[k]);
    return bucket_of(plan, cell);
}

// Finding a strip's buckets costs a probe about as much as testing this many pieces.
enum { PROBE_COST = 24 };

// A run of probes into a ring of more pieces than this is worth prefetching for, so far ahead.
enum { PIECES_IN_CACHE = 8192, PROBES_AHEAD = 6 };

/// For a run of probes that has reached `place`: fetches the index for one, and the pieces for
/// another.
ALWAYS_INLINE void prefetch_probes(const ring *r, box_list probes, uint32_t place)
{
    if (r->piece_count <= PIECES_IN_CACHE || place + 2 * PROBES_AHEAD >= probes.count)
        return;
    vec later = probes.boxes[list_id(probes, place + 2 * PROBES_AHEAD)].min;
    vec sooner = probes.boxes[list_id(probes, place + PROBES_AHEAD)].min;
    prefetch(&r->first_piece[bucket_at(&r->plan, later)]);
    sorted_pieces p = pieces_from(r->pieces, r->first_piece[bucket_at(&r->plan, sooner)]);
    for (int ahead = 0; ahead <= 12; ahead += 12) {
        for (int k = 0; k < 2 * DIM; k++)
            prefetch(p.side[k] + ahead);
        prefetch(p.key + ahead);
        prefetch(p.id + ahead);
    }
}
