#include "bench/suites/puzzle_list.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "bench/support/escape.h"
#include "bench/support/message.h"
#include "support/array.h"
#include "support/error.h"

bool puzzle_list_add(puzzle_list *list, const hdx_puzzle *puzzle, hdx_error *error)
{
    if (!HDX_RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    hdx_puzzle *copy = hdx_puzzle_copy(puzzle, error);
    if (!copy)
        return false;
    hdx_board *before = list->count ? list->items[list->count - 1]->board : NULL;
    if (before && before != copy->board && hdx_board_equal(before, copy->board)) {
        hdx_board_release(copy->board);
        copy->board = hdx_board_retain(before);
    }
    list->items[list->count++] = copy;
    return true;
}

bool puzzle_list_name_last(puzzle_list *list, const char *name, uint64_t number, hdx_error *error)
{
    char *id;
    if (asprintf(&id, "%s#%" PRIu64, name, number) < 0)
        return HDX_FAIL_MEMORY(error);
    hdx_puzzle *last = list->items[list->count - 1];
    free(last->id);
    last->id = id;
    return true;
}

/* `name` is UTF-8. */
static bool add_all(puzzle_list *list, hdx_reader *reader, const char *name, hdx_error *error)
{
    uint64_t number = 0;
    for (const hdx_puzzle *puzzle; (puzzle = hdx_reader_next(reader, error));) {
        number++;
        if (!puzzle_list_add(list, puzzle, error) ||
            (!puzzle->id && !puzzle_list_name_last(list, name, number, error)) ||
            (!puzzle->family &&
             !hdx_puzzle_set_text(&list->items[list->count - 1]->family, name, error)))
            return false;
    }
    return error->kind == HDX_ERROR_NONE;
}

static bool load_descriptor(puzzle_list *list, int fd, const char *path, const hdx_rule *rule,
                            hdx_error *error)
{
    hdx_reader *reader = hdx_reader_from_fd(fd, path, error);
    if (!reader)
        return false;
    if (rule)
        hdx_reader_set_rule(reader, *rule);
    const size_t count_before = list->count;
    char *name = escaped_copy(escape_utf8, strcmp(path, "-") == 0 ? "stdin" : basename(path));
    const bool ok = name ? add_all(list, reader, name, error) : HDX_FAIL_MEMORY(error);
    warn_of_unread_text(reader, path);
    free(name);
    hdx_reader_free(reader);
    return ok && (list->count > count_before || HDX_FAIL(error, "%s has no puzzles", path));
}

bool puzzle_list_load(puzzle_list *list, const char *path, const hdx_rule *rule, hdx_error *error)
{
    if (strcmp(path, "-") == 0)
        return load_descriptor(list, STDIN_FILENO, path, rule, error);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    const bool ok = load_descriptor(list, fd, path, rule, error);
    (void)close(fd);
    return ok;
}

void puzzle_list_free(puzzle_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        hdx_puzzle_free(list->items[i]);
    free(list->items);
    *list = (puzzle_list){0};
}
