#include "shmem.h"

#define SHMEMX_TICKET_SIZE 1024
