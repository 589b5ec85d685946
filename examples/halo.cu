// Heat spreads along a rod, of which each PE has a part. One kernel runs all the steps, and swaps the parts' end cells
// with the neighbours as it goes.
//
//   nvcc -arch=native -I PREFIX/include halo.cu -L PREFIX/lib -lsymra -Xlinker -rpath=PREFIX/lib -o halo
//   symra run -n 4 ./halo
#include <shmemx.h>
#include <symra.cuh>

#include <cstdio>
#include <vector>

constexpr int CELLS = 4096, STEPS = 200;

// Steps read one row and write the other. Each row has a neighbour's cell at either end.
struct Part {
    float rows[2][CELLS + 2];
    // The last step whose cell has come from the left, and from the right.
    unsigned long long arrived[2];
};

__host__ __device__ float start(int cell) { return cell * 37 % 101; }
__host__ __device__ float next(float left, float middle, float right) { return (left + right + (middle + middle)) / 4; }

__global__ void spread(symra::World world, Part* part) {
    const int me = world.my_pe(), n_pes = world.n_pes();
    for (int cell = threadIdx.x; cell < CELLS + 2; cell += blockDim.x)
        part->rows[0][cell] = start((me * CELLS + cell - 1 + n_pes * CELLS) % (n_pes * CELLS));
    __syncthreads();
    for (int step = 1; step <= STEPS; step++) {
        const float* old = part->rows[(step + 1) % 2];
        float* row = part->rows[step % 2];
        // Two threads send the end cells first, so that they travel while the others work on the rest.
        const int side = threadIdx.x / 32, end = side ? CELLS : 1;
        const bool has_an_end = threadIdx.x % 32 == 0 && side < 2;
        if (has_an_end) {
            row[end] = next(old[end - 1], old[end], old[end + 1]);
            const int neighbour = (me + (side ? 1 : n_pes - 1)) % n_pes;
            world.put_signal(symra::Thread(), &row[side ? 0 : CELLS + 1], &row[end], 1, &part->arrived[!side], step, symra::Signal::set, neighbour);
        }
        for (int cell = 2 + threadIdx.x; cell < CELLS; cell += blockDim.x) row[cell] = next(old[cell - 1], old[cell], old[cell + 1]);
        const bool has_failed = has_an_end && world.wait_until(symra::Thread(), &part->arrived[side], symra::Cmp::ge, step) != symra::Result::ok;
        if (__syncthreads_or(has_failed)) return;
    }
    world.quiet(symra::Block());
}

void check(int code) {
    if (code == 0) return;
    fprintf(stderr, "PE %d: %s\n", shmem_my_pe(), shmemx_last_error());
    shmem_global_exit(1);
}

int main() {
    shmem_init();
    const int me = shmem_my_pe(), all_cells = shmem_n_pes() * CELLS;
    int gpus = 0;
    cudaGetDeviceCount(&gpus);
    const int device = me % (gpus ? gpus : 1);
    check(shmemx_gpu_open(device));
    cudaSetDevice(device);

    Part* part;
    symra::World world;
    check(shmemx_gpu_malloc(sizeof *part, (void**)&part));
    check(shmemx_gpu_world_handle(&world, sizeof world));
    spread<<<1, 512>>>(world, part);
    check(shmemx_gpu_synchronize());

    std::vector<float> found(CELLS), rod(all_cells), later(all_cells);
    shmem_float_get(found.data(), part->rows[STEPS % 2] + 1, CELLS, me);
    for (int cell = 0; cell < all_cells; cell++) rod[cell] = start(cell);
    for (int step = 0; step < STEPS; step++, rod.swap(later))
        for (int cell = 0; cell < all_cells; cell++) later[cell] = next(rod[(cell + all_cells - 1) % all_cells], rod[cell], rod[(cell + 1) % all_cells]);
    const bool is_right = found == std::vector<float>(&rod[me * CELLS], &rod[me * CELLS] + CELLS);
    puts(is_right ? "passed" : "FAILED");
    shmem_finalize();
    return !is_right;
}
