/* Built twice, with values of VARIANT that change one constant and no address. PE 1 runs the odd one out. */
#include "check.h"

static long global = VARIANT;
static const long constant = VARIANT;

int main(int argc, char **argv) {
    begin();
    long *heap = shmem_malloc(2 * sizeof *heap);
    for (int pe = 0; pe < n_pes; pe++) {
        int is_alike = (pe == 1) == (me == 1);
        CHECK(shmem_pe_accessible(pe) == is_alike && shmem_addr_accessible(heap, pe));
        CHECK(shmem_addr_accessible(&global, pe) == is_alike && shmem_addr_accessible(&constant, pe) == is_alike);
        CHECK(!!shmem_ptr(&global, pe) == is_alike && (!is_alike || shmem_long_g(&global, pe) == VARIANT));
    }
    shmem_long_p(heap, me + 1, next);
    shmem_barrier_all();
    CHECK(*heap == previous + 1);
    CHECK(!shmem_long_sum_reduce(SHMEM_TEAM_WORLD, heap + 1, heap, 1) && heap[1] == n_pes * (n_pes + 1) / 2);

    if (me == 1 && argc > 1 && !strcmp(argv[1], "put")) shmem_long_p(&global, 1, 0);
    if (me == 1 && argc > 1 && !strcmp(argv[1], "get")) shmem_long_g(&constant, 0);
    return end();
}
