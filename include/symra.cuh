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
#pragma once

namespace symra {

enum class Result : int { ok, no_such_pe, not_symmetric, pe_died, pe_left };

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

// Pinned host memory, read only off the fast paths.
struct Status {
    u64 heap_len;
    u64 claimed;
    u64 fault;
    u64 details[2];
    u64 gone[1024];
};

// What this PE keeps for one member of a team, and apart from it the flag that the member counts up.
struct alignas(256) Line {
    u64* their_flag;
    u64 round;
    u64 pe;
    alignas(128) u64 flag;
};

struct alignas(16) Bytes16 {
    u64 halves[2];
};

// GPU scope is enough only where every PE runs on the same GPU.
__device__ inline void fence(bool one_device) {
    if (one_device) asm volatile("fence.acq_rel.gpu;" ::: "memory");
    else asm volatile("fence.acq_rel.sys;" ::: "memory");
}

__device__ inline void store_release(u64* word, u64 value, bool one_device) {
    if (one_device) asm volatile("st.release.gpu.global.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
    else asm volatile("st.release.sys.global.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
}

__device__ inline void add_release(u64* word, bool one_device) {
    if (one_device) asm volatile("red.release.gpu.global.add.u64 [%0], 1;" ::"l"(word) : "memory");
    else asm volatile("red.release.sys.global.add.u64 [%0], 1;" ::"l"(word) : "memory");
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

}  // namespace detail

// The PEs and their GPU heaps.
class World {
public:
    __device__ int my_pe() const { return my_pe_; }
    __device__ int n_pes() const { return n_pes_; }

    // Where a symmetric address of this PE lies on another, for loads and stores. Null if there is no such PE.
    template <class T>
    __device__ T* pointer(T* own, int pe) const {
        if (unsigned(pe) >= unsigned(n_pes_)) return nullptr;
        return reinterpret_cast<T*>(detail::u64(own) + (pe - my_pe_) * window_len_);
    }

    // Starts to copy `count` elements to the symmetric address `to` on a PE.
    // The source must not change before the group's next quiet or barrier.
    template <class Group, class T>
    __device__ Result put_nbi(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        if (unsigned(pe) >= unsigned(n_pes_)) return detail::fail(status_, Result::no_such_pe, pe, 0);
        const detail::u64 offset = detail::u64(to) - detail::u64(window(my_pe_));
        const auto within = [=](detail::u64 len) { return offset <= len && count <= (len - offset) / sizeof(T); };
        // The heap may have grown since the handle was made.
        if (!within(heap_len_) && !within(detail::load_acquire(&status_->heap_len, false)))
            return detail::fail(status_, Result::not_symmetric, detail::u64(to), count * sizeof(T));
        // Any thread of the group may have written the source.
        group.sync();
        detail::copy(group, window(pe) + offset, reinterpret_cast<const char*>(from), count * sizeof(T));
        return Result::ok;
    }

    // The same, but the source is free on return.
    template <class Group, class T>
    __device__ Result put(Group group, T* to, const T* from, detail::u64 count, int pe) const {
        const Result result = put_nbi(group, to, from, count, pe);
        group.sync();
        return result;
    }

    // Completes the puts that the group's threads have made.
    template <class Group>
    __device__ Result quiet(Group group) const {
        detail::fence(one_device_);
        group.sync();
        return Result::ok;
    }

private:
    __device__ char* window(int pe) const { return first_window_ + pe * window_len_; }

    char* first_window_;
    detail::u64 window_len_, heap_len_;
    detail::Status* status_;
    int my_pe_, n_pes_;
    detail::u64 one_device_;
};

// The state of one series of syncs. One group on each member uses it at a time.
class SyncSlot {
protected:
    template <class Group>
    __device__ Result meet(Group group) const {
        const unsigned rank = group.rank(), members = n_pes_;
        // Makes the whole group's stores part of what the flags release.
        group.sync();
        Result result = Result::ok;
        // Every instruction shows in the time, so the usual case, a thread for each member, has no loops.
        if (members > group.size() || flag_stride_ == 0) {
            result = meet_in_turns(rank, group.size());
        } else if (rank < members && rank != my_pe_) {
            detail::u64* const flag = first_flag_ + rank * flag_stride_;
            if (one_device_) detail::add_release(flag, true), result = await(lines_[rank], true);
            else detail::add_release(flag, false), result = await(lines_[rank], false);
        }
        if (!group.any(result != Result::ok)) return Result::ok;
        return group.any(result == Result::pe_died) ? Result::pe_died : Result::pe_left;
    }

    __device__ Result meet_in_turns(unsigned first, unsigned step) const {
#pragma unroll 1
        for (unsigned member = first; member < unsigned(n_pes_); member += step)
            if (member != my_pe_) detail::add_release(lines_[member].their_flag, one_device_);
        Result result = Result::ok;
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
        for (unsigned polls = 1; seen <= last; polls++) {
            const detail::u64 gone = polls % 1024 ? 0 : detail::load_acquire(&status_->gone[line.pe], false);
            // Read after that, since the member may have arrived just before it went.
            seen = detail::load_acquire(&line.flag, one_device);
            if (gone != 0 && seen <= last) return detail::fail(status_, Result(unsigned(gone)), gone >> 32, line.pe);
        }
        return Result::ok;
    }

    detail::Line* lines_;
    // Where the members' flags lie at equal distances, their addresses need no load. Otherwise zero.
    detail::u64* first_flag_;
    long long flag_stride_;
    detail::Status* status_;
    int my_pe_, n_pes_;
    detail::u64 one_device_;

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
    __device__ Result sync(Group group) const { return meet(group); }

    // The same, after completing the group's puts. To a mapped PE, the release of a flag does that.
    template <class Group>
    __device__ Result barrier(Group group) const { return meet(group); }

    // Both in the caller's slot, so that several groups can meet their counterparts at once.
    template <class Group>
    __device__ Result sync(Group group, const SyncSlot& slot) const { return slot.meet(group); }

    template <class Group>
    __device__ Result barrier(Group group, const SyncSlot& slot) const { return slot.meet(group); }
};

}  // namespace symra
