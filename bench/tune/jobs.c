/* The threads that make a batch of runs. Each run becomes a line of the journal, and the tuning
 * reads only that line, so a replayed run is exactly like a new one. */
#include <pthread.h>

#include "bench/records/lines.h"
#include "bench/support/clock.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/interrupt.h"
#include "bench/tune/tasks.h"
#include "support/array.h"
#include "support/error.h"

#define WARM_UP_SECONDS 0.02

typedef struct {
    tuning *tuning;
    task *tasks;
    size_t count;
    pthread_mutex_t lock; /* over the rest, the journal and the tuning's clock */
    size_t next;
    pace to_beat;
    bool failed;
    hdx_error *error;
} batch;

typedef struct {
    batch *batch;
    size_t number;
    pthread_t thread;
} job;

json_t *task_identity(const tuning *t, const task *wanted)
{
    return json_pack("{ss ss ss sI sI}", "type", "run", "stage",
                     wanted->in_test ? "test" : "search", "setting",
                     t->settings[wanted->setting].config.label, "puzzle",
                     (json_int_t)wanted->instance, "round", (json_int_t)wanted->round);
}

/* The line of a results file, with what a tuning adds. NULL means out of memory. */
static json_t *line_of(const tuning *t, const task *made, const run_record *run, double cut_at)
{
    document text = {0};
    hdx_error no_memory;
    instance_name_buffer buffer;
    char *id =
        escaped_copy(escape_utf8, experiment_instance_name(t->base, made->instance, &buffer));
    json_t *line = task_identity(t, made), *members = NULL;
    if (document_start(&text, &no_memory) &&
        run_write_line(text.out, t->base->problem, run, NULL) && document_finish(&text, &no_memory))
        members = json_loads(text.text, 0, NULL);
    const bool ok = json_object_set_new(line, "id", json_string(id)) == 0 &&
                    json_object_update(line, members) == 0 &&
                    (isnan(cut_at) || json_object_set_new(line, "cut_at", json_real(cut_at)) == 0);
    free(id);
    json_decref(members);
    document_free(&text);
    if (ok)
        return line;
    json_decref(line);
    return NULL;
}

/* A fresh worker has cold caches and untouched pages. */
static bool warm_up(const job *self, run_request request, size_t index, hdx_error *error)
{
    const tuning *t = self->batch->tuning;
    size_t *warm = &t->warm[self->number * t->places->count + request.solver];
    if (*warm == index + 1 || !tuning_is_timed(t) || solver_is_program(request.variant) ||
        t->base->settings.warmup == 0)
        return true;
    *warm = index + 1;
    instance_buffer buffer;
    const instance_data *instance =
        experiment_instance(t->base, t->training[t->training_count - 1], &buffer);
    request.instances = &instance;
    request.limits.seconds = WARM_UP_SECONDS;
    request.retry = RETRY_NONE;
    run_result ignored;
    size_t done;
    return runner_run(t->pool->runners[self->number], &request, &ignored, &done, error);
}

/* Gives the stop by which a run would be cut, if the limit is below the user's own. */
static hdx_stop lower_limits(const tuning *t, hdx_limits *limits, double limit)
{
    if (tuning_is_timed(t) &&
        (limit < limits->seconds || (limits->seconds == 0 && isfinite(limit)))) {
        limits->seconds = limit;
        return HDX_STOP_TIME_LIMIT;
    }
    if (!tuning_is_timed(t) &&
        limit < (limits->expansions ? (double)limits->expansions : LARGEST_AMOUNT)) {
        limits->expansions = (uint64_t)ceil(limit);
        return HDX_STOP_EXPANSION_LIMIT;
    }
    return HDX_STOP_COUNT;
}

/* After an interrupt the task has no line. */
static bool make_run(const job *self, task *wanted, double limit, double *value, hdx_error *error)
{
    const tuning *t = self->batch->tuning;
    runner *own = t->pool->runners[self->number];
    instance_buffer buffer;
    const instance_data *instance = experiment_instance(t->base, wanted->instance, &buffer);
    run_record run = {wanted->instance, (uint32_t)wanted->setting, wanted->round,
                      .seed = tuning_seed(t, wanted->instance, wanted->round, wanted->in_test)};
    run_request request = {.solver = wanted->setting % t->places->count,
                           .variant = &t->settings[wanted->setting].config,
                           .instances = &instance,
                           .seeds = &run.seed,
                           .count = 1,
                           .limits = t->base->settings.limits,
                           .by_cpu_time = t->base->settings.by_cpu_time,
                           .retry = tuning_is_timed(t) ? RETRY_ANY : RETRY_TIMEOUTS};
    const hdx_stop cut_by = lower_limits(t, &request.limits, limit);
    size_t done = 0;
    if (!warm_up(self, request, wanted->setting, error) ||
        !runner_run(own, &request, &run.result, &done, error))
        return false;
    if (done == 0)
        return true;
    if (run.result.stop == HDX_STOP_CANNOT_START && wanted->setting == DEFAULT_SETTING)
        return HDX_FAIL_SYSTEM(error, "cannot start '%s': the shell %s", request.variant->text,
                               result_reason(&run.result));
    run.disturbed = runner_disturbed(own);
    *value = value_of_run(t, &run.result);
    return (wanted->line = line_of(t, wanted, &run, run.result.stop == cut_by ? limit : NAN)) ||
           HDX_FAIL_MEMORY(error);
}

/* A run that beats the pace sets a new one. With a count that would make the result depend on the
 * order of the runs, and with a least quality the run may be no rival. */
static bool save_run(batch *all, const task *made, double value, hdx_error *error)
{
    tuning *t = all->tuning;
    if (tuning_is_timed(t) && t->request.least_quality == 0 &&
        made->spent + value < all->to_beat.total)
        all->to_beat = (pace){made->spent + value, value, all->to_beat.slack};
    if (!made->in_test)
        t->elapsed = round((now_seconds() - t->clock_start) * 1e3) / 1e3;
    tuning_show_progress(t, made);
    return (json_object_set_new(made->line, "elapsed_ms",
                                json_integer(llround(t->elapsed * 1e3))) == 0 ||
            HDX_FAIL_MEMORY(error)) &&
           journal_add(t->journal, made->line, error);
}

static void *work(void *data)
{
    const job *self = data;
    batch *all = self->batch;
    const tuning *t = all->tuning;
    (void)pthread_mutex_lock(&all->lock);
    while (all->next < all->count && !all->failed && !interrupt_signal()) {
        task *wanted = &all->tasks[all->next++];
        if (wanted->line || (!wanted->in_test && t->elapsed >= t->request.most_seconds))
            continue;
        const double limit =
            wanted->may_be_cut ? pace_limit(t, all->to_beat, wanted->spent) : INFINITY;
        double value = NAN;
        hdx_error error;
        (void)pthread_mutex_unlock(&all->lock);
        const bool made = make_run(self, wanted, limit, &value, &error);
        (void)pthread_mutex_lock(&all->lock);
        if (!all->failed && !(made && (!wanted->line || save_run(all, wanted, value, &error)))) {
            all->failed = true;
            *all->error = error;
        }
    }
    (void)pthread_mutex_unlock(&all->lock);
    return NULL;
}

/* The calling thread is the first job, and does the work of any that cannot be started. */
bool jobs_run(tuning *t, task *tasks, size_t count, pace to_beat, hdx_error *error)
{
    size_t missing = 0;
    for (size_t i = 0; i < count; i++)
        missing += !tasks[i].line;
    if (missing == 0)
        return true;
    if (isnan(t->clock_start))
        t->clock_start = now_seconds() - t->elapsed;
    batch all = {t, tasks, count, PTHREAD_MUTEX_INITIALIZER, .to_beat = to_beat, .error = error};
    job *jobs = calloc(t->pool->count, sizeof *jobs);
    if (!jobs)
        return HDX_FAIL_MEMORY(error);
    size_t started = 0;
    for (; started < HDX_MIN(t->pool->count, missing); started++) {
        jobs[started] = (job){.batch = &all, .number = started};
        if (started > 0 && pthread_create(&jobs[started].thread, NULL, work, &jobs[started]) != 0)
            break;
    }
    (void)work(jobs);
    for (size_t i = 1; i < started; i++)
        (void)pthread_join(jobs[i].thread, NULL);
    free(jobs);
    return !all.failed && (!interrupt_signal() || HDX_FAIL(error, "interrupted"));
}
