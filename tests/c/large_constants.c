/* In the medium code model, large constants lie between the small variables and the large ones. */
#include "check.h"

enum { LARGE = 40000 };

const int constants[LARGE] = {7, [LARGE - 1] = 8};
int variables[LARGE] = {1};

int main(void) {
    begin();
    CHECK(shmem_int_g(&constants[LARGE - 1], next) == 8);
    shmem_int_broadcast(SHMEM_TEAM_WORLD, variables, constants, LARGE, 0);
    CHECK(!memcmp(variables, constants, sizeof constants));
    return end();
}
