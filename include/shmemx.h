/* What symra adds to OpenSHMEM. Made by `cargo xtask generate` from crates/symra-c/table. */
#ifndef SYMRA_SHMEMX_H
#define SYMRA_SHMEMX_H

#include "shmem.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a team of any PEs of the world, in the given order. Its members call it, and nobody else. */
SYMRA_API int shmemx_team_create(const int *pes, size_t npes, shmem_team_t *team);

#ifdef __cplusplus
}
#endif

#endif
