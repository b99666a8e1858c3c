/* The baseline for `collide` and `collide_step`: a uniform grid of linked lists, rebuilt each frame. */
#include <stdlib.h>
#include <string.h>

#include "scenes.h"

enum { BOX_COUNT = 10000, BOX_SIZE = 8, WORLD_WIDTH = 4000, WORLD_HEIGHT = 2400, MAX_PAIRS = 1 << 16 };

/* A box is filed under the cell of its top-left corner. Spare cells on the left, right and
 * bottom let the neighbour look-ups go without bounds checks. */
enum { CELL_SIZE = BOX_SIZE, COLUMNS = WORLD_WIDTH / CELL_SIZE + 2, ROWS = WORLD_HEIGHT / CELL_SIZE + 1 };

typedef struct {
    int x;
    int y;
    int vx;
    int vy;
} Box;

typedef struct {
    int first;
    int second;
} Pair;

static Box boxes[BOX_COUNT];
static int first_in_cell[COLUMNS * ROWS];
static int next_in_cell[BOX_COUNT];
Pair pairs[MAX_PAIRS]; /* Not static, so that the compiler keeps the stores. */
static uint64_t pair_count;

static void prepare(void) {
    for (int i = 0; i < BOX_COUNT; i++) {
        boxes[i].x = random_below(WORLD_WIDTH - BOX_SIZE + 1);
        boxes[i].y = random_below(WORLD_HEIGHT - BOX_SIZE + 1);
        boxes[i].vx = random_below(7) - 3;
        boxes[i].vy = random_below(7) - 3;
    }
}

static int cell_of(int i) { return boxes[i].y / CELL_SIZE * COLUMNS + boxes[i].x / CELL_SIZE + 1; }

/* Tests box `i` against box `j` and those that follow `j` in its cell. */
static void test_chain(int i, int j) {
    for (; j >= 0; j = next_in_cell[j]) {
        if (abs(boxes[i].x - boxes[j].x) < BOX_SIZE && abs(boxes[i].y - boxes[j].y) < BOX_SIZE &&
            pair_count < MAX_PAIRS) {
            pairs[pair_count].first = i;
            pairs[pair_count].second = j;
            pair_count++;
        }
    }
}

static void step(void) {
    memset(first_in_cell, -1, sizeof first_in_cell);
    for (int i = 0; i < BOX_COUNT; i++) {
        int x = boxes[i].x + boxes[i].vx;
        int y = boxes[i].y + boxes[i].vy;
        if (x < 0 || x > WORLD_WIDTH - BOX_SIZE) {
            boxes[i].vx = -boxes[i].vx;
        } else {
            boxes[i].x = x;
        }
        if (y < 0 || y > WORLD_HEIGHT - BOX_SIZE) {
            boxes[i].vy = -boxes[i].vy;
        } else {
            boxes[i].y = y;
        }
        int cell = cell_of(i);
        next_in_cell[i] = first_in_cell[cell];
        first_in_cell[cell] = i;
    }
    pair_count = 0;
    for (int i = 0; i < BOX_COUNT; i++) {
        int cell = cell_of(i);
        test_chain(i, next_in_cell[i]);
        test_chain(i, first_in_cell[cell + 1]);
        for (int dx = -1; dx <= 1; dx++) test_chain(i, first_in_cell[cell + COLUMNS + dx]);
    }
}

static uint64_t checksum(void) { return pair_count; }

const Peer collide_peers[] = {
    {"collide", "c-grid", prepare, step, checksum},
    {"collide_step", "c-grid", prepare, step, checksum},
    {0},
};
