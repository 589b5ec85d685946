// What the host has a GPU do to regions. Lists and results are in host memory.
#include "symra.cuh"

typedef unsigned long long Word;

struct Copy {
    Word from, to, len;
};

struct Bases {
    Word first, second, backwards;
};

enum { WARPS = 16 };

// Returns the bytes that whole units have covered.
template <typename Unit> __device__ unsigned copy_units(const Copy& copy, unsigned lane) {
    const Unit* from = (const Unit*)copy.from;
    Unit* to = (Unit*)copy.to;
    unsigned count = (unsigned)copy.len / sizeof(Unit), index = lane;
    // All loads before the first store, so that their delays overlap.
    for (; index + 3 * 32 < count; index += 4 * 32) {
        Unit units[4];
        for (int k = 0; k < 4; k++) units[k] = from[index + k * 32];
        for (int k = 0; k < 4; k++) to[index + k * 32] = units[k];
    }
    for (; index < count; index += 32) to[index] = from[index];
    return count * sizeof(Unit);
}

// Copies a list of short pieces, one for each warp.
extern "C" __global__ void __launch_bounds__(WARPS * 32) symra_copy(const Word* list, Word count, Bases bases) {
    // Fetched together, since each request crosses PCIe.
    __shared__ Word words[WARPS * 3];
    unsigned first = blockIdx.x * WARPS, warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    if (threadIdx.x < WARPS * 3 && first * 3 + threadIdx.x < count * 3) words[threadIdx.x] = list[first * 3 + threadIdx.x];
    __syncthreads();
    if (first + warp >= count) return;

    Word one = bases.first + words[warp * 3], other = bases.second + words[warp * 3 + 1];
    Copy copy = {bases.backwards ? other : one, bases.backwards ? one : other, words[warp * 3 + 2]};
    unsigned apart = (unsigned)(copy.from ^ copy.to), unit = apart % 16 == 0 ? 16 : apart % 4 == 0 ? 4 : 1;
    unsigned head = min((unsigned)copy.len, (unsigned)-copy.to % unit);
    Copy body = {copy.from + head, copy.to + head, copy.len - head};
    unsigned done = unit == 16  ? copy_units<uint4>(body, lane)
                    : unit == 4 ? copy_units<unsigned>(body, lane)
                                : copy_units<unsigned char>(body, lane);
    if (lane < head) ((char*)copy.to)[lane] = ((const char*)copy.from)[lane];
    if (done + lane < body.len) ((char*)body.to)[done + lane] = ((const char*)body.from)[done + lane];
}

// Each warp runs errands until there are none.
extern "C" __global__ void symra_errands(symra::detail::Errands* errands) {
    const symra::Warp warp;
    for (Word ticket = 0; warp.any(warp.rank() == 0 && symra::detail::claim(errands, &errands->posted, ticket));) {
        warp.sync();
        symra::detail::run(warp, errands, __shfl_sync(~0u, ticket, 0));
    }
}
