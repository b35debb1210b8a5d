/* Reading a space from the flags. */
#include <string.h>

#include "bench/support/document.h"
#include "bench/support/template.h"
#include "bench/tune/space.h"
#include "support/error.h"

static size_t find_parameter(const space *s, const char *name, size_t size)
{
    size_t which = 0;
    while (which < s->count &&
           (strncmp(s->parameters[which].name, name, size) != 0 || s->parameters[which].name[size]))
        which++;
    return which;
}

static bool read_number(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end > text && *end == '\0' && isfinite(*number);
}

/* Takes over the parameter. */
static bool add(space *s, parameter made, hdx_error *error)
{
    const value_set *values = &made.values;
    bool ok = s->count < SPACE_MAX_PARAMETERS ||
              HDX_FAIL(error, "there are more than %d parameters", SPACE_MAX_PARAMETERS);
    if (ok && find_parameter(s, made.name, strlen(made.name)) < s->count)
        ok = HDX_FAIL(error, "there are two parameters named '%s'", made.name);
    bool rises = true, falls = true;
    double before = NAN, number;
    for (size_t i = 0; ok && i < values->count; i++, before = number) {
        const bool is_number = read_number(values->items[i], &number);
        rises = rises && is_number && !(number < before);
        falls = falls && is_number && !(number > before);
        for (size_t k = 0; ok && k < i; k++)
            if (strcmp(values->items[k], values->items[i]) == 0)
                ok = HDX_FAIL(error, "%s has the value '%s' twice", made.name, values->items[i]);
    }
    if (!ok) {
        parameter_free(&made);
        return false;
    }
    const size_t which = s->count++;
    s->parameters[which] = made;
    s->ordered[which] = rises || falls;
    if (values->kind == VALUES_WHOLE && !values->logarithmic)
        s->preset.at[which] = floor((values->low + values->high) / 2);
    else if (values->kind != VALUES_LIST)
        s->preset.at[which] = space_value_at(s, which, 0.5);
    return true;
}

bool space_add_parameter(space *s, const char *argument, hdx_error *error)
{
    parameter made;
    if (parameter_parse(&made, argument, error))
        return add(s, made, error);
    parameter_free(&made);
    return false;
}

/* The braces from `open` to `close` are named for the option that they are in, or else they choose
 * the solver. */
static bool add_braces(space *s, const char *spec, const char *open, const char *close,
                       hdx_error *error)
{
    const char *sign = memrchr(spec, '=', (size_t)(open - spec)), *name = sign;
    while (name && name > spec && !strchr(":, ", name[-1]))
        name--;
    parameter made = {.name = sign ? strndup(name, (size_t)(sign - name)) : strdup("solver")};
    if (!made.name)
        return HDX_FAIL_MEMORY(error);
    if (values_parse(&made.values, open + 1, (size_t)(close - open - 1), error))
        return add(s, made, error);
    parameter_free(&made);
    return false;
}

static bool write_spec(FILE *out, space *s, const char *spec, hdx_error *error)
{
    const size_t declared = s->count;
    const char *at = spec;
    for (const char *open, *close; (open = strpbrk(at, "{}")); at = close + 1) {
        close = strpbrk(open + 1, "{}");
        if (*open != '{' || !close || *close != '}')
            return HDX_FAIL(error, "the braces of '%s' do not come in pairs", spec);
        size_t which = find_parameter(s, open + 1, (size_t)(close - open - 1));
        if (which >= declared) {
            which = s->count;
            if (!add_braces(s, spec, open, close, error))
                return false;
        }
        (void)fprintf(out, "%.*s{%s}", (int)(open - at), at, s->parameters[which].name);
    }
    (void)fputs(at, out);
    return true;
}

bool space_set_pattern(space *s, const char *text, bool is_spec, hdx_error *error)
{
    document pattern = {0};
    if (!document_start(&pattern, error))
        return false;
    if (!is_spec)
        (void)fputs(text, pattern.out);
    if ((is_spec && !write_spec(pattern.out, s, text, error)) ||
        !document_finish(&pattern, error)) {
        document_free(&pattern);
        return false;
    }
    s->pattern = pattern.text;
    for (const parameter *each = s->parameters; each < s->parameters + s->count; each++)
        if (!template_names(s->pattern, each->name))
            return HDX_FAIL(error, "--param %s is given, but '%s' has no {%s}", each->name, text,
                            each->name);
    return space_size(s) > 1 ||
           HDX_FAIL(error, "there is nothing to tune; %s",
                    is_spec ? "give an option some values, as in 'astar:weight={1.0..3.0}'"
                            : "put {NAME} in the command, and add --param NAME=VALUES");
}

bool space_set_default(space *s, const char *argument, hdx_error *error)
{
    const char *sign = strchr(argument, '=');
    const size_t which = sign ? find_parameter(s, argument, (size_t)(sign - argument)) : s->count;
    if (which == s->count) {
        HDX_FAIL(error, "--default takes NAME=VALUE, not '%s'; the parameters are", argument);
        for (size_t i = 0; i < s->count; i++)
            hdx_error_append(error, "%s %s", i ? "," : "", s->parameters[i].name);
        return false;
    }
    const value_set *values = &s->parameters[which].values;
    double number, listed;
    const bool is_number = read_number(sign + 1, &number);
    for (size_t i = 0; i < values->count; i++) {
        s->preset.at[which] = (double)i;
        if (strcmp(values->items[i], sign + 1) == 0 ||
            (is_number && s->ordered[which] && read_number(values->items[i], &listed) &&
             listed == number))
            return true;
    }
    s->preset.at[which] = number + 0.0;
    return (values->kind != VALUES_LIST && is_number && number >= values->low &&
            number <= values->high && (values->kind == VALUES_REAL || number == floor(number))) ||
           HDX_FAIL(error, "--default %s is not among the values of %s", argument,
                    s->parameters[which].name);
}

void space_free(space *s)
{
    for (size_t i = 0; i < s->count; i++)
        parameter_free(&s->parameters[i]);
    free(s->pattern);
    *s = (space){0};
}
