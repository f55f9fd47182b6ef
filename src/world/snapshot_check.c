// Decides whether bytes are a snapshot that a world can take. A good checksum proves only that they
// were not damaged by chance, so everything that the step relies on is checked as well.
#include "base/hash.h"
#include "world/snapshot.h"

// A step that fails does not get as far as removing the bodies that are past the limits. These
// bound how fast they can be, and how far they can have gone.
static const float top_speed = 8 * CAROM_MAX_MAGNITUDE;
static const float top_distance = 8 * CAROM_MAX_MAGNITUDE * CAROM_MAX_DURATION;

static carom_status expect(bool holds) { return holds ? CAROM_OK : CAROM_ERROR_SNAPSHOT_INVALID; }

/// False for NaN.
ALWAYS_INLINE bool is_within(vec v, float limit)
{
    bool holds = true;
    FOR_EACH_AXIS (k)
        holds &= fabsf(AXES(v)[k]) <= limit;
    return holds;
}

static bool is_amount(float x) { return x >= 0 && x <= FLT_MAX; }

static carom_status check_envelope(const uint8_t *bytes, size_t size)
{
    if (size == 0 || memcmp(bytes, snapshot_magic, min_size(size, sizeof snapshot_magic)) != 0)
        return CAROM_ERROR_NOT_SNAPSHOT;
    if (size < HEADER_BYTES + CHECKSUM_BYTES || size < load_u64(bytes + AT_LENGTH))
        return CAROM_ERROR_SNAPSHOT_CUT_OFF;
    size_t end = size - CHECKSUM_BYTES;
    if (size != load_u64(bytes + AT_LENGTH) || checksum(bytes, end) != load_u64(bytes + end))
        return CAROM_ERROR_SNAPSHOT_DAMAGED;
    uint32_t version = load_u32(bytes + AT_VERSION), dimensions = load_u32(bytes + AT_DIMENSIONS);
    if (version > SNAPSHOT_VERSION)
        return CAROM_ERROR_SNAPSHOT_NEWER;
    TRY(expect(version >= 1 && (dimensions == 2 || dimensions == 3)));
    return dimensions == DIM ? CAROM_OK : CAROM_ERROR_WRONG_DIMENSIONS;
}

/// No count is believed unless the bytes for it are there, which bounds all time and memory.
static carom_status check_room(const reader *in, size_t count, size_t record_bytes)
{
    return expect(in->at <= in->size && count <= (in->size - in->at) / record_bytes);
}

static carom_status take_count(reader *in, size_t record_bytes, size_t *count)
{
    *count = take_u32(in);
    return check_room(in, *count, record_bytes);
}

static carom_status check_settings(const world *w, const settings *s)
{
    carom_world_def def = w->def;
    def.substeps = s->substeps;
    def.impact_budget = s->impact_budget;
    def.crowd_limit = s->crowd_limit;
    TRY(expect(check_world_def(&def) == CAROM_OK && s->allow_sleep <= 1));
    vec limit = vec_splat(CAROM_MAX_MAGNITUDE);
    TRY(expect(is_within(s->gravity, CAROM_MAX_MAGNITUDE) &&
               vec_less_equal(vec_scale(limit, -1), s->bounds.min) &&
               vec_less_equal(s->bounds.max, limit)));
    FOR_EACH_AXIS (k)
        TRY(expect(fabs(DAXES(s->level_origin)[k]) <= (1 + FLT_EPSILON) * CAROM_MAX_MAGNITUDE));
    TRY(expect(s->pace >= 0 && s->pace <= CAROM_MAX_DURATION && is_amount(s->unsurveyed_time) &&
               s->slot_count <= CAROM_MAX_BODIES));
    return s->level_hash == NAME(level_hash)(w->level) ? CAROM_OK : CAROM_ERROR_WRONG_LEVEL;
}

static carom_status check_assets(world *w, reader *in, const NAME(assets) * offered, manifest *m)
{
    size_t count;
    TRY(take_count(in, ASSET_BYTES, &count));
    if (!array_reserve(&w->heap, &m->assets, count))
        return CAROM_ERROR_OUT_OF_MEMORY;
    for (; m->assets.count < count; m->assets.count++) {
        m->assets.items[m->assets.count] = take_asset(in);
        TRY(expect(m->assets.items[m->assets.count].kind < ASSET_KINDS));
    }
    return find_assets(w, offered, &m->assets);
}

/// The def must be one that adding a body would accept, and leave as it is.
static bool check_traits(body_def *def, const traits *t, uint32_t changes, const manifest *m)
{
    if (changes >> ALL_TRAITS != 0 || !apply_traits(def, t, changes, &m->assets))
        return false;
    if ((changes & RARE_CHANGES) == 0)
        return check_radius(def->shape.radius) == CAROM_OK && check_material(def) == CAROM_OK;
    def->parent = t->parent;
    body_def settled = *def;
    return t->parent <= m->settings.slot_count && check_rotation(def->rotation) == CAROM_OK &&
           check_body_def(&settled) == CAROM_OK && settled.kind == def->kind &&
           settled.is_sensor == def->is_sensor &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any change of bits counts.
           memcmp(&settled.offset, &def->offset, sizeof def->offset) == 0;
}

ALWAYS_INLINE bool check_motion(const body_record *b, carom_body_kind kind)
{
    bool is_fixed = kind == CAROM_BODY_STATIC;
    bool is_near = is_within(b->position, is_fixed ? CAROM_MAX_MAGNITUDE : top_distance);
    bool is_slow = is_within(b->velocity, is_fixed ? 0 : top_speed);
    return is_near & is_slow;
}

static carom_status check_bodies(reader *from, size_t count, manifest *m)
{
    reader in = *from;
    traits t = first_traits;
    body_def def = NAME(body_def_default)();
    TRY(expect(check_traits(&def, &t, RARE_CHANGES, m)));
    body_role role = role_for(&def);
    bool has_detail = false;
    for (uint32_t least_place = 0; count > 0; count--) {
        body_record b = take_body(&in, &t);
        if (b.changes != 0)
            TRY(expect(check_traits(&def, &t, b.changes, m)));
        if (b.changes & RARE_CHANGES) {
            role = role_for(&def);
            has_detail = traits_need_detail(&t);
        }
        uint32_t place = slot_of(b.id);
        TRY(expect(serial_of(b.id) != 0 && place >= least_place && place < m->settings.slot_count &&
                   check_motion(&b, def.kind)));
        least_place = place + 1;
        m->notes[place] = (slot_note){serial_of(b.id), t.parent, (uint8_t)role,
                                      .is_still = is_within(b.velocity, 0)};
        m->members[role]++;
        m->details += has_detail;
        m->riders += t.parent != 0;
    }
    *from = in;
    return CAROM_OK;
}

static carom_status check_riders(manifest *m)
{
    for (uint32_t place = 0; place < m->settings.slot_count && m->riders > 0; place++) {
        if (m->notes[place].parent == 0)
            continue;
        slot_note *parent = &m->notes[m->notes[place].parent - 1];
        TRY(expect(parent->serial != 0 && parent->parent == 0));
        m->details += !parent->carries;
        parent->carries = true;
    }
    return CAROM_OK;
}

/// Each slot must be a body's, or be listed once as free.
static carom_status check_slots(world *w, reader *in, manifest *m)
{
    size_t count, slots = m->settings.slot_count;
    TRY(take_count(in, LEAST_BODY_BYTES, &count));
    TRY(expect(count <= slots));
    TRY(check_room(in, slots, sizeof(uint32_t)));
    if (!array_reserve(&w->heap, &w->spare, slots * sizeof *m->notes + 1))
        return CAROM_ERROR_OUT_OF_MEMORY;
    m->notes = memset(w->spare.items, 0, slots * sizeof *m->notes);
    TRY(check_bodies(in, count, m));
    for (; count < slots; count++) {
        uint32_t place = take_u32(in);
        TRY(expect(place < slots && m->notes[place].serial == 0 && !m->notes[place].is_named));
        m->notes[place].is_named = true;
    }
    return check_riders(m);
}

/// Their bodies may have been removed since.
static carom_status check_errands(reader *in, manifest *m)
{
    TRY(take_count(in, ERRAND_BYTES, &m->errands));
    for (size_t k = 0; k < m->errands; k++) {
        errand e = take_errand(in);
        TRY(expect(serial_of(e.id) != 0 && is_within(e.target, CAROM_MAX_MAGNITUDE)));
    }
    return CAROM_OK;
}

/// So may theirs, in which case their ends are still to be reported.
static carom_status check_touches(reader *in, manifest *m)
{
    TRY(take_count(in, TOUCH_BYTES, &m->touches));
    uint64_t last_key = 0;
    for (size_t k = 0; k < m->touches; k++) {
        touch t = take_touch(in);
        TRY(expect(t.kind == CAROM_EVENT_CONTACT_BEGIN || t.kind == CAROM_EVENT_SENSOR_BEGIN ||
                   t.kind == CAROM_EVENT_REGION_BEGIN));
        TRY(expect(serial_of(t.a) != 0 && (serial_of(t.b) != 0 || t.b == CAROM_NO_BODY) &&
                   t.a != t.b && touch_key(&t) >= last_key));
        last_key = touch_key(&t);
    }
    return CAROM_OK;
}

ALWAYS_INLINE bool take_sound_force(reader *in, warm_start *f)
{
    return take_force(in, f) && serial_of(f->a) != 0 && is_amount(f->force) &&
           is_within(f->drag, FLT_MAX);
}

static carom_status check_rest(reader *in, uint32_t place, const repose *r, manifest *m)
{
    slot_note *note = &m->notes[place];
    TRY(expect(note->serial != 0 && note->role == ROLE_MOVING && (unsigned)r->state <= STIRRED &&
               is_within(r->anchor, top_distance) && is_amount(r->calm_time)));
    note->state = (uint8_t)r->state;
    if (r->state == AWAKE)
        return expect(r->footing == 0 && r->next == 0 && r->force_count == 0);
    if (r->state == ASLEEP) {
        TRY(expect(m->settings.allow_sleep && note->is_still && r->next < m->settings.slot_count &&
                   !m->notes[r->next].is_named));
        m->notes[r->next].is_named = true;
    }
    TRY(check_room(in, r->force_count, FORCE_BYTES));
    for (uint32_t k = 0; k < r->force_count; k++) {
        warm_start f;
        TRY(expect(take_sound_force(in, &f) && slot_of(f.a) == place &&
                   serial_of(f.a) == note->serial));
    }
    m->dormant++;
    m->stored_forces += r->force_count;
    return CAROM_OK;
}

/// No two sleepers have the same next. So if each is also the next of one, they make rings.
static carom_status check_rests(reader *in, manifest *m)
{
    size_t count;
    TRY(take_count(in, REST_BYTES, &count));
    for (; count > 0; count--) {
        uint32_t place;
        repose r = take_rest(in, &place);
        TRY(expect(place >= m->rested_slots && place < m->settings.slot_count));
        m->rested_slots = (size_t)place + 1;
        TRY(check_rest(in, place, &r, m));
    }
    for (size_t place = 0; place < m->rested_slots; place++)
        TRY(expect(m->notes[place].state != ASLEEP || m->notes[place].is_named));
    return expect(m->stored_forces <= UINT32_MAX);
}

/// A dormant body's are stored with it, and are not among these.
static carom_status check_forces(reader *from, manifest *m)
{
    TRY(take_count(from, FORCE_BYTES, &m->forces));
    reader in = *from;
    carom_body last = CAROM_NO_BODY;
    for (size_t k = 0; k < m->forces; k++) {
        warm_start f;
        TRY(expect(take_sound_force(&in, &f) && f.a >= last &&
                   slot_of(f.a) < m->settings.slot_count));
        const slot_note *note = &m->notes[slot_of(f.a)];
        TRY(expect(note->serial != serial_of(f.a) || note->state == AWAKE));
        last = f.a;
    }
    *from = in;
    return CAROM_OK;
}

carom_status check_snapshot(world *w, const uint8_t *bytes, size_t size,
                            const NAME(assets) * offered, manifest *m)
{
    TRY(check_envelope(bytes, size));
    reader in = {bytes, size - CHECKSUM_BYTES, HEADER_BYTES};
    m->settings = take_settings(&in);
    TRY(expect(in.at <= in.size));
    TRY(check_settings(w, &m->settings));
    TRY(check_assets(w, &in, offered, m));
    m->rest = in;
    TRY(check_slots(w, &in, m));
    TRY(check_errands(&in, m));
    TRY(check_touches(&in, m));
    TRY(check_rests(&in, m));
    TRY(check_forces(&in, m));
    return expect(in.at == in.size);
}
