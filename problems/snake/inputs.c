#include "problems/snake/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/records/results.h"
#include "bench/support/escape.h"
#include "bench/support/message.h"
#include "bench/support/output_guard.h"
#include "formats/format.h"
#include "problems/snake/answer_file.h"
#include "problems/snake/snake.h"
#include "support/array.h"
#include "support/error.h"

/* A failure stays in the stream's error flag. */
static void flush_output(void *data)
{
    (void)data;
    (void)fflush(stdout);
}

static void warn(const char *file, uint64_t line, const char *text)
{
    hdx_error warning;
    HDX_FAIL_AT(&warning, file, line, "warning: %s", text);
    print_message("holedox", &warning);
}

typedef struct {
    const input_walk *given;
    uint64_t seen, visited;
} walker;

static bool visit_puzzle(walker *walk, input_puzzle *input, hdx_error *error)
{
    const char *wanted = walk->given->choice.id;
    walk->seen++;
    input->number++;
    if (wanted) {
        char *id = input_puzzle_id(input);
        if (!id)
            return HDX_FAIL_MEMORY(error);
        const bool matches = strcmp(id, wanted) == 0;
        free(id);
        if (!matches)
            return true;
    }
    walk->visited++;
    const bool ok = walk->given->visit(walk->given->data, input, error);
    input->is_first = false;
    return ok;
}

static bool visit_reader(walker *walk, hdx_reader *reader, answer_file *answers,
                         input_puzzle *input, hdx_error *error)
{
    for (const hdx_puzzle *puzzle; (puzzle = hdx_reader_next(reader, error));) {
        hdx_puzzle answered;
        input->puzzle = puzzle;
        input->format = hdx_reader_format(reader);
        input->line = hdx_reader_puzzle_line(reader);
        if (answers) {
            answered = *puzzle;
            input->puzzle = &answered;
        }
        const bool ok = (!answers || answer_file_next(answers, &answered.expected, error)) &&
                        visit_puzzle(walk, input, error);
        input->puzzle = NULL;
        if (!ok)
            return false;
    }
    return error->kind == HDX_ERROR_NONE && (!answers || answer_file_end(answers, error));
}

static bool visit_text(walker *walk, int fd, input_puzzle *input, hdx_error *error)
{
    const input_choice *choice = &walk->given->choice;
    answer_file *answers = NULL;
    /* Another rule has other answers. */
    if (!choice->rule_given && !answer_file_open(&answers, input->file, error))
        return false;
    hdx_reader *reader = hdx_reader_from_fd(fd, input->file, error);
    if (reader && choice->rule_given)
        hdx_reader_set_rule(reader, choice->rule);
    if (reader) {
        hdx_reader_set_poj_options(reader, walk->given->keep_listing, choice->concatenated);
        hdx_reader_before_read(reader,
                               walk->given->before_read ? walk->given->before_read : flush_output,
                               walk->given->data);
    }
    const bool ok = reader && visit_reader(walk, reader, answers, input, error);
    if (reader && hdx_reader_unread_line(reader))
        warn(input->file, hdx_reader_unread_line(reader),
             "text after the closing 0 0 0 is not read; --concatenated reads it");
    hdx_reader_free(reader);
    answer_file_close(answers);
    return ok;
}

static bool visit_results(walker *walk, input_puzzle *input, hdx_error *error)
{
    const input_choice *choice = &walk->given->choice;
    experiment e;
    instance_buffer buffer;
    if (!results_load(&e, input->file, error))
        return false;
    bool ok = problem_check_runnable(e.problem, input->file, error) &&
              (e.problem == &snake_problem ||
               HDX_FAIL(error, "%s has instances of the problem %s, not puzzles", input->file,
                        e.problem->name));
    input->format = HDX_FORMAT_JSONL;
    input->line = 1;
    for (size_t i = 0; ok && i < e.instance_count; i++) {
        hdx_puzzle puzzle = *(const hdx_puzzle *)experiment_instance(&e, i, &buffer);
        if (choice->rule_given && choice->rule != puzzle.rule) {
            puzzle.rule = choice->rule;
            puzzle.expected = HDX_ANSWER_UNKNOWN;
        }
        input->puzzle = &puzzle;
        ok = visit_puzzle(walk, input, error);
        input->puzzle = NULL;
    }
    experiment_free(&e);
    return ok;
}

static bool visit_file(walker *walk, const char *path, const char *in_folder, hdx_error *error)
{
    input_puzzle input = {.file = path, .in_folder = in_folder, .is_first = true};
    const bool is_stdin = strcmp(path, "-") == 0;
    const int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    const bool ok = holds_results(fd) ? visit_results(walk, &input, error)
                                      : visit_text(walk, fd, &input, error);
    if (!is_stdin)
        (void)close(fd);
    if (!ok && !is_stdin && input.number == 0 && file_is_of_kind(path, FILE_CERTIFICATES))
        return HDX_FAIL_AT(error, path, 1, "this file has certificates, not puzzles");
    if (!ok || input.number > 0)
        return ok;
    if (walk->given->may_be_empty)
        warn(path, 1, "there is no puzzle here");
    return walk->given->may_be_empty || HDX_FAIL(error, "%s has no puzzles", path);
}

static bool is_puzzle_file(const FTSENT *entry)
{
    const char *dot = strrchr(entry->fts_name, '.');
    hdx_format format;
    hdx_error why;
    /* The results that a subfolder keeps, as one of shards does, would bring each puzzle twice. */
    return dot && (strcmp(dot, ".in") == 0 || hdx_format_parse(dot + 1, &format, &why)) &&
           !(entry->fts_level > 1 && path_holds_results(entry->fts_path)) &&
           !(strcmp(dot, ".jsonl") == 0 && file_is_of_kind(entry->fts_path, FILE_CERTIFICATES));
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Other programs use .in and .jsonl too, as in Makefile.in. Answers beside it mark a test. */
static bool is_foreign(const FTSENT *entry, hdx_error *why)
{
    const char *dot = strrchr(entry->fts_name, '.');
    answer_file *answers = NULL;
    if (entry->fts_info != FTS_F || (strcmp(dot, ".in") != 0 && strcmp(dot, ".jsonl") != 0) ||
        !answer_file_open(&answers, entry->fts_path, why) || answers) {
        answer_file_close(answers);
        return false;
    }
    const int fd = open(entry->fts_path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    why->kind = HDX_ERROR_NONE;
    hdx_reader *reader = hdx_reader_from_fd(fd, entry->fts_path, why);
    const bool refused = reader && !hdx_reader_next(reader, why) && why->kind == HDX_ERROR_INPUT;
    hdx_reader_free(reader);
    (void)close(fd);
    return refused;
}

typedef enum {
    READ_OWN_FILES,
    READ_ANY_DEPTH,
    READ_NOTHING, /* but warn of the first file in a subfolder */
} folder_pass;

/* Sets *any if the pass meets a file that it is for. */
static bool visit_member(walker *walk, const char *folder, const FTSENT *entry, folder_pass pass,
                         bool *any, hdx_error *error)
{
    const bool is_nested = entry->fts_level > 1;
    hdx_error why;
    if ((pass == READ_NOTHING && !is_nested) || !is_puzzle_file(entry))
        return true;
    if (is_nested && is_foreign(entry, &why)) {
        if (pass != READ_NOTHING)
            warn(entry->fts_path, 1,
                 "this file is left out, since it does not start with a puzzle");
        return true;
    }
    *any = true;
    if (pass == READ_NOTHING) {
        warn(
            entry->fts_path, 1,
            "this and any other file in a subfolder is left out; name the subfolders to read them");
        return true;
    }
    const char *below = entry->fts_path + strlen(folder);
    return visit_file(walk, entry->fts_path, below + strspn(below, "/"), error);
}

static bool pass_over_folder(walker *walk, char *path, folder_pass pass, bool *any,
                             hdx_error *error)
{
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_LOGICAL, by_name);
    bool ok = tree || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", path);
    *any = false;
    for (FTSENT *entry; ok && !(pass == READ_NOTHING && *any) && (entry = fts_read(tree));) {
        const int kind = entry->fts_info;
        if (entry->fts_level > 0 &&
            (entry->fts_name[0] == '.' || (kind == FTS_D && pass == READ_OWN_FILES))) {
            (void)fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR) {
            errno = entry->fts_errno;
            ok = pass == READ_NOTHING ||
                 HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", entry->fts_path);
        } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC) {
            ok = visit_member(walk, path, entry, pass, any, error);
        }
    }
    if (tree)
        (void)fts_close(tree);
    return ok;
}

/* Certificates and resumed results go by the order of a folder's puzzles, so what lies in its
 * subfolders must not join those unasked. */
static bool visit_folder(walker *walk, char *path, hdx_error *error)
{
    bool any = false;
    if (!walk->given->any_depth && !pass_over_folder(walk, path, READ_OWN_FILES, &any, error))
        return false;
    if (any)
        return pass_over_folder(walk, path, READ_NOTHING, &any, error);
    return pass_over_folder(walk, path, READ_ANY_DEPTH, &any, error) &&
           (any || HDX_FAIL(error, "%s has no .poj, .grid or .jsonl file, nor a .in", path));
}

static bool visit_path(walker *walk, char *path, hdx_error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return visit_file(walk, path, NULL, error);
    return visit_folder(walk, path, error);
}

static bool fail_to_match(uint64_t seen, hdx_error *error)
{
    return HDX_FAIL(error, "--id matches no puzzle; the input has %" PRIu64, seen);
}

bool visit_inputs(const input_walk *given, char *const *paths, size_t count, hdx_error *error)
{
    walker walk = {.given = given};
    for (size_t i = 0; i < HDX_MAX(count, 1); i++)
        if (!visit_path(&walk, count ? paths[i] : (char[]){"-"}, error))
            return false;
    return walk.visited > 0 || !given->choice.id || fail_to_match(walk.seen, error);
}

static char *file_name(const input_puzzle *input)
{
    const char *alone = strcmp(input->file, "-") == 0 ? "stdin" : basename(input->file);
    return escaped_copy(escape_utf8, input->in_folder ? input->in_folder : alone);
}

char *input_puzzle_id(const input_puzzle *input)
{
    if (input->puzzle->id)
        return strdup(input->puzzle->id);
    char *name = file_name(input), *id = NULL;
    if (name && asprintf(&id, "%s#%" PRIu64, name, input->number) < 0)
        id = NULL;
    free(name);
    return id;
}

typedef struct {
    puzzle_list *list;
    char *name; /* of the present file */
} loading;

static bool add_to_list(void *data, const input_puzzle *input, hdx_error *error)
{
    loading *self = data;
    if (input->is_first) {
        free(self->name);
        self->name = file_name(input);
    }
    if (!self->name)
        return HDX_FAIL_MEMORY(error);
    puzzle_list *list = self->list;
    return puzzle_list_add(list, input->puzzle, error) &&
           (input->puzzle->id || puzzle_list_name_last(list, self->name, input->number, error)) &&
           (input->puzzle->family ||
            hdx_puzzle_set_text(&list->items[list->count - 1]->family, self->name, error));
}

bool puzzle_list_load(puzzle_list *list, char *const *paths, size_t count, input_choice choice,
                      hdx_error *error)
{
    loading self = {.list = list};
    const bool ok =
        visit_inputs(&(input_walk){add_to_list, &self, .choice = choice}, paths, count, error);
    free(self.name);
    return ok;
}

bool puzzle_list_keep_id(puzzle_list *list, const char *id, hdx_error *error)
{
    const size_t total = list->count;
    if (!id)
        return true;
    list->count = 0;
    for (size_t i = 0; i < total; i++) {
        if (list->items[i]->id && strcmp(list->items[i]->id, id) == 0)
            list->items[list->count++] = list->items[i];
        else
            hdx_puzzle_free(list->items[i]);
    }
    return list->count > 0 || fail_to_match(total, error);
}
