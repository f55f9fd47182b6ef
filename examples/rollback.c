// Rollback netcode. Two players shove a crowd of balls about, and each one's input reaches the
// other some frames late. Neither waits: each guesses that the other's stick has not moved, and
// when that proves wrong, restores a snapshot and plays the frames since then again.
#include <carom/carom2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 2, BALLS = 100, FRAMES = 600, LAG = 6, HISTORY = LAG + 1 };

/// The game's own state, which is rolled back beside the world. A mover would go here too.
typedef struct {
    int touches[PLAYERS];
} score;

typedef struct {
    void *bytes;
    size_t capacity, size;
    score score;
} moment;

typedef struct {
    carom2_world *world;
    carom_body players[PLAYERS];
    score score;
    int sticks[FRAMES][PLAYERS]; ///< Known or guessed.
    moment history[HISTORY];     ///< Just before each of the last frames.
    int rollbacks;
} machine;

static void must(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "rollback: %s\n", carom_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/// Which of four ways a player really pushes. One turns every 50 frames, and the other every 70.
static int true_stick(int player, int frame) { return frame / (50 + 20 * player) % 4; }

static void start(machine *m, const carom2_level *rink)
{
    must(carom2_world_create(NULL, rink, &m->world));
    for (int k = 0; k < PLAYERS + BALLS; k++) {
        int column = k % 17, row = k / 17;
        carom2_body_def def = carom2_body_def_default();
        def.position = (carom2_vec){2 + 1.6f * (float)column, 4 + 2 * (float)row};
        def.damping = 0.5f;
        def.mass = k < PLAYERS ? 5 : 1;
        must(carom2_world_add_body(m->world, &def, k < PLAYERS ? &m->players[k] : NULL));
    }
}

static void save(const machine *m, moment *then)
{
    carom_status status = carom2_world_save(m->world, then->bytes, then->capacity, &then->size);
    if (then->size > then->capacity) {
        free(then->bytes);
        then->capacity = 2 * then->size;
        then->bytes = malloc(then->capacity);
        status = carom2_world_save(m->world, then->bytes, then->capacity, &then->size);
    }
    must(status);
    then->score = m->score;
}

static void play(machine *m, int frame)
{
    static const carom2_vec pushes[] = {{2, 1}, {-1, 2}, {-2, -1}, {1, -2}};
    save(m, &m->history[frame % HISTORY]);
    for (int p = 0; p < PLAYERS; p++)
        must(carom2_world_apply_impulse(m->world, m->players[p], pushes[m->sticks[frame][p]]));
    must(carom2_world_step(m->world, 1.0f / 60));

    const carom2_impact *impacts;
    size_t count;
    must(carom2_world_get_impacts(m->world, &impacts, &count));
    for (size_t k = 0; k < count; k++)
        for (int p = 0; p < PLAYERS; p++)
            m->score.touches[p] += impacts[k].a == m->players[p] || impacts[k].b == m->players[p];
}

/// News of the other player's stick in an earlier frame, when `played` frames have been.
static void receive(machine *m, int other, int frame, int stick, int played)
{
    if (m->sticks[frame][other] == stick)
        return;
    for (int later = frame; later < FRAMES; later++)
        m->sticks[later][other] = stick;
    const moment *then = &m->history[frame % HISTORY];
    must(carom2_world_restore(m->world, then->bytes, then->size, NULL));
    m->score = then->score;
    for (; frame < played; frame++)
        play(m, frame);
    m->rollbacks++;
}

static void play_online(machine *m, int own)
{
    for (int frame = 0; frame < FRAMES + LAG; frame++) {
        if (frame >= LAG)
            receive(m, 1 - own, frame - LAG, true_stick(1 - own, frame - LAG),
                    frame < FRAMES ? frame : FRAMES);
        if (frame < FRAMES) {
            m->sticks[frame][own] = true_stick(own, frame);
            play(m, frame);
        }
    }
}

static void play_on_one_sofa(machine *m)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int p = 0; p < PLAYERS; p++)
            m->sticks[frame][p] = true_stick(p, frame);
        play(m, frame);
    }
}

static void finish(machine *m)
{
    for (int k = 0; k < HISTORY; k++)
        free(m->history[k].bytes);
    carom2_world_destroy(m->world);
}

int main(void)
{
    const carom2_vec corners[] = {{0, 0}, {30, 0}, {30, 18}, {0, 18}};
    const uint32_t walls[] = {0, 1, 1, 2, 2, 3, 3, 0};
    carom2_level *rink;
    must(carom2_level_create(NULL, corners, 4, walls, 4, &rink));

    machine sofa = {0};
    start(&sofa, rink);
    play_on_one_sofa(&sofa);
    for (int p = 0; p < PLAYERS; p++) {
        machine online = {0};
        start(&online, rink);
        play_online(&online, p);
        bool agrees = carom2_world_hash(online.world) == carom2_world_hash(sofa.world) &&
                      memcmp(&online.score, &sofa.score, sizeof sofa.score) == 0;
        printf("player %d: %d touches, %d rollbacks, %s\n", p + 1, online.score.touches[p],
               online.rollbacks, agrees ? "the same bits as with no lag" : "out of step");
        finish(&online);
    }
    finish(&sofa);
    carom2_level_destroy(rink);
    return EXIT_SUCCESS;
}
