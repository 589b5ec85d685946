/* Atomic operations. Each PE acts on a word of the next one, which lies between guards. */
#include "routines.h"

enum { LEAD = 16 };

/* Unsigned, so that sums wrap. */
static uint64_t before(int pe) { return value(pe, 0); }
static uint64_t operand(int pe) { return value(pe, 1); }

static void set_guards(void) {
    shmem_barrier_all();
    memset(buffer, GUARD, 3 * LEAD);
}

static int guards_hold(size_t size) { return is_guard(buffer, LEAD) && is_guard(buffer + LEAD + size, LEAD); }

/* `action` sees `word`, its value `old`, the operand `given` and room for what it fetches.
 * `result` is the word's new value in terms of `a`, the old one, and `b`, the operand. */
#define STEP(T, fetches, result, action) \
    { \
        T *word = (T *)(buffer + LEAD), old = (T)before(next), given = (T)operand(me), fetched[3] = {1, 2, 3}; \
        uint64_t a = before(me), b = operand(previous); \
        (void)given, (void)b; \
        subject = #T; \
        set_guards(); \
        *word = (T)a; \
        shmem_barrier_all(); \
        action; \
        CHECK(fetched[0] == 1 && fetched[1] == (fetches ? old : 2) && fetched[2] == 3); \
        complete(); \
        CHECK(*word == (T)(result) && guards_hold(sizeof(T))); \
    }

#define UPDATE(T, result, call) STEP(T, 0, result, call)
#define FETCH(T, result, call) STEP(T, 1, result, fetched[1] = call)

/* The blocking and the non-blocking form. */
#define FETCHES(T, name, operation, result, ...) \
    FETCH(T, result, CALL(name, operation, __VA_ARGS__, target)) \
    STEP(T, 1, result, CALL(name, operation##_nbi, &fetched[1], __VA_ARGS__, target); quiet())

#define EXTENDED(T, name) \
    FETCHES(T, name, atomic_fetch, a, word) \
    FETCHES(T, name, atomic_fetch, a, (const T *)word) \
    FETCHES(T, name, atomic_swap, b, word, given) \
    UPDATE(T, b, CALL(name, atomic_set, word, given, target))

#define ARITHMETIC(T, name, operation, result, ...) \
    FETCHES(T, name, atomic_fetch##operation, result, __VA_ARGS__) \
    UPDATE(T, result, CALL(name, atomic##operation, __VA_ARGS__, target))

#define STANDARD(T, name) \
    EXTENDED(T, name) \
    FETCHES(T, name, atomic_compare_swap, b, word, old, given) \
    FETCHES(T, name, atomic_compare_swap, a, word, old ^ (T)((uint64_t)1 << (8 * sizeof(T) - 1)), given) \
    ARITHMETIC(T, name, _inc, a + 1, word) \
    ARITHMETIC(T, name, _add, a + b, word, given)

#define BITWISE(T, name) \
    ARITHMETIC(T, name, _and, a & b, word, given) \
    ARITHMETIC(T, name, _or, a | b, word, given) \
    ARITHMETIC(T, name, _xor, a ^ b, word, given)

#define OLD_EXTENDED(T, name) \
    FETCH(T, a, TYPED(name, fetch)((const T *)word, next)) \
    FETCH(T, b, TYPED(name, swap)(word, given, next)) \
    UPDATE(T, b, TYPED(name, set)(word, given, next))

#define OLD_STANDARD(T, name) \
    OLD_EXTENDED(T, name) \
    FETCH(T, b, TYPED(name, cswap)(word, old, given, next)) \
    FETCH(T, a, TYPED(name, cswap)(word, ~old, given, next)) \
    FETCH(T, a + 1, TYPED(name, finc)(word, next)) \
    FETCH(T, a + b, TYPED(name, fadd)(word, given, next)) \
    UPDATE(T, a + 1, TYPED(name, inc)(word, next)) \
    UPDATE(T, a + b, TYPED(name, add)(word, given, next))

static void no_update_is_lost(void) {
    enum { ROUNDS = 20000 };
    int *word = (int *)buffer;
    *word = 0;
    shmem_barrier_all();
    for (int round = 0; round < ROUNDS; round++) CALL(int, atomic_add, word, 2, 0);
    complete();
    CHECK(CALL(int, atomic_fetch, word, 0) == 2 * ROUNDS * n_pes);
}

static void test(void) {
    no_update_is_lost();
    AMO_REALS(EXTENDED)
    STANDARD_AMO_TYPES(STANDARD)
    BITWISE_AMO_TYPES(BITWISE)
#ifndef WITH_CTX
    AMO_REALS(OLD_EXTENDED)
    STANDARD_AMO_TYPES(OLD_STANDARD)
    FETCH(long, b, (shmem_swap)(word, given, next))
#endif
    shmem_barrier_all();
}

int main(void) { return run_on_heap_and_globals(test); }
