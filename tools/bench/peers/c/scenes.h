/* What the C peers share. ../README.md defines the scenes. */
#ifndef SCENES_H
#define SCENES_H

#include <stdint.h>

typedef struct {
    const char *scene;
    const char *name;
    void (*prepare)(void); /* Not timed. */
    void (*step)(void);
    uint64_t (*checksum)(void);
} Peer;

/* Each list ends with a peer whose scene is NULL. */
extern const Peer drawing_peers[];
extern const Peer collide_peers[];
extern const Peer mask_peers[];

/* The next number of the scenes' generator, in 0..limit-1. */
int random_below(int limit);

/* From the centre of a square image to that of a pixel, in half pixels, which keeps it whole. */
static inline int distance_squared(int x, int y, int size) {
    int dx = 2 * x + 1 - size;
    int dy = 2 * y + 1 - size;
    return dx * dx + dy * dy;
}

#endif
