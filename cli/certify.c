#include "cli/certify.h"

#include <string.h>

#include "bench/solve/narrator.h"
#include "support/error.h"
#include "verify/certificate.h"

enum {
    KEY_CERTIFICATE = 0x700,
    KEY_EXPLAIN,
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    certifier *self = state->input;
    if (key == KEY_CERTIFICATE)
        self->path = text;
    else if (key == KEY_EXPLAIN)
        self->explain = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp_option options[] = {
    {"certificate", KEY_CERTIFICATE, "FILE", 0,
     "Write the argument for each answer, for 'holedox verify' to check", 0},
    {"explain", KEY_EXPLAIN, NULL, 0, "Give the argument in words, with a drawing", 0},
    {0},
};
const struct argp certify_parser = {.options = options, .parser = parse_option};

bool certify_begin(certifier *self, char *const *inputs, size_t count, hdx_error *error)
{
    if (!self->path)
        return true;
    if (strcmp(self->path, "-") == 0)
        return HDX_FAIL(error, "--certificate needs a file: the answers go to standard output");
    return guard_output(self->path, FILE_CERTIFICATES, inputs, count, error) &&
           replacement_start(&self->file, self->path, FILE_CERTIFICATES, error);
}

static bool has_sound_moves(const hdx_puzzle *puzzle, const hdx_record *record)
{
    hdx_error ignored;
    return record->upper == HDX_INFINITE ||
           ((record->answer < 0 || strlen(record->moves) == (size_t)record->answer) &&
            hdx_replay(puzzle, record->moves, &ignored));
}

static bool report(certifier *self, const hdx_puzzle *puzzle, const json_t *line, const char *text,
                   hdx_error *remark, hdx_error *error)
{
    hdx_certificate_verdict verdict;
    if (!hdx_certificate_check(puzzle, text, strlen(text), &verdict, error))
        return false;
    if (verdict.status == HDX_CERTIFICATE_REJECTED) {
        self->found_fault = true;
        HDX_FAIL(remark, "rejected: %s", verdict.words.message);
    } else if (verdict.status == HDX_CERTIFICATE_UNCERTIFIED && !self->explain) {
        HDX_FAIL(remark, "uncertified: %s", verdict.words.message);
    }
    return !self->explain || narrate_certificate(stdout, puzzle, line, &verdict, error);
}

/* The prover's steps have passed the checker's rules, so the checker is needed only for its words
 * and for a faulty solver. It is spared where it would pass the limit that stopped the prover. */
static bool comment(certifier *self, const solve_task *task, const char *text, hdx_error *remark,
                    hdx_error *error)
{
    const hdx_puzzle *puzzle = task->input.puzzle;
    const json_t *line = task->certificate;
    const bool has_answer = task->record->answer != HDX_ANSWER_UNKNOWN;
    if (!json_object_get(line, "proof") || !has_sound_moves(puzzle, task->record))
        return report(self, puzzle, line, text, remark, error);
    if (task->prover_stop == HDX_STOP_SOLVED)
        return !(self->explain || (has_answer && json_object_get(line, "uncertified"))) ||
               report(self, puzzle, line, text, remark, error);
    if (has_answer || self->explain)
        HDX_FAIL(remark, "uncertified: the prover reached the %s limit; proved: at least %lld",
                 task->prover_stop == HDX_STOP_TIME_LIMIT ? "time" : "memory",
                 (long long)json_integer_value(json_object_get(line, "lower")));
    return true;
}

bool certify_puzzle(certifier *self, const solve_task *task, hdx_error *remark, hdx_error *error)
{
    remark->message[0] = '\0';
    char *text = json_dumps(task->certificate, JSON_COMPACT);
    bool ok = text || HDX_FAIL_MEMORY(error);
    if (ok && self->path && fprintf(self->file.out, "%s\n", text) < 0)
        ok = fail_to_write(self->path, error);
    ok = ok && comment(self, task, text, remark, error);
    free(text);
    return ok;
}

bool certify_end(certifier *self, bool ok, hdx_error *error)
{
    ok = ok && (!self->path || replacement_commit(&self->file, self->file.target, NULL, error));
    replacement_close(&self->file);
    return ok;
}
