#include "bench/cluster/slurm.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/cluster/shards.h"
#include "bench/records/results.h"
#include "bench/support/shell.h"
#include "support/array.h"
#include "support/error.h"

#define SHARDS_SUFFIX ".shards"

/* What a merge left half written may be replaced, but not the runs of an interrupted benchmark. */
static bool check_earlier(const char *path, const experiment *earlier, const experiment *e,
                          const shard_id *task, hdx_error *error)
{
    const shard_id shard = task ? *task : WHOLE_EXPERIMENT;
    hdx_error why;
    if (!experiment_same(earlier, e, &why))
        return HDX_FAIL(error, "%s is from another experiment: there, %s. Choose another --output",
                        path, why.message);
    if (earlier->shard.index != shard.index || earlier->shard.count != shard.count)
        return HDX_FAIL(error, "%s holds another share of the puzzles. Choose another --output",
                        path);
    return task || earlier->finished || earlier->merged ||
           HDX_FAIL(error, "%s holds an unfinished benchmark. Choose another --output", path);
}

/* Looks at a task's file, or with no task at the merged one. */
static bool inspect(const submission *job, const char *path, const experiment *e,
                    const shard_id *task, bool *finished, hdx_error *error)
{
    *finished = false;
    struct stat file;
    if (stat(path, &file) != 0)
        return errno == ENOENT || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", path);
    if (file.st_size == 0)
        return true;
    experiment earlier;
    /* A task may have been stopped while it wrote the instances. Resuming mends that, or refuses.
     */
    if (!results_load(&earlier, path, error))
        return task && error->kind == HDX_ERROR_INPUT;
    hdx_error why;
    const bool ok =
        check_earlier(path, &earlier, e, task, error) &&
        (job->mix_builds || experiment_same_code(&earlier, e, &why) ||
         HDX_FAIL(error, "cannot go on from %s: %s. Choose another --output, or add --mix-builds",
                  path, why.message));
    *finished = earlier.finished;
    experiment_free(&earlier);
    return ok;
}

bool slurm_survey(const submission *job, const experiment *e, submission_state *state,
                  hdx_error *error)
{
    *state = (submission_state){.unfinished = calloc(job->shard_count, sizeof(bool))};
    if (!state->unfinished)
        return HDX_FAIL_MEMORY(error);
    if (!inspect(job, job->output, e, NULL, &state->merged, error))
        return false;
    for (uint32_t i = 1; !state->merged && i <= job->shard_count; i++) {
        char *path = NULL;
        if (asprintf(&path, "%s" SHARDS_SUFFIX "/%" PRIu32 "-of-%" PRIu32 ".jsonl", job->output, i,
                     job->shard_count) < 0)
            return HDX_FAIL_MEMORY(error);
        bool finished = false;
        const bool ok = inspect(job, path, e, &(shard_id){i, job->shard_count}, &finished, error);
        free(path);
        if (!ok)
            return false;
        state->unfinished[i - 1] = !finished;
        state->unfinished_count += !finished;
    }
    return true;
}

static void write_shard_folder(FILE *out, const submission *job)
{
    if (job->output[0] != '/')
        (void)fputs("./", out);
    escape_shell(out, job->output);
    (void)fputs(SHARDS_SUFFIX, out);
}

static void write_cd(FILE *out, const submission *job)
{
    (void)fputs("cd ", out);
    escape_shell(out, job->folder);
    (void)fputs(" || exit\n", out);
}

/* A function that prints a job's script. No quoted word has a line that could end the text. */
static void start_job_script(FILE *out, const submission *job, const char *name,
                             const char *opening)
{
    (void)fprintf(out, "\n%s_script() {\n    echo '#!/bin/sh'\n%s    cat <<'END'\n", name, opening);
    write_cd(out, job);
    (void)fputs("exec ", out);
    escape_shell(out, job->program);
}

/* Its argument is the number of shards before the array's. */
static void write_task_script(FILE *out, const submission *job)
{
    start_job_script(out, job, "task", "    echo \"shard=\\$((SLURM_ARRAY_TASK_ID + $1))\"\n");
    (void)fprintf(out, " bench --shard \"$shard/%" PRIu32 "\" --resume \\\n", job->shard_count);
    (void)fputs("    --output ", out);
    write_shard_folder(out, job);
    (void)fprintf(out, "/\"$shard\"-of-%" PRIu32 ".jsonl ", job->shard_count);
    shell_write_words(out, job->bench_options);
    (void)fputs("\nEND\n}\n", out);
}

/* The output did not exist when it was submitted, but an earlier merge may yet write it. */
static void write_merge_script(FILE *out, const submission *job)
{
    start_job_script(out, job, "merge", "");
    (void)fprintf(out, " merge%s --overwrite --output ", job->mix_builds ? " --mix-builds" : "");
    escape_shell(out, job->output);
    (void)fputc(' ', out);
    write_shard_folder(out, job);
    (void)fprintf(out, "/*-of-%" PRIu32 ".jsonl\nEND\n}\n", job->shard_count);
}

/* Jobs of this output are known by their name, or where the user gives another by their numbers. */
static void write_submit_function(FILE *out, const submission *job)
{
    const uint64_t place = XXH3_64bits(job->folder, strlen(job->folder));
    const uint32_t tag = (uint32_t)XXH3_64bits_withSeed(job->output, strlen(job->output), place);
    (void)fprintf(out, "\nname=holedox-%08" PRIx32 "\nshards=", tag);
    write_shard_folder(out, job);
    (void)fputs("\nwanted=", out);
    escape_shell(out, job->dependency ? job->dependency : "");
    (void)fputs("\nunset SBATCH_ARRAY_INX\n"
                "submit() {\n"
                "    waits=$wanted${after:+${wanted:+,}afterany$after}\n"
                "    sbatch --parsable --job-name=\"$name\" --open-mode=append \\\n        ",
                out);
    if (job->jobs > 1)
        (void)fprintf(out, "--cpus-per-task=%zu ", job->jobs);
    shell_write_words(out, job->sbatch_options);
    (void)fputs(
        " \"$@\" ${waits:+\"--dependency=$waits\"}\n}\n\n"
        "# Jobs from an earlier submission end first.\n"
        "after=\n"
        "queued=$(squeue --all --noheader --user=\"$(id -u)\" --name=\"$name\" --format=%F)\n"
        "if [ -e \"$shards/jobs\" ]; then\n"
        "    all=$(squeue --all --noheader --user=\"$(id -u)\" --format=%F)\n"
        "    queued=$(echo \"$queued\" && { echo \"$all\" | grep -Fxf \"$shards/jobs\" || :; })\n"
        "fi\n"
        "for job in $(echo \"$queued\" | sort -u); do after=$after:$job; done\n"
        "\nmkdir -p \"$shards\"\n"
        "# To sbatch, a log's path is a pattern, unless it has a backslash.\n"
        "logs=$(cd \"$shards\" && pwd | sed -e 's/\\\\/&&/g' -e t -e 's/%/%%/g')\n"
        "arrays=\n",
        out);
}

/* Slurm bounds the indices of an array, and not only their number, so each counts from 1. */
static void write_array(FILE *out, const submission *job, const bool *unfinished, size_t before)
{
    const size_t count = HDX_MIN(job->array_size, job->shard_count - before);
    if (!memchr(unfinished + before, true, count))
        return;
    char offset[24] = "";
    if (before > 0)
        (void)snprintf(offset, sizeof offset, "%zu+", before);
    (void)fputs("\ntasks=", out);
    shards_write_list(out, unfinished + before, count);
    (void)fprintf(out, "\narray=$(task_script %zu | submit --array=\"$tasks\"", before);
    if (job->throttle > 0)
        (void)fprintf(out, "%%%" PRIu32, job->throttle);
    (void)fprintf(out,
                  " --output=\"$logs/%s%%a.log\")\n"
                  "echo \"${array%%%%;*}\" >>\"$shards/jobs\"\n"
                  "arrays=$arrays:${array%%%%;*}\n"
                  "echo \"Job ${array%%%%;*} runs shards %s%s$tasks%s.\"\n",
                  offset, offset, before ? "(" : "", before ? ")" : "");
    /* The limit is each array's, so they take turns. */
    if (job->throttle > 0)
        (void)fputs("after=$arrays\n", out);
}

void slurm_write_script(FILE *out, const submission *job, const submission_state *state)
{
    (void)fputs("#!/bin/sh\n# Submits a holedox benchmark to Slurm.\nset -e\n", out);
    write_cd(out, job);
    if (state->unfinished_count > 0)
        write_task_script(out, job);
    write_merge_script(out, job);
    write_submit_function(out, job);
    for (size_t before = 0; before < job->shard_count; before += job->array_size)
        write_array(out, job, state->unfinished, before);
    (void)fputs("\nafter=${arrays:-$after}\n"
                "merge=$(merge_script | submit --output=\"$logs/merge.log\")\n"
                "echo \"${merge%%;*}\" >>\"$shards/jobs\"\n"
                "echo \"Job ${merge%%;*} merges the shards.\"\n",
                out);
}

const char *slurm_option_value(const char *option, const char *name, char letter, size_t shortest)
{
    if (letter && option[1] == letter)
        return option + 2;
    const size_t size = strcspn(option, "=");
    if (option[1] != '-' || size < shortest + 2 || strncmp(option + 2, name, size - 2) != 0)
        return NULL;
    return option + size + (option[size] == '=');
}

bool slurm_run_script(const char *script, hdx_error *error)
{
    /* Without Slurm the shell stops at squeue, with status 127, before it has made anything. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)fflush(stdout);
    FILE *shell = popen("/bin/sh", "we");
    if (!shell)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a shell");
    (void)fputs(script, shell);
    const int status = pclose(shell);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
        return HDX_FAIL_SYSTEM(error,
                               "Slurm's sbatch and squeue are needed (Debian: slurm-client); "
                               "--print shows the script without them");
    return status == 0 ||
           HDX_FAIL_SYSTEM(error,
                           "Slurm did not take the jobs; if it refused the array, --array-size "
                           "must be below the MaxArraySize of 'scontrol show config'");
}
