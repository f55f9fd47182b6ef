#include "saved_run.h"

#include "failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void save_run(const NAME(world) * world, FILE *stream)
{
    size_t size = 0;
    require(NAME(world_save)(world, NULL, 0, &size), "save the world");
    char *bytes = allocate(size, 1);
    require(NAME(world_save)(world, bytes, size, &size), "save the world");
    fwrite(bytes, 1, size, stream);
    free(bytes);
}

/// Reads on only while what has come is the start of a snapshot, so that a large or endless file of
/// another kind is refused at once.
static carom_status restore_from(NAME(world) * world, FILE *stream)
{
    char *bytes = NULL;
    size_t size = 0;
    carom_status status;
    do {
        size_t capacity = 2 * size + 4097; // No snapshot's length is odd, so what follows is seen.
        char *grown = realloc(bytes, capacity);
        if (!grown)
            fail(NULL, 0, "out of memory");
        bytes = grown;
        size += fread(bytes + size, 1, capacity - size, stream);
        status = NAME(world_restore)(world, bytes, size, NULL);
    } while (status == CAROM_ERROR_SNAPSHOT_CUT_OFF && !feof(stream) && !ferror(stream));
    free(bytes);
    return status;
}

crowd resume_run(NAME(world) * world, const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    carom_status status = stream ? restore_from(world, stream) : CAROM_ERROR_FILE;
    if (!stream || ferror(stream))
        fail(path, 0, "cannot read: %s", strerror(errno));
    fclose(stream);
    if (status != CAROM_OK)
        fail(path, 0, "%s", carom_status_message(status));

    crowd all = gather_crowd(world);
    for (size_t i = 0; i < all.count; i++)
        if (all.bodies[i].kind != CAROM_BODY_DYNAMIC ||
            all.bodies[i].shape.kind != CAROM_SHAPE_BALL)
            fail(path, 0, "body %zu is not a dynamic ball, which is all that this command runs", i);
    return all;
}
