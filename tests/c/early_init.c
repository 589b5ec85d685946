/* With -DLIBRARY, a shared library that joins the job as it is loaded. Otherwise a program for it, in
 * which PE 2 returns from main, without finalizing, while PE 1 still waits for PE 0. */
#include "check.h"

#ifdef LIBRARY
__attribute__((constructor)) static void start(void) { shmem_init(); }
#else
static int flag;

int main(void) {
    find_neighbours();
    if (me == 0) {
        usleep(300000);
        shmem_int_p(&flag, 1, 1);
    }
    if (me == 1) shmem_int_wait_until(&flag, SHMEM_CMP_EQ, 1);
    return passed();
}
#endif
