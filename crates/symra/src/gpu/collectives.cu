// The kernels of collectives on a stream. A block works only with the same block of the other members.
//
// Short data, and the meetings around long data, travel as packets: 8-byte stores of 4 bytes and a tag, which
// need no fence. The tag is a hash of the call, never zero, and the reader clears what it has read. Rounds use two
// sets of packets in turn: a member can be one round ahead, but not two, since in each it hears from all.
#include "symra.cuh"

using namespace symra;
using detail::u64;

enum Kind { broadcast, all_gather, all_to_all, reduce_scatter, all_reduce };
enum Type { f32, bf16, f16, f64, i8, u8, i16, u16, i32, u32, i64, u64_, any_type };
enum Op { sum, product, least, greatest, bit_and, bit_or, bit_xor };
enum { PACKETS = 256, THREADS = 512, MOST_MAPPED = 32, MOST_HEARD = 2048, AT_ONCE = 4 };
constexpr u64 NOT_SYMMETRIC = ~0ull;

// As in `collectives.rs`. Addresses are of this PE's scratch, and a PE's lies `window` further than the last's.
struct Call {
    const char* input;
    char* output;
    // The bytes that one member gives one other.
    u64 len;
    // What one member works out of an all-reduce.
    u64 share;
    // Where both lie in the heap, whose windows are `heap_window` apart.
    u64 input_offset, output_offset;
    char* first_heap;
    u64 heap_window;
    u64* rounds;
    uint4* packets;
    char* staging;
    u64 window, staged_len;
    detail::Status* status;
    unsigned kind, type, op, root, tag, me, members, one_device;
    unsigned short pes[MOST_MAPPED];

    __device__ bool reduces() const { return kind >= reduce_scatter; }
    __device__ unsigned element_size() const { return type == f32 ? 4 : type == f64 ? 8 : type < f64 ? 2 : 1 << (type - i8) / 2; }
    __device__ bool sends(unsigned member) const { return kind != broadcast || member == root; }
    __device__ u64 part_for(unsigned member) const { return kind == all_to_all || kind == reduce_scatter ? member * len : 0; }
    __device__ u64 place_of(unsigned member) const { return kind == all_gather || kind == all_to_all ? member * len : 0; }
    template <class T> __device__ T* on(T* own, unsigned member) const { return (T*)((char*)own + (long long)(pes[member] - pes[me]) * window); }
};

// ---- Eight bytes of elements, and their reduction in the members' order.

template <class T> __device__ inline T pick(unsigned op, T a, T b) {
    return op == sum ? a + b : op == product ? a * b : ((op == least ? b < a : b > a) || b != b) ? b : a;
}

__device__ __noinline__ u64 combine_integers(unsigned type, unsigned op, u64 a, u64 b) {
    if (op >= bit_and) return op == bit_and ? a & b : op == bit_or ? a | b : a ^ b;
    const unsigned width = 8 << (type - i8) / 2, spare = 64 - width;
    u64 result = 0;
#pragma unroll 1
    for (unsigned at = 0; at < 64; at += width) {
        // At the top of a word, elements compare as words do.
        const u64 x = a >> at << spare, y = b >> at << spare;
        const u64 lane = op == product ? x * (y >> spare) : op != sum && (type - i8) % 2 == 0 ? pick<long long>(op, x, y) : pick(op, x, y);
        result |= lane >> spare << at;
    }
    return result;
}

// `known` is a type whose sums have code of their own, or `any_type`.
template <unsigned known>
struct Total {
    float lanes[4];
    u64 word;

    __device__ static float widen(unsigned type, u64 bytes, unsigned lane) {
        if (type == f32) return __uint_as_float(bytes >> lane % 2 * 32);
        const unsigned short half = bytes >> lane * 16;
        float wide = __uint_as_float(unsigned(half) << 16);
        if (type == f16) asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(half));
        return wide;
    }

    __device__ static u64 narrow(unsigned type, float wide) {
        const unsigned bits = __float_as_uint(wide);
        unsigned short half = wide != wide ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
        if (type == f16) asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(wide));
        return half;
    }

    __device__ void add(const Call& call, bool is_first, u64 bytes) {
        const unsigned type = known == any_type ? call.type : known, op = known == any_type ? call.op : sum;
        if (type < f64) {
#pragma unroll
            for (unsigned lane = 0; lane < (known == f32 ? 2 : 4); lane++)
                lanes[lane] = is_first ? widen(type, bytes, lane) : pick(op, lanes[lane], widen(type, bytes, lane));
        } else if (is_first) word = bytes;
        else if (type == f64) word = __double_as_longlong(pick(op, __longlong_as_double(word), __longlong_as_double(bytes)));
        else word = combine_integers(type, op, word, bytes);
    }

    __device__ u64 bytes(const Call& call) const {
        const unsigned type = known == any_type ? call.type : known;
        if (type >= f64) return word;
        if (type == f32) return __float_as_uint(lanes[0]) | u64(__float_as_uint(lanes[1])) << 32;
        return narrow(type, lanes[0]) | narrow(type, lanes[1]) << 16 | narrow(type, lanes[2]) << 32 | narrow(type, lanes[3]) << 48;
    }
};

// ---- Bytes at any alignment. Loads go past the first cache, which other GPUs do not update.

// Its loads do not wait for each other.
__device__ __noinline__ u64 load_ragged(const char* from, int left) {
    unsigned char each[8];
#pragma unroll
    for (int at = 0; at < 8; at++) each[at] = at < left ? __ldcg((const unsigned char*)from + at) : 0;
    u64 bytes = 0;
#pragma unroll
    for (int at = 0; at < 8; at++) bytes |= u64(each[at]) << 8 * at;
    return bytes;
}

__device__ __noinline__ void store_ragged(char* to, int left, u64 bytes) {
    for (int at = 0; at < 8 && at < left; at++) to[at] = bytes >> 8 * at;
}

// The first 8 of `left` bytes.
__device__ inline u64 load(const char* from, int left) {
    if (left >= 8 && u64(from) % 8 == 0) return __ldcg((const u64*)from);
    if ((u64(from) | left) % 4) return load_ragged(from, left);
    return __ldcg((const unsigned*)from) | (left > 4 ? u64(__ldcg((const unsigned*)from + 1)) << 32 : 0);
}

__device__ inline void store(char* to, int left, u64 bytes) {
    if (left >= 8 && u64(to) % 8 == 0) *(u64*)to = bytes;
    else if ((u64(to) | left) % 4) store_ragged(to, left, bytes);
    else if (*(unsigned*)to = bytes, left > 4) ((unsigned*)to)[1] = bytes >> 32;
}

// Long data has a body of 16-byte units that are aligned in the output, and edges, which go in words of 8 bytes.
// `is_even` says that all addresses and lengths are multiples of 16, so that there are no edges.
template <bool is_even>
struct Cut {
    u64 begin, end, len;

    // The body leaves room for aligned loads around it, and has whole elements or none.
    __device__ Cut(const char* output, u64 len, unsigned element_size = 1) : begin(0), end(len), len(len) {
        if (is_even) return;
        begin = u64(output) % element_size ? len : min(len, 16 + (0 - u64(output)) % 16);
        end = len - begin < 16 ? begin : begin + (len - begin - 16) / 16 * 16;
    }

    // Where a word of the edges starts, and how many bytes it has. Past the last, it has none.
    __device__ int edge(u64 word, u64& at) const {
        const u64 in_head = (begin + 7) / 8, last = word < in_head ? begin : len;
        at = word < in_head ? word * 8 : end + (word - in_head) * 8;
        return at < last ? min(last - at, u64(8)) : 0;
    }
};
enum { EDGE_WORDS = 8 };

// The aligned loads around a unit. Its bytes are picked out later, so that several units' loads are in flight.
template <bool is_even>
struct Loads {
    ulonglong2 low, high;
    unsigned skew;

    __device__ void start(const char* from) {
        skew = is_even ? 0 : u64(from) % 16;
        low = __ldcg((const ulonglong2*)(from - skew));
        if (skew) high = __ldcg((const ulonglong2*)(from - skew) + 1);
    }

    __device__ ulonglong2 bytes() const {
        if (!skew) return low;
        const u64 first = skew < 8 ? low.x : low.y, second = skew < 8 ? low.y : high.x, third = skew < 8 ? high.x : high.y;
        const unsigned shift = skew % 8 * 8;
        return make_ulonglong2(first >> shift | second << 1 << (63 - shift), second >> shift | third << 1 << (63 - shift));
    }
};

// ---- Packets.

struct Mailbox {
    const Call& call;
    u64 round;
    // The first word of the counters: zero, or one more than the PE over which the team has failed.
    const u64 failed;

    __device__ explicit Mailbox(const Call& call) : call(call), round(__ldcg(call.rounds + 1 + blockIdx.x)), failed(__ldcg(call.rounds)) {}

    // Packets of the failed call may still lie there, and pass for those of this one.
    __device__ bool is_usable() const { return !failed || (refuse(call.status, failed - 1), false); }
    __device__ __noinline__ static void refuse(detail::Status* status, u64 pe) {
        if (detail::load_acquire(&status->gone[pe], false)) detail::give_up_on(status, pe);
        else detail::fail(status, Result::mismatch, pe, 0);
    }

    __device__ void close() const {
        __syncthreads();
        if (threadIdx.x == 0) call.rounds[1 + blockIdx.x] = round;
    }

    __device__ uint4* at(unsigned sender, unsigned index) const {
        return call.packets + ((blockIdx.x * 2 + unsigned(round) % 2) * call.members + sender) * PACKETS + index;
    }

    __device__ void send(unsigned member, unsigned index, u64 bytes) const {
        const u64 tag = u64(call.tag) << 32;
        asm volatile("st.volatile.global.v2.u64 [%0], {%1, %2};" ::"l"(call.on(at(call.me, index), member)), "l"(tag | unsigned(bytes)), "l"(tag | bytes >> 32) : "memory");
    }

    __device__ ulonglong2 look(unsigned sender, unsigned index) const {
        ulonglong2 seen;
        asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];" : "=l"(seen.x), "=l"(seen.y) : "l"(at(sender, index)) : "memory");
        return seen;
    }

    // Returns false if the packet will never come.
    __device__ bool receive(unsigned sender, unsigned index, u64& bytes) const {
        ulonglong2 seen = look(sender, index);
#pragma unroll 1
        for (unsigned polls = 1, since = 0; seen.x >> 32 != call.tag || seen.y >> 32 != call.tag; polls++) {
            if (polls % 1024 == 0 && !(since = go_on(call.status, call.rounds, at(sender, index), call.tag, call.pes[sender], since))) return false;
            seen = look(sender, index);
        }
        *at(sender, index) = make_uint4(0, 0, 0, 0);
        bytes = unsigned(seen.x) | seen.y << 32;
        return true;
    }

    // Returns when the wait began, or zero if it is hopeless.
    __device__ __noinline__ static unsigned go_on(detail::Status* status, volatile u64* failed, volatile uint4* packet, unsigned tag, unsigned pe, unsigned since) {
        const bool is_gone = detail::trouble_with(status, pe, since) != Result::ok;
        // Read after that, since the member may have sent it just before it went.
        const unsigned seen = packet->y;
        if (seen != 0 && seen != tag) detail::fail(status, Result::mismatch, pe, 0), *failed = 1 + pe;
        else if (seen == 0 && is_gone) detail::give_up_on(status, pe), *failed = 1 + pe;
        else if (seen == 0 && *failed) refuse(status, *failed - 1);
        return seen != tag && *failed ? 0 : since;
    }

    // Gives each member's two words to all, in shared memory. It can release the block's stores to other members,
    // and acquire theirs. The end of a kernel acquires them too.
    enum Order { none, releases, both };
    __device__ bool meet(u64 first, u64 second, u64 (*heard)[2], Order order) {
        const unsigned member = threadIdx.x / 2, index = threadIdx.x % 2;
        bool arrived = is_usable();
        if (member < call.members && arrived) {
            u64 word = index ? second : first;
            if (member != call.me) {
                if (order != none) detail::fence(call.one_device);
                send(member, index, word);
                arrived = receive(member, index, word);
                if (order == both) detail::fence(call.one_device);
            }
            if (heard) heard[member][index] = word;
        }
        round++;
        return __syncthreads_and(arrived);
    }
};

extern "C" __global__ void symra_meet(const __grid_constant__ Call call) {
    detail::wait_for_the_last_kernel();
    Mailbox mailbox(call);
    mailbox.meet(0, 0, nullptr, Mailbox::none);
    if (threadIdx.x == 0) call.rounds[1] = mailbox.round;
}

// Each column of threads has 8 bytes, and the grid has all. The rows share out the members.
template <unsigned known>
__device__ inline void short_collective(const Call& call) {
    __shared__ u64 heard[MOST_HEARD];
    const int offset = (blockIdx.x * blockDim.x + threadIdx.x) * 8, left = call.len - offset;
    const auto given_to = [&](unsigned member) { return call.sends(call.me) ? load(call.input + call.part_for(member) + offset, left) : 0; };
    const unsigned first = left > 0 ? threadIdx.y : call.members;
    detail::wait_for_the_last_kernel();
    const u64 first_given = first < call.members ? given_to(first) : 0;
    Mailbox mailbox(call);
    u64 own = 0;
    bool arrived = mailbox.is_usable();
#pragma unroll 1
    for (unsigned member = first; member < call.members && arrived; member += blockDim.y) {
        const u64 bytes = member == first ? first_given : given_to(member);
        if (member == call.me) own = bytes;
        else mailbox.send(member, threadIdx.x, bytes);
    }
#pragma unroll 1
    for (unsigned member = first; member < call.members && arrived; member += blockDim.y) {
        u64 bytes = own;
        if (member != call.me) arrived = mailbox.receive(member, threadIdx.x, bytes);
        if (call.reduces()) heard[member * blockDim.x + threadIdx.x] = bytes;
        else if (arrived && call.sends(member)) store(call.output + call.place_of(member) + offset, left, bytes);
    }
    arrived = __syncthreads_and(arrived);
    detail::let_the_next_kernel_launch();
    if (!arrived || first != 0) return;
    if (threadIdx.x == 0) call.rounds[1 + blockIdx.x] = mailbox.round + 1;
    if (!call.reduces()) return;
    Total<known> total;
    for (unsigned member = 0; member < call.members; member++) total.add(call, member == 0, heard[member * blockDim.x + threadIdx.x]);
    store(call.output + offset, left, total.bytes(call));
}

// ---- Long data.

struct Threads {
    unsigned rank, count;

    __device__ static Threads of_block() { return {threadIdx.x, blockDim.x}; }
    __device__ static Threads of_grid() { return {blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x}; }
    // The last threads have the least of the body, and take the edges.
    __device__ unsigned from_last() const { return count - 1 - rank; }
};

struct Piece {
    const char* from;
    char* to;
    u64 len;
};

// Copies the edges of a piece for each of some members.
template <class PieceOf>
__device__ inline void copy_edges(Threads threads, unsigned begin, unsigned end, PieceOf piece_of) {
#pragma unroll 1
    for (unsigned index = begin * EDGE_WORDS + threads.from_last(); index < end * EDGE_WORDS; index += threads.count) {
        const Piece piece = piece_of(index / EDGE_WORDS);
        u64 at;
        const int left = Cut<false>(piece.to, piece.len).edge(index % EDGE_WORDS, at);
        if (left && piece.from != piece.to) store(piece.to + at, left, load(piece.from + at, left));
    }
}

// Copies a piece of each member that sends. A thread goes through them at one place before the next.
template <bool is_even, class PieceOf>
__device__ inline void place(const Call& call, Threads threads, u64 longest, PieceOf piece_of) {
    const unsigned begin = call.kind == broadcast ? call.root : 0, end = call.kind == broadcast ? begin + 1 : call.members;
    if (!is_even) copy_edges(threads, begin, end, piece_of);
    unsigned member = begin;
    for (u64 at = threads.rank * 16; at < longest;) {
        Loads<is_even> loads[AT_ONCE];
        char* to[AT_ONCE];
#pragma unroll
        for (unsigned k = 0; k < AT_ONCE; k++) {
            const Piece piece = piece_of(member);
            const Cut<is_even> cut(piece.to, piece.len);
            to[k] = cut.begin + at < cut.end && piece.from != piece.to ? piece.to + cut.begin + at : nullptr;
            if (to[k]) loads[k].start(piece.from + cut.begin + at);
            if (++member == end) member = begin, at += threads.count * 16;
        }
#pragma unroll
        for (unsigned k = 0; k < AT_ONCE; k++)
            if (to[k]) *(ulonglong2*)to[k] = loads[k].bytes();
    }
}

// Reduces `len` bytes of each member into `outputs` places, which are aligned alike.
template <unsigned known, bool is_even, class Source, class Output>
__device__ inline void combine(const Call& call, Threads threads, u64 len, Source source, unsigned outputs, Output output) {
    const Cut<is_even> cut(output(0), len, call.element_size());
    u64 at;
#pragma unroll 1
    for (u64 word = threads.from_last(); const int left = is_even ? 0 : cut.edge(word, at); word += threads.count) {
        Total<known> total;
#pragma unroll 1
        for (unsigned base = 0; base < call.members; base += AT_ONCE) {
            u64 bytes[AT_ONCE];
#pragma unroll
            for (unsigned k = 0; k < AT_ONCE; k++)
                if (base + k < call.members) bytes[k] = load(source(base + k) + at, left);
#pragma unroll
            for (unsigned k = 0; k < AT_ONCE; k++)
                if (base + k < call.members) total.add(call, base + k == 0, bytes[k]);
        }
#pragma unroll 1
        for (unsigned index = 0; index < outputs; index++) store(output(index) + at, left, total.bytes(call));
    }
    for (at = cut.begin + threads.rank * 16; at < cut.end; at += threads.count * 16) {
        Total<known> low, high;
        for (unsigned base = 0; base < call.members; base += AT_ONCE) {
            Loads<is_even> loads[AT_ONCE];
#pragma unroll
            for (unsigned k = 0; k < AT_ONCE; k++)
                if (base + k < call.members) loads[k].start(source(base + k) + at);
#pragma unroll
            for (unsigned k = 0; k < AT_ONCE; k++)
                if (base + k < call.members) {
                    const ulonglong2 bytes = loads[k].bytes();
                    low.add(call, base + k == 0, bytes.x), high.add(call, base + k == 0, bytes.y);
                }
        }
        const ulonglong2 result = make_ulonglong2(low.bytes(call), high.bytes(call));
        for (unsigned index = 0; index < outputs; index++) *(ulonglong2*)(output(index) + at) = result;
    }
}

// Writes the input to each member. The outputs are aligned alike.
template <bool is_even, class Output>
__device__ inline void give_out(const Call& call, Threads threads, Output output) {
    if (!is_even) copy_edges(threads, 0, call.members, [&](unsigned member) { return Piece{call.input, output(member), call.len}; });
    const Cut<is_even> cut(output(0), call.len);
    const u64 step = threads.count * 16;
    for (u64 at = cut.begin + threads.rank * 16; at < cut.end; at += AT_ONCE * step) {
        Loads<is_even> loads[AT_ONCE];
        ulonglong2 bytes[AT_ONCE];
#pragma unroll
        for (unsigned k = 0; k < AT_ONCE; k++)
            if (at + k * step < cut.end) loads[k].start(call.input + at + k * step);
#pragma unroll
        for (unsigned k = 0; k < AT_ONCE; k++)
            if (at + k * step < cut.end) bytes[k] = loads[k].bytes();
        // Each starts with another, so that not all write to one at a time.
        for (unsigned turn = 0, member = call.me; turn < call.members; turn++) {
            if (++member == call.members) member = 0;
            char* const to = output(member);
#pragma unroll
            for (unsigned k = 0; k < AT_ONCE; k++)
                if (at + k * step < cut.end && to != call.input) *(ulonglong2*)(to + at + k * step) = bytes[k];
        }
    }
}

// Through the scratch, a window at a time. `send` puts to a member, and `meet` completes that on all.
template <unsigned known, class Send, class Meet>
__device__ inline void staged(const Call& call, u64& round, Send send, Meet meet) {
    // Among many, each member reduces a share of the window, and a second step hands the shares round.
    const bool is_shared_out = call.kind == all_reduce && call.members > 2;
    const unsigned shares = is_shared_out ? call.members : 1;
    // No longer than gives every block some work.
    const u64 share = min(call.staged_len, (call.len / (gridDim.x * shares) + 256) & ~255ull), window = share * shares;
    for (u64 start = blockIdx.x * window; start < call.len; start += gridDim.x * window) {
        const auto start_of = [&](unsigned member) { return min(call.len, start + (is_shared_out ? member * share : 0)); };
        const auto len_of = [&](unsigned member) { return min(share, call.len - start_of(member)); };
        for (unsigned step = 0; step <= is_shared_out; step++) {
            char* const slots = call.staging + (blockIdx.x * 2 + round % 2) * call.members * call.staged_len;
            char* const own = call.output + start_of(call.me);
            const auto given_to = [&](unsigned member) { return step ? own : call.input + call.part_for(member) + start_of(member); };
            const auto heard = [&](unsigned member) { return member == call.me ? given_to(member) : slots + member * call.staged_len; };
            for (unsigned turn = 1; turn < call.members && call.sends(call.me); turn++) {
                const unsigned member = (call.me + turn) % call.members;
                const u64 len = len_of(step ? call.me : member);
                if (len) send(slots + call.me * call.staged_len, given_to(member), len, member);
            }
            if (!meet()) return;
            if (call.reduces() && !step) combine<known, false>(call, Threads::of_block(), len_of(call.me), heard, 1, [&](unsigned) { return own; });
            else
                place<false>(call, Threads::of_block(), len_of(0), [&](unsigned member) {
                    return Piece{heard(member), call.output + call.place_of(member) + start_of(member), len_of(member)};
                });
            if (is_shared_out) __syncthreads();
        }
    }
}

// `buffers` has each member's input and output. Returns whether it has written to other members.
template <unsigned known, bool is_even>
__device__ inline bool in_place(const Call& call, const u64 (*buffers)[2], bool gives_out) {
    const Threads threads = Threads::of_grid();
    if (gives_out) return give_out<is_even>(call, threads, [&](unsigned member) { return (char*)buffers[member][1] + call.me * call.len; }), true;
    // In an all-reduce each member works out a share for all.
    const bool is_shared_out = call.kind == all_reduce;
    const u64 share = is_shared_out ? call.share : call.len;
    const u64 start = is_shared_out ? min(call.len, share * call.me) : 0, part = call.part_for(call.me) + start;
    const auto source = [&](unsigned member) { return (const char*)buffers[member][0] + part; };
    const auto output = [&](unsigned member) { return is_shared_out ? (char*)buffers[member][1] + start : call.output; };
    if (call.reduces()) combine<known, is_even>(call, threads, min(share, call.len - start), source, is_shared_out ? call.members : 1, output);
    else place<is_even>(call, threads, call.len, [&](unsigned member) { return Piece{source(member), call.output + call.place_of(member), call.len}; });
    return is_shared_out;
}

// Buffers in the heap are used where they are, between two meetings.
template <unsigned known>
__device__ inline void long_collective(const Call& call) {
    __shared__ u64 buffers[MOST_MAPPED][2];
    detail::wait_for_the_last_kernel();
    Mailbox mailbox(call);
    if (!mailbox.meet(call.input_offset, call.output_offset, buffers, Mailbox::none)) return;
    detail::let_the_next_kernel_launch();
    // The threads that have heard the offsets make addresses of them.
    const unsigned member = threadIdx.x / 2, side = threadIdx.x % 2;
    const u64 offset = member < call.members && (side || call.sends(member)) ? buffers[member][side] : 0;
    if (member < call.members) buffers[member][side] = u64(call.first_heap) + call.pes[member] * call.heap_window + offset;
    const bool is_askew = member < call.members && (offset - call.output_offset) % 16;
    const bool can_read = !__syncthreads_or(!side && offset == NOT_SYMMETRIC), can_write = !__syncthreads_or(side && (offset == NOT_SYMMETRIC || is_askew));
    const bool is_even = !__syncthreads_or(((offset == NOT_SYMMETRIC ? 0 : offset) | call.len | u64(call.input) | u64(call.output)) % 16);
    // So the input is read once, and not by every member.
    const bool gives_out = call.kind == all_gather && can_write;
    if (gives_out || (can_read && (can_write || call.kind != all_reduce))) {
        const bool has_written = is_even ? in_place<known, true>(call, buffers, gives_out) : in_place<known, false>(call, buffers, gives_out);
        __syncthreads();
        // Loads need no release: they are over once their values have been stored.
        mailbox.meet(0, 0, nullptr, has_written ? Mailbox::releases : Mailbox::none);
    } else {
        const auto send = [&](char* to, const char* from, u64 len, unsigned member) { detail::copy(Block(), call.on(to, member), from, len); };
        staged<known>(call, mailbox.round, send, [&] { return __syncthreads(), mailbox.meet(0, 0, nullptr, Mailbox::both); });
    }
    mailbox.close();
}

#define KERNELS(name, known) \
    extern "C" __global__ void __launch_bounds__(THREADS) symra_short_##name(const __grid_constant__ Call call) { short_collective<known>(call); } \
    extern "C" __global__ void __launch_bounds__(2 * THREADS, 1) symra_long_##name(const __grid_constant__ Call call) { long_collective<known>(call); }
KERNELS(f32, f32)
KERNELS(bf16, bf16)
KERNELS(f16, f16)
KERNELS(any, any_type)

// One block, with members that are linked. `scratch` is a world whose heap is the team's scratch.
// The first meeting also carries the tags, in two sets that take turns as the packets' do. A barrier has no bytes.
extern "C" __global__ void __launch_bounds__(THREADS) symra_linked(const __grid_constant__ Call call, World scratch, Team team) {
    detail::wait_for_the_last_kernel();
    Mailbox mailbox(call);
    if (!mailbox.is_usable()) return;
    const u64 first = mailbox.round;
    unsigned* const tags = (unsigned*)call.packets + first % 2 * call.members;
    for (unsigned member = threadIdx.x; member < call.members; member += blockDim.x) {
        const unsigned tag = call.tag;
        scratch.put(Thread(), tags + call.me, &tag, 1, team.world_pe(member));
    }
    const auto agree = [&] {
        bool differs = false;
        for (unsigned member = threadIdx.x; member < call.members; member += blockDim.x)
            if (atomicExch(tags + member, 0) != call.tag) {
                detail::fail(call.status, Result::mismatch, team.world_pe(member), 0);
                differs = true, call.rounds[0] = 1 + team.world_pe(member);
            }
        return !__syncthreads_or(differs);
    };
    const auto send = [&](char* to, const char* from, u64 len, unsigned member) { scratch.put_nbi(Block(), to, from, len, team.world_pe(member)); };
    const auto meet = [&] { return team.barrier(Block()) == Result::ok && (mailbox.round++ != first || agree()); };
    if (call.len == 0) meet();
    staged<any_type>(call, mailbox.round, send, meet);
    mailbox.close();
}
