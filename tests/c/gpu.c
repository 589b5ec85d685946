/* The GPU from C: the host's calls on its heap, and calls on the default stream. With an argument: a machine without one. */
#include <shmemx.h>

#include "check.h"

#define OK(call) check((call) == 0, shmemx_last_error(), __FILE__, __LINE__, #call)
enum { LEN = 5000, MOST_PES = 4 };

static int *input, *output, found[LEN * MOST_PES], host_word;
static uint64_t *word;

static int of(int pe, size_t index) { return value(pe, index) % 100000; }

static int sum(size_t index) {
    int total = 0;
    for (int pe = 0; pe < n_pes; pe++) total += of(pe, index);
    return total;
}

/* Takes the output, and wipes it. */
static void take(void) {
    static int zeros[LEN * MOST_PES];
    OK(shmemx_gpu_synchronize());
    shmem_barrier_all();
    shmem_int_get(found, output, LENGTH(found), me);
    shmem_int_put(output, zeros, LENGTH(zeros), me);
    shmem_barrier_all();
}

#define EXPECT(count, expected) \
    for (size_t at = (take(), 0); at <= (size_t)(count) && at < LENGTH(found); at++) \
        check(found[at] == (at < (size_t)(count) ? (expected) : 0), #expected, __FILE__, __LINE__, __func__)

static void from_the_host(void) {
    shmem_int_put(output, input, LEN, next);
    EXPECT(LEN, of(previous, at));
    shmem_int_get_nbi(output, input, LEN, next);
    shmem_quiet();
    EXPECT(LEN, of(next, at));
    shmem_int_p(output, me + 7, next);
    CHECK(shmem_int_g(input + 3, next) == of(next, 3));
    EXPECT(1, previous + 7);

    CHECK(shmem_int_atomic_fetch_add(output, 5, next) == 0 && shmem_int_atomic_compare_swap(output, 5, -9, next) == 5);
    shmem_int_wait_until(output, SHMEM_CMP_LT, 0);
    CHECK(shmem_int_test(output, SHMEM_CMP_EQ, -9) && !shmem_int_test(output, SHMEM_CMP_GT, 0));
    EXPECT(1, -9);
    shmem_int_put_signal(output, input, LEN, word, 4, SHMEM_SIGNAL_ADD, next);
    CHECK(shmem_signal_wait_until(word, SHMEM_CMP_NE, 0) == 4 && shmem_int_g(output + LEN - 1, me) == of(previous, LEN - 1));
    EXPECT(LEN, of(previous, at));

    shmem_int_sum_reduce(SHMEM_TEAM_WORLD, output, input, LEN);
    EXPECT(LEN, sum(at));
    shmem_int_collect(SHMEM_TEAM_WORLD, output, input, LEN);
    EXPECT(LEN * n_pes, of(at / LEN, at % LEN));
    shmem_int_broadcast(SHMEM_TEAM_WORLD, &host_word, input, 1, 1);
    CHECK(host_word == of(1, 0));
    CHECK(shmem_addr_accessible(input, next) && shmem_ptr(input, me) == input);
}

static void on_a_stream(shmemx_gpu_team_t team, shmemx_gpu_team_t slot) {
    OK(shmemx_putmem_on_stream(output, input, LEN * 4, next, NULL));
    OK(shmemx_signal_op_on_stream(word, 9, SHMEM_SIGNAL_SET, next, NULL));
    OK(shmemx_signal_wait_until_on_stream(word, SHMEM_CMP_EQ, 9, NULL));
    OK(shmemx_quiet_on_stream(NULL));
    OK(shmemx_handle_wait_on_stream(slot, NULL));
    OK(shmemx_getmem_on_stream(output + LEN, output, LEN * 4, next, NULL));
    OK(shmemx_barrier_on_stream(team, NULL));
    EXPECT(2 * LEN, of(at < LEN ? previous : me, at % LEN));
    OK(shmemx_broadcastmem_on_stream(team, output, input, LEN * 4, 1, NULL));
    EXPECT(LEN, of(1, at));
    OK(shmemx_fcollectmem_on_stream(team, output, input, LEN * 4, NULL));
    EXPECT(LEN * n_pes, of(at / LEN, at % LEN));
    OK(shmemx_alltoallmem_on_stream(team, output, input, LEN * 4, NULL));
    EXPECT(LEN * n_pes, of(at / LEN, me * LEN + at % LEN));
    OK(shmemx_reduce_on_stream(team, output, input, LEN, SHMEMX_INT32, SHMEMX_SUM, NULL));
    EXPECT(LEN, sum(at));
    OK(shmemx_reduce_scatter_on_stream(team, output, input, LEN, SHMEMX_UINT32, SHMEMX_SUM, NULL));
    EXPECT(LEN, sum(me * LEN + at));
}

static void bad_input(shmemx_gpu_team_t team, shmemx_gpu_team_t slot) {
    uint64_t handle[7];
    OK(shmemx_gpu_world_handle(handle, sizeof handle));
    OK(shmemx_gpu_team_handle(slot, handle, sizeof handle));
    CHECK(shmemx_gpu_world_handle(handle, 8) == SHMEMX_ERR_ARGUMENT && shmemx_gpu_open(0) == SHMEMX_ERR_ARGUMENT);
    CHECK(shmemx_putmem_on_stream(output, found, 4, next, NULL) == SHMEMX_ERR_WRONG_DEVICE);
    CHECK(shmemx_putmem_on_stream(output, input, 4, -1, NULL) == SHMEMX_ERR_ARGUMENT);
    CHECK(shmemx_reduce_on_stream(team, output, input, 1, SHMEMX_SUM, SHMEMX_INT32, NULL) == SHMEMX_ERR_ARGUMENT);
    CHECK(shmemx_barrier_on_stream(slot, NULL) == SHMEMX_ERR_ARGUMENT && shmemx_gpu_free(input + 1) == SHMEMX_ERR_ARGUMENT);
    OK(shmemx_gpu_team_destroy(slot));
    CHECK(shmemx_handle_wait_on_stream(slot, NULL) == SHMEMX_ERR_HANDLE);
    EXPECT(1, 0);
    OK(shmemx_gpu_check());
}

int main(int argc, char **argv) {
    shmemx_gpu_team_t team, slot;
    (void)argv;
    begin();
    if (me == 1) atexit(shmem_finalize);
    CHECK(shmemx_quiet_on_stream(NULL) == SHMEMX_ERR_ARGUMENT && strstr(shmemx_last_error(), "shmemx_gpu_open"));
    if (argc > 1) {
        CHECK(shmemx_gpu_open(99) == SHMEMX_ERR_SYSTEM && (strstr(shmemx_last_error(), "GPU 99") || strstr(shmemx_last_error(), "driver")));
        return end();
    }
    OK(shmemx_gpu_open(0));
    OK(shmemx_gpu_malloc(sizeof found, (void **)&input));
    OK(shmemx_gpu_malloc(sizeof found, (void **)&output));
    OK(shmemx_gpu_malloc(sizeof *word, (void **)&word));
    OK(shmemx_gpu_team_create(SHMEM_TEAM_WORLD, 0, &team));
    OK(shmemx_gpu_team_create(SHMEM_TEAM_WORLD, SHMEMX_KERNELS_ONLY, &slot));
    for (size_t at = 0; at < LENGTH(found); at++) found[at] = of(me, at);
    shmem_int_put(input, found, LENGTH(found), me);
    shmem_barrier_all();
    from_the_host();
    on_a_stream(team, slot);
    bad_input(team, slot);
    OK(shmemx_gpu_free(input));
    /* PEs end in three ways, while the last still reads from the others. */
    if (me == n_pes - 1) usleep(200000);
    for (int pe = 0; pe < n_pes; pe++) CHECK(shmem_int_g(output, pe) == 0);
    return me == 0 ? end() : passed();
}
