// The kernels of the GPU tests.
#include "symra.cuh"

struct Case {
    symra::World world;
    symra::Team team;
    symra::SyncSlot slot;
    char* to;
    const char* from;
    int* results;
    unsigned long long len;
    int pe, group;
};

template <class Group>
__device__ void put_and_meet(Group group, const Case& c) {
    if (symra::Block().rank() >= group.size()) return;
    const symra::Result put = c.world.put(group, c.to, c.from, c.len, c.pe), met = c.team.barrier(group);
    if (group.rank() == group.size() - 1) c.results[0] = int(put), c.results[1] = int(met);
}

extern "C" __global__ void put(const Case c) {
    if (c.group == 0) put_and_meet(symra::Thread(), c);
    else if (c.group == 1) put_and_meet(symra::Warp(), c);
    else put_and_meet(symra::Block(), c);
}

// Two warps, one in the team's own slot and one in the caller's, each pass changing words to the right
// `len` times. Each counts the words that were not there after its barrier.
extern "C" __global__ void two_series(const Case c) {
    const symra::Warp warp;
    const int series = threadIdx.x / 32;
    int* words = reinterpret_cast<int*>(c.to) + threadIdx.x;
    for (int time = 1; time <= c.len * (1 + series); time++) {
        c.world.put(symra::Thread(), words + time % 2 * 64, &time, 1, c.pe);
        series ? c.team.barrier(warp, c.slot) : c.team.barrier(warp);
        atomicAdd(&c.results[words[time % 2 * 64] == time], 1);
    }
}
