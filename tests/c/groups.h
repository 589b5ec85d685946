/* Runs a test of collectives on several teams, or on several active sets. */
#ifndef GROUPS_H
#define GROUPS_H

#include "routines.h"

/* This PE's number among those that take part, and how many they are. */
static int rank, size;
static shmem_team_t team;
static int set_start, set_log_stride;
static long psync[SHMEM_SYNC_SIZE];

#define ACTIVE_SET set_start, set_log_stride, size

/* Every member is past the last collective and ready for the next. */
static inline void meet(void) {
    for (size_t at = 0; at < LENGTH(psync); at++) CHECK(psync[at] == SHMEM_SYNC_VALUE);
    CHECK(!shmem_team_sync(team));
}

static inline void on_team(shmem_team_t chosen, void (*test)(void)) {
    for (size_t at = 0; at < LENGTH(psync); at++) psync[at] = SHMEM_SYNC_VALUE;
    shmem_barrier_all();
    team = chosen;
    rank = shmem_team_my_pe(team);
    size = shmem_team_n_pes(team);
    if (team != SHMEM_TEAM_INVALID) test();
    shmem_barrier_all();
}

static inline void on_set(int start, int log_stride, void (*test)(void)) {
    shmem_team_t members;
    int count = (n_pes - 1 - start) / (1 << log_stride) + 1;
    set_start = start;
    set_log_stride = log_stride;
    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, start, 1 << log_stride, count, NULL, 0, &members));
    on_team(members, test);
    shmem_team_destroy(members);
}

static inline void on_teams(void (*test)(void)) {
    on_team(SHMEM_TEAM_WORLD, test);
    on_team(reversed, test);
    on_set(0, 1, test);
}

static inline void on_sets(void (*test)(void)) {
    on_set(0, 0, test);
    on_set(n_pes > 1, 0, test);
    on_set(0, 1, test);
}

#endif
