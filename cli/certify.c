#include "cli/certify.h"

#include <string.h>

#include "cli/explanation.h"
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

/* Only a line with an argument for its answer is sure to pass, but for its moves. */
static bool needs_checking(const certifier *self, const hdx_puzzle *puzzle, const json_t *line,
                           const hdx_record *record)
{
    hdx_error ignored;
    return self->explain || json_object_get(line, "uncertified") ||
           !json_object_get(line, "proof") ||
           (record->answer >= 0 && (strlen(record->moves) != (size_t)record->answer ||
                                    !hdx_replay(puzzle, record->moves, &ignored)));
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
    } else if (verdict.status == HDX_CERTIFICATE_UNCERTIFIED && !self->explain &&
               !json_is_null(json_object_get(line, "answer"))) {
        HDX_FAIL(remark, "uncertified: %s", verdict.words.message);
    }
    return !self->explain || explain_certificate(stdout, puzzle, line, &verdict, error);
}

bool certify_puzzle(certifier *self, const hdx_puzzle *puzzle, const hdx_record *record,
                    const json_t *line, hdx_error *remark, hdx_error *error)
{
    remark->message[0] = '\0';
    char *text = json_dumps(line, JSON_COMPACT);
    bool ok = text || HDX_FAIL_MEMORY(error);
    if (ok && self->path && fprintf(self->file.out, "%s\n", text) < 0)
        ok = fail_to_write(self->path, error);
    if (ok && needs_checking(self, puzzle, line, record))
        ok = report(self, puzzle, line, text, remark, error);
    free(text);
    return ok;
}

bool certify_end(certifier *self, bool ok, hdx_error *error)
{
    ok = ok && (!self->path || replacement_commit(&self->file, self->file.target, NULL, error));
    replacement_close(&self->file);
    return ok;
}
