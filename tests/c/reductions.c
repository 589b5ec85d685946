/* Reductions and scans, in place and not. */
#include <float.h>

#include "groups.h"

enum { LEAD = 16, LONGEST = 1601 };

static int count, in_place;

/* Sums and products of these are exact in any order, and fit any signed type. */
static int small(int pe, size_t index) { return (int)((uint64_t)value(pe, index) >> 40) % 7 - 3; }

static double _Complex small_complex(int pe, size_t index) {
    double _Complex number = small(pe, 2 * index);
    __imag__ number = small(pe, 2 * index + 1);
    return number;
}

#define AND(a, b) a & b
#define OR(a, b) a | b
#define XOR(a, b) a ^ b
#define MAX(a, b) a > b ? a : b
#define MIN(a, b) a < b ? a : b
#define SUM(a, b) a + b
/* Short integers would be multiplied as `int`, and overflow. */
#define PROD(a, b) 1ull * a * b

/* dest is to be the combination of the sources of the first `pes` PEs. */
#define STEP(T, routine, input, combine, pes, call) \
    { \
        T *dest = (T *)(buffer + LEAD), *source = in_place ? dest : (T *)(buffer + BUFFER_SIZE / 2); \
        subject = routine; \
        memset(buffer, GUARD, 2 * LEAD + count * sizeof(T)); \
        for (int at = 0; at < count; at++) source[at] = (T)input(rank, at); \
        meet(); \
        call; \
        for (int at = 0; at < count; at++) { \
            T expected = (T)0; \
            for (int pe = 0; pe < (pes); pe++) { \
                T term = (T)input(pe, at); \
                expected = pe ? (T)(combine(expected, term)) : term; \
            } \
            CHECK(dest[at] == expected && (in_place || source[at] == (T)input(rank, at))); \
        } \
        CHECK(is_guard(buffer, LEAD) && is_guard(dest + count, LEAD)); \
    }

#define ON_TEAM(T, name, routine, input, combine, pes) \
    STEP(T, #name " " #routine, input, combine, pes, CHECK(!TYPED(name, routine)(team, dest, (const T *)source, count)))
#define REDUCE(T, name, operation, input, combine) ON_TEAM(T, name, operation##reduce, input, combine, size)
#define TO_ALL(T, name, operation, input, combine) \
    STEP(T, #name " " #operation "to_all", input, combine, size, \
         shmem_##name##_##operation##to_all(dest, source, count, ACTIVE_SET, (T *)work, psync))

#define BITWISE(step, T, name) \
    step(T, name, and_, value, AND) step(T, name, or_, value, OR) step(T, name, xor_, value, XOR)
#define EXTREMES(step, T, name) step(T, name, max_, value, MAX) step(T, name, min_, value, MIN)
#define ARITHMETIC(step, T, name, input) step(T, name, sum_, input, SUM) step(T, name, prod_, input, PROD)
#define SCANS(T, name, input) \
    ON_TEAM(T, name, sum_inscan, input, SUM, rank + 1) ON_TEAM(T, name, sum_exscan, input, SUM, rank)

#define TEAM_BITWISE(T, name) BITWISE(REDUCE, T, name)
#define TEAM_ORDERED(T, name) EXTREMES(REDUCE, T, name) ARITHMETIC(REDUCE, T, name, small) SCANS(T, name, small)
#define TEAM_COMPLEX(T, name) ARITHMETIC(REDUCE, T, name, small_complex) SCANS(T, name, small_complex)
#define SET_ORDERED(T, name) EXTREMES(TO_ALL, T, name) ARITHMETIC(TO_ALL, T, name, small)
#define SET_INTEGER(T, name) BITWISE(TO_ALL, T, name) SET_ORDERED(T, name)
#define SET_COMPLEX(T, name) ARITHMETIC(TO_ALL, T, name, small_complex)

/* Only a `long double` holds their sum, or their product. */
static long double fine(int pe, size_t index) { return pe ? (index & 1) * LDBL_EPSILON : 1; }
static long double vast(int pe, size_t index) { return pe ? 2 + (index & 1) * 2 : LDBL_MAX / 1024; }

static void with_teams(void) {
    BITWISE_REDUCTION_TYPES(TEAM_BITWISE)
    RMA_TYPES(TEAM_ORDERED)
    COMPLEXES(TEAM_COMPLEX)
    REDUCE(long double, longdouble, sum_, fine, SUM)
    REDUCE(long double, longdouble, prod_, vast, PROD)
    SCANS(long double, longdouble, fine)
}

static void with_sets(void) {
    static long double work[LONGEST + SHMEM_REDUCE_MIN_WRKDATA_SIZE];
    OLD_INTEGERS(SET_INTEGER) SET_INTEGER(short, short)
    REALS(SET_ORDERED)
    COMPLEXES(SET_COMPLEX)
}

static void test(void) {
    for (in_place = 0; in_place < 2; in_place++) {
        for (count = 0; count <= 9; count += 9) {
            on_teams(with_teams);
            on_sets(with_sets);
        }
        count = LONGEST;
        on_team(reversed, with_teams);
    }
}

int main(void) { return run_on_heap_and_globals(test); }
