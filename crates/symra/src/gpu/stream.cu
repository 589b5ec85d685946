// The kernels of calls on a stream, apart from collectives. One that needs the host to move bytes has one block.
#include "symra.cuh"

using namespace symra;
using detail::u64;

// This block's part of `len` bytes.
__device__ inline u64 part_of(u64 len, u64& offset) {
    const u64 part = (len / gridDim.x + 256) / 256 * 256;
    offset = min(len, part * blockIdx.x);
    return min(part, len - offset);
}

extern "C" __global__ void __launch_bounds__(512) symra_transfer(World world, char* to, const char* from, u64 len, int pe, int is_put) {
    detail::wait_for_the_last_kernel();
    u64 at;
    const u64 part = part_of(len, at);
    is_put ? world.put(Block(), to + at, from + at, part, pe) : world.get(Block(), to + at, from + at, part, pe);
}

// It is complete at the end, since the program may end then.
extern "C" __global__ void symra_signal(World world, u64* word, u64 value, Signal update, int pe) {
    detail::wait_for_the_last_kernel();
    world.signal(Thread(), word, value, update, pe);
    world.quiet(Thread());
}

extern "C" __global__ void symra_wait(World world, const u64* word, Cmp cmp, u64 value) {
    detail::wait_for_the_last_kernel();
    world.wait_until(Thread(), word, cmp, value);
}

extern "C" __global__ void symra_barrier(Team team) {
    detail::wait_for_the_last_kernel();
    team.barrier(Warp());
}

extern "C" __global__ void symra_quiet(World world) {
    detail::wait_for_the_last_kernel();
    world.quiet(Thread());
}
