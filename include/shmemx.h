/* What symra adds to OpenSHMEM. Made by `cargo xtask generate` from crates/symra-c/table. */
#ifndef SYMRA_SHMEMX_H
#define SYMRA_SHMEMX_H

#include "shmem.h"

#define SHMEMX_TICKET_SIZE 1024

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a team of any PEs of the world, in the given order. Its members call it, and nobody else. */
SYMRA_API int shmemx_team_create(const int *pes, size_t npes, shmem_team_t *team);

/* Writes a ticket for a new job on any hosts, as text of less than SHMEMX_TICKET_SIZE bytes. PE 0 calls it. */
SYMRA_API int shmemx_ticket_create(char *ticket, size_t size);

/* In place of shmem_init: joins at a ticket or at tcp://HOST:PORT. Returns 0, or says why not and returns 1. */
SYMRA_API int shmemx_init_at(const char *meeting, int pe, int npes);

#ifdef __cplusplus
}
#endif

#endif
