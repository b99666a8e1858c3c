/* Times one C peer on one scene and prints a line of JSON. Usage: c-peers SCENE PEER */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scenes.h"

enum { CHECKSUM_FRAMES = 3, MIN_TIMED_FRAMES = 3, MAX_TIMED_FRAMES = 100000, BUDGET_MS = 200 };

int random_below(int limit) {
    static uint64_t seed = 1;
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int ascending(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

static void measure(const Peer *peer) {
    peer->prepare();
    for (int i = 0; i < CHECKSUM_FRAMES; i++) peer->step();
    uint64_t checksum = peer->checksum();

    static double times[MAX_TIMED_FRAMES];
    int count = 0;
    double spent = 0;
    while (count < MIN_TIMED_FRAMES || (spent < BUDGET_MS && count < MAX_TIMED_FRAMES)) {
        double start = cpu_ms();
        peer->step();
        times[count] = cpu_ms() - start;
        spent += times[count];
        count++;
    }
    qsort(times, count, sizeof *times, ascending);
    printf("{\"scene\":\"%s\",\"peer\":\"%s\",\"ms_per_frame\":%.4f,\"median_ms\":%.4f,"
           "\"frames\":%d,\"checksum\":%" PRIu64 "}\n",
           peer->scene, peer->name, times[0], times[count / 2], count, checksum);
}

static const Peer *find_peer(const char *scene, const char *name) {
    const Peer *lists[] = {drawing_peers, collide_peers, mask_peers, NULL};
    for (int i = 0; lists[i]; i++) {
        for (const Peer *peer = lists[i]; peer->scene; peer++) {
            if (strcmp(peer->scene, scene) == 0 && strcmp(peer->name, name) == 0) return peer;
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: c-peers SCENE PEER\n");
        return 2;
    }
    const Peer *peer = find_peer(argv[1], argv[2]);
    if (!peer) {
        fprintf(stderr, "error: scene %s has no C peer called %s\n", argv[1], argv[2]);
        return 2;
    }
    measure(peer);
    return 0;
}
