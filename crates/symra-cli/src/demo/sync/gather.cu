// The kernel of `symra demo sync --memory gpu`.
#include "symra.cuh"

struct Gather {
    symra::World world;
    symra::Team team;
    symra::SyncSlot sync_slot;
    int* slots;
    int slot_len;
    bool is_barrier, in_own_slot;
};

extern "C" __global__ void gather(const Gather job) {
    const symra::Block block;
    int* own = job.slots + (long long)job.world.my_pe() * job.slot_len;
    for (int member = 0; member < job.team.n_pes(); member++)
        if (member != job.team.my_pe()) job.world.put_nbi(block, own, own, job.slot_len, job.team.world_pe(member));

    if (job.is_barrier) {
        job.in_own_slot ? job.team.barrier(block, job.sync_slot) : job.team.barrier(block);
    } else {
        job.world.quiet(block);
        job.in_own_slot ? job.team.sync(block, job.sync_slot) : job.team.sync(block);
    }
}
