/* What Rust cannot express: long double by value, and C's arithmetic on it and on complex numbers. */
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

_Static_assert(sizeof(long double) == 16, "numbers.rs moves 16 bytes");

#define DEFAULT_CONTEXT ((void *)1)

void symra_transfer(const char *routine, void *ctx, const long double *remote, long double *value, int pe, bool is_put);

void symra_shmem_longdouble_p(long double *dest, long double value, int pe) {
    symra_transfer("shmem_longdouble_p", DEFAULT_CONTEXT, dest, &value, pe, true);
}

void symra_shmem_ctx_longdouble_p(void *ctx, long double *dest, long double value, int pe) {
    symra_transfer("shmem_ctx_longdouble_p", ctx, dest, &value, pe, true);
}

long double symra_shmem_longdouble_g(const long double *source, int pe) {
    long double value = 0;
    symra_transfer("shmem_longdouble_g", DEFAULT_CONTEXT, source, &value, pe, false);
    return value;
}

long double symra_shmem_ctx_longdouble_g(void *ctx, const long double *source, int pe) {
    long double value = 0;
    symra_transfer("shmem_ctx_longdouble_g", ctx, source, &value, pe, false);
    return value;
}

/* A symra::Kernel. */
#define KERNEL(NAME, TYPE, COMBINED) \
    void NAME(char *const *outputs, size_t n_outputs, char *const *inputs, size_t n_inputs, size_t len) { \
        for (size_t at = 0; at < len; at += sizeof(TYPE)) { \
            TYPE a, b; \
            memcpy(&a, inputs[0] + at, sizeof a); \
            for (size_t input = 1; input < n_inputs; input++) { \
                memcpy(&b, inputs[input] + at, sizeof b); \
                a = COMBINED; \
            } \
            for (size_t output = 0; output < n_outputs; output++) memcpy(outputs[output] + at, &a, sizeof a); \
        } \
    }

KERNEL(symra_longdouble_sum, long double, a + b)
KERNEL(symra_longdouble_product, long double, a * b)
KERNEL(symra_longdouble_min, long double, b < a || b != b ? b : a)
KERNEL(symra_longdouble_max, long double, b > a || b != b ? b : a)
KERNEL(symra_complexf_product, float _Complex, a * b)
KERNEL(symra_complexd_product, double _Complex, a * b)
