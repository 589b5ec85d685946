/* Every kind of global and static variable is symmetric. */
#include "check.h"

long initialised[3] = {1, 2, 3};
long zeroed[3];
long set_by_a_constructor, set_before_init;
static char pages_of_zeros[1 << 20];
static char pages_of_data[1 << 16] = {[40000] = 7};
static const long constant[3] = {4, 5, 6};
/* In a position-independent program the loader writes this, and then protects it. */
static const struct {
    const void *address;
    long number;
} relocated = {zeroed, 8};
static __thread long per_thread;

__attribute__((constructor)) static void construct(void) { set_by_a_constructor = 9; }

static void takes_a_put(long *word) {
    shmem_barrier_all();
    shmem_long_p(word, 100 + me, next);
    shmem_fence();
    shmem_long_atomic_add(word, 1000, next);
    shmem_barrier_all();
    CHECK(*word == 1100 + previous && shmem_long_g(word, next) == 1100 + me);
}

int main(void) {
    static long in_a_function, in_a_function_initialised = 11, gathered[64];
    set_before_init = 10;
    pages_of_zeros[700000] = 12;
    begin();

    CHECK(shmem_long_g(&initialised[2], next) == 3 && shmem_long_g(&zeroed[2], next) == 0);
    CHECK(shmem_long_g(&set_by_a_constructor, next) == 9 && shmem_long_g(&set_before_init, next) == 10);
    CHECK(shmem_long_g(&in_a_function_initialised, next) == 11 && shmem_char_g(&pages_of_data[40000], next) == 7);
    CHECK(shmem_char_g(&pages_of_zeros[700000], next) == 12 && shmem_char_g(&pages_of_zeros[300000], next) == 0);

    long copy[3] = {0};
    shmem_long_get(copy, constant, 3, next);
    CHECK(copy[0] == 4 && copy[2] == 6 && shmem_long_g(&constant[1], next) == 5);
    shmem_long_iget(copy, constant, 1, 2, 2, next);
    CHECK(copy[1] == 6 && shmem_long_atomic_fetch(&constant[1], next) == 5);
    CHECK(shmem_long_g(&relocated.number, next) == 8);
    CHECK(shmem_addr_accessible(constant, next) && !shmem_addr_accessible(&per_thread, next));

    takes_a_put(&initialised[1]);
    takes_a_put(&zeroed[1]);
    takes_a_put(&in_a_function);
    takes_a_put(&in_a_function_initialised);
    CHECK(initialised[0] == 1 && initialised[2] == 3 && zeroed[0] == 0 && zeroed[2] == 0);

    shmem_barrier_all();
    CHECK(!shmem_long_fcollect(SHMEM_TEAM_WORLD, gathered, &in_a_function, 1) && gathered[next] == 1100 + me);
    CHECK(!shmem_long_sum_reduce(SHMEM_TEAM_WORLD, zeroed, constant, 3) && zeroed[2] == 6 * n_pes);
    CHECK(!shmem_broadcastmem(SHMEM_TEAM_WORLD, pages_of_zeros, pages_of_data, sizeof pages_of_data, n_pes - 1));
    CHECK(pages_of_zeros[40000] == 7);

    shmem_finalize();
    CHECK(in_a_function == 1100 + previous && pages_of_zeros[700000] == 12);
    return passed();
}
