/* For check mode: mistakes of PE 0 with an operation that is pending, and programs that only look like them. */
#include <sys/mman.h>

#include "check.h"

enum { COUNT = 64, BYTES = COUNT * sizeof(long) };
static long words[COUNT];

static int changes_source(void) {
    long source[COUNT] = {0};
    if (me == 0) shmem_long_put_nbi(words, source, COUNT, next);
    shmem_fence();
    source[COUNT - 1] = 1;
    shmem_barrier_all();
    return end();
}

static int unmaps_source(void) {
    long *source = mmap(NULL, BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (me == 0) shmem_long_put_nbi(words, source, COUNT, next);
    munmap(source, BYTES);
    shmem_barrier_all();
    return end();
}

static int frees_destination(void) {
    long *dest = calloc(1, BYTES);
    if (me == 0) shmem_long_get_nbi(dest, words, COUNT, next);
    free(dest);
    shmem_barrier_all();
    return end();
}

static long *block_in_use(void) {
    shmem_ctx_t ctx;
    long *block = shmem_malloc(BYTES);
    CHECK(!shmem_ctx_create(0, &ctx));
    if (me == 0) shmem_ctx_long_atomic_inc(ctx, block + COUNT - 1, next);
    return block;
}

static int frees_block(void) {
    shmem_free(block_in_use());
    return end();
}

static int moves_block(void) {
    shmem_realloc(block_in_use(), 2 * BYTES);
    return end();
}

/* Both begin with a barrier, which completes the default context. */
static int moves_and_frees_in_time(void) {
    long *block = shmem_calloc(1, BYTES);
    shmem_long_p(block, 7, next);
    block = shmem_realloc(block, 2 * BYTES);
    CHECK(*block == 7);
    shmem_long_put_nbi(words, block, 1, next);
    shmem_free(block);
    CHECK(*words == 7);
    return end();
}

/* No PE makes a call between its put and the answer. */
static int spins(void) {
    for (long round = 1; round <= 20; round++) {
        if (me == 0) shmem_long_p(words, round, next);
        while (*(volatile long *)words != round)
            if (me != 0) usleep(100);
        if (me != 0) shmem_long_p(words, round, next);
    }
    return end();
}

static int leaves_it_to_finalize(void) {
    shmem_ctx_t ctx;
    CHECK(!shmem_ctx_create(0, &ctx));
    shmem_ctx_long_p(ctx, words, 7, next);
    shmem_finalize();
    CHECK(*words == 7);
    return passed();
}

int main(int argc, char **argv) {
    begin();
    RUN_IF_NAMED(changes_source);
    RUN_IF_NAMED(unmaps_source);
    RUN_IF_NAMED(frees_destination);
    RUN_IF_NAMED(frees_block);
    RUN_IF_NAMED(moves_block);
    RUN_IF_NAMED(moves_and_frees_in_time);
    RUN_IF_NAMED(spins);
    RUN_IF_NAMED(leaves_it_to_finalize);
    return 2;
}
