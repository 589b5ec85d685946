/* The deprecated place of the header. */
#include "../pshmem.h"
