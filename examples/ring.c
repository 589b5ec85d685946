/* Passes a token around the ring of PEs, each adding its number.
 *
 *     oshcc examples/ring.c -o ring && oshrun -n 4 ./ring
 */

#include <shmem.h>
#include <stdio.h>

static long token;
static uint64_t arrived;

int main(void) {
    shmem_init();
    int me = shmem_my_pe(), right = (me + 1) % shmem_n_pes();
    if (me != 0) shmem_signal_wait_until(&arrived, SHMEM_CMP_EQ, 1);
    long passed_on = token + me;
    shmem_put_signal(&token, &passed_on, 1, &arrived, 1, SHMEM_SIGNAL_SET, right);
    if (me == 0) {
        shmem_signal_wait_until(&arrived, SHMEM_CMP_EQ, 1);
        printf("the token came back as %ld\n", token);
    }
    shmem_finalize();
    return 0;
}
