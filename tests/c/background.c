/* Run it over links, with the background capped at 1 MiB a second. */
#include "check.h"
#include <shmemx.h>
#include <time.h>

static int64_t source[16 << 10], dest[LENGTH(source)];
static uint64_t arrived;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(void) {
    shmem_ctx_t ctx;
    begin();
    for (size_t i = 0; i < LENGTH(source); i++) source[i] = value(me, i);
    CHECK(!shmem_ctx_create(SHMEMX_CTX_BACKGROUND | SHMEM_CTX_PRIVATE, &ctx));
    double start = now();
    shmem_ctx_int64_put_signal_nbi(ctx, dest, source, LENGTH(source), &arrived, 1, SHMEM_SIGNAL_SET, next);
    shmem_signal_wait_until(&arrived, SHMEM_CMP_EQ, 1);
    for (size_t i = 0; i < LENGTH(source); i++) CHECK(dest[i] == value(previous, i));
    shmem_ctx_destroy(ctx);
    CHECK(now() - start > 0.1);
    return end();
}
