/* The wait and test families. */
#include "routines.h"

enum { COUNT = 4, ALL = (1 << COUNT) - 1, EVENTUALLY = 1000 };

static const int comparisons[] = {SHMEM_CMP_EQ, SHMEM_CMP_NE, SHMEM_CMP_GT, SHMEM_CMP_GE, SHMEM_CMP_LT, SHMEM_CMP_LE};

/* `order` is the sign of the variable less the value. */
static int holds(int cmp, int order) {
    switch (cmp) {
    case SHMEM_CMP_EQ: return order == 0;
    case SHMEM_CMP_NE: return order != 0;
    case SHMEM_CMP_GT: return order > 0;
    case SHMEM_CMP_GE: return order >= 0;
    case SHMEM_CMP_LT: return order < 0;
    default: return order <= 0;
    }
}

#define HOLDS(a, cmp, b) holds(cmp, ((a) > (b)) - ((a) < (b)))

/* Sets of indices are bit masks. */
static unsigned set_of(const size_t *indices, size_t count) {
    unsigned set = 0;
    CHECK(count <= COUNT && indices[COUNT] == 77);
    for (size_t at = 0; at < count; at++) {
        CHECK(indices[at] < COUNT && !(set >> indices[at] & 1));
        set |= 1u << indices[at];
    }
    return set;
}

static unsigned only(size_t index) {
    CHECK(index < COUNT || index == SIZE_MAX);
    return index == SIZE_MAX ? 0 : 1u << index;
}

/* A status that includes the set, or none if that has them all. */
static const int *status_of(unsigned included) {
    static int status[COUNT];
    for (int index = 0; index < COUNT; index++) status[index] = included >> index & 1 ? 0 : 2 * index - 3;
    return included == ALL ? NULL : status;
}

/* Each call finds something if there is anything, and a series of them finds all. */
#define FINDS(expected, call) \
    for (unsigned seen = 0, calls = 0; calls == 0 || seen != (expected); calls++) { \
        unsigned found = call; \
        CHECK(!(found & ~(expected)) && !found == !(expected) && calls < EVENTUALLY); \
        seen |= found; \
    }

/* PE 0 runs `update` for each `pe` once these have had time to begin their wait. */
#define SOON(update) \
    shmem_barrier_all(); \
    if (me == 0) usleep(200); \
    for (int pe = 0; me == 0 && pe < n_pes; pe++) update

/* Values that compare wrongly if the sign or the upper half is lost. */
#define SAMPLES(T) {(T)-2, 1, (T)((uint64_t)1 << (8 * sizeof(T) - 2)), 1}

#define SINGLE(T, name) \
    { \
        T *ivar = (T *)buffer + 1, samples[] = SAMPLES(T); \
        subject = #name; \
        memset(buffer, GUARD, 64); \
        for (size_t at = 0; at < LENGTH(comparisons) * COUNT * COUNT; at++) { \
            int cmp = comparisons[at / COUNT / COUNT]; \
            T other = samples[at / COUNT % COUNT]; \
            *ivar = samples[at % COUNT]; \
            CHECK(TYPED(name, test)(ivar, cmp, other) == HOLDS(*ivar, cmp, other)); \
            if (HOLDS(*ivar, cmp, other)) TYPED(name, wait_until)(ivar, cmp, other); \
        } \
        BLOCKS(T, name, TYPED(name, wait_until)(ivar, SHMEM_CMP_GT, 1)) \
    }

#define BLOCKS(T, name, wait) \
    { \
        T *ivar = (T *)buffer + 1; \
        *ivar = 1; \
        SOON(TYPED(name, p)(ivar, 2, pe)); \
        wait; \
        CHECK(*ivar == 2); \
    }

#define OLD_WAIT(T, name) BLOCKS(T, name, shmem_##name##_wait(ivar, 1))

/* `other(index)` is what an element is compared with, and `others` is the argument that says so. */
#define FAMILY(T, name, set, form, other, others) \
    { \
        T *ivars = (T *)buffer, samples[] = SAMPLES(T); \
        const T bounds[] = {1, 1, (T)-2, 2}; \
        size_t indices[COUNT + 1] = {0, 0, 0, 0, 77}; \
        subject = #name #form; \
        memcpy(ivars, samples, sizeof samples); \
        for (size_t at = 0; at < LENGTH(comparisons) << COUNT; at++) { \
            unsigned included = at & ALL, met = 0; \
            int cmp = comparisons[at >> COUNT]; \
            const int *status = status_of(included); \
            for (int index = 0; index < COUNT; index++) met |= HOLDS(ivars[index], cmp, other(index)) << index; \
            met &= included; \
            CHECK(TYPED(name, test_all##form)(ivars, COUNT, status, cmp, others) == (met == included)); \
            FINDS(met, only(TYPED(name, test_any##form)(ivars, COUNT, status, cmp, others))) \
            CHECK(set_of(indices, TYPED(name, test_some##form)(ivars, COUNT, indices, status, cmp, others)) == met); \
            if (met == included) TYPED(name, wait_until_all##form)(ivars, COUNT, status, cmp, others); \
            if (included && !met) continue; \
            FINDS(met, only(TYPED(name, wait_until_any##form)(ivars, COUNT, status, cmp, others))) \
            FINDS(met, \
                  set_of(indices, TYPED(name, wait_until_some##form)(ivars, COUNT, indices, status, cmp, others))) \
        } \
\
        TYPED(name, wait_until_all##form)(ivars, 0, NULL, SHMEM_CMP_EQ, others); \
        CHECK(TYPED(name, wait_until_any##form)(ivars, 0, NULL, SHMEM_CMP_EQ, others) == SIZE_MAX); \
        CHECK(TYPED(name, wait_until_some##form)(ivars, 0, indices, NULL, SHMEM_CMP_EQ, others) == 0); \
        CHECK(TYPED(name, test_all##form)(ivars, 0, NULL, SHMEM_CMP_EQ, others) == 1); \
        CHECK(TYPED(name, test_any##form)(ivars, 0, NULL, SHMEM_CMP_EQ, others) == SIZE_MAX); \
        CHECK(TYPED(name, test_some##form)(ivars, 0, indices, NULL, SHMEM_CMP_EQ, others) == 0); \
\
        memset(ivars, 0, sizeof samples); \
        SOON(TYPED(name, set)(&ivars[3], other(3), pe)); \
        CHECK(TYPED(name, wait_until_any##form)(ivars, COUNT, NULL, SHMEM_CMP_EQ, others) == 3); \
        SOON(TYPED(name, set)(&ivars[2], other(2), pe)); \
        CHECK(TYPED(name, wait_until_some##form)(ivars, COUNT, indices, status_of(7), SHMEM_CMP_EQ, others) == 1); \
        CHECK(indices[0] == 2); \
        SOON(TYPED(name, set)(&ivars[1], other(1), pe)); \
        TYPED(name, wait_until_all##form)(ivars, COUNT, status_of(14), SHMEM_CMP_EQ, others); \
        CHECK(ivars[1] == other(1)); \
    }

#define FIRST_BOUND(index) bounds[0]
#define OWN_BOUND(index) bounds[index]
#define WAITS(T, name, set) \
    SINGLE(T, name) FAMILY(T, name, set, , FIRST_BOUND, bounds[0]) FAMILY(T, name, set, _vector, OWN_BOUND, bounds)
#define WAITS_FOR_ATOMICS(T, name) WAITS(T, name, atomic_set)

/* One turn counter for all arrays would give each of two the same index for ever. */
static void calls_on_another_array_starve_no_index(void) {
    int *ivars = (int *)buffer;
    memset(ivars, 0, 4 * sizeof *ivars);
    FINDS(3u, (TYPED(int, test_any)(ivars + 2, 2, NULL, SHMEM_CMP_EQ, 0),
               only(TYPED(int, test_any)(ivars, 2, NULL, SHMEM_CMP_EQ, 0))))
    FINDS(3u, (TYPED(int, wait_until_any)(ivars + 2, 2, NULL, SHMEM_CMP_EQ, 0),
               only(TYPED(int, wait_until_any)(ivars, 2, NULL, SHMEM_CMP_EQ, 0))))
}

static void test(void) {
    STANDARD_AMO_TYPES(WAITS_FOR_ATOMICS)
    WAITS(short, short, p) WAITS(unsigned short, ushort, p)
    OLD_INTEGERS(OLD_WAIT) OLD_WAIT(short, short)
    BLOCKS(long, long, shmem_wait(ivar, 1))
    BLOCKS(long, long, (shmem_wait_until)(ivar, SHMEM_CMP_GE, 2))
    calls_on_another_array_starve_no_index();
}

int main(void) { return run_on_heap_and_globals(test); }
