#include "crowd.h"

#include "failure.h"
#include "tables.h"

#include <stdlib.h>

body_def make_ball(vec position, vec velocity, float radius)
{
    body_def body = NAME(body_def_default)();
    body.position = position;
    body.velocity = velocity;
    body.shape.radius = radius;
    return body;
}

body_def *load_bodies(const char *path, size_t *count)
{
    enum { POSITION = 0, VELOCITY = 3, RADIUS = 6, MASS };
    static const carom_column columns[] = {
        VECTOR_COLUMNS("", 0),
        VECTOR_COLUMNS("v", 0),
        {"radius", 0, 0},
        {"mass", CAROM_COLUMN_OPTIONAL, 1},
    };
    carom_table *table = load_vector_table(path, columns, COUNT_OF(columns), 2, DIM);
    *count = table->row_count;
    body_def *bodies = allocate(*count, sizeof *bodies);
    for (size_t i = 0; i < *count; i++) {
        const float *row = table_row(table, i);
        if (row[RADIUS] < 0)
            fail(path, table->lines[i], "%s", carom_status_message(CAROM_ERROR_BAD_RADIUS));
        if (row[MASS] < CAROM_MIN_MASS)
            fail(path, table->lines[i], "%s", carom_status_message(CAROM_ERROR_BAD_MASS));
        bodies[i] = make_ball(vec_from(row + POSITION), vec_from(row + VELOCITY), row[RADIUS]);
        bodies[i].mass = row[MASS];
    }
    carom_table_destroy(table);
    return bodies;
}

crowd enter_crowd(NAME(world) * world, body_def *bodies, size_t count)
{
    crowd all = {bodies, allocate(count, sizeof(carom_body)), count};
    require(NAME(world_add_bodies)(world, bodies, count, all.ids), "add the bodies");
    return all;
}

void destroy_crowd(crowd *all)
{
    free(all->bodies);
    free(all->ids);
}

void read_crowd(crowd *all, const NAME(world) * world)
{
    for (size_t i = 0; i < all->count; i++)
        if (NAME(world_get_body)(world, all->ids[i], &all->bodies[i]) != CAROM_OK)
            all->bodies[i].position.x = INFINITY;
}

static int compare_ids(const void *first, const void *second)
{
    carom_body a = *(const carom_body *)first, b = *(const carom_body *)second;
    return (a > b) - (a < b);
}

crowd gather_crowd(const NAME(world) * world)
{
    size_t count = NAME(world_get_stats)(world)->bodies;
    crowd all = {allocate(count, sizeof(body_def)), allocate(count, sizeof(carom_body)), count};
    require(NAME(world_list_bodies)(world, all.ids, count, &count), "list the bodies");
    qsort(all.ids, count, sizeof *all.ids, compare_ids);
    for (size_t i = 0; i < count; i++)
        all.bodies[i] = NAME(body_def_default)();
    read_crowd(&all, world);
    return all;
}

size_t body_number(const crowd *all, carom_body id)
{
    const carom_body *found = bsearch(&id, all->ids, all->count, sizeof id, compare_ids);
    if (!found)
        fail(NULL, 0, "the world names a body that was never added");
    return (size_t)(found - all->ids);
}

double kinetic_energy(const crowd *all)
{
    double energy = 0;
    for (size_t i = 0; i < all->count; i++) {
        dvec velocity = widen(all->bodies[i].velocity);
        if (!has_departed(all, i))
            energy += all->bodies[i].mass * dot(velocity, velocity) / 2;
    }
    return energy;
}
