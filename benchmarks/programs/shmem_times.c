/* Times OpenSHMEM through the standard C API alone, so that one source builds against any implementation.
 * Collectives use the active-set calls, the only ones that Open MPI implements. timer.h has the command line. */
#include <shmem.h>

#include "timer.h"
#include "patterns.h"
#include "collectives.h"
#include "one_sided.h"

enum { SYNC = 1024, PAGE = 4096 };
/* Calls take turns with two of each, and the barrier of a part has its own pSync. */
static long *psync[3];
static void *pwrk[2];
static double *spent;

static void meet(void) { shmem_barrier_all(); }
static void complete(void) { shmem_quiet(); }
static void abort_job(void) { shmem_global_exit(1); }

static double slowest(double seconds) {
    *spent = seconds;
    meet();
    for (int pe = 0; pe < npes; pe++) {
        double other = shmem_double_g(spent, pe);
        if (other > seconds) seconds = other;
    }
    return seconds;
}

#define SET 0, stride - 1, members
#define WORK pwrk[calls & 1], psync[calls & 1]

static void barrier(void) { stride == 1 ? shmem_barrier_all() : shmem_barrier(SET, psync[2]); }
/* The spec lets a pSync be reused only once every PE has left the call that used it. */
static void broadcast(void) {
    shmem_broadcast32(dst, src, count, 0, SET, psync[0]);
    stride == 1 ? shmem_sync_all() : barrier();
}
static void allgather(void) { shmem_fcollect32(dst, src, count, SET, psync[calls & 1]); }
static void collect(void) { shmem_collect32(dst, src, share(me), SET, psync[calls & 1]); }
static void alltoall(void) { shmem_alltoall32(dst, src, count, SET, psync[calls & 1]); }
static void allreduce(void) { shmem_float_sum_to_all((float *)dst, (float *)src, count, SET, WORK); }
static void max_int(void) { shmem_int_max_to_all((int *)dst, (int *)src, count, SET, WORK); }
static void max_double(void) { shmem_double_max_to_all((double *)dst, (double *)src, count, SET, WORK); }

int main(int argc, char **argv) {
    static const Operation operations[] = {ONE_SIDED, COLLECTIVES};
    read_settings(argc, argv);
    shmem_init();
    me = shmem_my_pe(), npes = shmem_n_pes(), right = (me + 1) % npes, left = (me + npes - 1) % npes;
    words = present(shmem_calloc(WORDS, sizeof(long)));
    ball = present(shmem_calloc(64, sizeof(long))), lock = present(shmem_calloc(64, sizeof(long)));
    spent = present(shmem_malloc(512));
    sources = present(shmem_align(PAGE, span + PAGE)), targets = present(shmem_align(PAGE, span + PAGE));
    for (size_t i = 0; i < COUNT(pwrk); i++) pwrk[i] = present(shmem_malloc(span / npes / 2 + PAGE));
    for (size_t i = 0; i < COUNT(psync); i++) {
        psync[i] = present(shmem_malloc(SYNC * sizeof(long)));
        for (int k = 0; k < SYNC; k++) psync[i][k] = SHMEM_SYNC_VALUE;
    }
    time_rows(argc, argv, operations, COUNT(operations));
    shmem_finalize();
    return 0;
}
