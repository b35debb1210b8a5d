#include <inttypes.h>
#include <string.h>

#include "cli/options.h"
#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"
#include "support/text.h"
#include "verify/certificate.h"

#define EXAMPLE "holedox verify proofs.jsonl puzzles.poj"

enum {
    ENDLESS_BYTES = 1 << 29, /* with no end of a line in so many, the rest of a file is not read */
    KEY_REQUIRE_PROOF = 0x100,
};

typedef struct {
    input_choice input;
    const char *path;
    char **files;
    size_t file_count;
    bool requires_proof;

    FILE *in;
    uint64_t line_number;
    bool has_begun, has_ended;
    char *text;
    size_t size;
    size_t capacity;
    uint64_t counts[HDX_CERTIFICATE_OK + 1];
} verify_job;

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    (void)text;
    verify_job *job = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &job->input;
        return 0;
    case KEY_REQUIRE_PROOF:
        job->requires_proof = true;
        return 0;
    case ARGP_KEY_ARGS:
        job->path = state->argv[state->next];
        job->files = state->argv + state->next + 1;
        job->file_count = (size_t)(state->argc - state->next - 1);
        return 0;
    case ARGP_KEY_END:
        if (job->file_count == 0)
            argp_error(state, "name a file of certificates, and then their puzzles");
        for (size_t i = 0; i < job->file_count; i++)
            if (strcmp(job->path, "-") == 0 && strcmp(job->files[i], "-") == 0)
                argp_error(state, "standard input cannot hold both certificates and puzzles");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    {"require-proof", KEY_REQUIRE_PROOF, NULL, 0,
     "Exit with 6 if any answer is uncertified, or there is no puzzle", 0},
    {0},
};
static const struct argp_child children[] = {{.argp = &input_parser}, {0}};
static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "CERTIFICATES FILE...",
    .doc = "Check the certificates of 'solve --certificate' against their puzzles, trusting no "
           "solver.\n\nExamples:\n  " EXAMPLE "\n"
           "  holedox verify --require-proof proofs.jsonl puzzles/\v"
           "A line for each puzzle starts with ok, uncertified or rejected. The exit code "
           "is 1 if any is rejected. Give the same files, --rule and --id as to solve.",
    .children = children,
};

/* Reads the next line that is not blank; its size is 0 at the end. Of a line that is too large, it
 * keeps only enough for the checker to say so. */
static bool read_line(verify_job *job, hdx_error *error)
{
    job->size = 0;
    for (size_t count = 0; !job->has_ended; count++) {
        const int byte = getc_unlocked(job->in);
        job->has_ended = byte == EOF || count == ENDLESS_BYTES;
        job->line_number += byte == '\n';
        if (byte == EOF || (byte == '\n' && job->size > 0))
            break;
        if (job->size > HDX_CERTIFICATE_MOST_BYTES ||
            (job->size == 0 && byte && strchr(" \t\r\n", byte)))
            continue;
        if (job->size == job->capacity &&
            !HDX_RESERVE(job->text, job->capacity, job->size + 1, error))
            return false;
        job->text[job->size++] = (char)byte;
        if (job->size == strlen(HDX_BYTE_ORDER_MARK) &&
            !memcmp(job->text, HDX_BYTE_ORDER_MARK, job->size))
            job->size = 0;
    }
    if (!job->has_begun && job->size >= 2 &&
        hdx_starts_as_utf16((unsigned char)job->text[0], (unsigned char)job->text[1]))
        return HDX_FAIL_AT(error, job->path, 1, "the file is UTF-16; save it as UTF-8");
    job->has_begun = true;
    return !ferror(job->in) || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", job->path);
}

static bool verify_one(void *data, const input_puzzle *input, hdx_error *error)
{
    static const char *const names[] = {[HDX_CERTIFICATE_REJECTED] = "rejected",
                                        [HDX_CERTIFICATE_UNCERTIFIED] = "uncertified",
                                        [HDX_CERTIFICATE_OK] = "ok"};
    verify_job *job = data;
    hdx_certificate_verdict verdict = {.status = HDX_CERTIFICATE_REJECTED};
    if (!read_line(job, error))
        return false;
    if (job->size == 0)
        HDX_FAIL(&verdict.words, "the certificates have no line for it");
    else if (!hdx_certificate_check(input->puzzle, job->text, job->size, &verdict, error))
        return false;
    job->counts[verdict.status]++;
    (void)printf("%s case %" PRIu64, names[verdict.status], input->number);
    if (job->file_count > 1 || input->in_folder) {
        (void)fputs(" of ", stdout);
        /* A name with a new line in it must not pass for another verdict. */
        for (const char *c = input->file; *c; c++)
            (void)putchar((unsigned char)*c < ' ' ? '?' : *c);
    }
    (void)printf(": %s\n", verdict.words.message);
    return !ferror(stdout) || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write the verdicts");
}

static exit_status conclude(const verify_job *job)
{
    const uint64_t ok = job->counts[HDX_CERTIFICATE_OK];
    const uint64_t uncertified = job->counts[HDX_CERTIFICATE_UNCERTIFIED];
    const uint64_t rejected = job->counts[HDX_CERTIFICATE_REJECTED];
    hdx_error remark;
    if (job->size > 0)
        HDX_FAIL_AT(&remark, job->path, job->line_number + job->has_ended,
                    "there are more certificates than puzzles");
    else if (uncertified + rejected > 0)
        HDX_FAIL(&remark, "%" PRIu64 " ok, %" PRIu64 " uncertified, %" PRIu64 " rejected", ok,
                 uncertified, rejected);
    else if (ok == 0 && job->requires_proof)
        HDX_FAIL(&remark, "there is no puzzle, so nothing is proved");
    else
        return STATUS_OK;
    cli_remark(&remark);
    if (job->size > 0 || rejected > 0)
        return STATUS_SOLVER_FAULT;
    return job->requires_proof ? STATUS_UNDECIDED : STATUS_OK;
}

static exit_status verify_all(verify_job *job)
{
    hdx_error error;
    job->in = strcmp(job->path, "-") == 0 ? stdin : fopen(job->path, "re");
    if (!job->in) {
        HDX_FAIL_ERRNO(&error, HDX_ERROR_INPUT, "cannot open %s", job->path);
        return cli_fail(&error);
    }
    const input_walk walk = {verify_one, job, job->input, .may_be_empty = true};
    if (!visit_inputs(&walk, job->files, job->file_count, &error) || !read_line(job, &error))
        return cli_fail(&error);
    return conclude(job);
}

static exit_status run(int argc, char **argv)
{
    verify_job job = {0};
    const exit_status status =
        argp_parse(&parser, argc, argv, 0, NULL, &job) ? STATUS_SYSTEM : verify_all(&job);
    if (job.in && job.in != stdin)
        (void)fclose(job.in);
    free(job.text);
    return status;
}

const cli_command verify_command = {"verify", "Check the certificates of answers", EXAMPLE, run};
