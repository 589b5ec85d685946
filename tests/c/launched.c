/* Joins the launcher's job twice, and checks its size against the first argument.
 * With a second argument, PE 0 joins only once that file exists, and PE 1 says that it waits. */
#include "check.h"

int main(int argc, char **argv) {
    static int from_previous;
    const char *task = getenv("SLURM_PROCID");
    if (argc > 2 && !strcmp(task, "1")) puts("waiting"), fflush(stdout);
    while (argc > 2 && !strcmp(task, "0") && access(argv[2], F_OK)) usleep(10000);
    for (int round = 1; round <= 2; round++) {
        begin();
        shmem_int_p(&from_previous, me + round, next);
        shmem_barrier_all();
        CHECK(n_pes == atoi(argv[1]) && from_previous == previous + round);
        shmem_finalize();
    }
    return passed();
}
