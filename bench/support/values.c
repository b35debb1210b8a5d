#include "bench/support/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

#define BLANKS " \t"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define LARGEST_WHOLE 0x1p53

static bool add_item(value_set *set, const char *text, size_t size, hdx_error *error)
{
    return HDX_RESERVE(set->items, set->capacity, set->count + 1, error) &&
           ((set->items[set->count++] = strndup(text, size)) || HDX_FAIL_MEMORY(error));
}

static bool read_end(const char *text, size_t size, double *end)
{
    char copy[64], *rest;
    if (size == 0 || size >= sizeof copy || strspn(text, "0123456789+-.eE" BLANKS) < size)
        return false;
    *(char *)mempcpy(copy, text, size) = '\0';
    *end = strtod(copy, &rest);
    return rest > copy && rest[strspn(rest, BLANKS)] == '\0' && isfinite(*end);
}

/* An item such as "../a" is no range, and stays a list. */
static bool read_range(value_set *set, hdx_error *error)
{
    const char *text = set->items[0], *dots = strstr(text, "..");
    const char *scale = dots ? strchrnul(dots, ':') : NULL;
    if (!dots || !read_end(text, (size_t)(dots - text), &set->low) ||
        !read_end(dots + 2, (size_t)(scale - dots - 2), &set->high))
        return true;
    const bool whole = strchr(text, '.') == dots && !strchr(dots + 2, '.') &&
                       set->low == floor(set->low) && set->high == floor(set->high);
    set->kind = whole ? VALUES_WHOLE : VALUES_REAL;
    set->logarithmic = *scale != '\0';
    if (set->logarithmic && strcmp(scale, ":log") != 0)
        return HDX_FAIL(error, "only ':log' may follow the range in '%s'", text);
    if (set->low > set->high || (whole && fmax(-set->low, set->high) >= LARGEST_WHOLE))
        return HDX_FAIL(error, "the range '%s' must go from low to high, within 2^53 if whole",
                        text);
    if (set->logarithmic && set->low <= 0)
        return HDX_FAIL(error, "the logarithmic range '%s' must start above 0", text);
    free(set->items[--set->count]);
    return true;
}

bool values_parse(value_set *set, const char *text, size_t size, hdx_error *error)
{
    *set = (value_set){0};
    for (const char *at = text, *end = text + size; at <= end;) {
        const char *comma = memchr(at, ',', (size_t)(end - at));
        const char *next = comma ? comma : end, *last = next;
        while (at < last && strchr(BLANKS, *at))
            at++;
        while (at < last && strchr(BLANKS, last[-1]))
            last--;
        if (at == last)
            return HDX_FAIL(error, "'%.*s' has an empty value", (int)size, text);
        if (!add_item(set, at, (size_t)(last - at), error))
            return false;
        at = next + 1;
    }
    return set->count != 1 || read_range(set, error);
}

bool values_list(value_set *set, size_t most, hdx_error *error)
{
    if (set->kind == VALUES_REAL)
        return HDX_FAIL(
            error, "a range of reals, such as %g..%g, is for 'holedox tune'; list the values here",
            set->low, set->high);
    const int64_t high = (int64_t)set->high;
    for (int64_t value = (int64_t)set->low;
         set->kind == VALUES_WHOLE && value <= high && set->count <= most;) {
        char text[32];
        if (!add_item(set, text, (size_t)snprintf(text, sizeof text, "%lld", (long long)value),
                      error))
            return false;
        value = set->logarithmic && value < high ? HDX_MIN(2 * value, high) : value + 1;
    }
    set->kind = VALUES_LIST;
    return set->count <= most || HDX_FAIL(error, "more than %zu values are listed", most);
}

void values_free(value_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        free(set->items[i]);
    free(set->items);
    *set = (value_set){0};
}

bool parameter_parse(parameter *made, const char *argument, hdx_error *error)
{
    const size_t size = strspn(argument, NAME_LETTERS);
    *made = (parameter){0};
    if (size == 0 || argument[size] != '=')
        return HDX_FAIL(
            error,
            "a parameter has the form NAME=VALUES, as in level=1,6,9 or level=1..9, not '%s'",
            argument);
    if (!(made->name = strndup(argument, size)))
        return HDX_FAIL_MEMORY(error);
    if (strcmp(made->name, "seed") == 0 || strcmp(made->name, "instance") == 0)
        return HDX_FAIL(error, "{%s} is filled in for each run; give the parameter another name",
                        made->name);
    return values_parse(&made->values, argument + size + 1, strlen(argument + size + 1), error);
}

void parameter_free(parameter *made)
{
    free(made->name);
    values_free(&made->values);
}
