#include "arena.h"

#include "harness.h"

#include <carom/io.h>
#include <cstdlib>
#include <stdexcept>

Arena::Arena(std::vector<carom2_vec> corners, std::vector<uint32_t> ends)
    : vertices(std::move(corners)),
      indices(std::move(ends)), bounds{vertices.at(indices.at(0)), vertices[indices[0]]},
      bands(indices.size())
{
    for (uint32_t index : indices) {
        carom2_vec end = vertices[index];
        bounds.min = {std::min(bounds.min.x, end.x), std::min(bounds.min.y, end.y)};
        bounds.max = {std::max(bounds.max.x, end.x), std::max(bounds.max.y, end.y)};
    }
    for (size_t wall = 0; wall < indices.size(); wall += 2) {
        auto [low, high] = std::minmax(vertices[indices[wall]].y, vertices[indices[wall + 1]].y);
        for (size_t band = band_of(low); band <= band_of(high); band++)
            bands[band].push_back(wall);
    }
}

size_t Arena::band_of(float y) const
{
    double height = (y - bounds.min.y) / (bounds.max.y - bounds.min.y);
    return size_t(std::clamp(height, 0.0, 1.0) * double(bands.size() - 1));
}

Arena Arena::polygon(const std::vector<carom2_vec> &corners)
{
    std::vector<uint32_t> ends;
    for (uint32_t k = 0, count = uint32_t(corners.size()); k < count; k++)
        ends.insert(ends.end(), {k, (k + 1) % count});
    return {corners, ends};
}

Arena Arena::box(float width, float height)
{
    return polygon({{0, 0}, {width, 0}, {width, height}, {0, height}});
}

Arena Arena::freedoom(const std::string &map)
{
    const char *folder = std::getenv("FREEDOOM_DIR");
    std::string path = std::string(folder ? folder : "/usr/share/games/doom") +
                       (map[0] == 'E' ? "/freedoom1.wad" : "/freedoom2.wad");
    carom_load_def def = carom_load_def_default();
    def.map = map.c_str();
    carom_level_file *file = nullptr;
    carom_io_error error;
    if (carom_level_file_load(&def, path.c_str(), &file, &error) != CAROM_OK)
        throw std::runtime_error(path + ": " + error.cause);
    Arena arena({file->vertices2, file->vertices2 + file->vertex_count},
                {file->indices, file->indices + 2 * file->surface_count});
    carom_level_file_destroy(file);
    return arena;
}

Arena Arena::scaled_to_area(double area) const
{
    const int samples = 200000;
    Random random(1);
    int inside = 0;
    for (int i = 0; i < samples; i++)
        inside += contains(random_point_in_bounds(random));
    double bounds_area = (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y);
    auto scale = float(std::sqrt(area / (bounds_area * inside / samples)));

    std::vector<carom2_vec> scaled = vertices;
    for (carom2_vec &vertex : scaled)
        vertex = {vertex.x * scale, vertex.y * scale};
    return {scaled, indices};
}

Level Arena::build_level(carom_simd simd) const
{
    carom_level_def def = carom_level_def_default();
    def.simd = simd;
    carom2_level *level = nullptr;
    check(carom2_level_create(&def, vertices.data(), vertices.size(), indices.data(),
                              indices.size() / 2, &level));
    return {level, carom2_level_destroy};
}

bool Arena::contains(carom2_vec point) const
{
    bool inside = false;
    for (size_t wall : bands[band_of(point.y)]) {
        carom2_vec a = vertices[indices[wall]], b = vertices[indices[wall + 1]];
        if ((a.y > point.y) == (b.y > point.y))
            continue;
        double along = (double(point.y) - a.y) / (double(b.y) - a.y);
        inside ^= a.x + along * (double(b.x) - a.x) > point.x;
    }
    return inside;
}

bool Arena::has_room(const Level &level, carom2_vec centre, float radius) const
{
    if (!contains(centre))
        return false;
    carom2_hit hit;
    check(carom2_level_cast_ball(level.get(), centre, {0, 0}, radius, nullptr, &hit));
    return !hit.found;
}

carom2_vec Arena::random_point_in_bounds(Random &random) const
{
    return {float(random.between(bounds.min.x, bounds.max.x)),
            float(random.between(bounds.min.y, bounds.max.y))};
}

carom2_vec random_direction(Random &random, double length)
{
    double angle = random.angle();
    return {float(length * std::cos(angle)), float(length * std::sin(angle))};
}
