/* The formats' own programs do the work. A library for them would be loaded at every start of
 * holedox. */
#include "problems/files/unpack.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/exec/runner.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "problems/files/tools.h"
#include "support/array.h"
#include "support/error.h"

const char *unpacker_of(const file_problem *p, const char *name, size_t *stem)
{
    static const struct {
        const char *suffix, *program;
    } unpackers[] = {
        {".gz", "gzip"}, {".xz", "xz"}, {".lzma", "xz"}, {".bz2", "bzip2"}, {".zst", "zstd"}};
    const char *dot = strrchr(name, '.');
    *stem = strlen(name);
    for (size_t i = 0; p->convention->unpacks && dot && i < HDX_COUNT_OF(unpackers); i++)
        if (strcasecmp(dot, unpackers[i].suffix) == 0) {
            *stem = (size_t)(dot - name);
            return unpackers[i].program;
        }
    return NULL;
}

bool needs_unpacking(const file_problem *p, const file_instance *instance)
{
    size_t stem;
    return instance->part_end > 0 || unpacker_of(p, instance->path, &stem);
}

char *unpack_command(const file_problem *p, const file_instance *instance, hdx_error *error)
{
    size_t stem;
    const char *program = unpacker_of(p, instance->path, &stem);
    return command_of(error,
                      instance->part_end ? "%s%s <%w | head -c %s | tail -c +%s" : "%s%s <%w",
                      program ? program : "cat", program ? " -dc" : "", instance->path,
                      exact_number((double)instance->part_end).text,
                      exact_number((double)instance->part_start + 1).text);
}

/* A copy is dated to 1970, so that one look shows whether a run has written to it. */
static bool is_ready(const workspace *place, const file_instance *instance, const char *copy)
{
    struct stat status;
    return place->unpacked && strcmp(place->unpacked, instance->path) == 0 &&
           lstat(copy, &status) == 0 && status.st_mtime == 0;
}

const char *unpack_instance(const file_problem *p, runner *helper, const file_instance *instance,
                            char room[PATH_MAX], hdx_error *error)
{
    if (!needs_unpacking(p, instance))
        return instance->path;
    workspace *place = runner_workspace(helper);
    /* Some programs go by the suffix. */
    size_t stem;
    (void)unpacker_of(p, instance->path, &stem);
    const char *dot = memrchr(instance->path, '.', stem);
    char name[32];
    (void)snprintf(name, sizeof name, "instance%.*s",
                   dot ? (int)HDX_MIN(strcspn(dot + 1, "./") + 1, 16) : 0, dot ? dot : "");
    const char *copy = workspace_file(place->root, name, room);
    if (is_ready(place, instance, copy))
        return copy;
    free(place->unpacked);
    place->unpacked = NULL;
    work_ending ending;
    reason_buffer words;
    char *command = unpack_command(p, instance, error);
    bool ok =
        command && runner_run_tool(helper, &(program_launch){command, "/dev/null", copy, NULL},
                                   (hdx_limits){0}, &ending, error);
    free(command);
    if (!ok || interrupt_signal())
        return ok ? copy : NULL;
    if (ending_exit_status(&ending) != 0) {
        hdx_error_set(error, ending_could_not_start(&ending) ? HDX_ERROR_SYSTEM : HDX_ERROR_INPUT,
                      "cannot unpack %s: the command %s", instance->id,
                      tools_describe_failure(&ending, &words));
        return NULL;
    }
    ok = (utimensat(AT_FDCWD, copy, (struct timespec[2]){{0}}, 0) == 0 &&
          (place->unpacked = strdup(instance->path))) ||
         HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot prepare %s", copy);
    return ok ? copy : NULL;
}
