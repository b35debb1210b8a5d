#include "bench/check/files.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/support/document.h"
#include "bench/support/message.h"
#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

static bool add_file(file_list *list, const char *folder, const char *name, hdx_error *error)
{
    if (!HDX_RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    case_file *file = &list->items[list->count];
    file->in_folder = folder[0] != '\0';
    const char *slash = file->in_folder && folder[strlen(folder) - 1] != '/' ? "/" : "";
    if (asprintf(&file->path, "%s%s%s", folder, slash, name) < 0)
        return HDX_FAIL_MEMORY(error);
    list->count++;
    return true;
}

static int is_puzzle_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    hdx_format format;
    hdx_error why;
    return entry->d_name[0] != '.' && dot && hdx_format_parse(dot + 1, &format, &why);
}

bool files_add(file_list *list, const char *path, hdx_error *error)
{
    struct stat status = {0};
    if (strcmp(path, "-") != 0 && stat(path, &status) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    if (!S_ISDIR(status.st_mode))
        return add_file(list, "", path, error);
    struct dirent **entries;
    const int count = scandir(path, &entries, is_puzzle_file, alphasort);
    if (count < 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", path);
    bool ok = count > 0 || HDX_FAIL(error, "%s has no .poj, .grid or .jsonl file", path);
    for (int i = 0; i < count; i++) {
        ok = ok && add_file(list, path, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

void files_free(file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    free(list->items);
}

static int32_t next_number(const char **text)
{
    char *end;
    const long number = strtol(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return (int32_t)number;
}

/* A puzzle forgets how its stones were listed, so this walks the same numbers as the reader, which
 * has already found them valid. */
static bool read_listing(const char **text, test_case *item, hdx_error *error)
{
    for (uint32_t skipped = 0; skipped < 3 + 2 * item->puzzle->length; skipped++)
        (void)next_number(text);
    const size_t count = (size_t)next_number(text);
    if (!case_list_stones(item, count, error))
        return false;
    bool plain = count == item->listed;
    for (item->listed = 0; item->listed < count; item->listed++) {
        const int32_t row = next_number(text) - 1;
        const hdx_cell stone = {row, next_number(text) - 1};
        plain = plain && hdx_cell_equal(stone, item->listing[item->listed]);
        item->listing[item->listed] = stone;
    }
    if (plain) {
        free(item->listing);
        item->listing = NULL;
        item->listed = 0;
    }
    return true;
}

static bool load(document *contents, const char *path, hdx_error *error)
{
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!in)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    const bool ok = document_start(contents, error) && document_read(contents, in, path, error) &&
                    document_finish(contents, error);
    if (in != stdin)
        (void)fclose(in);
    return ok;
}

static bool visit_reader(hdx_reader *reader, const char *text, uint64_t *line, case_visitor *visit,
                         void *data, hdx_error *error)
{
    for (const hdx_puzzle *puzzle; (puzzle = hdx_reader_next(reader, error));) {
        *line = hdx_reader_puzzle_line(reader);
        test_case item = {.puzzle = hdx_puzzle_copy(puzzle, error)};
        if (!item.puzzle ||
            (hdx_reader_format(reader) == HDX_FORMAT_POJ && !read_listing(&text, &item, error))) {
            case_free(&item);
            return false;
        }
        if (!visit(data, &item, error))
            return false;
    }
    return error->kind == HDX_ERROR_NONE;
}

bool visit_file_cases(const char *path, const hdx_rule *rule, uint64_t *line, case_visitor *visit,
                      void *data, hdx_error *error)
{
    document contents = {0};
    hdx_reader *reader = load(&contents, path, error)
                             ? hdx_reader_from_text(contents.text, contents.size, path, error)
                             : NULL;
    if (reader && rule)
        hdx_reader_set_rule(reader, *rule);
    *line = 0;
    const bool ok = reader && visit_reader(reader, contents.text, line, visit, data, error) &&
                    (*line > 0 || HDX_FAIL(error, "%s has no puzzles", path));
    if (ok)
        warn_of_unread_text(reader, path);
    hdx_reader_free(reader);
    document_free(&contents);
    return ok;
}
