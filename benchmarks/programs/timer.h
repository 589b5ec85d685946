/* Times the rows that a command line names, for a program of any library:
 *
 *   PROGRAM TIMEOUT BATCH_SECONDS BATCHES SPAN OPERATION[/VARIANT]:BYTES...
 *
 * PE 0 prints "ready", and then "row MICROSECONDS" for each, once its result is checked: the median of its
 * batches, on the slowest PE. It prints "row none" for an operation that the library lacks. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef void Call(void);
typedef struct {
    const char *name;
    /* Prepares, times the call, checks, and returns microseconds. */
    double (*run)(Call *);
    Call *call;
} Operation;

static int me, npes;
/* Two symmetric buffers of `span` bytes. */
static char *sources, *targets;
static size_t span;
/* The current row, and how often its call has been made. */
static const char *name = "start", *variant;
static size_t bytes;
static long calls;

/* Each program defines these with its library. */
static void meet(void);
static void complete(void);
static double slowest(double seconds);
static void abort_job(void);

enum { MOST_BATCHES = 64, LONG_ROW = 100 };
static double batch_seconds;
static int timeout, batches;

static void expect(bool holds) {
    if (holds) return;
    fprintf(stderr, "WRONG RESULT: %s at %zu bytes on PE %d\n", name, bytes, me);
    abort_job();
}

static void *present(void *block) {
    expect(block);
    return block;
}

static bool is(const char *wanted) { return variant && !strcmp(variant, wanted); }

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

static double batch(Call *call, long repeats) {
    meet();
    double start = now();
    for (long i = 0; i < repeats; i++, calls++) call();
    complete();
    return slowest(now() - start);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double timed(Call *call) {
    double times[MOST_BATCHES];
    long repeats = 1;
    int done = 0;
    calls = 0;
    batch(call, 1);
    while (done < batches && !(done >= 3 && done * times[done - 1] > LONG_ROW * batch_seconds)) {
        times[done] = batch(call, repeats);
        /* Later batches are tested too, since one disturbed batch would leave too few repeats. */
        if (times[done] >= (done ? batch_seconds / 2 : batch_seconds)) done++;
        else repeats *= 2, done = 0;
    }
    qsort(times, done, sizeof *times, ascending);
    return times[done / 2] / repeats * 1e6;
}

/* The alarm ends a PE that hangs, whatever its launcher does. */
static void read_settings(int argc, char **argv) {
    if (argc < 5 || (batches = atoi(argv[3])) < 1 || batches > MOST_BATCHES) {
        fprintf(stderr, "usage: %s TIMEOUT BATCH_SECONDS BATCHES SPAN OPERATION[/VARIANT]:BYTES...\n", argv[0]);
        exit(2);
    }
    timeout = atoi(argv[1]), batch_seconds = atof(argv[2]), span = strtoull(argv[4], NULL, 10);
    alarm(timeout);
}

static void time_rows(int argc, char **argv, const Operation *operations, size_t count) {
    setlinebuf(stdout);
    if (me == 0) puts("ready");
    for (int i = 5; i < argc; i++) {
        char text[64] = "", *rest = text;
        expect(sscanf(argv[i], "%63[^:]:%zu", text, &bytes) == 2 && bytes <= span);
        name = strsep(&rest, "/"), variant = rest;
        const Operation *found = operations;
        while (found < operations + count && strcmp(found->name, name)) found++;
        if (found == operations + count) {
            if (me == 0) puts("row none");
            continue;
        }
        alarm(timeout);
        double micros = found->run(found->call);
        meet();
        if (me == 0) printf("row %.6f\n", micros);
    }
    name = "end";
    alarm(timeout);
}
