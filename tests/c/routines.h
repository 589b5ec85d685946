/* The specification's tables of types, and the forms in which one test calls a routine:
 * -DGENERIC selects the C11 generics or C++ overloads, and -DWITH_CTX passes a context. */
#ifndef ROUTINES_H
#define ROUTINES_H

#include "check.h"

#define OLD_INTEGERS(X) X(int, int) X(long, long) X(long long, longlong)
#define AMO_REALS(X) X(float, float) X(double, double)
#define REALS(X) AMO_REALS(X) X(long double, longdouble)
#define COMPLEXES(X) X(float _Complex, complexf) X(double _Complex, complexd)
#define BITWISE_AMO_TYPES(X)                                                 \
    X(unsigned, uint) X(unsigned long, ulong) X(unsigned long long, ulonglong) \
    X(int32_t, int32) X(int64_t, int64) X(uint32_t, uint32) X(uint64_t, uint64)
#define STANDARD_AMO_TYPES(X) OLD_INTEGERS(X) BITWISE_AMO_TYPES(X) X(size_t, size) X(ptrdiff_t, ptrdiff)
#define BITWISE_REDUCTION_TYPES(X)                                                          \
    BITWISE_AMO_TYPES(X) X(size_t, size) X(unsigned char, uchar) X(unsigned short, ushort) \
    X(int8_t, int8) X(int16_t, int16) X(uint8_t, uint8) X(uint16_t, uint16)
#define RMA_TYPES(X)                                    \
    BITWISE_REDUCTION_TYPES(X) OLD_INTEGERS(X) REALS(X) \
    X(char, char) X(signed char, schar) X(short, short) X(ptrdiff_t, ptrdiff)

#ifdef GENERIC
#define TYPED(name, operation) shmem_##operation
#define IN_CTX(routine) shmem_##routine
#define TYPED_IN_CTX TYPED
#else
#define TYPED(name, operation) shmem_##name##_##operation
#define IN_CTX(routine) shmem_ctx_##routine
#define TYPED_IN_CTX(name, operation) shmem_ctx_##name##_##operation
#endif

/* For routines that have a form with a context. */
#ifdef WITH_CTX
#define CALL(name, operation, ...) TYPED_IN_CTX(name, operation)(ctx, __VA_ARGS__)
#define CALL_UNTYPED(routine, ...) IN_CTX(routine)(ctx, __VA_ARGS__)
#else
#define CALL(name, operation, ...) TYPED(name, operation)(__VA_ARGS__)
#define CALL_UNTYPED(routine, ...) shmem_##routine(__VA_ARGS__)
#endif

enum { GUARD = 0xa5, BUFFER_SIZE = 1 << 17 };

/* Symmetric memory. Each test runs once with it on the heap and once with it among the globals. */
static unsigned char *buffer;
static shmem_ctx_t ctx;
/* The next PE, as the context numbers it. */
static int target;
/* The world, numbered backwards. */
static shmem_team_t reversed;

static inline void quiet(void) { shmem_ctx_quiet(ctx); }

static inline void complete(void) {
    quiet();
    shmem_barrier_all();
}

static inline unsigned char byte_of(int pe, size_t index) { return (unsigned char)(value(pe, index) >> 32); }

static inline void fill(unsigned char *bytes, size_t count, int pe) {
    for (size_t index = 0; index < count; index++) bytes[index] = byte_of(pe, index);
}

static inline int is_guard(const void *bytes, size_t count) {
    while (count && ((const unsigned char *)bytes)[count - 1] == GUARD) count--;
    return count == 0;
}

static inline int run_on_heap_and_globals(void (*test)(void)) {
    static long double globals[BUFFER_SIZE / sizeof(long double)];
    shmem_team_config_t one = {1};
    begin();
    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, n_pes - 1, -1, n_pes, &one, SHMEM_TEAM_NUM_CONTEXTS, &reversed));
#ifdef WITH_CTX
    CHECK(!shmem_team_create_ctx(reversed, 0, &ctx));
    target = n_pes - 1 - next;
#else
    ctx = SHMEM_CTX_DEFAULT;
    target = next;
#endif
    buffer = (unsigned char *)shmem_malloc(BUFFER_SIZE);
    test();
    buffer = (unsigned char *)globals;
    test();
    return end();
}

#endif
