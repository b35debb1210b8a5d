#include "bench/cluster/shards.h"

#include <inttypes.h>
#include <string.h>

#include "bench/support/escape.h"
#include "bench/validate/trials.h"
#include "support/error.h"

typedef struct {
    char *const *paths;
    experiment *loaded; /* in the order of the paths */
    size_t count;
    size_t model; /* the file that the others must match */
    bool mix_builds;
    FILE *messages;
    size_t problems;
} shard_set;

void shards_write_list(FILE *out, const bool *marked, size_t count)
{
    const char *separator = "";
    for (size_t first = 0; first < count; first++) {
        if (!marked[first])
            continue;
        size_t last = first;
        while (last + 1 < count && marked[last + 1])
            last++;
        (void)fprintf(out, "%s%zu", separator, first + 1);
        if (last > first)
            (void)fprintf(out, "-%zu", last + 1);
        separator = ",";
        first = last;
    }
}

static void say(const shard_set *set, const hdx_error *line)
{
    (void)fputs("holedox: ", set->messages);
    escape_terminal(set->messages, line->message);
    (void)fputc('\n', set->messages);
}

static bool belong_together(const experiment *a, const experiment *b, hdx_error *why)
{
    return experiment_same(a, b, why) &&
           (a->shard.count == b->shard.count ||
            HDX_FAIL(why, "the number of shards is %" PRIu32 ", not %" PRIu32, a->shard.count,
                     b->shard.count));
}

/* Boyer and Moore's vote, so that a lone stranger is the one named even where it comes first. */
static size_t find_majority(const shard_set *set)
{
    size_t candidate = 0, lead = 0;
    for (size_t i = 0; i < set->count; i++) {
        hdx_error why;
        if (lead == 0)
            candidate = i;
        lead =
            belong_together(&set->loaded[i], &set->loaded[candidate], &why) ? lead + 1 : lead - 1;
    }
    return candidate;
}

/* Each is held against the first that recorded its code. A command may make a file that it names,
 * so one of the two may have more files than the other. */
static bool check_code(const shard_set *set, size_t file, hdx_error *fault)
{
    const experiment *e = &set->loaded[file];
    for (size_t other = 0; other < file; other++) {
        const experiment *model = &set->loaded[other];
        hdx_error why, reversed;
        if (!belong_together(model, e, &why))
            continue;
        if (!experiment_same_code(model, e, &why) && !experiment_same_code(e, model, &reversed))
            return HDX_FAIL(fault,
                            "between %s and %s, %s. Add --mix-builds if their times may be mixed",
                            set->paths[other], set->paths[file], why.message);
        if (experiment_code(model, e->solvers[e->solver_count - 1].name)->count > 0)
            break;
    }
    return true;
}

/* `holders` has, for each shard, 1 + the index of the file that holds it. */
static bool place_shard(const shard_set *set, size_t file, size_t *holders, hdx_error *fault)
{
    const experiment *e = &set->loaded[file];
    const char *path = set->paths[file];
    hdx_error why;
    if (!belong_together(e, &set->loaded[set->model], &why))
        return HDX_FAIL(fault, "%s is from another experiment than %s: %s", path,
                        set->paths[set->model], why.message);
    size_t *holder = &holders[e->shard.index - 1];
    if (*holder)
        return HDX_FAIL(fault, "shard %" PRIu32 "/%" PRIu32 " is doubled: it is in %s and in %s",
                        e->shard.index, e->shard.count, set->paths[*holder - 1], path);
    *holder = file + 1;
    if (!set->mix_builds && !check_code(set, file, fault))
        return false;
    return e->finished || HDX_FAIL(fault,
                                   "shard %" PRIu32 "/%" PRIu32
                                   ", in %s, is unfinished; run it again with --resume",
                                   e->shard.index, e->shard.count, path);
}

static bool report_missing(shard_set *set, const size_t *holders, size_t total, hdx_error *error)
{
    bool *missing = calloc(total, sizeof *missing);
    if (!missing)
        return HDX_FAIL_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < total; i++)
        count += missing[i] = holders[i] == 0;
    if (count > 0) {
        (void)fputs(count == 1 ? "holedox: shard " : "holedox: shards ", set->messages);
        shards_write_list(set->messages, missing, total);
        (void)fprintf(set->messages, count == 1 ? "/%zu is missing\n" : " of %zu are missing\n",
                      total);
        set->problems++;
    }
    free(missing);
    return true;
}

static void warn_of_differences(const shard_set *set)
{
    const provenance *model = set->loaded[set->model].sessions;
    const char *model_path = set->paths[set->model];
    bool hardware = false, build = false;
    for (size_t i = 0; model && i < set->count; i++) {
        for (size_t j = 0; j < set->loaded[i].session_count; j++) {
            const provenance *other = &set->loaded[i].sessions[j];
            hdx_error line;
            if (!hardware && strcmp(other->cpu, model->cpu) != 0) {
                hdx_error_set(&line, HDX_ERROR_NONE,
                              "warning: the hardware differs: %s ran on %s, and %s on %s. Ratios "
                              "are still paired on one machine, but absolute times mix both.",
                              model_path, model->cpu, set->paths[i], other->cpu);
                say(set, &line);
                hardware = true;
            }
            if (!build && (strcmp(other->commit, model->commit) != 0 ||
                           strcmp(other->compiler, model->compiler) != 0 ||
                           strcmp(other->flags, model->flags) != 0)) {
                hdx_error_set(&line, HDX_ERROR_NONE,
                              "warning: %s and %s were made by different builds of holedox",
                              model_path, set->paths[i]);
                say(set, &line);
                build = true;
            }
        }
    }
}

static int by_shard(const void *a, const void *b)
{
    const uint32_t left = ((const experiment *)a)->shard.index;
    const uint32_t right = ((const experiment *)b)->shard.index;
    return (left > right) - (left < right);
}

static bool check_and_join(shard_set *set, experiment *joined, hdx_error *error)
{
    set->model = find_majority(set);
    const size_t total = set->loaded[set->model].shard.count;
    size_t *holders = calloc(total, sizeof *holders);
    if (!holders)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < set->count; i++) {
        hdx_error fault;
        if (!place_shard(set, i, holders, &fault)) {
            say(set, &fault);
            set->problems++;
        }
    }
    const bool checked = report_missing(set, holders, total, error);
    free(holders);
    if (!checked)
        return false;
    if (set->problems > 0)
        return HDX_FAIL(error, "nothing was merged");
    warn_of_differences(set);
    qsort(set->loaded, set->count, sizeof *set->loaded, by_shard);
    if (!experiment_join(joined, set->loaded, set->count, error))
        return false;
    hdx_error why, line;
    if (!experiment_has_one_build(joined, &why)) {
        hdx_error_set(&line, HDX_ERROR_NONE, "warning: builds are mixed: %s", why.message);
        say(set, &line);
    }
    return true;
}

bool shards_join_files(experiment *joined, char *const *paths, size_t count, bool mix_builds,
                       FILE *messages, hdx_error *error)
{
    shard_set set = {.paths = paths,
                     .loaded = calloc(count, sizeof(experiment)),
                     .mix_builds = mix_builds,
                     .messages = messages};
    if (!set.loaded)
        return HDX_FAIL_MEMORY(error);
    while (set.count < count &&
           results_load_validated(&set.loaded[set.count], paths[set.count], error))
        set.count++;
    const bool ok = set.count == count && check_and_join(&set, joined, error);
    for (size_t i = 0; i < set.count; i++)
        experiment_free(&set.loaded[i]);
    free(set.loaded);
    return ok;
}
