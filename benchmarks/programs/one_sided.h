/* The rows that only OpenSHMEM has. Every PE acts on its right neighbour at once, unless a row says otherwise. */

enum { WORDS = 512, IN_FLIGHT = 16, TARGET_STRIDE = 2, SOURCE_STRIDE = 3, LIVE_BLOCKS = 100000 };
static int left, right;
static long global_word, *words, *ball, *lock, pings;
static volatile long sink;

static void pingpong(void) {
    if (me > 1) return;
    pings++;
    if (me == 0) shmem_long_p(ball, pings, 1);
    shmem_long_wait_until(ball, SHMEM_CMP_EQ, pings);
    if (me == 1) shmem_long_p(ball, pings, 0);
}

static double run_pingpong(Call *call) {
    double micros = timed(call) / 2;
    expect(*ball == pings);
    return micros;
}

/* Each of these leaves the number of calls in the word. */
static void put_quiet(void) { shmem_long_p(words, calls + 1, right); shmem_quiet(); }
static void global_put(void) { shmem_long_p(&global_word, calls + 1, right); shmem_quiet(); }
static void put_rate(void) { shmem_long_p(words + calls % WORDS, calls + 1, right); }
static void atomic_set(void) { shmem_long_atomic_set(words, calls + 1, right); shmem_quiet(); }
static void atomic_add(void) { shmem_long_atomic_add(words, 1, right); shmem_quiet(); }
static void atomic_inc_rate(void) { shmem_long_atomic_inc(words, right); }

static double run_store(Call *call) {
    *words = global_word = 0;
    double micros = timed(call);
    expect((call == global_put ? global_word : words[call == put_rate ? (calls - 1) % WORDS : 0]) == calls);
    return micros;
}

/* These also return the number before. */
static void fetch_add(void) { sink = shmem_long_atomic_fetch_add(words, 1, right); }
static void fetch_add_int(void) { sink = shmem_int_atomic_fetch_add((int *)words, 1, right); }
static void swap(void) { sink = shmem_long_atomic_swap(words, calls + 1, right); }
static void compare_swap(void) { sink = shmem_long_atomic_compare_swap(words, calls, calls + 1, right); }
static void fetch_xor(void) { sink = shmem_ulong_atomic_fetch_xor((unsigned long *)words, calls ^ (calls + 1), right); }

static double run_exchange(Call *call) {
    double micros = run_store(call);
    expect(sink == calls - 1);
    return micros;
}

static void get_word(void) { sink = shmem_long_g(words, right); }
static void atomic_fetch(void) { sink = shmem_long_atomic_fetch(words, right); }

static double run_load(Call *call) {
    *words = 1000 + me, sink = 0;
    double micros = timed(call);
    expect(sink == 1000 + right);
    return micros;
}

/* All PEs count in PE 0's word. */
static void contended_add(void) { sink = shmem_long_atomic_fetch_add(words, 1, 0); }
static void locked_add(void) {
    shmem_set_lock(lock);
    shmem_long_p(words, shmem_long_g(words, 0) + 1, 0);
    shmem_clear_lock(lock);
}

static double run_contended(Call *call) {
    *words = 0;
    double micros = timed(call);
    expect(shmem_long_g(words, 0) == calls * npes);
    return micros;
}

static void malloc_free(void) { shmem_free(present(shmem_malloc(bytes))); }

/* The variant "crowded" runs among live blocks of many sizes, with a hole for every ten. */
static double run_malloc_free(Call *call) {
    static long *blocks[LIVE_BLOCKS + LIVE_BLOCKS / 10];
    long made = is("crowded") ? COUNT(blocks) : 0;
    for (long i = 0; i < made; i++) {
        blocks[i] = present(shmem_malloc(8 + i % 32 * 8));
        *blocks[i] = i;
    }
    for (long i = 0; i < made; i += 11) shmem_free(blocks[i]);
    double micros = timed(call);
    for (long i = 0; i < made; i++) {
        if (i % 11 == 0) continue;
        expect(*blocks[i] == i);
        shmem_free(blocks[i]);
    }
    return micros;
}

static void put(void) { shmem_putmem(dst, src, bytes, right); shmem_quiet(); }
static void get(void) { shmem_getmem(dst, src, bytes, right); }
static void put_nbi(void) {
    for (size_t i = 0; i < IN_FLIGHT; i++) shmem_putmem_nbi(dst + i * bytes, src + i * bytes, bytes, right);
    shmem_quiet();
}
static void get_nbi(void) {
    for (size_t i = 0; i < IN_FLIGHT; i++) shmem_getmem_nbi(dst + i * bytes, src + i * bytes, bytes, right);
    shmem_quiet();
}

/* In the variant "private" the local side is not symmetric, and in "unaligned" both sides are at odd addresses. */
static double run_transfer(Call *call) {
    bool is_put = call == put || call == put_nbi;
    size_t pieces = call == put || call == get ? 1 : IN_FLIGHT, size = bytes * pieces;
    expect(size <= span);
    src = sources + (is("unaligned") ? 1 : 0), dst = targets + (is("unaligned") ? 3 : 0);
    char *private = is("private") ? present(malloc(size + MARGIN)) : NULL;
    if (private) *(is_put ? &src : &dst) = private;
    fill(src, size, BYTE, pattern(me, 0));
    blank(dst, size);
    double micros = timed(call) / pieces;
    expect(holds(dst, size, BYTE, pattern(is_put ? left : right, 0)) && is_blank(dst + size, MARGIN));
    free(private);
    return micros;
}

static void iput(void) { shmem_iput32(dst, src, TARGET_STRIDE, SOURCE_STRIDE, count, right); shmem_quiet(); }
static void iget(void) { shmem_iget32(dst, src, TARGET_STRIDE, SOURCE_STRIDE, count, right); }

static double run_strided(Call *call) {
    expect(bytes * SOURCE_STRIDE <= span);
    src = sources, dst = targets, count = bytes / sizeof(int);
    fill(src, bytes * SOURCE_STRIDE, INT, pattern(me, 0));
    blank(dst, bytes * TARGET_STRIDE);
    double micros = timed(call);
    Pattern sent = pattern(call == iput ? left : right, 0);
    for (size_t i = 0; i < count * TARGET_STRIDE; i++)
        expect(((int *)dst)[i] == (i % TARGET_STRIDE ? -1 : sent.values[i / TARGET_STRIDE * SOURCE_STRIDE % PERIOD]));
    return micros;
}

#define ONE_SIDED                                                                                   \
    {"pingpong", run_pingpong, pingpong}, {"put_quiet", run_store, put_quiet},                      \
    {"global_put", run_store, global_put}, {"put_rate", run_store, put_rate},                       \
    {"atomic_set", run_store, atomic_set}, {"atomic_add", run_store, atomic_add},                   \
    {"atomic_inc_rate", run_store, atomic_inc_rate}, {"fetch_add", run_exchange, fetch_add},        \
    {"fetch_add_int", run_exchange, fetch_add_int}, {"swap", run_exchange, swap},                   \
    {"compare_swap", run_exchange, compare_swap}, {"fetch_xor", run_exchange, fetch_xor},           \
    {"get_word", run_load, get_word}, {"atomic_fetch", run_load, atomic_fetch},                     \
    {"contended_add", run_contended, contended_add}, {"lock", run_contended, locked_add},           \
    {"malloc_free", run_malloc_free, malloc_free}, {"put", run_transfer, put},                      \
    {"get", run_transfer, get}, {"put_nbi", run_transfer, put_nbi},                                 \
    {"get_nbi", run_transfer, get_nbi}, {"iput", run_strided, iput}, {"iget", run_strided, iget}
