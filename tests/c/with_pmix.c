/* Becomes a PMIx client after the library has been one, as an MPI that starts later does. */
#include "check.h"
#include <pmix.h>

int main(void) {
    pmix_proc_t self;
    pmix_value_t *local_rank;
    begin();
    CHECK(PMIx_Init(&self, NULL, 0) == PMIX_SUCCESS && (int)self.rank == me);
    CHECK(PMIx_Get(&self, PMIX_LOCAL_RANK, NULL, 0, &local_rank) == PMIX_SUCCESS);
    CHECK(PMIx_Fence(NULL, 0, NULL, 0) == PMIX_SUCCESS && PMIx_Finalize(NULL, 0) == PMIX_SUCCESS);
    return end();
}
