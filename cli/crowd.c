#include "crowd.h"

#include "failure.h"
#include "tables.h"

#include <stdlib.h>

carom2_body_def *load_bodies(const char *path, size_t *count)
{
    enum { X, Y, VX, VY, RADIUS, MASS, Z, VZ };
    static const carom_column columns[] = {
        {"x", 0, 0},
        {"y", 0, 0},
        {"vx", 0, 0},
        {"vy", 0, 0},
        {"radius", 0, 0},
        {"mass", CAROM_COLUMN_OPTIONAL, 1},
        {"z", CAROM_COLUMN_OPTIONAL, 0},
        {"vz", CAROM_COLUMN_OPTIONAL, 0},
    };
    carom_table *table = load_table(path, columns, COUNT_OF(columns));
    require_zeros(path, table, columns, Z, VZ, "the level is 2D");
    *count = table->row_count;
    carom2_body_def *bodies = allocate(*count, sizeof *bodies);
    for (size_t i = 0; i < *count; i++) {
        const float *row = table_row(table, i);
        if (row[RADIUS] < 0)
            fail(path, table->lines[i], "%s", carom_status_message(CAROM_ERROR_BAD_RADIUS));
        if (row[MASS] < CAROM_MIN_MASS)
            fail(path, table->lines[i], "%s", carom_status_message(CAROM_ERROR_BAD_MASS));
        bodies[i] = carom2_body_def_default();
        bodies[i].position = (carom2_vec){row[X], row[Y]};
        bodies[i].velocity = (carom2_vec){row[VX], row[VY]};
        bodies[i].radius = row[RADIUS];
        bodies[i].mass = row[MASS];
    }
    carom_table_destroy(table);
    return bodies;
}

crowd enter_crowd(carom2_world *world, carom2_body_def *bodies, size_t count)
{
    crowd all = {bodies, allocate(count, sizeof(carom_body)), count};
    require(carom2_world_add_bodies(world, bodies, count, all.ids), "add the bodies");
    return all;
}

void destroy_crowd(crowd *all)
{
    free(all->bodies);
    free(all->ids);
}

void read_crowd(crowd *all, const carom2_world *world)
{
    for (size_t i = 0; i < all->count; i++)
        if (carom2_world_get_body(world, all->ids[i], &all->bodies[i]) != CAROM_OK)
            all->bodies[i].position = (carom2_vec){INFINITY, INFINITY};
}

static int compare_ids(const void *first, const void *second)
{
    carom_body a = *(const carom_body *)first, b = *(const carom_body *)second;
    return (a > b) - (a < b);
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
        double x = all->bodies[i].velocity.x, y = all->bodies[i].velocity.y;
        if (!has_departed(all, i))
            energy += all->bodies[i].mass * (x * x + y * y) / 2;
    }
    return energy;
}
