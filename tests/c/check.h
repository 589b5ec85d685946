/* What the test programs share. It is valid as C99 and as C++.
 *
 * A program passes if each PE prints "passed" and nothing else. */
#ifndef CHECK_H
#define CHECK_H

#include <shmem.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__, __func__)

/* The PEs form a ring. */
static int me, n_pes, next, previous;
/* What is being tested, where the line of a failed check does not tell. */
static const char *subject = "";

static inline void check(int holds, const char *condition, const char *file, int line, const char *function) {
    if (holds) return;
    fprintf(stderr, "%s:%d: PE %d of %d: %s: %s: failed: %s\n", file, line, me, n_pes, function, subject, condition);
    _exit(99);
}

static inline void find_neighbours(void) {
    me = shmem_my_pe();
    n_pes = shmem_n_pes();
    next = (me + 1) % n_pes;
    previous = (me + n_pes - 1) % n_pes;
}

static inline void begin(void) {
    shmem_init();
    find_neighbours();
}

static inline int passed(void) { return puts("passed") < 0; }

static inline int end(void) {
    shmem_finalize();
    return passed();
}

/* A value that differs by PE and index in all its bytes, and is negative half of the time. */
static inline int64_t value(int pe, size_t index) {
    uint64_t bits = (index * 1024 + pe + 1) * 0x9e3779b97f4a7c15u;
    return (int64_t)((bits ^ bits >> 29) * 0xbf58476d1ce4e5b9u);
}

/* A program with cases runs the one that its first argument names. */
#define RUN_IF_NAMED(name) \
    if (argc > 1 && !strcmp(argv[1], #name)) return name()

#endif
