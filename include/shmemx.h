/* What symra adds to OpenSHMEM. Made by `cargo xtask generate` from crates/symra-c/table. */
#ifndef SYMRA_SHMEMX_H
#define SYMRA_SHMEMX_H

#include "shmem.h"

/* Room for any ticket. */
#define SHMEMX_TICKET_SIZE 1024

/* An option of shmem_ctx_create and shmem_team_create_ctx: the context's transfers give way to all others. */
#define SHMEMX_CTX_BACKGROUND (1L << 16)

/* Regions need no job. Their calls are safe from any thread, and return 0 or one of these. */
#define SHMEMX_ERR_ARGUMENT 1
#define SHMEMX_ERR_HANDLE 2        /* unknown, of another kind, or released */
#define SHMEMX_ERR_DESCRIPTOR 3    /* cut short, altered, or not symra's */
#define SHMEMX_ERR_STALE 4         /* the region was released, or its exporter has ended */
#define SHMEMX_ERR_UNREACHABLE 5   /* try again */
#define SHMEMX_ERR_NEEDS_STAGING 6
#define SHMEMX_ERR_TIMED_OUT 7     /* a transfer goes on */
#define SHMEMX_ERR_CANCELLED 8
#define SHMEMX_ERR_SYSTEM 9

#define SHMEMX_DESCRIPTOR_SIZE 512 /* room for any descriptor */
#define SHMEMX_READ_ONLY 1         /* a flag of shmemx_region_register */
#define SHMEMX_NO_STAGING 2        /* another: fail unless a NIC can reach the memory in place */
#define SHMEMX_ON_HOST (-1)        /* in place of a GPU's number */
#define SHMEMX_WRITE 1             /* a list's direction: from its region to its import */
#define SHMEMX_READ 2              /* the other way */
#define SHMEMX_FOREVER (-1.0)      /* in place of seconds */

typedef struct symra_endpoint *shmemx_endpoint_t;
typedef struct symra_region *shmemx_region_t;
typedef struct symra_import *shmemx_import_t;
typedef struct symra_transfer *shmemx_transfer_t;

/* Notifications name a region by its id. The texts say how links get at it, and why. */
typedef struct {
    uint64_t id;
    void *address;
    size_t size;
    int on_gpu, read_only;
    char route[24], why[512];
} shmemx_region_info_t;

/* The text says how it was reached when it was imported. */
typedef struct {
    size_t size;
    int on_gpu, read_only;
    char path[24];
} shmemx_import_info_t;

/* In bytes. */
typedef struct {
    size_t local_offset, remote_offset, size;
} shmemx_piece_t;

/* Pieces between one region and one import, which move in no order. */
typedef struct {
    int direction;
    shmemx_region_t local;
    shmemx_import_t remote;
    const shmemx_piece_t *pieces;
    size_t count;
} shmemx_list_t;

/* Calls for the GPU return 0, or one of the codes above or of these. */
#define SHMEMX_ERR_WRONG_DEVICE 10
#define SHMEMX_ERR_NOT_CAPTURABLE 11
#define SHMEMX_ERR_MISMATCH 12     /* members have made different calls */
#define SHMEMX_ERR_PE_GONE 13      /* a PE has died or left, or its link has failed */

/* A flag of shmemx_gpu_team_create, which saves the scratch that collectives on a stream need. */
#define SHMEMX_KERNELS_ONLY 1

/* The elements and operators of reductions on a stream. */
enum {
    SHMEMX_FLOAT = 1, SHMEMX_BFLOAT16, SHMEMX_HALF, SHMEMX_DOUBLE, SHMEMX_INT8, SHMEMX_UINT8,
    SHMEMX_INT16, SHMEMX_UINT16, SHMEMX_INT32, SHMEMX_UINT32, SHMEMX_INT64, SHMEMX_UINT64
};
enum { SHMEMX_SUM = 101, SHMEMX_PROD, SHMEMX_MIN, SHMEMX_MAX, SHMEMX_AND, SHMEMX_OR, SHMEMX_XOR };

typedef struct symra_gpu_team *shmemx_gpu_team_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a team of any PEs of the world, in the given order. Its members call it, and nobody else. */
SYMRA_API int shmemx_team_create(const int *pes, size_t npes, shmem_team_t *team);

/* Writes a ticket for a new job on any hosts, as text of less than SHMEMX_TICKET_SIZE bytes. PE 0 calls it. */
SYMRA_API int shmemx_ticket_create(char *ticket, size_t size);

/* In place of shmem_init: joins at a ticket or at tcp://HOST:PORT. Returns 0, or says why not and returns 1. */
SYMRA_API int shmemx_init_at(const char *meeting, int pe, int npes);

/* Why this thread's last call of those below has failed. */
SYMRA_API const char *shmemx_last_error(void);

/* An endpoint serves its importers until it and all its regions are released. */
SYMRA_API int shmemx_endpoint_open(shmemx_endpoint_t *endpoint);
SYMRA_API int shmemx_endpoint_release(shmemx_endpoint_t endpoint);
SYMRA_API int shmemx_endpoint_regions(shmemx_endpoint_t endpoint, shmemx_region_info_t *infos, size_t room, size_t *count);
SYMRA_API int shmemx_endpoint_next_notification(shmemx_endpoint_t endpoint, double seconds, uint64_t *region_id, uint64_t *tag);

/* Regions of host or GPU memory. Once the last handle is released, nothing changes their bytes. */
SYMRA_API int shmemx_region_register(shmemx_endpoint_t endpoint, const void *address, size_t size, int flags, shmemx_region_t *region);
SYMRA_API int shmemx_region_alloc(shmemx_endpoint_t endpoint, size_t size, int gpu, shmemx_region_t *region);
SYMRA_API int shmemx_region_info(shmemx_region_t region, shmemx_region_info_t *info);
SYMRA_API int shmemx_region_export(shmemx_region_t region, void *descriptor, size_t room, size_t *size);
SYMRA_API int shmemx_region_wait_until_idle(shmemx_region_t region, double seconds);
SYMRA_API int shmemx_region_release(shmemx_region_t region);

/* Imports. These two transfers take host memory, and are complete on return. */
SYMRA_API int shmemx_import_open(shmemx_endpoint_t endpoint, const void *descriptor, size_t size, shmemx_import_t *remote);
SYMRA_API int shmemx_import_info(shmemx_import_t remote, shmemx_import_info_t *info);
SYMRA_API int shmemx_import_read(shmemx_import_t remote, size_t offset, void *dest, size_t size);
SYMRA_API int shmemx_import_write(shmemx_import_t remote, size_t offset, const void *source, size_t size);
SYMRA_API int shmemx_import_release(shmemx_import_t remote);

/* Starts lists that complete as one: after a CUDA event unless that is NULL, and with a notification unless that is. */
SYMRA_API int shmemx_transfer_start(shmemx_endpoint_t endpoint, const shmemx_list_t *lists, size_t count, void *cuda_event, shmemx_import_t notified, uint64_t tag, shmemx_transfer_t *transfer);

/* The same for lists that give way to the endpoint's other transfers. */
SYMRA_API int shmemx_transfer_start_background(shmemx_endpoint_t endpoint, const shmemx_list_t *lists, size_t count, void *cuda_event, shmemx_import_t notified, uint64_t tag, shmemx_transfer_t *transfer);

/* After any outcome but SHMEMX_ERR_TIMED_OUT no more bytes move. Releasing a transfer before that cancels it. */
SYMRA_API int shmemx_transfer_wait(shmemx_transfer_t transfer, double seconds);
SYMRA_API int shmemx_transfer_cancel(shmemx_transfer_t transfer);
SYMRA_API int shmemx_transfer_abort(shmemx_transfer_t transfer);
SYMRA_API int shmemx_transfer_release(shmemx_transfer_t transfer);

/* The GPU and its symmetric heap, until shmem_finalize. These three are collective. Memory starts zeroed. */
SYMRA_API int shmemx_gpu_open(int device);
SYMRA_API int shmemx_gpu_malloc(size_t size, void **ptr);
SYMRA_API int shmemx_gpu_free(void *ptr);

/* A team's state on the GPU, for one stream or one group of threads at a time. Creating it is collective over the team. */
SYMRA_API int shmemx_gpu_team_create(shmem_team_t team, int flags, shmemx_gpu_team_t *gpu_team);
SYMRA_API int shmemx_gpu_team_destroy(shmemx_gpu_team_t gpu_team);

/* Fill in a kernel's symra::World, and its symra::Team or symra::SyncSlot, given their sizeof. */
SYMRA_API int shmemx_gpu_world_handle(void *handle, size_t size);
SYMRA_API int shmemx_gpu_team_handle(shmemx_gpu_team_t gpu_team, void *handle, size_t size);

/* Return, once, the first error that a kernel or a stream has met. The second first waits for all work on the GPU. */
SYMRA_API int shmemx_gpu_check(void);
SYMRA_API int shmemx_gpu_synchronize(void);

/* Calls on a cudaStream_t. None blocks the host, and a graph can capture each. */
SYMRA_API int shmemx_putmem_on_stream(void *dest, const void *source, size_t size, int pe, void *stream);
SYMRA_API int shmemx_getmem_on_stream(void *dest, const void *source, size_t size, int pe, void *stream);
SYMRA_API int shmemx_signal_op_on_stream(uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, void *stream);
SYMRA_API int shmemx_signal_wait_until_on_stream(uint64_t *sig_addr, int cmp, uint64_t cmp_value, void *stream);
SYMRA_API int shmemx_quiet_on_stream(void *stream);
SYMRA_API int shmemx_handle_wait_on_stream(shmemx_gpu_team_t gpu_team, void *stream);

/* Collectives on a stream, of any memory of the GPU. A size or count is that of one member's part. */
SYMRA_API int shmemx_barrier_on_stream(shmemx_gpu_team_t gpu_team, void *stream);
SYMRA_API int shmemx_broadcastmem_on_stream(shmemx_gpu_team_t gpu_team, void *dest, const void *source, size_t size, int root, void *stream);
SYMRA_API int shmemx_fcollectmem_on_stream(shmemx_gpu_team_t gpu_team, void *dest, const void *source, size_t size, void *stream);
SYMRA_API int shmemx_alltoallmem_on_stream(shmemx_gpu_team_t gpu_team, void *dest, const void *source, size_t size, void *stream);
SYMRA_API int shmemx_reduce_on_stream(shmemx_gpu_team_t gpu_team, void *dest, const void *source, size_t count, int element, int op, void *stream);
SYMRA_API int shmemx_reduce_scatter_on_stream(shmemx_gpu_team_t gpu_team, void *dest, const void *source, size_t count, int element, int op, void *stream);

#ifdef __cplusplus
}
#endif

#endif
