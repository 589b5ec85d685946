/* Uses each constant and handle where the specification allows it. It is only compiled. */
#include HEADER
#include HEADER

shmem_team_t teams[] = {SHMEM_TEAM_WORLD, SHMEM_TEAM_SHARED, SHMEM_TEAM_INVALID};
shmem_ctx_t contexts[] = {SHMEM_CTX_DEFAULT, SHMEM_CTX_INVALID};
shmem_team_config_t team_config = {1};
shmem_ctx_session_config_t session_config = {1};
char vendor[SHMEM_MAX_NAME_LEN] = SHMEM_VENDOR_STRING;
long work[SHMEM_REDUCE_MIN_WRKDATA_SIZE] = {SHMEM_SYNC_VALUE};

#if SHMEM_MAJOR_VERSION != 1 || SHMEM_MINOR_VERSION != 6
#error "programs test the version with the preprocessor"
#endif

#define HOLDS(name, condition) typedef char name[(condition) ? 1 : -1]
#define FITS(size) (size > 0 && size <= SHMEM_SYNC_SIZE)
#define ARE_FLAGS(a, b) (a != 0 && b != 0 && (a & b) == 0)

HOLDS(thread_levels_rise, SHMEM_THREAD_SINGLE < SHMEM_THREAD_FUNNELED &&
                              SHMEM_THREAD_FUNNELED < SHMEM_THREAD_SERIALIZED &&
                              SHMEM_THREAD_SERIALIZED < SHMEM_THREAD_MULTIPLE);
HOLDS(one_size_fits_all, FITS(SHMEM_BARRIER_SYNC_SIZE) && FITS(SHMEM_BCAST_SYNC_SIZE) && FITS(SHMEM_REDUCE_SYNC_SIZE) &&
                             FITS(SHMEM_COLLECT_SYNC_SIZE) && FITS(SHMEM_ALLTOALL_SYNC_SIZE) &&
                             FITS(SHMEM_ALLTOALLS_SYNC_SIZE));
HOLDS(options_combine, ARE_FLAGS(SHMEM_CTX_SERIALIZED, SHMEM_CTX_PRIVATE) &&
                           ARE_FLAGS(SHMEM_CTX_PRIVATE, SHMEM_CTX_NOSTORE) &&
                           ARE_FLAGS(SHMEM_CTX_NOSTORE, SHMEM_CTX_SERIALIZED));
HOLDS(hints_combine, ARE_FLAGS(SHMEM_MALLOC_ATOMICS_REMOTE, SHMEM_MALLOC_SIGNAL_REMOTE));
HOLDS(masks_are_set, SHMEM_TEAM_NUM_CONTEXTS != 0 && SHMEM_CTX_SESSION_TOTAL_OPS != 0 && SHMEM_CTX_SESSION_BATCH != 0);
HOLDS(signal_operators_differ, SHMEM_SIGNAL_SET != SHMEM_SIGNAL_ADD);

/* The header takes no name that a program may use. */
int I, complex, min, max, ctx, team, pe;

#if defined __cplusplus || __STDC_VERSION__ >= 201112L
long use_generics(long *word) {
    shmem_p(word, 1L, 0);
    shmem_p(SHMEM_CTX_DEFAULT, word, 1, 0);
    shmem_sync(SHMEM_TEAM_WORLD);
    shmem_sync(0, 0, 1, word);
    shmem_wait_until(word, SHMEM_CMP_EQ, 1);
    return shmem_g(word, shmem_g(SHMEM_CTX_DEFAULT, word, 0)) + shmem_swap(word, 1, 0);
}

int never_returns(void) { shmem_global_exit(1); }
#endif
