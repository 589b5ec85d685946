/* A static array of 4 GiB costs only the pages that are used. */
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "check.h"

enum { LITTLE = 64 << 20 };

static char huge[(size_t)4 << 30];

static void has_cost_little(int who) {
    struct rusage usage;
    CHECK(!getrusage(who, &usage) && usage.ru_maxrss < LITTLE / 1024);
    /* Reading the array would take a million faults, or as many pages in a memory file that is not mapped. */
    CHECK(usage.ru_minflt < 20000);
    for (int fd = 3; fd < 256; fd++) {
        struct stat file;
        CHECK(fstat(fd, &file) || file.st_blocks < LITTLE / 512);
    }
}

int main(void) {
    char *last = &huge[sizeof huge - 1];
    huge[(size_t)3 << 30] = 5;
    begin();
    has_cost_little(RUSAGE_SELF);

    shmem_char_p(last, me + 1, next);
    shmem_barrier_all();
    CHECK(*last == previous + 1 && shmem_char_g(&huge[(size_t)3 << 30], next) == 5);

    int status;
    CHECK(system("true") == 0);
    pid_t child = fork();
    if (child == 0) _exit(*last == previous + 1 && huge[(size_t)3 << 30] == 5 && huge[(size_t)2 << 30] == 0 ? 0 : 1);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    has_cost_little(RUSAGE_SELF);
    has_cost_little(RUSAGE_CHILDREN);
    return end();
}
