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
