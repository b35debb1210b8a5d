#include "cli/inputs.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "bench/support/message.h"
#include "formats/format.h"
#include "support/error.h"

/* A failure stays in the stream's error flag. */
static void flush_stream(void *stream)
{
    (void)fflush(stream);
}

static bool visit_descriptor(int fd, const char *name, rule_option rule, input_visitor *visit,
                             void *data, hdx_error *error)
{
    hdx_reader *reader = hdx_reader_from_fd(fd, name, error);
    if (!reader)
        return false;
    if (rule.given)
        hdx_reader_set_rule(reader, rule.rule);
    hdx_reader_before_read(reader, flush_stream, stdout);

    input_puzzle input = {.file = name};
    bool ok = true;
    while (ok && (input.puzzle = hdx_reader_next(reader, error))) {
        input.format = hdx_reader_format(reader);
        input.line = hdx_reader_puzzle_line(reader);
        input.number++;
        ok = visit(data, &input, error);
    }
    warn_of_unread_text(reader, name);
    if (input.number == 0 && error->kind == HDX_ERROR_NONE) {
        hdx_error warning;
        HDX_FAIL_AT(&warning, name, 1, "warning: there is no puzzle here");
        cli_remark(&warning);
    }
    hdx_reader_free(reader);
    return ok && error->kind == HDX_ERROR_NONE;
}

static bool visit_file(const char *path, rule_option rule, input_visitor *visit, void *data,
                       hdx_error *error)
{
    if (strcmp(path, "-") == 0)
        return visit_descriptor(STDIN_FILENO, path, rule, visit, data, error);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    const bool ok = visit_descriptor(fd, path, rule, visit, data, error);
    (void)close(fd);
    return ok;
}

bool visit_inputs(char *const *files, size_t count, rule_option rule, input_visitor *visit,
                  void *data, hdx_error *error)
{
    if (count == 0)
        return visit_file("-", rule, visit, data, error);
    for (size_t i = 0; i < count; i++)
        if (!visit_file(files[i], rule, visit, data, error))
            return false;
    return true;
}
