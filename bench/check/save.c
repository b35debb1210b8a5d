#include "bench/check/save.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/check/judge_output.h"
#include "bench/support/document.h"
#include "formats/format.h"
#include "problems/files/unpack.h"
#include "support/error.h"

bool check_folder(const char *option, const char *folder, hdx_error *error)
{
    char path[PATH_MAX];
    if (folder[0] == '\0' || snprintf(path, sizeof path, "%s", folder) >= (int)sizeof path)
        return HDX_FAIL(error, "%s needs the name of a folder", option);
    char *nearest = path;
    struct stat status = {0};
    while (stat(nearest, &status) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    if (!S_ISDIR(status.st_mode))
        return HDX_FAIL(error, "cannot save files in %s: %s is not a folder", folder, nearest);
    return access(nearest, W_OK | X_OK) == 0 ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot save files in %s", folder);
}

/* Those before the last slash of a path. A failure shows when the file is opened. */
static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(path, 0777);
        *slash = '/';
    }
}

static bool holds(const char *path, const document *text)
{
    FILE *in = fopen(path, "re");
    if (!in)
        return false;
    size_t same = 0;
    while (same < text->size && getc(in) == (unsigned char)text->text[same])
        same++;
    const bool equal = same == text->size && getc(in) == EOF;
    (void)fclose(in);
    return equal;
}

/* Whether the name is free, or already has this text. */
static bool can_hold(const char *path, const document *text)
{
    return access(path, F_OK) != 0 || holds(path, text);
}

static bool name_file(char **path, const char *folder, const char *stem, uint32_t tag,
                      const char *extension, hdx_error *error)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    free(*path);
    if (asprintf(path, "%s%s%s-%08" PRIx32 ".%s", folder, slash, stem, tag, extension) >= 0)
        return true;
    *path = NULL;
    return HDX_FAIL_MEMORY(error);
}

/* `answers` may be NULL. They go first, so that no input is ever left without them. */
static char *save_named(const char *folder, const char *stem, const char *extension,
                        document *input, document *answers, hdx_error *error)
{
    char *path = NULL, *answer_path = NULL;
    bool ok = true, taken = true;
    for (uint32_t seed = 0; ok && taken; seed++) {
        const uint32_t tag = XXH32(input->text, input->size, seed);
        ok = name_file(&path, folder, stem, tag, extension, error) &&
             name_file(&answer_path, folder, stem, tag, "ans", error);
        taken = ok && !(can_hold(path, input) && (!answers || can_hold(answer_path, answers)));
    }
    if (ok)
        make_folders(path);
    ok = ok &&
         (!answers || holds(answer_path, answers) ||
          document_save(answers, answer_path, FILE_NEW, error)) &&
         (holds(path, input) || document_save(input, path, FILE_NEW, error));
    free(answer_path);
    if (ok)
        return path;
    free(path);
    return NULL;
}

typedef struct {
    char text[80];
} file_stem;

static file_stem stem_of(const char *label, const char *kind)
{
    file_stem stem;
    (void)snprintf(stem.text, sizeof stem.text, "%.48s%s%s", label, *kind ? "-" : "", kind);
    for (char *at = stem.text; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = *at == '-' || *at == ' ' ? '-' : '_';
    /* Kattis's names start with a letter or a digit. */
    const char *start = stem.text + strspn(stem.text, "-_");
    start = *start ? start : "test";
    memmove(stem.text, start, strlen(start) + 1);
    return stem;
}

static bool write_cases(document *text, hdx_format format, const case_list *cases, hdx_error *error)
{
    bool ok = document_start(text, error);
    for (size_t i = 0; ok && i < cases->count; i++)
        ok = hdx_write_puzzle(text->out, format, cases->items[i].puzzle, error);
    return ok && hdx_write_end(text->out, format, error) && document_finish(text, error);
}

char *save_failing_input(const char *folder, const char *label, const failing_input *proof,
                         hdx_error *error)
{
    hdx_format format = hdx_format_for_puzzle(proof->cases.items->puzzle);
    for (size_t i = 1; i < proof->cases.count; i++)
        if (hdx_format_for_puzzle(proof->cases.items[i].puzzle) != format)
            format = HDX_FORMAT_JSONL;
    document text = {0};
    const file_stem stem = stem_of(label, failure_name(&proof->found));
    char *path = write_cases(&text, format, &proof->cases, error)
                     ? save_named(folder, stem.text, hdx_format_name(format), &text, NULL, error)
                     : NULL;
    document_free(&text);
    return path;
}

char *save_test(const char *folder, const char *label, const case_list *cases, bool single_case,
                hdx_error *error)
{
    const hdx_rule rule = cases->items->puzzle->rule;
    document input = {0}, answers = {0};
    const bool ok = write_cases(&input, hdx_format_for_rule(rule), cases, error) &&
                    document_start(&answers, error);
    for (size_t i = 0; ok && i < cases->count; i++)
        (void)fprintf(
            answers.out, "%s\n",
            judge_line_for(rule, single_case, i + 1, answer_of_cost(cases->items[i].known.upper))
                .text);
    char *path = ok && document_finish(&answers, error)
                     ? save_named(folder, stem_of(label, "").text, "in", &input, &answers, error)
                     : NULL;
    document_free(&input);
    document_free(&answers);
    return path;
}

/* A finished document that is a view of the file, which may be too large to read into memory. */
static bool map_file(document *view, const char *path, hdx_error *error)
{
    static char nothing[] = "";
    struct stat status;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    char *text = fd < 0 || fstat(fd, &status) != 0 ? MAP_FAILED
                 : status.st_size == 0
                     ? nothing
                     : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    const bool ok =
        text != MAP_FAILED || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", path);
    if (ok)
        *view = (document){.text = text, .size = (size_t)status.st_size};
    if (fd >= 0)
        (void)close(fd);
    return ok;
}

static void unmap_file(const document *view)
{
    if (view->size > 0)
        (void)munmap(view->text, view->size);
}

char *save_instance(const problem *p, const char *folder, const char *label, const char *kind,
                    const file_instance *file, hdx_error *error)
{
    /* A compressed file keeps both of its extensions. */
    const char *name = strrchr(file->path, '/') + 1;
    size_t stem = strlen(name);
    (void)unpacker_of(as_file_problem(p), name, &stem);
    const char *dot = memrchr(name, '.', stem);
    document input = {0}, answer = {0};
    const bool has_answer = file->answer_path != NULL;
    char *path = map_file(&input, file->path, error) &&
                         (!has_answer || map_file(&answer, file->answer_path, error))
                     ? save_named(folder, stem_of(label, kind).text, dot ? dot + 1 : "in", &input,
                                  has_answer ? &answer : NULL, error)
                     : NULL;
    unmap_file(&input);
    unmap_file(&answer);
    return path;
}
