#include "mesh.h"

#include "harness.h"

#include <carom/io.h>
#include <stdexcept>

Mesh Mesh::load(const std::string &path)
{
    carom_level_file *file = nullptr;
    carom_io_error error;
    if (carom_level_file_load(nullptr, path.c_str(), &file, &error) != CAROM_OK)
        throw std::runtime_error(path + ": " + error.cause);
    std::unique_ptr<carom_level_file, decltype(&carom_level_file_destroy)> owner(
        file, carom_level_file_destroy);
    if (file->dimensions != 3)
        throw std::runtime_error(path + ": not a mesh");
    return {{file->vertices3, file->vertices3 + file->vertex_count},
            {file->indices, file->indices + 3 * file->surface_count}};
}

Mesh Mesh::cave(size_t triangles)
{
    const auto around = uint32_t(std::sqrt(double(triangles) / 6)), along = 3 * around;
    const double girth = around / (2 * M_PI), hills = std::round(girth / 4);
    Random random(5);
    Mesh mesh;
    for (uint32_t i = 0; i < along; i++)
        for (uint32_t k = 0; k < around; k++) {
            double u = 2 * M_PI * i / along, v = 2 * M_PI * k / around;
            double radius = girth * (1 + 0.2 * std::sin(7 * u + 2 * v)) +
                            3 * std::sin(3 * hills * u) * std::sin(hills * v) + random.centred(0.3);
            double out = 3 * girth + radius * std::cos(v);
            mesh.vertices.push_back(
                {float(out * std::cos(u)), float(radius * std::sin(v)), float(out * std::sin(u))});
            auto at = [&](uint32_t di, uint32_t dk) {
                return (i + di) % along * around + (k + dk) % around;
            };
            mesh.indices.insert(mesh.indices.end(),
                                {at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)});
        }
    return mesh;
}

MeshLevel Mesh::build_level(carom_simd simd) const
{
    carom_level_def def = carom_level_def_default();
    def.simd = simd;
    carom3_level *level = nullptr;
    check(carom3_level_create(&def, vertices.data(), vertices.size(), indices.data(),
                              triangle_count(), &level));
    return {level, carom3_level_destroy};
}
