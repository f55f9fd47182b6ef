// Uses both libraries, and succeeds if a ray meets a wall where it should.
#include <carom/carom2.h>
#include <carom/io.h>

int main(void)
{
    static const char walls[] = "x0,y0,x1,y1\n1,-1,1,1\n";
    carom_level_file *file = NULL;
    carom2_level *level = NULL;
    carom2_hit hit = {0};

    if (carom_level_file_parse(NULL, "walls.csv", walls, sizeof walls - 1, &file, NULL) == CAROM_OK)
        carom2_level_create(&file->def, file->vertices2, file->vertex_count, file->indices,
                            file->surface_count, &level);
    carom2_level_cast_ray(level, (carom2_vec){0, 0}, (carom2_vec){4, 0}, NULL, &hit);

    carom2_level_destroy(level);
    carom_level_file_destroy(file);
    return hit.found && hit.fraction == 0.25f ? 0 : 1;
}
