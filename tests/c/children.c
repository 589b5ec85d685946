/* Child processes leave their parent's heap, globals and job alone. */
#include <pthread.h>
#include <sys/wait.h>

#include "check.h"

static long initialised = 1, zeroed, untouched[1 << 16], *heap;

static void is_intact(void) {
    CHECK(initialised == 1 && zeroed == 2 && untouched[40000] == 0 && heap[0] == 3);
    shmem_barrier_all();
    shmem_long_p(&untouched[1], me + 1, next);
    shmem_long_p(&heap[1], me + 1, next);
    shmem_barrier_all();
    CHECK(untouched[1] == previous + 1 && heap[1] == previous + 1);
    untouched[1] = heap[1] = 0;
    shmem_free(shmem_malloc(1 << 20));
}

static void succeeds(pid_t child) {
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void scribble(void) { initialised = zeroed = untouched[40000] = heap[0] = -1; }

static void *fork_and_scribble(void *nothing) {
    pid_t child = fork();
    if (child == 0) {
        CHECK(initialised == 1 && zeroed == 2 && heap[0] == 3);
        scribble();
        pid_t grandchild = fork();
        if (grandchild == 0) {
            CHECK(zeroed == -1);
            zeroed = -2;
            exit(0);
        }
        succeeds(grandchild);
        CHECK(zeroed == -1 && heap[0] == -1);
        exit(0);
    }
    succeeds(child);
    return nothing;
}

static void the_child_sees_the_globals_of_the_fork(void) {
    static long by_the_parent, by_a_peer;
    int ends[2];
    char go = 0;
    CHECK(!pipe(ends));
    by_the_parent = 1;
    pid_t child = fork();
    if (child == 0) exit(read(ends[0], &go, 1) == 1 && by_the_parent == 1 && by_a_peer == 0 ? 0 : 1);
    by_the_parent = 2;
    shmem_barrier_all();
    shmem_long_p(&by_a_peer, 1, next);
    shmem_barrier_all();
    CHECK(write(ends[1], &go, 1) == 1);
    succeeds(child);
}

int main(int argc, char **argv) {
    int provided, finalizes = argc < 2 || strcmp(argv[1], "start_pes");
    pid_t early = fork();
    if (early == 0) exit(initialised = 0);
    succeeds(early);

    if (finalizes) shmem_init_thread(SHMEM_THREAD_MULTIPLE, &provided);
    else start_pes(0);
    find_neighbours();
    heap = shmem_calloc(2, sizeof *heap);
    zeroed = 2;
    heap[0] = 3;

    fork_and_scribble(NULL);
    is_intact();

    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, fork_and_scribble, NULL) && !pthread_join(thread, NULL));
    is_intact();

    the_child_sees_the_globals_of_the_fork();
    is_intact();

    CHECK(WEXITSTATUS(system("exit 3")) == 3);
    is_intact();

    char line[16];
    FILE *output = popen("echo hello", "r");
    CHECK(output && fgets(line, sizeof line, output) && !strcmp(line, "hello\n") && pclose(output) == 0);
    is_intact();

    return finalizes ? end() : passed();
}
