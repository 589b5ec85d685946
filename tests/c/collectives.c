/* Barriers, and the collectives that move data. */
#include "groups.h"

enum { SPAN = 2048, LEAD = 16, NELEMS = 3 };

static unsigned char *dest, *source, expected[SPAN];

static void prepare(const char *routine) {
    subject = routine;
    dest = buffer + LEAD;
    source = buffer + SPAN;
    memset(buffer, GUARD, SPAN);
    memset(expected, GUARD, SPAN);
    fill(source, SPAN, rank);
    meet();
}

/* Elements `from` onwards of a PE's source are to be elements `to` onwards of dest. */
static void expect(size_t width, size_t to, int pe, size_t from, size_t count) {
    for (size_t at = 0; at < count * width; at++) expected[LEAD + to * width + at] = byte_of(pe, from * width + at);
}

static void verify(void) {
    CHECK(!memcmp(buffer, expected, SPAN));
    for (size_t at = 0; at < SPAN; at += 7) CHECK(source[at] == byte_of(rank, at));
}

static void verify_broadcast(size_t width, int root, int fills_root) {
    if (fills_root || rank != root) expect(width, 0, root, 0, NELEMS);
    verify();
}

/* PE 1 gives nothing to a collect. */
static size_t share(int pe) { return pe == 1 ? 0 : pe + 2; }

static void verify_collect(size_t width, int varies) {
    size_t to = 0;
    for (int pe = 0; pe < size; pe++) {
        size_t count = varies ? share(pe) : (size_t)NELEMS;
        expect(width, to, pe, 0, count);
        to += count;
    }
    verify();
}

static void verify_alltoall(size_t width, size_t dst, size_t sst) {
    for (int pe = 0; pe < size; pe++)
        for (size_t at = 0; at < NELEMS; at++)
            expect(width, (pe * NELEMS + at) * dst, pe, (rank * NELEMS + at) * sst, 1);
    verify();
}

#define TYPED_STEP(T, name, operation, ...) \
    prepare(#name " " #operation); \
    CHECK(!TYPED(name, operation)(team, (T *)dest, (const T *)source, __VA_ARGS__))
#define MEM_STEP(T, name, operation, ...) \
    prepare(#operation "mem"); \
    CHECK(!shmem_##operation##mem(team, dest, source, __VA_ARGS__))
#define SET_STEP(T, bits, operation, ...) \
    prepare(#operation #bits); \
    shmem_##operation##bits(dest, source, __VA_ARGS__, ACTIVE_SET, psync)

#define MOVEMENTS(step, T, name, fills_root) \
    for (int root = 0; root < size; root++) { \
        step(T, name, broadcast, NELEMS, root); \
        verify_broadcast(sizeof(T), root, fills_root); \
    } \
    step(T, name, collect, share(rank)); \
    verify_collect(sizeof(T), 1); \
    step(T, name, fcollect, NELEMS); \
    verify_collect(sizeof(T), 0); \
    step(T, name, fcollect, 0); \
    verify(); \
    step(T, name, alltoall, NELEMS); \
    verify_alltoall(sizeof(T), 1, 1); \
    step(T, name, alltoalls, 2, 3, NELEMS); \
    verify_alltoall(sizeof(T), 2, 3);

#define TYPED_MOVEMENTS(T, name) MOVEMENTS(TYPED_STEP, T, name, 1)

/* Each member in turn is late, and stores to its own word just before. */
#define HOLDS_BACK(barrier) \
    for (int late = 0; late < size; late++) { \
        int *word = (int *)buffer; \
        *word = 0; \
        meet(); \
        if (rank == late) usleep(1000); \
        *word = 1; \
        barrier; \
        CHECK(shmem_int_g(word, shmem_team_translate_pe(team, late, SHMEM_TEAM_WORLD)) == 1); \
        CHECK(!shmem_team_sync(team)); \
    }

static void with_teams(void) {
    RMA_TYPES(TYPED_MOVEMENTS)
    MOVEMENTS(MEM_STEP, char, , 1)
    HOLDS_BACK(CHECK(!shmem_team_sync(team)))
#ifdef GENERIC
    HOLDS_BACK(CHECK(!shmem_sync(team)))
#endif
}

static void with_sets(void) {
    MOVEMENTS(SET_STEP, int32_t, 32, 0)
    MOVEMENTS(SET_STEP, int64_t, 64, 0)
    HOLDS_BACK(shmem_barrier(set_start, set_log_stride, size, psync))
    HOLDS_BACK(shmem_sync(set_start, set_log_stride, size, psync))
}

static void with_the_world(void) {
    HOLDS_BACK(shmem_barrier_all())
    HOLDS_BACK(shmem_sync_all())

    int *sum = (int *)buffer, on_the_stack = me + 1;
    CHECK(!shmem_int_sum_reduce(team, sum, &on_the_stack, 1) && *sum == n_pes * (n_pes + 1) / 2);
    meet();
    CHECK(!shmem_int_broadcast(team, sum, &on_the_stack, 1, n_pes - 1) && *sum == n_pes);

    /* Many programs broadcast in place, although the specification does not allow it. */
    *sum = me;
    meet();
    CHECK(!shmem_int_broadcast(team, sum, sum, 1, n_pes - 1) && *sum == n_pes - 1);
}

static void test(void) {
    on_teams(with_teams);
    on_sets(with_sets);
    on_team(SHMEM_TEAM_WORLD, with_the_world);
}

int main(void) { return run_on_heap_and_globals(test); }
