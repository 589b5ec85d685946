/* The least that shows a program to be built and started well. It prints the variables that its arguments name. */
#include "check.h"

int main(int argc, char **argv) {
    static long global;
    begin();
    long *heap = (long *)shmem_malloc(sizeof *heap), mine = me + 1;
    shmem_long_put(&global, &mine, 1, next);
    shmem_long_put(heap, &mine, 1, next);
    shmem_barrier_all();
    CHECK(global == previous + 1 && *heap == previous + 1);
    for (int at = 1; at < argc && me == 0; at++)
        printf("%s=%s\n", argv[at], getenv(argv[at]) ? getenv(argv[at]) : "unset");
    return end();
}
