/* Puts, gets and signals. Each PE acts on the next one. */
#include "routines.h"

enum { SPAN = 512, LEAD = 16 };
static const uint64_t SIGNAL = 0x8070605040302010u;

/* Of a transfer, in elements of `size` bytes. */
typedef struct {
    size_t size, dst, sst, bsize, nblocks;
} shape;

static unsigned char *dest, *source;
static uint64_t signals[3];

static void prepare(int is_put) {
    static unsigned char *private_memory;
    if (!private_memory) private_memory = (unsigned char *)malloc(SPAN);
    dest = (is_put ? buffer : private_memory) + LEAD;
    source = is_put ? private_memory : buffer;
    shmem_barrier_all();
    memset(dest - LEAD, GUARD, SPAN);
    fill(source, SPAN, me);
    signals[1] = 40;
    shmem_barrier_all();
}

static void verify(shape of, int from) {
    unsigned char expected[SPAN];
    memset(expected, GUARD, SPAN);
    for (size_t block = 0; block < of.nblocks; block++)
        for (size_t at = 0; at < of.bsize * of.size; at++)
            expected[LEAD + block * of.dst * of.size + at] = byte_of(from, block * of.sst * of.size + at);
    CHECK(!memcmp(dest - LEAD, expected, SPAN));
}

static shape strided(size_t size, size_t dst, size_t sst, size_t bsize, size_t nblocks) {
    shape made = {size, dst, sst, bsize, nblocks};
    return made;
}

static shape contiguous(size_t size, size_t nelems) { return strided(size, 1, 1, 1, nelems); }

static void verify_put(shape of) {
    complete();
    verify(of, previous);
}

/* The signal alone must tell that the data is there. */
static void verify_signalled(shape of, uint64_t signal) {
    quiet();
    CHECK(shmem_signal_wait_until(&signals[1], SHMEM_CMP_NE, 40) == signal);
    CHECK(shmem_signal_fetch(&signals[1]) == signal && !signals[0] && !signals[2]);
    verify(of, previous);
}

/* `call` is CALL with a type's name, or SIZED, which has no use for one. */
#define SIZED(name, routine, ...) CALL_UNTYPED(routine, __VA_ARGS__)

#define STEP(is_put, call, name, T, routine, ...) \
    subject = #name " " #routine; \
    prepare(is_put); \
    call(name, routine, (T *)dest, (const T *)source, __VA_ARGS__, target)

#define CONTIGUOUS(call, name, T, size, put, get) \
    for (size_t nelems = 0; nelems <= 7; nelems += 7) { \
        STEP(1, call, name, T, put, nelems); \
        verify_put(contiguous(size, nelems)); \
        STEP(1, call, name, T, put##_nbi, nelems); \
        verify_put(contiguous(size, nelems)); \
        STEP(0, call, name, T, get, nelems); \
        verify(contiguous(size, nelems), next); \
        STEP(0, call, name, T, get##_nbi, nelems); \
        quiet(); \
        verify(contiguous(size, nelems), next); \
        for (int adds = 0; adds < 2; adds++) { \
            int sig_op = adds ? SHMEM_SIGNAL_ADD : SHMEM_SIGNAL_SET; \
            STEP(1, call, name, T, put##_signal, nelems, &signals[1], SIGNAL, sig_op); \
            verify_signalled(contiguous(size, nelems), SIGNAL + 40 * adds); \
            STEP(1, call, name, T, put##_signal_nbi, nelems, &signals[1], SIGNAL, sig_op); \
            verify_signalled(contiguous(size, nelems), SIGNAL + 40 * adds); \
        } \
    }

#define STRIDED(call, name, T, size, bits) \
    for (size_t count = 0; count <= 4; count += 4) { \
        STEP(1, call, name, T, iput##bits, 3, 2, count); \
        verify_put(strided(size, 3, 2, 1, count)); \
        STEP(0, call, name, T, iget##bits, 2, 5, count); \
        verify(strided(size, 2, 5, 1, count), next); \
        STEP(1, call, name, T, ibput##bits, 5, 3, 3, count); \
        verify_put(strided(size, 5, 3, 3, count)); \
        STEP(0, call, name, T, ibget##bits, 3, 6, 2, count); \
        verify(strided(size, 3, 6, 2, count), next); \
    }

#define TYPED_TRANSFERS(T, name) \
    CONTIGUOUS(CALL, name, T, sizeof(T), put, get) \
    STRIDED(CALL, name, T, sizeof(T), ) \
    subject = #name " p and g"; \
    prepare(1); \
    CALL(name, p, (T *)dest, (T)value(me, 0), target); \
    complete(); \
    CHECK(*(T *)dest == (T)value(previous, 0)); \
    CHECK(is_guard(buffer, LEAD) && is_guard((T *)dest + 1, LEAD)); \
    CHECK(CALL(name, g, (T *)dest, target) == (T)value(me, 0)); \
    CHECK(CALL(name, g, (const T *)dest, target) == (T)value(me, 0));

#define SIZED_TRANSFERS(bits) \
    CONTIGUOUS(SIZED, sized, void, bits / 8, put##bits, get##bits) \
    STRIDED(SIZED, sized, void, bits / 8, bits)

static void signals_alone(void) {
    subject = "";
    prepare(1);
    CALL_UNTYPED(signal_add, &signals[1], SIGNAL, target);
    verify_signalled(contiguous(1, 0), SIGNAL + 40);
    prepare(1);
    CALL_UNTYPED(signal_set, &signals[1], SIGNAL, target);
    verify_signalled(contiguous(1, 0), SIGNAL);
}

#ifndef GENERIC
/* The specification has only positive strides, but other implementations take any. */
static void backwards(void) {
    prepare(1);
    CALL_UNTYPED(iput8, dest + 6, source + 9, -2, -3, 4, target);
    verify_put(strided(1, 2, 3, 1, 4));
    prepare(0);
    CALL_UNTYPED(iget8, dest + 6, source + 9, -2, -3, 4, target);
    verify(strided(1, 2, 3, 1, 4), next);
}

static void ordering(void) {
    prepare(1);
    CALL_UNTYPED(putmem_nbi, dest, source, 100, target);
#ifdef WITH_CTX
    shmem_ctx_fence(ctx);
#else
    shmem_fence();
#endif
    CALL_UNTYPED(signal_set, &signals[1], SIGNAL, target);
    verify_signalled(contiguous(1, 100), SIGNAL);

    prepare(1);
    CALL_UNTYPED(putmem_nbi, dest, source, 100, target);
    CALL_UNTYPED(pe_quiet, NULL, 0);
    CALL_UNTYPED(pe_quiet, &target, 1);
    shmem_sync_all();
    verify(contiguous(1, 100), previous);

    prepare(1);
    shmem_putmem_nbi(dest, source, 100, next);
    shmem_quiet();
    shmem_sync_all();
    verify(contiguous(1, 100), previous);
}
#endif

static void test(void) {
    RMA_TYPES(TYPED_TRANSFERS)
    signals_alone();
#ifndef GENERIC
    backwards();
    ordering();
    SIZED_TRANSFERS(8) SIZED_TRANSFERS(16) SIZED_TRANSFERS(32) SIZED_TRANSFERS(64) SIZED_TRANSFERS(128)
    CONTIGUOUS(SIZED, sized, void, 1, putmem, getmem)
#endif
}

int main(void) { return run_on_heap_and_globals(test); }
