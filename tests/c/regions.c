/* A child exports and its parent imports, without a job. No call ends the process. */
#include "check.h"
#include <shmemx.h>
#include <sys/wait.h>

#define OK(call) CHECK((subject = "", call) == 0 || (subject = shmemx_last_error(), 0))
#define FAILS(code, words, call) CHECK(call == SHMEMX_ERR_##code && strstr(subject = shmemx_last_error(), words))

static const char constant[] = "read-only";
static char descriptors[2][SHMEMX_DESCRIPTOR_SIZE];

static int export_two(int pipe, int hang_up) {
    shmemx_endpoint_t endpoint;
    shmemx_region_t regions[2];
    shmemx_region_info_t infos[3], info;
    uint64_t id, tag;
    size_t size, count;
    OK(shmemx_endpoint_open(&endpoint));
    OK(shmemx_region_alloc(endpoint, 1000, SHMEMX_ON_HOST, &regions[0]));
    OK(shmemx_region_register(endpoint, constant, sizeof constant, SHMEMX_READ_ONLY, &regions[1]));
    OK(shmemx_region_info(regions[0], &info));
    OK(shmemx_endpoint_regions(endpoint, infos, LENGTH(infos), &count));
    CHECK(count == 2 && infos[0].address == constant && infos[0].read_only && infos[1].id == info.id);
    CHECK(info.size == 1000 && !info.on_gpu && !info.read_only && *info.route && *info.why);
    FAILS(ARGUMENT, "room for 8", shmemx_region_export(regions[0], descriptors[0], 8, &size));
    for (int i = 0; i < 2; i++) OK(shmemx_region_export(regions[i], descriptors[i], SHMEMX_DESCRIPTOR_SIZE, &size));
    FAILS(TIMED_OUT, "time", shmemx_endpoint_next_notification(endpoint, 0, &id, &tag));
    CHECK(write(pipe, descriptors, sizeof descriptors) == sizeof descriptors);

    OK(shmemx_endpoint_next_notification(endpoint, SHMEMX_FOREVER, &id, &tag));
    CHECK(id == info.id && tag == 77 && !strcmp((char *)info.address + 500, "only read") && *(char *)info.address == 'x');
    OK(shmemx_region_release(regions[0]));
    FAILS(HANDLE, "is no region", shmemx_region_release(regions[0]));
    CHECK(write(pipe, "", 1) == 1 && read(hang_up, &size, 1) == 0);
    return passed();
}

int main(void) {
    shmemx_endpoint_t endpoint;
    shmemx_import_t imports[2];
    shmemx_region_t local, none;
    shmemx_transfer_t transfer;
    shmemx_import_info_t info;
    char bytes[16] = "";
    int up[2], down[2], status;
    CHECK(!pipe(up) && !pipe(down));
    if (fork() == 0) return close(down[1]), export_two(up[1], down[0]);
    CHECK(read(up[0], descriptors, sizeof descriptors) == sizeof descriptors);

    OK(shmemx_endpoint_open(&endpoint));
    for (int i = 0; i < 2; i++) OK(shmemx_import_open(endpoint, descriptors[i], SHMEMX_DESCRIPTOR_SIZE, &imports[i]));
    OK(shmemx_import_info(imports[1], &info));
    CHECK(info.size == sizeof constant && info.read_only && !info.on_gpu && *info.path);
    OK(shmemx_import_read(imports[1], 0, bytes, sizeof constant));
    CHECK(!strcmp(bytes, constant));
    OK(shmemx_import_write(imports[0], 0, "x", 1));

    FAILS(ARGUMENT, "read-only", shmemx_import_write(imports[1], 0, "x", 1));
    FAILS(ARGUMENT, "do not fit", shmemx_import_read(imports[0], 999, bytes, 2));
    FAILS(ARGUMENT, "dest", shmemx_import_read(imports[0], 0, NULL, 2));
    FAILS(ARGUMENT, "null", shmemx_endpoint_open(NULL));
    FAILS(ARGUMENT, "is read-only", shmemx_region_register(endpoint, constant, 4, 0, &none));
    FAILS(ARGUMENT, "mapped", shmemx_region_register(endpoint, (void *)4096, 4, 0, &none));
    FAILS(ARGUMENT, "flags", shmemx_region_register(endpoint, bytes, 4, 8, &none));
    FAILS(SYSTEM, "cannot allocate", shmemx_region_alloc(endpoint, (size_t)-1, SHMEMX_ON_HOST, &none));
    FAILS(HANDLE, "is no region", shmemx_region_release(none));
    FAILS(HANDLE, "is no import", shmemx_import_release((shmemx_import_t)endpoint));
    shmemx_import_t refused;
    FAILS(DESCRIPTOR, "cut short", shmemx_import_open(endpoint, descriptors[0], 40, &refused));

    OK(shmemx_region_register(endpoint, bytes, sizeof bytes, SHMEMX_NO_STAGING, &local));
    bytes[4] = ' ';
    shmemx_piece_t pieces[] = {{5, 500, 4}, {4, 504, 1}, {0, 505, 4}};
    shmemx_list_t list = {0, local, imports[0], pieces, LENGTH(pieces)};
    FAILS(ARGUMENT, "direction", shmemx_transfer_start(endpoint, &list, 1, NULL, NULL, 0, &transfer));
    shmemx_piece_t again = {10, 0, 4};
    shmemx_list_t fetch = {SHMEMX_READ, local, imports[1], &again, 1};
    OK(shmemx_transfer_start_background(endpoint, &fetch, 1, NULL, NULL, 0, &transfer));
    OK(shmemx_transfer_wait(transfer, 30));
    OK(shmemx_transfer_release(transfer));
    CHECK(!strcmp(bytes + 10, "read"));
    list.direction = SHMEMX_WRITE;
    OK(shmemx_transfer_start(endpoint, &list, 1, NULL, imports[0], 77, &transfer));
    OK(shmemx_transfer_wait(transfer, 30));
    OK(shmemx_transfer_cancel(transfer));
    OK(shmemx_transfer_abort(transfer));
    OK(shmemx_transfer_wait(transfer, 0));
    OK(shmemx_transfer_release(transfer));
    FAILS(HANDLE, "is no transfer", shmemx_transfer_wait(transfer, 0));
    OK(shmemx_region_wait_until_idle(local, 0));

    CHECK(read(up[0], bytes, 1) == 1);
    FAILS(STALE, "released", shmemx_import_read(imports[0], 0, bytes, 1));
    OK(shmemx_endpoint_release(endpoint));
    OK(shmemx_import_read(imports[1], 0, bytes, 1));
    for (int i = 0; i < 2; i++) OK(shmemx_import_release(imports[i]));
    OK(shmemx_region_release(local));
    CHECK(!close(down[1]) && wait(&status) > 0 && status == 0);
    return passed();
}
