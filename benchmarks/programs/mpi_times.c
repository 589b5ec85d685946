/* The collective rows of shmem_times.c through MPI, which is what a user would pick instead. */
#include <mpi.h>

#include "timer.h"
#include "patterns.h"
#include "collectives.h"

enum { PAGE = 4096 };
static MPI_Comm even;
#define SET (stride == 1 ? MPI_COMM_WORLD : even)

static void meet(void) { MPI_Barrier(MPI_COMM_WORLD); }
static void complete(void) {}
static void abort_job(void) { MPI_Abort(MPI_COMM_WORLD, 1); }

static double slowest(double seconds) {
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
}

static void barrier(void) { MPI_Barrier(SET); }
static void broadcast(void) { MPI_Bcast(me ? dst : src, count, MPI_FLOAT, 0, SET); barrier(); }
static void allgather(void) { MPI_Allgather(src, count, MPI_FLOAT, dst, count, MPI_FLOAT, SET); }
static void alltoall(void) { MPI_Alltoall(src, count, MPI_FLOAT, dst, count, MPI_FLOAT, SET); }
static void allreduce(void) { MPI_Allreduce(src, dst, count, MPI_FLOAT, MPI_SUM, SET); }
static void max_int(void) { MPI_Allreduce(src, dst, count, MPI_INT, MPI_MAX, SET); }
static void max_double(void) { MPI_Allreduce(src, dst, count, MPI_DOUBLE, MPI_MAX, SET); }

/* As in OpenSHMEM, a PE knows only its own length. */
static void collect(void) {
    int mine = share(me), counts[members], starts[members];
    MPI_Allgather(&mine, 1, MPI_INT, counts, 1, MPI_INT, SET);
    for (int i = 0, start = 0; i < members; start += counts[i++]) starts[i] = start;
    MPI_Allgatherv(src, mine, MPI_FLOAT, dst, counts, starts, MPI_FLOAT, SET);
}

int main(int argc, char **argv) {
    static const Operation operations[] = {COLLECTIVES};
    read_settings(argc, argv);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &npes);
    MPI_Comm_split(MPI_COMM_WORLD, me % 2, me, &even);
    expect(!posix_memalign((void **)&sources, PAGE, span + PAGE));
    expect(!posix_memalign((void **)&targets, PAGE, span + PAGE));
    time_rows(argc, argv, operations, COUNT(operations));
    return MPI_Finalize();
}
