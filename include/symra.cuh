// symra for CUDA kernels. It has no includes and no global state, so it works with nvcc, NVRTC and
// PyTorch extensions, without relocatable device code. It needs sm_70 and C++11.
//
//   __global__ void send_right(symra::World world, symra::Team all, float* to, const float* from, int n) {
//       world.put(symra::Block(), to, from, n, (world.my_pe() + 1) % world.n_pes());
//       all.barrier(symra::Block());
//   }
//
// Handles are made on the host and passed by value. The first argument of a call says which threads
// make it together, all with the same arguments: one Thread, a whole Warp or a whole Block.
// No call traps, since under MPS a trap hits every PE on the GPU. A call that fails changes no memory,
// returns why, and leaves the details for the host's next check.
// For a PE whose memory is not mapped here, a call becomes requests that a thread of the host carries out.
//
// To use it, read the small types that follow, and then World and Team at the end. Namespace detail between them, and
// the layout of the handles, are no promise: compile with the header of the library that makes the handles.
#pragma once

namespace symra {

// How a call has ended.
enum class Result : int { ok, no_such_pe, not_symmetric, pe_died, pe_left, link_failed, misaligned, mismatch, overdue, aborted };

// How a word, on the left, is compared with a value.
enum class Cmp { eq, ne, gt, ge, lt, le };

// What a signal does to its word.
enum class Signal { set = 1, add = 4 };

// The value is zero unless the result is ok.
template <class T>
struct Fetched {
    T value;
    Result result;
};

// The groups of threads that can make a call together.
struct Thread {
    __device__ unsigned rank() const { return 0; }
    __device__ unsigned size() const { return 1; }
    __device__ void sync() const {}
    __device__ bool any(bool holds) const { return holds; }
};

struct Block {
    __device__ unsigned rank() const { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
    __device__ unsigned size() const { return blockDim.x * blockDim.y * blockDim.z; }
    __device__ void sync() const { __syncthreads(); }
    __device__ bool any(bool holds) const { return __syncthreads_or(holds); }
};

struct Warp {
    __device__ unsigned rank() const { return Block().rank() % 32; }
    __device__ unsigned size() const { return 32; }
    __device__ void sync() const { __syncwarp(); }
    __device__ bool any(bool holds) const {
        __syncwarp();
        return __any_sync(~0u, holds);
    }
};

namespace detail {

typedef unsigned long long u64;

enum : unsigned { ring_len = 1024, most_inline = 64 };

// A copy or an atomic that the host needs done in this GPU's reach.
struct alignas(64) Errand {
    u64 operation, to, len, from, expected, done;
};

// Pinned host memory. `claimed` points to the next ticket, in device memory.
struct Errands {
    u64 posted, overdue;
    u64* claimed;
    u64 old;
    Errand ring[ring_len];
};

// Pinned host memory, read only off the fast paths.
struct Status {
    u64 heap_len;
    Errands* errands;
    // The milliseconds that a wait may last. One that is slow keeps saying how many it has, and below them for which PE.
    u64 patience, slow;
    u64 claimed;
    u64 fault;
    u64 details[2];
    u64 gone[16384];
};

// What this PE keeps for one member of a team, and apart from it the flag that the member counts up.
struct alignas(256) Line {
    u64* their_flag;
    u64 round;
    u64 pe;
    alignas(128) u64 flag;
};

// A request to the host. Its turn counts, for each lap of the ring: free, posted, answered, failed.
struct alignas(128) Request {
    u64 turn, operation, remote, first, second;
    unsigned char bytes[64];
};

// The host answers those with the lowest bit.
enum : u64 { ask_put = 2, ask_get = 4, ask_put_inline = 6, ask_get_inline = 7, ask_fence = 8, ask_quiet = 9, ask_atomic = 10 };
enum class Atomic : unsigned { load, store, swap, compare_swap, add, bit_and, bit_or, bit_xor };

// In device memory. The ring is in pinned host memory.
struct Links {
    u64 posted;
    Request* ring;
    Errands* errands;
    bool is_linked[16384];
};

struct alignas(16) Bytes16 {
    u64 halves[2];
};

// For the library's own kernels, whose loader removes the comment signs where the GPU has these instructions.
// Such a kernel is launched before the one ahead of it has ended, and so starts with this.
__device__ inline void wait_for_the_last_kernel() { asm volatile("//sm_90 griddepcontrol.wait;" ::: "memory"); }
// Only once every PE's part is running: the next kernel may fill the GPU while it waits for this one.
__device__ inline void let_the_next_kernel_launch() { asm volatile("//sm_90 griddepcontrol.launch_dependents;" ::: "memory"); }

// GPU scope is enough only where every PE runs on the same GPU.
__device__ inline void fence(bool one_device) {
    if (one_device) asm volatile("fence.acq_rel.gpu;" ::: "memory");
    else asm volatile("fence.acq_rel.sys;" ::: "memory");
}

__device__ inline void store_release(u64* word, u64 value, bool one_device) {
    if (one_device) asm volatile("st.release.gpu.global.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
    else asm volatile("st.release.sys.global.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
}

__device__ inline void add_release(u64* word, bool one_device, u64 value = 1) {
    if (one_device) asm volatile("red.release.gpu.global.add.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
    else asm volatile("red.release.sys.global.add.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
}

__device__ inline unsigned load_acquire(const unsigned* word, bool one_device) {
    unsigned value;
    if (one_device) asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    else asm volatile("ld.acquire.sys.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
}

__device__ inline u64 load_acquire(const u64* word, bool one_device) {
    u64 value;
    if (one_device) asm volatile("ld.acquire.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    else asm volatile("ld.acquire.sys.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
}

// Keeps the first fault until the host has taken it.
__device__ inline Result fail(Status* status, Result fault, u64 first, u64 second) {
    if (atomicCAS_system(&status->claimed, 0, 1) == 0) {
        status->details[0] = first;
        status->details[1] = second;
        store_release(&status->fault, u64(fault), false);
    }
    return fault;
}

// Releases this thread's earlier stores, and acquires those of the word's last writer.
template <class Word>
__device__ inline Word apply(Atomic atomic, Word* word, Word operand, Word expected, bool one_device) {
    Word old = 0;
    if (atomic != Atomic::load) fence(one_device);
    switch (atomic) {
    case Atomic::load: old = *(volatile Word*)word; break;
    case Atomic::store: *(volatile Word*)word = operand; return 0;
    case Atomic::swap: old = atomicExch_system(word, operand); break;
    case Atomic::compare_swap: old = atomicCAS_system(word, expected, operand); break;
    case Atomic::add: old = atomicAdd_system(word, operand); break;
    case Atomic::bit_and: old = atomicAnd_system(word, operand); break;
    case Atomic::bit_or: old = atomicOr_system(word, operand); break;
    case Atomic::bit_xor: old = atomicXor_system(word, operand); break;
    }
    fence(one_device);
    return old;
}

template <int size> struct WordOf;
template <> struct WordOf<4> { typedef unsigned Word; };
template <> struct WordOf<8> { typedef u64 Word; };
// Keeps an argument out of the deduction of its type.
template <class T> struct Same { typedef T Type; };

template <class To, class From>
__device__ inline To bits(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <class T>
__device__ inline bool holds(T element, Cmp cmp, T value) {
    return cmp == Cmp::eq   ? element == value
           : cmp == Cmp::ne ? element != value
           : cmp == Cmp::gt ? element > value
           : cmp == Cmp::ge ? element >= value
           : cmp == Cmp::lt ? element < value
                            : element <= value;
}

// Waits for the group, and gives all its threads what any of them has met while it waited for a PE.
template <class Group>
__device__ inline Result agree(Group group, Result own) {
    if (!group.any(own != Result::ok)) return Result::ok;
    if (group.any(own == Result::pe_died)) return Result::pe_died;
    if (group.any(own == Result::overdue)) return Result::overdue;
    if (group.any(own == Result::aborted)) return Result::aborted;
    return group.any(own == Result::pe_left) ? Result::pe_left : Result::link_failed;
}

template <class Unit, class Group>
__device__ inline void copy_units(Group group, char* to, const char* from, u64 bytes) {
    Unit* out = reinterpret_cast<Unit*>(to);
    const Unit* in = reinterpret_cast<const Unit*>(from);
    const u64 count = bytes / sizeof(Unit), step = group.size();
    u64 at = group.rank();
    // Four loads in flight for each thread hide the latency of memory.
#pragma unroll 1
    for (; at + 3 * step < count; at += 4 * step) {
        const Unit a = in[at], b = in[at + step], c = in[at + 2 * step], d = in[at + 3 * step];
        out[at] = a, out[at + step] = b, out[at + 2 * step] = c, out[at + 3 * step] = d;
    }
#pragma unroll 1
    for (; at < count; at += step) out[at] = in[at];
}

// Copies in the widest units to which both sides are aligned alike, and the ragged ends in bytes.
template <class Group>
__device__ inline void copy(Group group, char* to, const char* from, u64 bytes) {
    const unsigned skew = unsigned(u64(to) ^ u64(from)) | 16, unit = skew & (0 - skew);
    if ((u64(to) | bytes) & (unit - 1)) {
        const unsigned head = min(u64((0 - unsigned(u64(to))) & (unit - 1)), bytes), tail = (bytes - head) & (unit - 1);
        bytes -= head + tail;
#pragma unroll 1
        for (unsigned at = group.rank(); at < head + tail; at += group.size()) {
            const u64 end = at < head ? at : at + bytes;
            to[end] = from[end];
        }
        to += head, from += head;
    }
    if (unit == 16) copy_units<Bytes16>(group, to, from, bytes);
    else if (unit == 8) copy_units<u64>(group, to, from, bytes);
    else if (unit == 4) copy_units<unsigned>(group, to, from, bytes);
    else if (unit == 2) copy_units<unsigned short>(group, to, from, bytes);
    else copy_units<char>(group, to, from, bytes);
}

// One short element is one load and one store.
template <class Group, class T>
__device__ inline void copy_elements(Group group, T* to, const T* from, u64 count) {
    if (sizeof(T) == 1 || sizeof(T) > 16 || count != 1) copy(group, (char*)to, (const char*)from, count * sizeof(T));
    else if (group.rank() == 0) *to = *from;
}

// Takes a ticket below the count at `end`, if there is one.
__device__ inline bool claim(Errands* errands, const u64* end, u64& ticket) {
    u64* const claimed = errands->claimed;
    const u64 limit = load_acquire(end, false);
    u64 seen = *(volatile u64*)claimed;
    do ticket = seen;
    while (ticket < limit && (seen = atomicCAS(claimed, ticket, ticket + 1)) != ticket);
    return ticket < limit;
}

template <class Group>
__device__ inline void run(Group group, Errands* errands, u64 ticket) {
    Errand& place = errands->ring[ticket % ring_len];
    const Errand it = place;
    if (it.operation == ~0ull) copy(group, (char*)it.to, (const char*)it.from, it.len);
    else if (group.rank() == 0 && it.len == 4) errands->old = apply<unsigned>(Atomic(it.operation), (unsigned*)it.to, it.from, it.expected, false);
    else if (group.rank() == 0) errands->old = apply<u64>(Atomic(it.operation), (u64*)it.to, it.from, it.expected, false);
    group.sync();
    if (group.rank() == 0) store_release(&place.done, ticket + 1, false);
}

// The kernel that the host launches for errands may be stuck behind this one, which may be waiting for them.
__device__ __noinline__ inline void help(Errands* errands) {
    for (u64 ticket; claim(errands, &errands->overdue, ticket);) run(Thread(), errands, ticket);
}

// For loops that keep no count. A look costs a trip to the host.
__device__ inline void help_at_times(Links* links) {
    if (links && unsigned(clock()) / 32 % 32 == 0) help(links->errands);
}

// The slow path of every wait, whose `since` starts as zero. Returns why to stop waiting for a PE, or ok.
__device__ inline Result trouble_with(Status* status, u64 pe, unsigned& since) {
    Errands* const errands = status->errands;
    const u64 patience = status->patience, gone = load_acquire(&status->gone[pe], false);
    help(errands);
    u64 nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    const unsigned now = unsigned(nanoseconds / 1000000) | 1, waited = now - (since = since ? since : now);
    if (waited > 100) *(volatile u64*)&status->slow = u64(waited) << 32 | pe;
    return gone ? Result(unsigned(gone)) : waited > patience ? Result::overdue : Result::ok;
}

// After a timeout, the kernels that are queued behind this one do not each wait as long again.
__device__ inline Result give_up_on(Status* status, u64 pe) {
    u64 gone = load_acquire(&status->gone[pe], false);
    if (!gone) store_release(&status->gone[pe], gone = u64(Result::overdue), false);
    return fail(status, Result(unsigned(gone)), gone >> 32, pe);
}

// Posts a request with `len` of the bytes, and waits for an answer into them if it gets one. Not inlined,
// so that kernels stay small where every PE is mapped.
__device__ __noinline__ inline Result ask(Links* links, u64 operation, u64 remote, u64 first, u64 second, char* bytes, unsigned len) {
    const u64 ticket = atomicAdd(&links->posted, 1), turn = ticket / ring_len * 4;
    Request& request = links->ring[ticket % ring_len];
    while (load_acquire(&request.turn, false) != turn) help_at_times(links);
    request.operation = operation, request.remote = remote, request.first = first, request.second = second;
    for (unsigned at = 0; at < len && !(operation & 1); at++) request.bytes[at] = bytes[at];
    store_release(&request.turn, turn + 1, false);
    if (!(operation & 1)) return Result::ok;
    u64 seen;
    while ((seen = load_acquire(&request.turn, false)) == turn + 1) help_at_times(links);
    for (unsigned at = 0; at < len && seen == turn + 2; at++) bytes[at] = *(volatile unsigned char*)&request.bytes[at];
    store_release(&request.turn, turn + 4, false);
    return seen == turn + 2 ? Result::ok : Result::link_failed;
}

__device__ inline Result ask(Links* links, u64 operation) { return ask(links, operation, 0, 0, 0, nullptr, 0); }

// With `old`, it waits for the word from before.
__device__ inline Result ask_for_atomic(Links* links, Atomic atomic, unsigned size, const void* word, u64 operand, u64 expected, u64* old) {
    const u64 operation = ask_atomic | (old != nullptr) | u64(atomic) << 8 | size << 16;
    return ask(links, operation, u64(word), operand, expected, (char*)old, old ? 8 : 0);
}

}  // namespace detail

// The PEs and their GPU heaps.
class World {
public:
    __device__ int my_pe() const { return my_pe_; }
    __device__ int n_pes() const { return n_pes_; }

    // Where a symmetric address of this PE lies on another, for loads and stores. Null unless that PE is mapped.
    template <class T>
    __device__ T* pointer(T* own, int pe) const {
        return unsigned(pe) < unsigned(n_pes_) && !is_linked(pe) ? on(own, pe) : nullptr;
    }

    // Starts to copy `count` elements to the symmetric address `to` on a PE.
    // The source must not change before the group's next quiet or barrier.
    template <class Group, class T>
    __device__ Result put_nbi(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        const Result checked = check(to, count, pe);
        if (checked != Result::ok) return checked;
        // Any thread of the group may have written the source.
        group.sync();
        if (!is_linked(pe)) detail::copy_elements(group, on(to, pe), from, count);
        else if (group.rank() == 0) post(true, (char*)on(to, pe), (char*)from, count * sizeof(T));
        return Result::ok;
    }

    // The same, but the source is free on return.
    template <class Group, class T>
    __device__ Result put(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        const Result result = put_nbi(group, to, from, count, pe);
        return result == Result::ok ? free_buffer(group, from, count * sizeof(T), pe) : result;
    }

    // Starts to copy from the symmetric address `from` on a PE. The group's next quiet or barrier completes it.
    template <class Group, class T>
    __device__ Result get_nbi(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        const Result checked = check(from, count, pe);
        if (checked != Result::ok) return checked;
        group.sync();
        if (is_linked(pe)) return detail::agree(group, group.rank() ? Result::ok : post(false, (char*)on(from, pe), (char*)to, count * sizeof(T)));
        detail::copy_elements(group, to, on(from, pe), count);
        return Result::ok;
    }

    // The same, but every thread of the group has the elements on return.
    template <class Group, class T>
    __device__ Result get(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        const Result result = get_nbi(group, to, from, count, pe);
        return result == Result::ok ? free_buffer(group, to, count * sizeof(T), pe) : result;
    }

    // Updates a symmetric word on a PE, after the group's earlier puts to that PE.
    template <class Group>
    __device__ Result signal(Group group, detail::u64* word, detail::u64 value, Signal update, int pe) const {
        const Result checked = check_word(word, pe);
        if (checked != Result::ok) return checked;
        group.sync();
        if (group.rank() == 0) send_signal(word, value, update, pe);
        return Result::ok;
    }

    // A put and then a signal. Whoever sees the signal sees all the data.
    template <class Group, class T>
    __device__ Result put_signal(Group group, T* to, const T* from, detail::u64 count, detail::u64* word, detail::u64 value, Signal update, int pe) const {
        // Every branch shows in the latency, so the usual case takes one.
        if (__builtin_expect(!links_ & fits(to, count, pe, heap_len_) & fits(word, 1, pe, heap_len_) & (detail::u64(word) % 8 == 0), true)) {
            group.sync();
            detail::copy_elements(group, on(to, pe), from, count);
            group.sync();
            if (group.rank() == 0) signal_mapped(on(word, pe), value, update);
            return Result::ok;
        }
        Result result = check_word(word, pe);
        if (result == Result::ok) result = put_nbi(group, to, from, count, pe);
        if (result != Result::ok) return result;
        group.sync();
        if (group.rank() == 0) send_signal(word, value, update, pe);
        return is_linked(pe) ? free_buffer(group, from, count * sizeof(T), pe) : Result::ok;
    }

    // Whether a word of this PE, of 4 or 8 bytes, compares so with `value`. If so, what was put before it is there.
    template <class Group, class T>
    __device__ bool test(Group group, const T* word, Cmp cmp, typename detail::Same<T>::Type value) const {
        if (group.rank() == 0) detail::help_at_times(links_);
        return group.any(group.rank() == 0 && detail::holds(peek(word), cmp, value));
    }

    // Waits until it does. It fails if a PE dies meanwhile.
    template <class Group, class T>
    __device__ Result wait_until(Group group, const T* word, Cmp cmp, typename detail::Same<T>::Type value) const {
        Result result = check_word(word, my_pe_);
        if (result != Result::ok) return result;
#pragma unroll 1
        for (unsigned polls = 1, since = 0; group.rank() == 0 && result == Result::ok && !detail::holds(peek(word), cmp, value); polls++)
            if (polls % 1024 == 0 && detail::trouble_with(status_, my_pe_, since) != Result::ok && !detail::holds(peek(word), cmp, value))
                result = detail::give_up_on(status_, my_pe_);
        return detail::agree(group, result);
    }

    // Atomics on a symmetric word of 4 or 8 bytes, by one thread. The arithmetic ones take integers.
#define SYMRA_FETCHING(name, operation) \
    template <class T> \
    __device__ Fetched<T> name(T* word, typename detail::Same<T>::Type value, int pe) const { \
        return atomic(detail::Atomic::operation, word, value, value, pe, true); \
    }
    // These are complete at the next quiet.
#define SYMRA_UPDATING(name, operation) \
    template <class T> \
    __device__ Result name(T* word, typename detail::Same<T>::Type value, int pe) const { \
        return atomic(detail::Atomic::operation, word, value, value, pe, false).result; \
    }
    SYMRA_FETCHING(swap, swap)
    SYMRA_FETCHING(fetch_add, add)
    SYMRA_FETCHING(fetch_and, bit_and)
    SYMRA_FETCHING(fetch_or, bit_or)
    SYMRA_FETCHING(fetch_xor, bit_xor)
    SYMRA_UPDATING(atomic_store, store)
    SYMRA_UPDATING(atomic_add, add)
    SYMRA_UPDATING(atomic_and, bit_and)
    SYMRA_UPDATING(atomic_or, bit_or)
    SYMRA_UPDATING(atomic_xor, bit_xor)
#undef SYMRA_FETCHING
#undef SYMRA_UPDATING

    template <class T>
    __device__ Fetched<T> atomic_load(T* word, int pe) const {
        return atomic(detail::Atomic::load, word, T(), T(), pe, true);
    }

    template <class T>
    __device__ Fetched<T> compare_swap(T* word, typename detail::Same<T>::Type expected, typename detail::Same<T>::Type value, int pe) const {
        return atomic(detail::Atomic::compare_swap, word, value, expected, pe, true);
    }

    // Makes the earlier puts and atomics of the group's threads to each PE arrive before their later ones.
    template <class Group>
    __device__ void fence(Group group) const {
        detail::fence(one_device_);
        group.sync();
        if (links_ && group.rank() == 0) detail::ask(links_, detail::ask_fence);
        if (links_) group.sync();
    }

    // Completes the puts, gets and atomics that the group's threads have made.
    template <class Group>
    __device__ Result quiet(Group group) const {
        detail::fence(one_device_);
        group.sync();
        return links_ ? detail::agree(group, group.rank() ? Result::ok : detail::ask(links_, detail::ask_quiet)) : Result::ok;
    }

private:
    __device__ bool is_linked(int pe) const { return links_ && links_->is_linked[pe]; }

    // For a linked PE it is only a name, which the host understands.
    template <class T>
    __device__ T* on(T* own, int pe) const { return reinterpret_cast<T*>(detail::u64(own) + (pe - my_pe_) * window_len_); }

    // Without a branch.
    template <class T>
    __device__ bool fits(const T* symmetric, detail::u64 count, int pe, detail::u64 heap_len) const {
        const detail::u64 offset = detail::u64(symmetric) - detail::u64(first_window_ + my_pe_ * window_len_);
        return (unsigned(pe) < unsigned(n_pes_)) & (offset <= heap_len) & (count <= (heap_len - offset) / sizeof(T));
    }

    template <class T>
    __device__ Result check(const T* symmetric, detail::u64 count, int pe) const {
        // The heap may have grown since the handle was made.
        if (fits(symmetric, count, pe, heap_len_) || fits(symmetric, count, pe, detail::load_acquire(&status_->heap_len, false))) return Result::ok;
        if (unsigned(pe) >= unsigned(n_pes_)) return detail::fail(status_, Result::no_such_pe, pe, 0);
        return detail::fail(status_, Result::not_symmetric, detail::u64(symmetric), count * sizeof(T));
    }

    template <class T>
    __device__ Result check_word(const T* word, int pe) const {
        if (detail::u64(word) % sizeof(T)) return detail::fail(status_, Result::misaligned, detail::u64(word), sizeof(T));
        return check(word, 1, pe);
    }

    // The host reaches only global memory, and a few bytes travel quicker in the request itself.
    __device__ static bool goes_inline(const void* local, detail::u64 bytes) { return bytes <= detail::most_inline || !__isGlobal(local); }

    __device__ Result post(bool is_put, char* remote, char* local, detail::u64 bytes) const {
        using namespace detail;
        if (!goes_inline(local, bytes)) return ask(links_, is_put ? ask_put : ask_get, u64(remote), u64(local), bytes, nullptr, 0);
        Result result = Result::ok;
#pragma unroll 1
        for (u64 at = 0; at < bytes && result == Result::ok; at += most_inline) {
            const unsigned len = min(bytes - at, u64(most_inline));
            result = ask(links_, is_put ? ask_put_inline : ask_get_inline, u64(remote + at), 0, len, local + at, len);
        }
        return result;
    }

    // Waits until a transfer that was just started is done with its local buffer.
    template <class Group>
    __device__ Result free_buffer(Group group, const void* local, detail::u64 bytes, int pe) const {
        if (!is_linked(pe)) return group.sync(), Result::ok;
        return detail::agree(group, group.rank() || goes_inline(local, bytes) ? Result::ok : detail::ask(links_, detail::ask_quiet));
    }

    __device__ void signal_mapped(detail::u64* word, detail::u64 value, Signal update) const {
        if (update == Signal::set) detail::store_release(word, value, one_device_);
        else detail::add_release(word, one_device_, value);
    }

    __device__ void send_signal(detail::u64* word, detail::u64 value, Signal update, int pe) const {
        if (!is_linked(pe)) return signal_mapped(on(word, pe), value, update);
        detail::ask(links_, detail::ask_fence);
        detail::ask_for_atomic(links_, detail::Atomic(update), 8, on(word, pe), value, 0, nullptr);
    }

    template <class T>
    __device__ T peek(const T* word) const {
        typedef typename detail::WordOf<sizeof(T)>::Word Word;
        return detail::bits<T>(detail::load_acquire((const Word*)word, one_device_));
    }

    template <class T>
    __device__ Fetched<T> atomic(detail::Atomic operation, T* word, T operand, T expected, int pe, bool fetches) const {
        typedef typename detail::WordOf<sizeof(T)>::Word Word;
        const Word first = detail::bits<Word>(operand), second = detail::bits<Word>(expected);
        detail::u64 old = 0;
        Result result = check_word(word, pe);
        // A loop around it may be a wait.
        if (fetches) detail::help_at_times(links_);
        if (result == Result::ok && is_linked(pe))
            result = detail::ask_for_atomic(links_, operation, sizeof(T), on(word, pe), first, second, fetches ? &old : nullptr);
        else if (result == Result::ok)
            return {detail::bits<T>(detail::apply(operation, (Word*)on(word, pe), first, second, one_device_)), result};
        return {detail::bits<T>(Word(old)), result};
    }

    char* first_window_;
    detail::u64 window_len_, heap_len_;
    detail::Status* status_;
    int my_pe_, n_pes_;
    detail::u64 one_device_;
    // Null where every PE is mapped.
    detail::Links* links_;
};

// The state of one series of syncs. One group on each member uses it at a time.
class SyncSlot {
protected:
    template <class Group>
    __device__ Result meet(Group group, bool completes) const {
        const unsigned rank = group.rank(), members = n_pes_;
        // Makes the whole group's stores part of what the flags release.
        group.sync();
        Result result = Result::ok;
        // Every instruction shows in the time, so the usual case, a thread for each member, has no loops.
        if (members > group.size() || flag_stride_ == 0) {
            if (links_ && completes) result = detail::agree(group, rank ? result : detail::ask(links_, detail::ask_quiet));
            if (result == Result::ok) result = meet_in_turns(rank, group.size());
        } else if (rank < members && rank != my_pe_) {
            detail::u64* const flag = first_flag_ + rank * flag_stride_;
            if (one_device_) detail::add_release(flag, true), result = await(lines_[rank], true);
            else detail::add_release(flag, false), result = await(lines_[rank], false);
        }
        return detail::agree(group, result);
    }

    __device__ Result meet_in_turns(unsigned first, unsigned step) const {
        bool has_asked = false;
#pragma unroll 1
        for (unsigned member = first; member < unsigned(n_pes_); member += step) {
            const bool is_linked = links_ && links_->is_linked[lines_[member].pe];
            if (is_linked) detail::ask_for_atomic(links_, detail::Atomic::add, 8, lines_[member].their_flag, 1, 0, nullptr);
            else if (member != my_pe_) detail::add_release(lines_[member].their_flag, one_device_);
            has_asked |= is_linked;
        }
        // The program may end after this, and with it the thread that sends them.
        Result result = has_asked ? detail::ask(links_, detail::ask_quiet) : Result::ok;
#pragma unroll 1
        for (unsigned member = first; member < unsigned(n_pes_) && result == Result::ok; member += step)
            if (member != my_pe_) result = await(lines_[member], one_device_);
        return result;
    }

    // A flag counts a member's arrivals, so sending one needs no load. The member can be one round ahead.
    __device__ Result await(detail::Line& line, bool one_device) const {
        const detail::u64 last = line.round;
        detail::u64 seen = detail::load_acquire(&line.flag, one_device);
        line.round = last + 1;
#pragma unroll 1
        for (unsigned polls = 1, since = 0; seen <= last; polls++) {
            const Result trouble = polls % 1024 ? Result::ok : detail::trouble_with(status_, line.pe, since);
            // Read after that, since the member may have arrived just before it went.
            seen = detail::load_acquire(&line.flag, one_device);
            if (trouble != Result::ok && seen <= last) return detail::give_up_on(status_, line.pe);
        }
        return Result::ok;
    }

    detail::Line* lines_;
    // Where the members' flags lie at equal distances, their addresses need no load. Otherwise, and with links, zero.
    detail::u64* first_flag_;
    long long flag_stride_;
    detail::Status* status_;
    int my_pe_, n_pes_;
    detail::u64 one_device_;
    detail::Links* links_;

    friend class Team;
};

// An ordered set of PEs, with a sync slot of its own.
class Team : SyncSlot {
public:
    __device__ int my_pe() const { return my_pe_; }
    __device__ int n_pes() const { return n_pes_; }
    // A member's number in the world, which is what puts take.
    __device__ int world_pe(int member) const { return unsigned(member) < unsigned(n_pes_) ? int(lines_[member].pe) : -1; }

    // Waits until a group on every member has called it.
    template <class Group>
    __device__ Result sync(Group group) const { return meet(group, false); }

    // The same, after completing the group's puts. To a mapped PE, the release of a flag does that.
    template <class Group>
    __device__ Result barrier(Group group) const { return meet(group, true); }

    // Both in the caller's slot, so that several groups can meet their counterparts at once.
    template <class Group>
    __device__ Result sync(Group group, const SyncSlot& slot) const { return slot.meet(group, false); }

    template <class Group>
    __device__ Result barrier(Group group, const SyncSlot& slot) const { return slot.meet(group, true); }
};

}  // namespace symra
