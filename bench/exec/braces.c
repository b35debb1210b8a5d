#include "bench/exec/braces.h"

#include <stdlib.h>
#include <string.h>

#include "bench/support/values.h"
#include "support/error.h"

enum {
    MOST_VALUE_GROWTH = 20, /* the bytes by which a value may outgrow its range, as in 1e15..2e15 */
};

typedef struct {
    braces_visitor *visit;
    void *data;
    char *text, *suffix;
    value_set *lists;
} expansion;

static bool read_lists(const char *pattern, size_t most, value_set *list, hdx_error *error)
{
    size_t texts = 1;
    for (const char *at = pattern; (at = strpbrk(at, "{}")); at++, list++) {
        if (*at == '}')
            return HDX_FAIL(error, "'%s' has a '}' without a '{'", pattern);
        const char *values = at + 1;
        if (!(at = strpbrk(values, "{}")))
            return HDX_FAIL(error, "'%s' has a '{' without a '}'", pattern);
        if (*at == '{')
            return HDX_FAIL(error, "'%s' has braces within braces", pattern);
        if (!values_parse(list, values, (size_t)(at - values), error)) {
            hdx_error_append(error, " in its braces");
            return false;
        }
        const bool listed = values_list(list, most, error);
        if (list->count > most / texts)
            return HDX_FAIL(error, "more than %zu combinations are listed in '%s'", most, pattern);
        if (!listed)
            return false;
        texts *= list->count;
    }
    return true;
}

/* `text` and `suffix` are where those of the expansion go on. */
static bool expand(const expansion *self, const char *rest, const value_set *list, char *text,
                   char *suffix, hdx_error *error)
{
    const char *at = strchrnul(rest, '{');
    text = mempcpy(text, rest, (size_t)(at - rest));
    if (*at == '\0') {
        *text = *suffix = '\0';
        return self->visit(self->data, self->text, self->suffix, error);
    }
    for (size_t i = 0; i < list->count; i++) {
        *suffix = '-';
        if (!expand(self, strchrnul(at, '}') + 1, list + 1, stpcpy(text, list->items[i]),
                    stpcpy(suffix + 1, list->items[i]), error))
            return false;
    }
    return true;
}

bool braces_expand(const char *pattern, size_t most, braces_visitor *visit, void *data,
                   hdx_error *error)
{
    size_t lists = 0;
    for (const char *at = pattern; *at; at++)
        lists += *at == '{';
    const size_t room = strlen(pattern) + 1 + lists * MOST_VALUE_GROWTH;
    const expansion self = {visit, data, malloc(room), malloc(room),
                            calloc(lists + 1, sizeof(value_set))};
    const bool ok = self.text && self.suffix && self.lists
                        ? read_lists(pattern, most, self.lists, error) &&
                              expand(&self, pattern, self.lists, self.text, self.suffix, error)
                        : HDX_FAIL_MEMORY(error);
    for (size_t i = 0; self.lists && i < lists; i++)
        values_free(&self.lists[i]);
    free(self.lists);
    free(self.text);
    free(self.suffix);
    return ok;
}
