// A kernel on every PE puts its number to all, then adds those up.
//
//   nvcc -arch=native -I PREFIX/include gather.cu -L PREFIX/lib -lsymra -Xlinker -rpath=PREFIX/lib -o gather
//   symra run -n 4 ./gather

#include <shmemx.h>
#include <symra.cuh>

#include <cstdio>

__global__ void gather(symra::World world, symra::Team all, int* gathered) {
    const int me = world.my_pe(), own = 10 + me;
    for (int pe = 0; pe < world.n_pes(); pe++) world.put(symra::Thread(), &gathered[me], &own, 1, pe);
    if (all.barrier(symra::Thread()) != symra::Result::ok) return;
    int sum = 0;
    for (int pe = 0; pe < world.n_pes(); pe++) sum += gathered[pe];
    printf("PE %d has the sum %d\n", me, sum);
}

void check(int code) {
    if (code == 0) return;
    fprintf(stderr, "PE %d: %s\n", shmem_my_pe(), shmemx_last_error());
    shmem_global_exit(1);
}

int main() {
    shmem_init();
    int gpus = 0;
    cudaGetDeviceCount(&gpus);
    const int device = shmem_my_pe() % (gpus ? gpus : 1);
    check(shmemx_gpu_open(device));
    cudaSetDevice(device);

    int* gathered;
    shmemx_gpu_team_t team;
    check(shmemx_gpu_malloc(shmem_n_pes() * sizeof *gathered, (void**)&gathered));
    check(shmemx_gpu_team_create(SHMEM_TEAM_WORLD, SHMEMX_KERNELS_ONLY, &team));

    symra::World world;
    symra::Team all;
    check(shmemx_gpu_world_handle(&world, sizeof world));
    check(shmemx_gpu_team_handle(team, &all, sizeof all));
    gather<<<1, 1>>>(world, all, gathered);
    check(shmemx_gpu_synchronize());
    shmem_finalize();
}
