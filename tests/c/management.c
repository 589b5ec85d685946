/* The routines that have no type: queries, the heap, teams, contexts, sessions and locks. */
#include <limits.h>
#include <shmemx.h>

#include "check.h"

#define IS_ALIGNED(pointer, alignment) ((pointer) && (uintptr_t)(pointer) % (alignment) == 0)

static int is_one_host(void) { return !getenv("SYMRA_HOST") && !getenv("SYMRA_TRANSPORT"); }

static long global;

static void queries(void) {
    int major = 0, minor = 0, on_the_stack = 0;
    char name[SHMEM_MAX_NAME_LEN];
    shmem_info_get_version(&major, &minor);
    CHECK(major == 1 && minor == 6 && SHMEM_MAJOR_VERSION == 1 && SHMEM_MINOR_VERSION == 6);
    memset(name, 'x', sizeof name);
    shmem_info_get_name(name);
    CHECK(!strcmp(name, SHMEM_VENDOR_STRING));
    CHECK(me == atoi(getenv("SYMRA_PE")) && n_pes == atoi(getenv("SYMRA_N_PES")));
    shmem_pcontrol(0);
    shmem_pcontrol(3, "more", 2.5);

    long *heap = shmem_malloc(sizeof *heap);
    void *private_memory = malloc(8);
    for (int pe = -1; pe <= n_pes; pe++) {
        int exists = pe >= 0 && pe < n_pes;
        CHECK(shmem_pe_accessible(pe) == exists);
        CHECK(shmem_addr_accessible(heap, pe) == exists && shmem_addr_accessible(&global, pe) == exists);
        CHECK(!shmem_addr_accessible(&on_the_stack, pe) && !shmem_addr_accessible(NULL, pe));
        CHECK(!shmem_addr_accessible(&private_memory, pe) && !shmem_addr_accessible(private_memory, pe));
        int is_near = shmem_team_translate_pe(SHMEM_TEAM_WORLD, pe, SHMEM_TEAM_SHARED) != -1;
        CHECK(is_near == exists || (exists && pe != me && !is_one_host()));
        CHECK(!!shmem_ptr(heap, pe) == is_near && !shmem_ptr(&on_the_stack, pe));
    }
    CHECK(shmem_ptr(heap, me) == heap && shmem_ptr(&global, me) == &global);

    /* A plain store ends a wait, even one that has gone to sleep. */
    *heap = global = 0;
    shmem_barrier_all();
    if (me == 0) usleep(50000);
    else shmem_long_wait_until(heap, SHMEM_CMP_EQ, 1);
    if (shmem_ptr(heap, next)) {
        *(long *)shmem_ptr(&global, next) = me + 10;
        __atomic_store_n((long *)shmem_ptr(heap, next), 1, __ATOMIC_RELEASE);
    } else {
        shmem_long_p(&global, me + 10, next);
        shmem_long_p(heap, 1, next);
    }
    shmem_barrier_all();
    CHECK(global == previous + 10);
    shmem_free(heap);
    free(private_memory);
}

/* With no barrier before the put: allocation has one of its own. */
static char *symmetric(void *block, size_t size) {
    char *bytes = block;
    CHECK(IS_ALIGNED(bytes, __alignof__(long double)));
    shmem_char_p(&bytes[size - 1], me + 1, next);
    shmem_barrier_all();
    CHECK(bytes[size - 1] == previous + 1);
    return bytes;
}

static void heap(void) {
    char *blocks[] = {
        symmetric(shmem_malloc(1), 1),
        symmetric(shmem_malloc(3), 3),
        symmetric(shmem_malloc(5 << 20), 5 << 20),
        symmetric(shmem_malloc_with_hints(17, 0), 17),
        symmetric(shmem_malloc_with_hints(17, SHMEM_MALLOC_ATOMICS_REMOTE | SHMEM_MALLOC_SIGNAL_REMOTE), 17),
        symmetric(shmem_realloc(NULL, 9), 9),
    };
    for (size_t at = 0; at < LENGTH(blocks); at++) shmem_free(blocks[at]);

    for (size_t alignment = sizeof(void *); alignment <= 1 << 21; alignment *= 8) {
        char *before = shmem_malloc(24), *block = shmem_align(alignment, 40);
        CHECK(IS_ALIGNED(block, alignment));
        shmem_free(symmetric(block, 40));
        shmem_free(before);
    }

    for (size_t count = 3; count < 1 << 20; count *= 50) {
        shmem_free(memset(shmem_malloc(count * 5), 0xff, count * 5));
        char *zeros = shmem_calloc(count, 5);
        CHECK(shmem_char_g(&zeros[count * 5 - 1], next) == 0);
        for (size_t at = 0; at < count * 5; at++) CHECK(zeros[at] == 0);
        shmem_barrier_all();
        shmem_free(symmetric(zeros, count * 5));
    }

    /* The put is still on its way when the block moves. */
    char *block = shmem_malloc(100), *neighbour = shmem_malloc(100);
    memset(block, me + 1, 99);
    shmem_char_p(&block[99], me + 1, next);
    block = symmetric(shmem_realloc(block, 1 << 20), 1 << 20);
    CHECK(block[0] == me + 1 && block[98] == me + 1 && block[99] == previous + 1);
    block = symmetric(shmem_realloc(block, 10), 10);
    CHECK(block[0] == me + 1 && block[8] == me + 1);
    CHECK(!shmem_realloc(block, 0));
    shmem_free(neighbour);

    /* These do nothing, so one PE can call them alone. */
    if (me == 0) {
        CHECK(!shmem_malloc(0) && !shmem_calloc(0, 8) && !shmem_calloc(8, 0) && !shmem_align(64, 0));
        CHECK(!shmem_malloc_with_hints(0, 0));
        shmem_free(NULL);
    }
}

/* The team has the PEs `start`, `start + stride` and so on, in that order. Destroys it. */
static void has_members(shmem_team_t team, int start, int stride, int size) {
    static int members[64];
    int rank = -1;
    for (int at = 0; at < size; at++)
        if (start + at * stride == me) rank = at;
    CHECK(shmem_team_my_pe(team) == rank && shmem_team_n_pes(team) == (rank < 0 ? -1 : size));
    CHECK((team == SHMEM_TEAM_INVALID) == (rank < 0));
    if (rank < 0) return;
    CHECK(!shmem_team_sync(team) && !shmem_int_fcollect(team, members, &me, 1));
    int found = 0;
    for (int pe = 0; pe < n_pes; pe++) found += shmem_team_translate_pe(SHMEM_TEAM_WORLD, pe, team) != -1;
    for (int at = 0; at < size; at++) {
        int pe = start + at * stride;
        CHECK(members[at] == pe && shmem_team_translate_pe(team, at, SHMEM_TEAM_WORLD) == pe);
        CHECK(shmem_team_translate_pe(SHMEM_TEAM_WORLD, pe, team) == at);
        CHECK(shmem_team_ptr(team, &global, at) == shmem_ptr(&global, pe));
    }
    CHECK(found == size && shmem_team_translate_pe(team, size, team) == -1);
    CHECK(shmem_team_translate_pe(team, -1, team) == -1);
    if (team != SHMEM_TEAM_WORLD && team != SHMEM_TEAM_SHARED) shmem_team_destroy(team);
}

static int contexts_of(shmem_team_t team) {
    shmem_team_config_t config = {-1};
    CHECK(!shmem_team_get_config(team, 0, NULL) && !shmem_team_get_config(team, 0, &config));
    CHECK(config.num_contexts == -1);
    CHECK(!shmem_team_get_config(team, SHMEM_TEAM_NUM_CONTEXTS, &config));
    return config.num_contexts;
}

static void teams(void) {
    shmem_team_t team, other, reversed;
    shmem_team_config_t two = {2}, three = {3};
    has_members(SHMEM_TEAM_WORLD, 0, 1, n_pes);
    if (is_one_host()) has_members(SHMEM_TEAM_SHARED, 0, 1, n_pes);

    for (int start = -1; start <= n_pes; start++)
        for (int stride = -2; stride <= 2; stride++)
            for (int size = -1; size <= n_pes + 1; size++) {
                int last = start + stride * (size - 1);
                int is_within = start >= 0 && start < n_pes && last >= 0 && last < n_pes;
                int is_valid = is_within && size > 0 && (stride || size == 1);
                team = SHMEM_TEAM_WORLD;
                int failure = shmem_team_split_strided(SHMEM_TEAM_WORLD, start, stride, size, NULL, 0, &team);
                CHECK((failure == 0) == is_valid);
                has_members(team, start, stride, is_valid ? size : 0);
            }
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, INT_MIN, 3, NULL, 0, &team) && team == SHMEM_TEAM_INVALID);
    CHECK(shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, INT_MAX, NULL, 0, &team) && team == SHMEM_TEAM_INVALID);

    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, n_pes - 1, -1, n_pes, &two, SHMEM_TEAM_NUM_CONTEXTS, &reversed));
    CHECK(contexts_of(reversed) == 2);
    CHECK(!shmem_team_split_strided(reversed, 0, 2, (n_pes + 1) / 2, &two, 0, &team));
    CHECK(team == SHMEM_TEAM_INVALID || contexts_of(team) == 0);
    has_members(team, n_pes - 1, -2, (n_pes + 1) / 2);
    shmem_team_destroy(reversed);

    for (int xrange = 1; xrange <= n_pes + 1; xrange++) {
        int x = me % xrange, row = me - x;
        long mask = SHMEM_TEAM_NUM_CONTEXTS;
        CHECK(!shmem_team_split_2d(SHMEM_TEAM_WORLD, xrange, &two, mask, &team, &three, mask, &other));
        CHECK(contexts_of(team) == 2 && contexts_of(other) == 3);
        has_members(team, row, 1, n_pes - row < xrange ? n_pes - row : xrange);
        has_members(other, x, xrange, (n_pes - 1 - x) / xrange + 1);
    }
    CHECK(shmem_team_split_2d(SHMEM_TEAM_WORLD, 0, NULL, 0, &team, NULL, 0, &other));
    CHECK(team == SHMEM_TEAM_INVALID && other == SHMEM_TEAM_INVALID);

    /* Only the members call, here all but PE 0. */
    int pes[64];
    for (int at = 0; at < n_pes - 1; at++) pes[at] = n_pes - 1 - at;
    if (me > 0) {
        CHECK(!shmemx_team_create(pes, n_pes - 1, &team));
        has_members(team, n_pes - 1, -1, n_pes - 1);
    }
    int twice[] = {me, me}, beyond[] = {me, n_pes};
    CHECK(shmemx_team_create(twice, 2, &team) && shmemx_team_create(beyond, 2, &team));

    for (int round = 0; round < 300; round++) {
        CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, 0, 1, n_pes, NULL, 0, &team));
        shmem_team_destroy(team);
    }
}

static void invalid_handles(void) {
    shmem_team_t none = SHMEM_TEAM_INVALID, team = SHMEM_TEAM_WORLD, other = SHMEM_TEAM_WORLD;
    shmem_team_config_t config;
    shmem_ctx_t ctx = SHMEM_CTX_DEFAULT;
    CHECK(shmem_team_my_pe(none) == -1 && shmem_team_n_pes(none) == -1 && !shmem_team_ptr(none, &global, 0));
    CHECK(shmem_team_translate_pe(none, 0, team) == -1 && shmem_team_translate_pe(team, 0, none) == -1);
    CHECK(shmem_team_get_config(none, SHMEM_TEAM_NUM_CONTEXTS, &config));
    CHECK(shmem_team_create_ctx(none, 0, &ctx) && ctx == SHMEM_CTX_INVALID);
    CHECK(shmem_team_split_2d(none, 1, NULL, 0, &team, NULL, 0, &other) && team == none && other == none);
    team = SHMEM_TEAM_WORLD;
    CHECK(shmem_team_split_strided(none, 0, 1, 1, NULL, 0, &team) && team == none);
    team = SHMEM_TEAM_WORLD;
    CHECK(shmem_ctx_get_team(ctx, &team) && team == none);
    shmem_team_destroy(none);
    shmem_ctx_destroy(ctx);
    shmem_ctx_fence(ctx);
    shmem_ctx_quiet(ctx);
    shmem_ctx_session_start(ctx, 0, NULL, 0);
    shmem_ctx_session_stop(ctx);
}

static void contexts(void) {
    static const long options[] = {0, SHMEM_CTX_SERIALIZED, SHMEM_CTX_PRIVATE, SHMEM_CTX_PRIVATE | SHMEM_CTX_NOSTORE};
    shmem_ctx_session_config_t config = {10};
    shmem_team_t team, reversed;
    shmem_ctx_t ctx, other;
    CHECK(!shmem_ctx_get_team(SHMEM_CTX_DEFAULT, &team) && team == SHMEM_TEAM_WORLD);
    for (size_t at = 0; at < LENGTH(options); at++) {
        CHECK(!shmem_ctx_create(options[at], &ctx) && !shmem_ctx_create(options[at], &other));
        CHECK(ctx != other && ctx != SHMEM_CTX_DEFAULT && ctx != SHMEM_CTX_INVALID);
        shmem_ctx_destroy(other);
        CHECK(!shmem_ctx_get_team(ctx, &team) && team == SHMEM_TEAM_WORLD);
        global = 0;
        shmem_barrier_all();
        shmem_ctx_session_start(ctx, 0, NULL, 0);
        shmem_ctx_session_start(ctx, SHMEM_CTX_SESSION_BATCH, &config, SHMEM_CTX_SESSION_TOTAL_OPS);
        for (int more_than_announced = 0; more_than_announced < 20; more_than_announced++)
            shmem_ctx_long_atomic_add(ctx, &global, me + 1, next);
        shmem_ctx_session_stop(ctx);
        shmem_ctx_session_stop(ctx);
        shmem_ctx_destroy(ctx);
        shmem_sync_all();
        CHECK(global == 20 * (previous + 1));
    }
    CHECK(!shmem_team_split_strided(SHMEM_TEAM_WORLD, n_pes - 1, -1, n_pes, NULL, 0, &reversed));
    CHECK(!shmem_team_create_ctx(reversed, 0, &ctx) && !shmem_ctx_get_team(ctx, &team) && team == reversed);
    shmem_team_destroy(reversed);
    CHECK(!shmem_team_create_ctx(SHMEM_TEAM_SHARED, 0, &ctx) && !shmem_ctx_get_team(ctx, &team));
    CHECK(team == SHMEM_TEAM_SHARED);
}

static void locks(long *lock) {
    enum { ROUNDS = 500 };
    global = 0;
    for (int holder = 0; holder < n_pes; holder++) {
        if (me == holder) CHECK(shmem_test_lock(lock) == 0);
        shmem_barrier_all();
        if (me != holder) CHECK(shmem_test_lock(lock) == 1);
        shmem_barrier_all();
        if (me == holder) shmem_clear_lock(lock);
        shmem_barrier_all();
    }
    for (int round = 0; round < ROUNDS; round++) {
        shmem_set_lock(lock);
        shmem_long_p(&global, shmem_long_g(&global, 0) + 1, 0);
        shmem_clear_lock(lock);
    }
    shmem_barrier_all();
    CHECK(me > 0 || global == ROUNDS * n_pes);
    CHECK(lock[-1] == 0 && lock[1] == 0);
}

int main(void) {
    static long words[3];
    int is_initialized = 1, provided = -1, queried = -2;
    shmem_query_initialized(&is_initialized);
    CHECK(!is_initialized && !shmem_init_thread(SHMEM_THREAD_FUNNELED, &provided));
    shmem_query_initialized(&is_initialized);
    shmem_query_thread(&queried);
    CHECK(is_initialized && provided >= SHMEM_THREAD_FUNNELED && queried == provided);
    find_neighbours();

    queries();
    heap();
    teams();
    invalid_handles();
    contexts();
    locks(&words[1]);
    locks((long *)shmem_calloc(3, sizeof(long)) + 1);

    passed();
    shmem_barrier_all();
    if (me == 0) shmem_global_exit(0);
    shmem_long_wait_until(&words[0], SHMEM_CMP_NE, 0);
    return 1;
}
