/* Starting and ending. The first argument names the case. */
#include <pthread.h>
#include <signal.h>

#include "check.h"

static long global;
/* The second argument. */
static long number;

static int is_initialized(void) {
    int initialized = -1;
    shmem_query_initialized(&initialized);
    return initialized != 0;
}

static void passes_round(long *word, long base) {
    shmem_long_p(word, base + me, next);
    shmem_barrier_all();
    CHECK(*word == base + previous);
    shmem_barrier_all();
}

static int nested(void) {
    int provided;
    shmem_team_t team;
    begin();
    long *heap = shmem_malloc(sizeof *heap);
    CHECK(!shmem_init_thread(SHMEM_THREAD_SINGLE, &provided));
    shmem_init();
    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, n_pes, NULL, 0, &team));
    for (int depth = 3; depth > 1; depth--) {
        /* An inner finalize is a barrier, and frees nothing. */
        if (me == 0) usleep(5000);
        shmem_long_p(&global, depth, next);
        shmem_finalize();
        CHECK(is_initialized() && global == depth && !shmem_team_sync(team));
        passes_round(heap, depth);
    }
    shmem_finalize();
    CHECK(!is_initialized());
    return passed();
}

static int lowest_free_descriptor(void) {
    int fd = dup(1);
    close(fd);
    return fd;
}

static int again(void) {
    static long psync[SHMEM_SYNC_SIZE], lock;
    int first_free = 0;
    for (size_t at = 0; at < LENGTH(psync); at++) psync[at] = SHMEM_SYNC_VALUE;
    for (int round = 0; round < 30; round++) {
        shmem_team_t team;
        shmem_ctx_t ctx;
        CHECK(!is_initialized() && global == (round ? 100 * round + previous : 0));
        begin();
        CHECK(is_initialized() && !shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, n_pes, NULL, 0, &team));
        CHECK(!shmem_team_create_ctx(team, 0, &ctx));
        passes_round(shmem_malloc(1 << 20), round);
        shmem_barrier(0, 0, n_pes, psync);
        shmem_set_lock(&lock);
        shmem_clear_lock(&lock);
        shmem_ctx_long_p(ctx, &global, 100 * (round + 1) + me, next);
        shmem_finalize();
        if (round == 0) first_free = lowest_free_descriptor();
    }
    CHECK(lowest_free_descriptor() == first_free);
    return passed();
}

static int alone(void) {
    begin();
    CHECK(me == 0 && n_pes == 1);
    passes_round(&global, 1);
    return end();
}

static int allocate(void) {
    begin();
    char *block = shmem_malloc(number);
    CHECK(block);
    shmem_char_p(&block[number - 1], 1, next);
    return end();
}

static int allocate_too_much(void) {
    begin();
    long *block = shmem_malloc(sizeof *block);
    *block = me;
    CHECK(!shmem_malloc((size_t)1 << 50) && !shmem_malloc(SIZE_MAX) && !shmem_malloc_with_hints(SIZE_MAX - 7, 0));
    CHECK(!shmem_calloc(SIZE_MAX / 2 + 2, 2) && !shmem_align(64, SIZE_MAX - 8) && !shmem_align((size_t)1 << 62, 8));
    CHECK(!shmem_realloc(block, SIZE_MAX / 2) && shmem_long_g(block, next) == next);
    shmem_free(block);
    passes_round(shmem_malloc(sizeof *block), 1);
    return end();
}

static int init_fails(void) {
    int provided;
    return shmem_init_thread(SHMEM_THREAD_SINGLE, &provided) ? 5 : 0;
}

/* Output that only a flush brings out: half a line, and a stream of the program's own. */
static void leave_output(void) {
    FILE *own = fdopen(dup(1), "w");
    setvbuf(stdout, NULL, _IOFBF, 4096);
    printf("<stdout of %d>", me);
    fprintf(own, "<file of %d>", me);
    shmem_barrier_all();
}

static int one_exits(void) {
    static long lock;
    static volatile long turns;
    sigset_t all;
    begin();
    if (me == 0) shmem_set_lock(&lock);
    leave_output();
    switch (me) {
    case 0: usleep(100000); shmem_global_exit(number); break;
    case 1: shmem_barrier_all(); break;
    case 2: shmem_long_wait_until(&global, SHMEM_CMP_NE, 0); break;
    case 3: shmem_set_lock(&lock); break;
    case 4: for (;;) turns++;
    case 5: for (;;) shmem_long_atomic_inc(&global, 0);
    case 6: for (;;) printf("%s", turns ? "x" : "");
    default: sigfillset(&all); pthread_sigmask(SIG_BLOCK, &all, NULL); sleep(1000);
    }
    CHECK(!"a PE went on");
    return 1;
}

static int one_exits_while_others_finalize(void) {
    begin();
    leave_output();
    if (me == n_pes - 1) usleep(50000), shmem_global_exit(number);
    shmem_finalize();
    CHECK(!"a PE went on");
    return 1;
}

static void linger(void) { sleep(30); }

static int one_exits_slowly(void) {
    atexit(linger);
    return one_exits_while_others_finalize();
}

static void *read_for_ever(void *stream) { return fgetc(stream) < 0 ? NULL : stream; }
static void barrier(void) { shmem_barrier_all(); }

static int one_exits_while_threads_read(void) {
    int ends[2];
    pthread_t thread;
    CHECK(!pipe(ends) && !pthread_create(&thread, NULL, read_for_ever, fdopen(ends[0], "r")));
    if (number) atexit(barrier);
    return one_exits_while_others_finalize();
}

static void *call_for_ever(void *nothing) {
    for (;;) shmem_long_atomic_inc(&global, me);
    return nothing;
}

static void pass_slowly(void) { usleep(100000), passed(); }

static int exits_while_a_thread_calls(void) {
    int level;
    pthread_t thread;
    CHECK(!shmem_init_thread(SHMEM_THREAD_MULTIPLE, &level) && !atexit(pass_slowly));
    CHECK(!pthread_create(&thread, NULL, call_for_ever, NULL));
    shmem_global_exit(0);
    return 1;
}

static int all_exit(void) {
    begin();
    leave_output();
    shmem_global_exit(number);
    return 1;
}

int main(int argc, char **argv) {
    number = argc > 2 ? atol(argv[2]) : 0;
    RUN_IF_NAMED(nested);
    RUN_IF_NAMED(again);
    RUN_IF_NAMED(alone);
    RUN_IF_NAMED(allocate);
    RUN_IF_NAMED(allocate_too_much);
    RUN_IF_NAMED(init_fails);
    RUN_IF_NAMED(one_exits);
    RUN_IF_NAMED(one_exits_while_others_finalize);
    RUN_IF_NAMED(one_exits_slowly);
    RUN_IF_NAMED(one_exits_while_threads_read);
    RUN_IF_NAMED(exits_while_a_thread_calls);
    RUN_IF_NAMED(all_exit);
    return 2;
}
