/* The last PE ends the job with status 0 while the others sleep. */
#include "check.h"

int main(void) {
    begin();
    passed();
    shmem_barrier_all();
    if (next == 0) shmem_global_exit(0);
    return pause();
}
