/* Stands in for a profiler: NVTX loads it, and it prints the ranges. The numbers are those of NVTX's injection interface. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { CALLBACKS = 1, CORE = 1, PUSH = 9, POP = 11 };
typedef void (*Slot)(void);
typedef struct {
    size_t size;
    int (*slots_of)(int module, Slot ***slots, unsigned *count);
} Callbacks;

static int push(const char *name) { return printf("push %s\n", name) + fflush(stdout); }
static int pop(void) { return puts("pop") + fflush(stdout); }

int InitializeInjectionNvtx2(const void *(*table)(uint32_t)) {
    Slot **slots;
    unsigned count;
    if (!((const Callbacks *)table(CALLBACKS))->slots_of(CORE, &slots, &count)) return 0;
    *slots[PUSH] = (Slot)push;
    *slots[POP] = (Slot)pop;
    return 1;
}
