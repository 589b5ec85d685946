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

// Passes `len` bytes to the right 200 times, each time with a signal, and counts in results[0] the bytes that were
// not there when the signal was. Then it reads them back. `from` starts with the signal's word.
extern "C" __global__ void signalled(const Case c) {
    const symra::Block block;
    unsigned long long* word = (unsigned long long*)c.from;
    char* source = (char*)c.from + 8;
    for (int time = 1; time <= 200; time++) {
        for (unsigned at = threadIdx.x; at < c.len; at += blockDim.x) source[at] = time + at;
        c.world.put_signal(block, c.to, source, c.len, word, time % 2 ? time : 1, time % 2 ? symra::Signal::set : symra::Signal::add, c.pe);
        c.world.wait_until(block, word, symra::Cmp::eq, time);
        for (unsigned at = threadIdx.x; at < c.len; at += blockDim.x) atomicAdd(c.results, c.to[at] != char(time + at)), source[at] = 0;
        c.world.get(block, source, c.to, c.len, c.pe);
        for (unsigned at = threadIdx.x; at < c.len; at += blockDim.x) atomicAdd(c.results, source[at] != char(time + at));
        atomicAdd(c.results, !c.world.test(block, word, symra::Cmp::ge, time) || c.world.test(block, word, symra::Cmp::lt, time));
        c.team.barrier(block);
    }
    c.results[1] = 1;
}

// Each thread updates five words of PE 0, `len` times.
extern "C" __global__ void atomics(const Case c) {
    unsigned long long* words = (unsigned long long*)c.to;
    for (unsigned time = 0; time < c.len; time++) {
        c.world.atomic_add(words + 1, c.world.fetch_add(words, 1, 0).value, 0);
        c.world.atomic_or((unsigned*)(words + 2), 1u << c.world.my_pe(), 0);
        for (unsigned long long seen = 0, old; threadIdx.x == 0 && (old = c.world.compare_swap(words + 3, seen, seen + 1, 0).value) != seen;) seen = old;
        c.world.atomic_add(words + 4, c.world.swap(words + 5, 1, 0).value, 0);
    }
    c.team.barrier(symra::Block());
    c.results[0] = c.world.atomic_load(words, 0).value;
    c.team.barrier(symra::Block());
}

// Gives the first `len` words at `to` their next values.
extern "C" __global__ void count_up(const Case c) {
    for (unsigned at = threadIdx.x; at < c.len; at += blockDim.x) ((int*)c.to)[at] += 1 + at % 3;
}

extern "C" __global__ void add_up(const Case c) {
    for (unsigned at = threadIdx.x; at < c.len; at += blockDim.x) ((int*)c.to)[at] += ((const int*)c.from)[at];
}
