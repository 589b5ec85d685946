// Dispatch and combine for a mixture of experts, on symra.cuh alone. moe.py builds, checks and times it.
//
// Dispatch writes each token straight into its place among the rows of its experts' PEs, where rows are packed by
// expert, then by PE, then by token. The experts work on them in place. Combine reads them back and adds them up.
//
// Every PE calls both in turn, always with the same number of blocks. Blocks wait for other PEs, so those of all the
// PEs on a GPU must fit on it at once. Combine loads from its peers, which must therefore be mapped.
#include <cuda_bf16.h>
#include <symra.cuh>

#include <cstring>

using symra::Block;
using symra::Cmp;
using symra::Result;
using symra::Signal;
using symra::Thread;
using symra::Warp;

constexpr int TOKENS = 128, HIDDEN = 7168, EXPERTS = 256, TOP_K = 8;
constexpr int THREADS = 1024, WARPS = THREADS / 32, MOST_PES = WARPS;

// Eight bf16, which move as one.
using Octet = uint4;
// A row's length in octets, and that of the part which a warp has in flight at once.
constexpr int ROW = HIDDEN / 8, PART = 128, PARTS = ROW / PART;
static_assert(ROW % PART == 0 && TOKENS % 32 == 0 && EXPERTS % 32 == 0 && EXPERTS <= THREADS, "the shapes must fit");

// Symmetric, and zero at first. The rounds are counted here and not by the host, so that a graph can be replayed.
struct Board {
    unsigned long long round;
    // Over all rounds: how many PEs have sent their counts, and how many blocks their rows.
    alignas(128) unsigned long long counted;
    alignas(128) unsigned long long delivered;
    // The last round for which each PE's experts have finished.
    alignas(128) unsigned long long ready[MOST_PES];
    alignas(128) int counts[MOST_PES][EXPERTS];
};

// Where a token went for one of its choices. The PE is -1 if it went nowhere.
struct alignas(8) Place {
    int pe, row;
};

__device__ bool is_expert(long long choice) { return choice >= 0 && choice < EXPERTS; }

// How many of the tokens before `end` are in a set.
__device__ int count_before(const unsigned* set, int end) {
    int count = 0;
    for (int word = 0; word < end / 32; word++) count += __popc(set[word]);
    return end % 32 ? count + __popc(set[end / 32] & ((1u << end % 32) - 1)) : count;
}

// The sum of the values of the block's earlier threads.
__device__ int sum_before(int value) {
    __shared__ int of_warp[WARPS];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int sum = value;
    for (int step = 1; step < 32; step *= 2) {
        const int earlier = __shfl_up_sync(~0u, sum, step);
        if (lane >= step) sum += earlier;
    }
    if (lane == 31) of_warp[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++) sum += of_warp[earlier];
    return sum - value;
}

// A choice that is no expert, such as -1, sends nothing. `sizes` gets the number of rows of each of this PE's experts.
__global__ void __launch_bounds__(THREADS)
    dispatch(symra::World world, Board* board, const Octet* tokens, const long long* choices, Octet* rows, int* sizes, Place* places) {
    __shared__ unsigned chosen_by[EXPERTS][TOKENS / 32];
    __shared__ int counts[EXPERTS], starts[EXPERTS], own_starts[EXPERTS];
    __shared__ Place place_of[TOKENS * TOP_K];
    const int me = world.my_pe(), n_pes = world.n_pes(), experts_per_pe = (EXPERTS + n_pes - 1) / n_pes;
    const int thread = threadIdx.x, warp = thread / 32;
    const unsigned long long round = board->round + 1;

    // Each block works out the whole plan, which is quicker than waiting for one to do it.
    for (int at = thread; at < EXPERTS * (TOKENS / 32); at += THREADS) chosen_by[at % EXPERTS][at / EXPERTS] = 0;
    __syncthreads();
    for (int at = thread; at < TOKENS * TOP_K; at += THREADS)
        if (is_expert(choices[at])) atomicOr(&chosen_by[choices[at]][at / TOP_K / 32], 1u << at / TOP_K % 32);
    __syncthreads();
    if (thread < EXPERTS) counts[thread] = count_before(chosen_by[thread], TOKENS);
    __syncthreads();

    // A PE's counts also say that it is done with the last round, so once all are here, all rows are free.
    if (blockIdx.x == 0 && warp < n_pes) world.put_signal(Warp(), board->counts[me], counts, EXPERTS, &board->counted, 1, Signal::add, warp);
    if (world.wait_until(Block(), &board->counted, Cmp::ge, round * n_pes) != Result::ok) return;

    int size = 0, from_earlier_pes = 0;
    for (int pe = 0; pe < n_pes && thread < EXPERTS; pe++) {
        if (pe == me) from_earlier_pes = size;
        size += board->counts[pe][thread];
    }
    const int start = sum_before(size);
    if (thread < EXPERTS) starts[thread] = start, own_starts[thread] = start + from_earlier_pes;
    if (blockIdx.x == 0 && thread / experts_per_pe == me) sizes[thread % experts_per_pe] = size;
    __syncthreads();
    for (int at = thread; at < TOKENS * TOP_K; at += THREADS) {
        Place place = {-1, 0};
        if (is_expert(choices[at])) {
            const int expert = choices[at];
            place.pe = expert / experts_per_pe;
            place.row = own_starts[expert] - starts[place.pe * experts_per_pe] + count_before(chosen_by[expert], at / TOP_K);
        }
        place_of[at] = place;
        if (blockIdx.x == 0) places[at] = place;
    }
    __syncthreads();

    // Neighbouring warps send the same part of a token, so most find it in their cache.
    for (int job = blockIdx.x * WARPS + warp; job < TOKENS * PARTS * TOP_K; job += gridDim.x * WARPS) {
        const int token = job / TOP_K / PARTS, offset = job / TOP_K % PARTS * PART;
        const Place to = place_of[token * TOP_K + job % TOP_K];
        if (to.pe >= 0) world.put_nbi(Warp(), rows + to.row * ROW + offset, tokens + token * ROW + offset, PART, to.pe);
    }

    // No PE sends its next counts before it has these signals, so the board's are not overwritten while in use.
    if (world.quiet(Block()) != Result::ok) return;
    if (thread < n_pes) world.signal(Thread(), &board->delivered, 1, Signal::add, thread);
    if (blockIdx.x != 0) return;
    // This PE's own blocks are among them, so all have read the round.
    if (world.wait_until(Block(), &board->delivered, Cmp::ge, round * n_pes * gridDim.x) == Result::ok && thread == 0) board->round = round;
}

__device__ unsigned pack(float low, float high) {
    return __bfloat16_as_ushort(__float2bfloat16(low)) | unsigned(__bfloat16_as_ushort(__float2bfloat16(high))) << 16;
}

// Other PEs read this one's rows, which must not change before its next dispatch.
__global__ void __launch_bounds__(THREADS)
    combine(symra::World world, Board* board, const Octet* rows, const Place* places, const float* weights, Octet* tokens) {
    const int thread = threadIdx.x;
    const bool has_a_pe = thread < world.n_pes();
    const unsigned long long round = board->round;
    if (has_a_pe && blockIdx.x == 0) world.signal(Thread(), &board->ready[world.my_pe()], round, Signal::set, thread);

    __shared__ const Octet* row_of[TOKENS * TOP_K];
    __shared__ float weight_of[TOKENS * TOP_K];
    for (int at = thread; at < TOKENS * TOP_K; at += THREADS) {
        const Place from = places[at];
        row_of[at] = from.pe < 0 ? nullptr : world.pointer(rows + from.row * ROW, from.pe);
        weight_of[at] = from.pe < 0 ? 0 : weights[at];
    }
    if (__syncthreads_or(has_a_pe && world.wait_until(Thread(), &board->ready[thread], Cmp::ge, round) != Result::ok)) return;

    for (int at = blockIdx.x * THREADS + thread; at < TOKENS * ROW; at += gridDim.x * THREADS) {
        const int first = at / ROW * TOP_K;
        // All the loads come first, so that they are in flight together.
        Octet loaded[TOP_K];
#pragma unroll
        for (int k = 0; k < TOP_K; k++) loaded[k] = row_of[first + k] ? row_of[first + k][at % ROW] : Octet();
        float sums[8] = {};
#pragma unroll
        for (int k = 0; k < TOP_K; k++) {
            const unsigned pairs[4] = {loaded[k].x, loaded[k].y, loaded[k].z, loaded[k].w};
            for (int pair = 0; pair < 4; pair++) {
                sums[2 * pair] += weight_of[first + k] * __uint_as_float(pairs[pair] << 16);
                sums[2 * pair + 1] += weight_of[first + k] * __uint_as_float(pairs[pair] & 0xffff0000);
            }
        }
        tokens[at] = {pack(sums[0], sums[1]), pack(sums[2], sums[3]), pack(sums[4], sums[5]), pack(sums[6], sums[7])};
    }
}

// For Python, which has the world's handle as bytes. The launches return null, or what has gone wrong.

template <class... Arguments>
const char* launch(void (*kernel)(symra::World, Arguments...), const char* handle, int blocks, cudaStream_t stream, Arguments... arguments) {
    symra::World world;
    memcpy(&world, handle, sizeof world);
    kernel<<<blocks, THREADS, 0, stream>>>(world, arguments...);
    const cudaError_t error = cudaGetLastError();
    return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

extern "C" int board_bytes() { return sizeof(Board); }

extern "C" const char* launch_dispatch(const char* handle, int blocks, cudaStream_t stream, Board* board, const Octet* tokens,
                                       const long long* choices, Octet* rows, int* sizes, Place* places) {
    return launch(dispatch, handle, blocks, stream, board, tokens, choices, rows, sizes, places);
}

extern "C" const char* launch_combine(const char* handle, int blocks, cudaStream_t stream, Board* board, const Octet* rows,
                                      const Place* places, const float* weights, Octet* tokens) {
    return launch(combine, handle, blocks, stream, board, rows, places, weights, tokens);
}
