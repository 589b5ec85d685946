/* Linked with ring.c, it sees that program's two puts, and no call that the library makes for itself. */
#include <pshmem.h>
#include <stdlib.h>

static int puts_seen, barriers_seen;

void shmem_long_put(long *dest, const long *source, size_t nelems, int pe) {
    puts_seen++;
    pshmem_long_put(dest, source, nelems, pe);
}

void shmem_barrier_all(void) {
    barriers_seen++;
    pshmem_barrier_all();
}

void shmem_finalize(void) {
    pshmem_finalize();
    if (puts_seen != 2 || barriers_seen != 1) exit(98);
}
