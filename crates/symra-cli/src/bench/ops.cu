// The kernels of `symra bench ops --memory gpu`. The floors use GPU scope, so they are sound only on one GPU.
#include "symra.cuh"

typedef unsigned long long u64;

struct Batch {
    symra::World world;
    symra::Team team;
    u64* flags;  // Four words for each PE: its flag here, then this PE's count of rounds with it. The others are the ping-pong's.
    const float* input;
    float* output;
    u64 len, times;

    __device__ int right() const { return (world.my_pe() + 1) % world.n_pes(); }
};

extern "C" __global__ void barrier(const Batch batch) {
    for (u64 time = 0; time < batch.times; time++) batch.team.barrier(symra::Block());
}

// Counts up in the right neighbour's output, for as long as each step has arrived after its barrier.
extern "C" __global__ void barrier_holds_back(const Batch batch) {
    bool right_so_far = true;
    for (u64 time = 1; time <= batch.times; time++) {
        const float mark = right_so_far ? float(time) : -1.0f;
        if (threadIdx.x == 31) batch.world.put(symra::Thread(), batch.output, &mark, 1, batch.right());
        batch.team.barrier(symra::Block());
        right_so_far &= *batch.output == time;
        batch.team.barrier(symra::Block());
    }
}

// PEs 0 and 1 pass a word and its signal to and fro. One way counts as one time.
extern "C" __global__ void ping_pong(const Batch batch) {
    const int me = batch.world.my_pe();
    u64 *const word = batch.flags + 2, *const ball = batch.flags + 5, caught = 0;
    for (u64 first = batch.flags[3], hop = first + 1; me < 2 && hop <= first + batch.times; hop++) {
        if (hop % 2 == me) {
            const u64 served = hop;
            batch.world.put_signal(symra::Thread(), ball, &served, 1, word, hop, symra::Signal::set, 1 - me);
        } else {
            batch.world.wait_until(symra::Thread(), word, symra::Cmp::eq, hop);
            caught += *ball == hop;
        }
    }
    batch.flags[3] += batch.times, batch.flags[6] += caught;
}

struct Traffic {
    const uint4* input;
    uint4* output;
    u64 reads, writes;
};

// Reads and writes as much of this PE's memory as a collective must, with a thread for four units, and waits for nobody.
extern "C" __global__ void local_copy(const Traffic traffic) {
    const u64 first = blockIdx.x * 4ull * blockDim.x + threadIdx.x;
    uint4 units[4];
    for (unsigned k = 0; k < 4; k++) {
        const u64 at = first + k * blockDim.x;
        units[k] = at < traffic.reads ? traffic.input[at] : make_uint4(0, 0, 0, 0);
    }
    for (unsigned k = 0; k < 4; k++) {
        const u64 at = first + k * blockDim.x;
        // The second case never holds, but keeps the load.
        if (at < traffic.writes || units[k].x == ~0u) traffic.output[at] = units[k];
    }
}

// One warp: each thread releases a counter to its PEs, and acquires theirs.
extern "C" __global__ void bare_flags(const Batch batch) {
    const int me = batch.world.my_pe(), n_pes = batch.world.n_pes();
    u64 round = batch.flags[1];
    for (u64 time = 0; time < batch.times; time++) {
        round++;
        for (int pe = threadIdx.x; pe < n_pes; pe += 32)
            symra::detail::store_release(batch.world.pointer(batch.flags + 4 * me, pe), round, true);
        for (int pe = threadIdx.x; pe < n_pes; pe += 32)
            while (symra::detail::load_acquire(batch.flags + 4 * pe, true) < round) {}
        __syncwarp();
    }
    batch.flags[1] = round;
}

extern "C" __global__ void __launch_bounds__(1024) put(const Batch batch) {
    const int right = batch.right();
    for (u64 time = 0; time < batch.times; time++) {
        batch.world.put_nbi(symra::Block(), batch.output, batch.input, batch.len, right);
        batch.world.quiet(symra::Block());
    }
}

extern "C" __global__ void bare_copy(const Batch batch) {
    float* __restrict__ to = batch.world.pointer(batch.output, batch.right());
    const float* __restrict__ from = batch.input;
    for (u64 time = 0; time < batch.times; time++) {
        symra::detail::copy_units<float4>(symra::Block(), (char*)to, (const char*)from, batch.len * 4);
        if (threadIdx.x < batch.len % 4) to[batch.len / 4 * 4 + threadIdx.x] = from[batch.len / 4 * 4 + threadIdx.x];
        symra::detail::fence(true);
        __syncthreads();
    }
}
