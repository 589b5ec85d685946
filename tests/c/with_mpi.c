/* Uses MPI beside the library. The argument says which of the two starts first and ends last. */
#include "check.h"
#include <mpi.h>

int main(int argc, char **argv) {
    static int from_previous;
    int mpi_is_outside = !strcmp(argv[1], "mpi"), rank, size, sum;
    if (mpi_is_outside) MPI_Init(&argc, &argv);
    begin();
    if (!mpi_is_outside) MPI_Init(&argc, &argv);

    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    shmem_int_p(&from_previous, rank, next);
    shmem_barrier_all();
    MPI_Allreduce(&from_previous, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(me == rank && n_pes == size && sum == size * (size - 1) / 2);

    if (!mpi_is_outside) MPI_Finalize();
    shmem_finalize();
    if (mpi_is_outside) MPI_Finalize();
    return passed();
}
