/* Calls that must end the job. With a number it makes that call, and without one it lists for each:
 * who makes it, and how the message is to begin: with the routine and the argument. */
#include "check.h"

static const long constant = 1;
static long global[4], psync[SHMEM_SYNC_SIZE], work[SHMEM_REDUCE_MIN_WRKDATA_SIZE];
static uint64_t signal_word;
static int chosen, listed;

static int is_chosen(const char *who, const char *routine, const char *argument) {
    if (chosen < 0) printf("%s %s: %s%s\n", who, routine, argument ? argument : "called ", argument ? ": " : "");
    return listed++ == chosen;
}

/* PE 1 makes the call, while PE 0 goes on to a barrier. */
#define ONE(argument, routine, ...) \
    if (is_chosen("one", #routine, argument) && me == 1) (routine)(__VA_ARGS__)
#define ALL(argument, routine, ...) \
    if (is_chosen("all", #routine, argument)) (routine)(__VA_ARGS__)

#define TRIPLET "PE_start, logPE_stride, PE_size"

static void without_a_job(void) {
    ALL(NULL, shmem_long_p, global, 1, 0);
    ALL(NULL, shmem_long_atomic_inc, global, 0);
    ALL(NULL, shmem_long_wait_until, global, SHMEM_CMP_EQ, 1);
    ALL(NULL, shmem_barrier_all, );
    ALL(NULL, shmem_malloc, 8);
    ALL(NULL, shmem_team_sync, SHMEM_TEAM_WORLD);
    ALL(NULL, shmem_set_lock, global);
}

static void addresses(long *heap) {
    long stack[4] = {0}, *private_memory = malloc(32), *odd = (long *)((char *)heap + 4);
    size_t indices[4], far = (size_t)1 << 40;
    ONE("dest", shmem_long_p, stack, 1, 0);
    ONE("dest", shmem_long_p, NULL, 1, 0);
    ONE("dest", shmem_long_p, (long *)&constant, 1, 0);
    ONE("dest", shmem_long_put, private_memory, stack, 1, 0);
    ONE("dest", shmem_long_p, shmem_ptr(heap, 0), 1, 0);
    ONE("source", shmem_long_g, stack, 0);
    ONE("source", shmem_getmem_nbi, stack, private_memory, 1, 0);
    ONE("source", shmem_long_put, heap, NULL, 1, 0);
    ONE("dest", shmem_long_get, NULL, heap, 1, 0);
    ONE("source", shmem_long_iput, heap, NULL, 1, 1, 1, 0);
    ONE("dest", shmem_long_ibget, NULL, heap, 1, 1, 1, 1, 0);

    ONE("dest", shmem_putmem, heap, stack, far, 0);
    ONE("dest", shmem_putmem, global, stack, far, 0);
    ONE("source", shmem_getmem, stack, heap, SIZE_MAX, 0);
    ONE("dest", shmem_long_put, heap, stack, SIZE_MAX / 8 + 2, 0);
    ONE("dest", shmem_long_iput, heap, stack, far, 1, 2, 0);
    ONE("source", shmem_long_iget, stack, heap, 1, PTRDIFF_MAX / 4 + 1, 2, 0);
    ONE("dest", shmem_long_ibput, heap, stack, far, 2, 2, 2, 0);

    ONE("dest", shmem_long_atomic_add, odd, 1, 0);
    ONE("dest", shmem_long_atomic_inc, (long *)&constant, 0);
    ONE("dest", shmem_long_cswap, stack, 0, 1, 0);
    ONE("source", shmem_double_atomic_fetch, (double *)odd, 0);
    ONE("fetch", shmem_long_atomic_fetch_inc_nbi, NULL, heap, 0);
    ONE("sig_addr", shmem_long_put_signal, heap, stack, 1, (uint64_t *)stack, 1, SHMEM_SIGNAL_SET, 0);
    ONE("dest", shmem_long_put_signal, stack, heap, 1, &signal_word, 1, SHMEM_SIGNAL_SET, 0);
    ONE("sig_addr", shmem_signal_add, (uint64_t *)odd, 1, 0);
    ONE("sig_addr", shmem_signal_fetch, NULL);
    ONE("sig_addr", shmem_signal_wait_until, NULL, SHMEM_CMP_EQ, 1);
    ONE("ivar", shmem_long_wait_until, NULL, SHMEM_CMP_EQ, 1);
    ONE("ivar", shmem_long_test, odd, SHMEM_CMP_EQ, 1);
    ONE("ivars", shmem_long_wait_until_any, heap, far, NULL, SHMEM_CMP_EQ, 1);
    ONE("indices", shmem_long_test_some, heap, 2, NULL, NULL, SHMEM_CMP_EQ, 0);
    ONE("cmp_values", shmem_long_test_some_vector, heap, 2, indices, NULL, SHMEM_CMP_EQ, NULL);
    ONE("lock", shmem_set_lock, stack);
    ONE("lock", shmem_test_lock, odd);
    ONE("lock", shmem_clear_lock, NULL);

    ALL("dest", shmem_long_sum_reduce, SHMEM_TEAM_WORLD, stack, heap, 1);
    ALL("dest", shmem_long_collect, SHMEM_TEAM_WORLD, stack, heap, 1);
    ALL("dest", shmem_long_fcollect, SHMEM_TEAM_WORLD, heap, global, far);
    ONE("dest", shmem_long_broadcast, SHMEM_TEAM_WORLD, NULL, heap, 1, 0);
    ALL("source", shmem_long_alltoall, SHMEM_TEAM_WORLD, heap, NULL, 1);
    ALL("source", shmem_long_sum_inscan, SHMEM_TEAM_WORLD, heap, NULL, 1);
}

static void numbers(long *heap) {
    int beyond = 2;
    ONE("pe", shmem_long_p, heap, 1, 2);
    ONE("pe", shmem_long_g, global, -1);
    ONE("pe", shmem_put128, heap, global, 1, INT32_MAX);
    ONE("pe", shmem_long_iget, global, heap, 1, 1, 1, 2);
    ONE("pe", shmem_int_atomic_fetch_add, (int *)heap, 1, INT32_MIN);
    ONE("pe", shmem_signal_set, &signal_word, 1, 2);
    ONE("target_pes", shmem_pe_quiet, &beyond, 1);
    ONE("cmp", shmem_long_wait_until, heap, 77, 0);
    ONE("cmp", shmem_long_test_all, heap, 2, NULL, -1, 0);
    ONE("cmp", shmem_signal_wait_until, &signal_word, 77, 0);
    ONE("sig_op", shmem_putmem_signal, heap, global, 1, &signal_word, 1, 77, 0);
    ALL("PE_root", shmem_long_broadcast, SHMEM_TEAM_WORLD, heap, global, 1, 2);
    ALL("PE_root", shmem_broadcast64, heap, global, 1, -1, 0, 0, 2, psync);
    ALL("dst", shmem_long_alltoalls, SHMEM_TEAM_WORLD, heap, global, 0, 1, 1);
    ALL("nreduce", shmem_long_sum_to_all, heap, global, -1, 0, 0, 2, work, psync);
    ONE(TRIPLET, shmem_barrier, 0, 0, 1, psync);
    ALL(TRIPLET, shmem_sync, 0, 0, 3, psync);
    ALL(TRIPLET, shmem_sync, -1, 0, 3, psync);
    ALL(TRIPLET, shmem_barrier, 0, 0, 0, psync);
    ALL(TRIPLET, shmem_fcollect32, heap, global, 1, 0, -1, 2, psync);
    ALL(TRIPLET, shmem_barrier, 0, 64, 2, psync);
}

static void handles(long *heap) {
    shmem_team_t team, dead_team, own, garbage_team, made;
    shmem_ctx_t ctx, dead_ctx, orphan, garbage_ctx;
    memset(&garbage_team, 0x5a, sizeof garbage_team);
    memset(&garbage_ctx, 0x5a, sizeof garbage_ctx);
    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, n_pes, NULL, 0, &dead_team));
    CHECK(!shmem_team_create_ctx(dead_team, 0, &orphan) && !shmem_ctx_create(0, &dead_ctx));
    shmem_ctx_destroy(dead_ctx);
    shmem_team_destroy(dead_team);
    /* These may take the places of the dead ones. */
    CHECK(!shmem_team_split_2d(SHMEM_TEAM_WORLD, 1, NULL, 0, &own, NULL, 0, &team));
    CHECK(!shmem_team_create_ctx(own, 0, &ctx));

    ONE("pe", shmem_ctx_long_p, ctx, heap, 1, 1);
    ONE("ctx", shmem_ctx_long_p, SHMEM_CTX_INVALID, heap, 1, 0);
    ONE("ctx", shmem_ctx_long_p, dead_ctx, heap, 1, 0);
    ONE("ctx", shmem_ctx_long_atomic_inc, orphan, heap, 0);
    ONE("ctx", shmem_ctx_getmem, garbage_ctx, global, heap, 1, 0);
    ONE("ctx", shmem_ctx_quiet, garbage_ctx);
    ONE("ctx", shmem_ctx_destroy, dead_ctx);
    ONE("ctx", shmem_ctx_destroy, SHMEM_CTX_DEFAULT);
    ONE("team", shmem_team_sync, SHMEM_TEAM_INVALID);
    ONE("team", shmem_team_sync, dead_team);
    ONE("team", shmem_long_sum_reduce, garbage_team, heap, global, 1);
    ONE("team", shmem_team_n_pes, garbage_team);
    ONE("team", shmem_team_destroy, dead_team);
    ONE("team", shmem_team_destroy, SHMEM_TEAM_WORLD);
    ONE("team", shmem_team_destroy, SHMEM_TEAM_SHARED);
    ONE("parent_team", shmem_team_split_strided, dead_team, 0, 1, 1, NULL, 0, &made);
}

static void null_pointers(void) {
    int minor;
    shmem_team_t made;
    ONE("name", shmem_info_get_name, NULL);
    ONE("major", shmem_info_get_version, NULL, &minor);
    ONE("initialized", shmem_query_initialized, NULL);
    ONE("provided", shmem_query_thread, NULL);
    ONE("ctx", shmem_ctx_create, 0, NULL);
    ONE("team", shmem_ctx_get_team, SHMEM_CTX_DEFAULT, NULL);
    ONE("config", shmem_team_get_config, SHMEM_TEAM_WORLD, SHMEM_TEAM_NUM_CONTEXTS, NULL);
    ONE("target_pes", shmem_pe_quiet, NULL, 1);
    ALL("new_team", shmem_team_split_strided, SHMEM_TEAM_WORLD, 0, 1, 1, NULL, 0, NULL);
    ALL("config", shmem_team_split_strided, SHMEM_TEAM_WORLD, 0, 1, 2, NULL, SHMEM_TEAM_NUM_CONTEXTS, &made);
}

static void blocks(long *heap) {
    long *freed = shmem_malloc(64);
    shmem_free(freed);
    ALL("alignment", shmem_align, 24, 8);
    ALL("ptr", shmem_free, freed);
    ALL("ptr", shmem_free, heap + 1);
    ALL("ptr", shmem_free, global);
    ALL("ptr", shmem_realloc, freed, 8);
    ALL("ptr", shfree, malloc(8));
}

int main(int argc, char **argv) {
    chosen = argc > 1 ? atoi(argv[1]) : -1;
    for (size_t at = 0; at < LENGTH(psync); at++) psync[at] = SHMEM_SYNC_VALUE;
    without_a_job();
    begin();
    long *heap = shmem_calloc(8, sizeof *heap);
    void (*groups[])(long *) = {addresses, numbers, handles, blocks};
    for (size_t at = 0; at < LENGTH(groups); at++) {
        groups[at](heap);
        shmem_barrier_all();
    }
    null_pointers();
    shmem_finalize();
    without_a_job();
    return 0;
}
