/* Three processes join by a ticket that the first makes, and then again by an address. */
#include "check.h"
#include <shmemx.h>
#include <sys/wait.h>

static void meet(const char *meeting, int pe) {
    static int from_previous;
    CHECK(shmemx_init_at(meeting, pe, 3) == 0);
    find_neighbours();
    shmem_int_p(&from_previous, me, next);
    shmem_barrier_all();
    CHECK(me == pe && n_pes == 3 && from_previous == previous);
    shmem_finalize();
}

int main(int argc, char **argv) {
    char ticket[SHMEMX_TICKET_SIZE];
    int pe = 0, status;
    CHECK(argc == 2 && shmemx_ticket_create(ticket, 8) == 1 && shmemx_init_at("no ticket", 0, 1) == 1);
    CHECK(shmemx_ticket_create(ticket, sizeof ticket) == 0);
    while (pe < 2 && fork() == 0) pe++;
    meet(ticket, pe);
    meet(argv[1], pe);
    CHECK(pe == 2 || (wait(&status) > 0 && status == 0));
    return passed();
}
