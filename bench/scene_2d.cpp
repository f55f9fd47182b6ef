#include "scene_2d.h"

#include "harness.h"

Scene::Scene(Arena walls, carom_world_def def, carom2_vec gravity)
    : arena(std::move(walls)), level(arena.build_level(def.simd))
{
    carom2_world *created = nullptr;
    check(carom2_world_create(&def, level.get(), &created));
    owned.reset(created);
    check(carom2_world_set_gravity(world(), gravity));
}

Scene::Scene(const Scene &other) : arena(other.arena), ids(other.ids), level(other.level)
{
    carom2_world *copy = nullptr;
    check(carom2_world_copy(other.world(), &copy));
    owned.reset(copy);
}

void Scene::add(const carom2_body_def &def)
{
    check(carom2_world_add_body(world(), &def, &ids.emplace_back()));
}

void Scene::scatter(carom2_body_def def, Random &random)
{
    for (bool is_taken = true; is_taken;) {
        def.position = arena.random_point_in_bounds(random);
        carom2_world_contact nearest;
        check(carom2_world_find_nearest(world(), def.position, 1.01f * def.shape.radius, nullptr,
                                        &nearest, &is_taken));
        is_taken |= !arena.contains(def.position);
    }
    add(def);
}

void Scene::step() { check(carom2_world_step(world(), step_duration)); }

carom2_body_def Scene::body(size_t index) const
{
    carom2_body_def def = carom2_body_def_default();
    check(carom2_world_get_body(world(), ids[index], &def));
    return def;
}

long Scene::leaks() const
{
    long count = 0;
    for (size_t i = 0; i < ids.size(); i++) {
        carom2_body_def def = body(i);
        count += def.kind == CAROM_BODY_DYNAMIC && !arena.contains(def.position);
    }
    return count;
}
