// Between a body's def and the traits that stand for it in a snapshot.
#include "world/snapshot.h"

enum { KNOWN_NATURE = 0xFFFFFF | IS_SENSOR | REPORTS_CONTACTS | NEVER_SLEEPS };

static uint32_t asset_number(const index_map *numbers, const void *object)
{
    return object != NULL ? index_map_get(numbers, (uintptr_t)object) : 0;
}

traits traits_of(const body_def *def, const index_map *asset_numbers)
{
    uint32_t flags = (def->is_sensor ? IS_SENSOR : 0) |
                     (def->reports_contacts ? REPORTS_CONTACTS : 0) |
                     (def->never_sleeps ? NEVER_SLEEPS : 0);
    const void *hull = def->shape.kind == CAROM_SHAPE_HULL ? def->shape.hull : NULL;
    const void *stand_in = def->level != NULL ? (const void *)def->level : def->region;
    return (traits){.nature =
                        (uint32_t)(def->kind | def->response << 8 | def->shape.kind << 16) | flags,
                    .radius = def->shape.radius,
                    .mass = def->mass,
                    .restitution = def->restitution,
                    .category = def->filter.category,
                    .mask = def->filter.mask,
                    .user_data_low = (uint32_t)def->user_data,
                    .user_data_high = (uint32_t)(def->user_data >> 32),
                    .friction = def->friction,
                    .damping = def->damping,
                    .gravity_scale = def->gravity_scale,
                    .group = def->group,
                    .hull = asset_number(asset_numbers, hull),
                    .stand_in = asset_number(asset_numbers, stand_in),
                    .parent = def->parent != CAROM_NO_BODY ? slot_of(def->parent) + 1 : 0,
                    .half = def->shape.half,
                    .rotation = def->rotation,
                    .offset = def->offset};
}

/// Null unless there is one of this number and kind.
static const void *numbered_asset(const asset_array *assets, uint32_t number, uint32_t kind)
{
    bool fits = number >= 1 && number <= assets->count && assets->items[number - 1].kind == kind;
    return fits ? assets->items[number - 1].object : NULL;
}

static bool apply_rare_traits(body_def *def, const traits *t, const asset_array *assets)
{
    def->kind = (carom_body_kind)(t->nature & 0xFF);
    def->response = (carom_response)(t->nature >> 8 & 0xFF);
    def->shape.kind = (carom_shape_kind)(t->nature >> 16 & 0xFF);
    def->is_sensor = t->nature & IS_SENSOR;
    def->reports_contacts = t->nature & REPORTS_CONTACTS;
    def->never_sleeps = t->nature & NEVER_SLEEPS;
    def->friction = t->friction;
    def->damping = t->damping;
    def->gravity_scale = t->gravity_scale;
    def->group = t->group;
    def->shape.hull = numbered_asset(assets, t->hull, ASSET_HULL);
    def->level = numbered_asset(assets, t->stand_in, ASSET_LEVEL);
    def->region = numbered_asset(assets, t->stand_in, ASSET_REGION);
    def->shape.half = t->half;
    def->rotation = t->rotation;
    def->offset = t->offset;
    return (t->nature & ~(uint32_t)KNOWN_NATURE) == 0 &&
           (t->hull == 0 || (def->shape.hull != NULL && def->shape.kind == CAROM_SHAPE_HULL)) &&
           (t->stand_in == 0 || def->level != NULL || def->region != NULL);
}

bool apply_traits(body_def *def, const traits *t, uint32_t changes, const asset_array *assets)
{
    def->shape.radius = t->radius;
    def->mass = t->mass;
    def->restitution = t->restitution;
    def->filter = (carom_filter){t->category, t->mask};
    def->user_data = (uint64_t)t->user_data_high << 32 | t->user_data_low;
    return (changes & RARE_CHANGES) == 0 || apply_rare_traits(def, t, assets);
}

bool traits_need_detail(const traits *t)
{
    return t->nature > 0xFF || memcmp(t->words + COMMON_TRAITS, first_traits.words + COMMON_TRAITS,
                                      (ALL_TRAITS - COMMON_TRAITS) * sizeof *t->words) != 0;
}
