/* The baseline for `mask`: one 64-bit word a row, shifted and ANDed until the first hit. */
#include "scenes.h"

enum { MASK_SIZE = 64, OFFSET_COUNT = 100000 };

typedef struct {
    int dx;
    int dy;
} Offset;

/* Bit x of word y is pixel (x, y). */
static uint64_t first_ring[MASK_SIZE];
static uint64_t second_ring[MASK_SIZE];
static Offset offsets[OFFSET_COUNT];
static uint64_t hits;

static void prepare(void) {
    for (int y = 0; y < MASK_SIZE; y++) {
        for (int x = 0; x < MASK_SIZE; x++) {
            int distance = distance_squared(x, y, MASK_SIZE);
            if (48 * 48 < distance && distance <= 64 * 64) first_ring[y] |= (uint64_t)1 << x;
        }
        second_ring[y] = first_ring[y];
    }
    for (int i = 0; i < OFFSET_COUNT; i++) {
        offsets[i].dx = random_below(127) - 63;
        offsets[i].dy = random_below(127) - 63;
    }
}

static int max(int first, int second) { return first > second ? first : second; }
static int min(int first, int second) { return first < second ? first : second; }

static int overlap(const uint64_t *first, const uint64_t *second, int dx, int dy) {
    if (dx < 0) return overlap(second, first, -dx, -dy);
    for (int y = max(dy, 0); y < min(MASK_SIZE + dy, MASK_SIZE); y++) {
        if (first[y] & (second[y - dy] << dx)) return 1;
    }
    return 0;
}

static void step(void) {
    hits = 0;
    for (int i = 0; i < OFFSET_COUNT; i++) hits += overlap(first_ring, second_ring, offsets[i].dx, offsets[i].dy);
}

static uint64_t checksum(void) { return hits; }

const Peer mask_peers[] = {
    {"mask", "c-bitrows", prepare, step, checksum},
    {0},
};
