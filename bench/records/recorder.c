#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/records/digests.h"
#include "bench/records/lines.h"
#include "bench/records/loader.h"
#include "bench/records/output.h"
#include "support/error.h"

struct recorder {
    experiment *e; /* NULL until it has begun */
    record_mode mode;
    bool saving;
    output_file file;
};

recorder *recorder_open(const char *path, record_mode mode, hdx_error *error)
{
    recorder *r = calloc(1, sizeof *r);
    if (!r) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    r->mode = mode;
    r->saving = path != NULL;
    if (!path || output_open(&r->file, path, FILE_RESULTS, mode, error))
        return r;
    hdx_error ignored;
    (void)recorder_close(r, &ignored);
    return NULL;
}

static bool write_run(recorder *r, size_t index, hdx_error *error)
{
    const run_record run = experiment_run(r->e, index);
    evidence *known = &r->e->evidence[run.instance];
    const bool made =
        run_write_line(r->file.out, r->e->problem, &run, known->unsaved ? known : NULL);
    known->unsaved = false;
    return output_check(&r->file, error) && (made || HDX_FAIL_MEMORY(error));
}

static bool write_end(recorder *r, hdx_error *error)
{
    return output_json(&r->file, json_pack("{ss}", "type", "end"), error);
}

static bool write_sessions(recorder *r, const experiment *e, hdx_error *error)
{
    for (size_t i = 0; i < e->session_count; i++)
        if (!output_json(&r->file, session_to_json(e, i), error))
            return false;
    return true;
}

static bool write_everything(recorder *r, const experiment *e, hdx_error *error)
{
    bool ok = output_start(&r->file, error) && output_json(&r->file, header_to_json(e), error) &&
              write_sessions(r, e, error) &&
              e->problem->type->format->write_lines(r->file.out, e->store, error) &&
              output_check(&r->file, error);
    for (size_t i = 0; i < e->instance_count; i++)
        e->evidence[i].unsaved = true;
    for (size_t i = 0; ok && i < e->run_count; i++)
        ok = write_run(r, i, error);
    for (size_t i = 0; ok && i < e->fault_count; i++)
        ok = output_json(&r->file, fault_to_json(&e->faults[i]), error);
    return ok && (!e->finished || write_end(r, error)) &&
           output_publish(&r->file, e->finished, error);
}

static bool check_unchanged(const char *path, const experiment *earlier, const experiment *e,
                            hdx_error *error)
{
    instance_name_buffer name;
    for (size_t i = 0; i < earlier->instance_count; i++)
        if (digest_order(experiment_digest(earlier, i), experiment_digest(e, i)) != 0)
            return HDX_FAIL(error, "cannot resume %s: its %s %s was changed", path,
                            e->problem->type->noun, experiment_instance_name(earlier, i, &name));
    return true;
}

static bool check_resumable(const char *path, const experiment *earlier, const experiment *e,
                            hdx_error *error)
{
    hdx_error why;
    if (!problem_check_runnable(earlier->problem, path, error))
        return false;
    /* Files are known by their paths, so a changed one can be named. */
    if (e->problem->description && problem_same(earlier->problem, e->problem, &why) &&
        earlier->set_size == e->set_size && earlier->shard.index == e->shard.index &&
        earlier->shard.count == e->shard.count && !check_unchanged(path, earlier, e, error))
        return false;
    if (!experiment_same(earlier, e, &why))
        return HDX_FAIL(error, "cannot resume %s, which was made with other settings: there, %s",
                        path, why.message);
    if (earlier->shard.index != e->shard.index || earlier->shard.count != e->shard.count)
        return HDX_FAIL(
            error,
            "cannot resume %s: it is shard %" PRIu32 "/%" PRIu32 ", not %" PRIu32 "/%" PRIu32, path,
            earlier->shard.index, earlier->shard.count, e->shard.index, e->shard.count);
    return check_unchanged(path, earlier, e, error);
}

/* The two change places, but for the problem, the instances and the solvers, whose files are as
 * they are now. */
static void take_over(experiment *e, experiment *earlier)
{
    const experiment planned = *e, loaded = *earlier;
    *e = loaded;
    e->problem = planned.problem;
    e->store = planned.store;
    e->solvers = planned.solvers;
    e->solver_capacity = planned.solver_capacity;
    *earlier = planned;
    earlier->problem = loaded.problem;
    earlier->store = loaded.store;
    earlier->solvers = loaded.solvers;
}

/* This session is the last of `e`, after any that it inherited. */
static bool add_session(recorder *r, experiment *earlier, const experiment *e, hdx_error *error)
{
    const size_t extension = e->extension_count;
    return (extension == 0 ||
            experiment_note_control(earlier, extension, &e->extensions[extension - 1], error)) &&
           experiment_add_session(earlier, &e->sessions[e->session_count - 1], error) &&
           output_json(&r->file, session_to_json(earlier, earlier->session_count - 1), error);
}

static bool go_on(recorder *r, experiment *e, experiment *earlier, sound_part sound,
                  hdx_error *error)
{
    (void)fputs(sound.lacks_newline ? "\n" : "", r->file.out);
    earlier->finished = earlier->finished && experiment_missing_runs(earlier) == 0;
    if (!earlier->finished && e->session_count > 0 && !add_session(r, earlier, e, error))
        return false;
    take_over(e, earlier);
    return true;
}

static bool resume(recorder *r, experiment *e, const earlier_file *from, hdx_error *error)
{
    const char *name = from == &r->file.final ? r->file.path : from->path;
    experiment earlier;
    sound_part sound;
    if (!results_scan(&earlier, from->file, name, SCAN_ALL, &sound, error))
        return false;
    bool ok = earlier.solver_count == 0 || check_resumable(name, &earlier, e, error);
    hdx_error why;
    if (ok && r->mode != RECORD_RESUME_MIXING && !experiment_same_code(&earlier, e, &why))
        ok = HDX_FAIL(error,
                      "cannot resume %s: %s. Start again with --overwrite, or add --mix-builds if "
                      "the times may be mixed",
                      name, why.message);
    if (ok && earlier.solver_count > 0 && earlier.instance_count == e->instance_count &&
        earlier.run_count >= e->run_count) {
        ok = output_append(&r->file, from, sound.bytes, error) &&
             go_on(r, e, &earlier, sound, error) && output_flush(&r->file, error);
    } else if (ok) {
        /* It has no run of its own, so there is nothing to keep. */
        r->file.final.has_text = r->file.final.has_text && from != &r->file.final;
        ok = write_everything(r, e, error);
    }
    experiment_free(&earlier);
    return ok;
}

static bool is_of_experiment(const earlier_file *file, const experiment *e)
{
    experiment earlier;
    sound_part sound;
    hdx_error why;
    if (!file->has_text || !results_scan(&earlier, file->file, "", SCAN_HEAD, &sound, &why))
        return false;
    const bool same = check_resumable("", &earlier, e, &why);
    experiment_free(&earlier);
    rewind(file->file);
    return same;
}

bool recorder_begin(recorder *r, experiment *e, hdx_error *error)
{
    r->e = e;
    if (!r->saving)
        return true;
    if (r->mode >= RECORD_RESUME && is_of_experiment(&r->file.partial, e))
        return resume(r, e, &r->file.partial, error);
    if (r->mode >= RECORD_RESUME && r->file.final.has_text)
        return resume(r, e, &r->file.final, error);
    return write_everything(r, e, error);
}

bool recorder_add_run(recorder *r, const run_record *run, hdx_error *error)
{
    return experiment_add_run(r->e, run, error) &&
           (!r->saving || write_run(r, r->e->run_count - 1, error));
}

bool recorder_add_fault(recorder *r, const fault_record *fault, hdx_error *error)
{
    const size_t index = r->e->fault_count;
    if (!experiment_add_fault(r->e, fault, error))
        return false;
    if (!r->saving || r->e->fault_count == index)
        return true;
    return output_json(&r->file, fault_to_json(&r->e->faults[index]), error) &&
           output_flush(&r->file, error);
}

bool recorder_flush(recorder *r, hdx_error *error)
{
    return !r->saving || output_flush(&r->file, error);
}

bool recorder_finish(recorder *r, hdx_error *error)
{
    if (r->saving && !((r->e->finished || write_end(r, error)) && output_finish(&r->file, error)))
        return false;
    r->e->finished = true;
    return true;
}

const char *recorder_saved_as(const recorder *r)
{
    return r->file.saved && r->file.saved == r->file.final.path ? r->file.path : r->file.saved;
}

void recorder_discard(recorder *r)
{
    output_remove(&r->file);
}

bool recorder_close(recorder *r, hdx_error *error)
{
    if (!r)
        return true;
    const bool ok = !r->file.out || output_flush(&r->file, error);
    output_close(&r->file);
    free(r);
    return ok;
}
