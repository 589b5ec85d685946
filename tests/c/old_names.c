/* A program as they were written before OpenSHMEM 1.2. It never finalizes. */
#include <mpp/shmem.h>
#include <signal.h>

#include "check.h"

#define SAME(name) CHECK(_SHMEM_##name == SHMEM_##name)

int main(void) {
    static int pid;
    pid = getpid();
    start_pes(0);
    start_pes(7);
    find_neighbours();
    CHECK(_my_pe() == me && _num_pes() == n_pes);

    SAME(SYNC_VALUE), SAME(BCAST_SYNC_SIZE), SAME(REDUCE_SYNC_SIZE), SAME(BARRIER_SYNC_SIZE), SAME(COLLECT_SYNC_SIZE);
    SAME(REDUCE_MIN_WRKDATA_SIZE), SAME(MAJOR_VERSION), SAME(MINOR_VERSION), SAME(MAX_NAME_LEN);
    SAME(CMP_EQ), SAME(CMP_NE), SAME(CMP_LT), SAME(CMP_LE), SAME(CMP_GT), SAME(CMP_GE);
    CHECK(!strcmp(_SHMEM_VENDOR_STRING, SHMEM_VENDOR_STRING));

    long *block = shmalloc(sizeof *block), *aligned = shmemalign(4096, sizeof *aligned);
    CHECK(aligned && (uintptr_t)aligned % 4096 == 0);
    shmem_long_p(block, me, next);
    shmem_long_p(aligned, -me, next);
    block = shrealloc(block, 1 << 20);
    CHECK(*block == previous && *aligned == -previous && shmem_addr_accessible((char *)block + (1 << 20) - 1, next));
    shfree(aligned);
    CHECK(shmemalign(4096, sizeof *aligned) == aligned);

    /* The others have returned by then, and the implicit finalization holds them. */
    if (me == 0) usleep(50000);
    for (int pe = 0; me == 0 && pe < n_pes; pe++) CHECK(kill(shmem_int_g(&pid, pe), 0) == 0);
    return passed();
}
