/* The collective rows: their members, inputs and checks. Each program makes the calls with its library.
 * The variant "part" runs on the even PEs, and "unaligned" one element off the buffers' starts. */

static Call barrier, broadcast, allgather, collect, alltoall, allreduce, max_int, max_double;

/* The members are every `stride`th PE. Each brings `count` elements, or as many for each member. */
static int stride, members;
static size_t count;
static char *src, *dst;

static void idle(void) {}

/* Returns whether this PE is a member. */
static bool choose_members(void) {
    stride = is("part") ? 2 : 1;
    members = (npes + stride - 1) / stride;
    return me % stride == 0;
}

/* Makes the call on a source of `inputs` blocks, for a result of `outputs` blocks. */
static double timed_blocks(Call *call, Type type, int inputs, int outputs) {
    size_t shift = is("unaligned") ? WIDTH[type] : 0;
    expect(bytes % WIDTH[type] == 0 && bytes * npes <= span);
    src = sources + shift, dst = targets + shift, count = bytes / WIDTH[type];
    fill(src, bytes * inputs, type, pattern(me, 0));
    blank(dst, bytes * outputs);
    double micros = timed(choose_members() ? call : idle);
    expect(is_blank(dst + bytes * outputs, MARGIN));
    return micros;
}

static void expect_block(size_t start, size_t size, Type type, Pattern wanted) {
    expect(me % stride ? is_blank(dst + start, size) : holds(dst + start, size, type, wanted));
}

static double run_barrier(Call *call) { return timed(choose_members() ? call : idle); }

static double run_broadcast(Call *call) {
    double micros = timed_blocks(call, FLOAT, 1, 1);
    if (me) expect_block(0, bytes, FLOAT, pattern(0, 0));
    return micros;
}

static double run_allgather(Call *call) {
    double micros = timed_blocks(call, FLOAT, 1, npes);
    for (int i = 0; i < members; i++) expect_block(i * bytes, bytes, FLOAT, pattern(i * stride, 0));
    return micros;
}

/* The elements that a PE brings to a collect: the last has `count`. */
static size_t share(int pe) { return (count * (pe + 1) + npes - 1) / npes; }

static double run_collect(Call *call) {
    double micros = timed_blocks(call, FLOAT, 1, npes);
    for (size_t pe = 0, start = 0; pe < (size_t)npes; start += share(pe), pe += stride)
        expect_block(start * sizeof(float), share(pe) * sizeof(float), FLOAT, pattern(pe, 0));
    return micros;
}

static double run_alltoall(Call *call) {
    double micros = timed_blocks(call, FLOAT, npes, npes);
    for (int i = 0; i < members; i++) expect_block(i * bytes, bytes, FLOAT, pattern(i * stride, me / stride * count));
    return micros;
}

static double run_reduction(Call *call) {
    Type type = call == max_int ? INT : call == max_double ? DOUBLE : FLOAT;
    double micros = timed_blocks(call, type, 1, 1);
    Pattern result = {0};
    for (int pe = 0; pe < npes; pe += stride) {
        Pattern input = pattern(pe, 0);
        for (int i = 0; i < PERIOD; i++) {
            if (call == allreduce) result.values[i] += input.values[i];
            else if (input.values[i] > result.values[i]) result.values[i] = input.values[i];
        }
    }
    expect_block(0, bytes, type, result);
    return micros;
}

#define COLLECTIVES                                                                  \
    {"barrier", run_barrier, barrier}, {"broadcast", run_broadcast, broadcast},      \
    {"allgather", run_allgather, allgather}, {"collect", run_collect, collect},      \
    {"alltoall", run_alltoall, alltoall}, {"allreduce", run_reduction, allreduce},   \
    {"max_int", run_reduction, max_int}, {"max_double", run_reduction, max_double}
