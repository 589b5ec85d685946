/* Each thread level, used as far as it allows. */
#include <pthread.h>

#include "check.h"

enum { THREADS = 3, ROUNDS = 200 };

static long counter, flag;
static shmem_team_t teams[THREADS];
static long psyncs[THREADS][2][SHMEM_SYNC_SIZE], work[THREADS][2][SHMEM_REDUCE_MIN_WRKDATA_SIZE];
static long terms[THREADS], sums[THREADS][2];

static void start(int requested) {
    int provided = -1, queried = -2;
    CHECK(!shmem_init_thread(requested, &provided));
    shmem_query_thread(&queried);
    CHECK(provided >= requested && provided <= SHMEM_THREAD_MULTIPLE && queried == provided);
    find_neighbours();
    counter = flag = 0;
    shmem_barrier_all();
}

static void in_threads(void *(*run)(void *)) {
    pthread_t threads[THREADS];
    for (long at = 0; at < THREADS; at++) CHECK(!pthread_create(&threads[at], NULL, run, (void *)at));
    for (long at = 0; at < THREADS; at++) CHECK(!pthread_join(threads[at], NULL));
    shmem_barrier_all();
}

static void *take_turns(void *index) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    for (int round = 0; round < 20; round++) {
        pthread_mutex_lock(&turn);
        long *word = shmem_calloc(1, sizeof *word);
        shmem_long_p(word, 1, next);
        shmem_barrier_all();
        counter += *word;
        shmem_free(word);
        pthread_mutex_unlock(&turn);
    }
    return index;
}

static void *use_contexts(void *index) {
    for (int round = 0; round < ROUNDS; round++) {
        shmem_ctx_t ctx;
        CHECK(!shmem_ctx_create(SHMEM_CTX_PRIVATE, &ctx));
        shmem_ctx_long_atomic_inc(ctx, &counter, next);
        shmem_long_atomic_inc(&counter, next);
        shmem_ctx_destroy(ctx);
    }
    return index;
}

static long term_of(long thread, int round, int pe) { return 1000000 * thread + 100 * round + pe; }
static long sum_of(long thread, int round) { return term_of(thread, round, 0) * n_pes + n_pes * (n_pes - 1) / 2; }

static void *use_teams(void *index) {
    long thread = (long)index;
    shmem_team_t team;
    CHECK(!shmem_team_split_strided(teams[thread], 0, 1, n_pes, NULL, 0, &team));
    for (int round = 0; round < ROUNDS; round++) {
        terms[thread] = term_of(thread, round, me);
        CHECK(!shmem_long_sum_reduce(team, &sums[thread][round % 2], &terms[thread], 1));
        CHECK(sums[thread][round % 2] == sum_of(thread, round));
    }
    shmem_team_destroy(team);
    return index;
}

/* All threads name the same set, so only pSync tells their calls apart. They begin in another order on each PE. */
static void *use_one_active_set(void *index) {
    long thread = (long)index;
    usleep(2000 * ((thread + me) % THREADS));
    for (int round = 0; round < ROUNDS; round++) {
        int turn = round % 2;
        terms[thread] = term_of(thread, round, me);
        long *sum = &sums[thread][turn];
        shmem_long_sum_to_all(sum, &terms[thread], 1, 0, 0, n_pes, work[thread][turn], psyncs[thread][turn]);
        CHECK(*sum == sum_of(thread, round));
    }
    return index;
}

/* The last thread must get through while the others are blocked in the library. */
static void *block_each_other(void *index) {
    switch ((long)index) {
    case 0: shmem_long_wait_until(&flag, SHMEM_CMP_EQ, 1); break;
    case 1:
        if (me == 0) shmem_long_wait_until(&flag, SHMEM_CMP_EQ, 1);
        shmem_free(shmem_malloc(8));
        break;
    default:
        usleep(20000);
        use_contexts(index);
        CHECK(!shmem_team_sync(teams[0]));
        shmem_long_atomic_set(&flag, 1, next);
    }
    return index;
}

int main(void) {
    for (size_t at = 0; at < sizeof psyncs / sizeof(long); at++) ((long *)psyncs)[at] = SHMEM_SYNC_VALUE;
    start(SHMEM_THREAD_SINGLE);
    shmem_finalize();
    start(SHMEM_THREAD_FUNNELED);
    shmem_finalize();

    start(SHMEM_THREAD_SERIALIZED);
    in_threads(take_turns);
    CHECK(counter == 20 * THREADS);
    shmem_finalize();

    start(SHMEM_THREAD_MULTIPLE);
    in_threads(use_contexts);
    CHECK(counter == 2 * ROUNDS * THREADS);
    for (int at = 0; at < THREADS; at++)
        CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, n_pes, NULL, 0, &teams[at]));
    in_threads(use_teams);
    in_threads(use_one_active_set);
    in_threads(block_each_other);
    return end();
}
