#include "bench/run/contestant.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

/* A label may start with '='. A spec's own '=' signs come after a name and a colon. */
static const char *end_of_label(contestant_kind kind, const char *argument)
{
    const char *after_name = argument;
    while (isalnum((unsigned char)*after_name) || *after_name == '-' || *after_name == '_')
        after_name++;
    if (*argument == '\0' || (kind != CONTESTANT_EXTERNAL && *after_name == ':'))
        return NULL;
    return strchr(argument + 1, '=');
}

static bool check_label_is_new(const lineup *all, const char *label, hdx_error *error)
{
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->items[i].label, label) == 0)
            return HDX_FAIL(error, "two solvers are named '%s'; give each a LABEL= of its own",
                            label);
    return true;
}

bool lineup_add(lineup *all, contestant_kind kind, const char *argument, hdx_error *error)
{
    const char *mark = end_of_label(kind, argument);
    const char *text = mark ? mark + 1 : argument;
    const bool external = kind == CONTESTANT_EXTERNAL;
    if (text[strspn(text, " \t")] == '\0' || (external && !mark))
        return HDX_FAIL(error, "'%s' must have the form %s", argument,
                        external ? "LABEL=COMMAND, as in 'mine=./a.out'" : "[LABEL=]SPEC");

    const contestant added = {
        .kind = kind,
        .label = mark ? strndup(argument, (size_t)(mark - argument)) : strdup(argument),
        .text = strdup(text),
    };
    const bool ok = added.label && added.text
                        ? check_label_is_new(all, added.label, error) &&
                              HDX_RESERVE(all->items, all->capacity, all->count + 1, error)
                        : HDX_FAIL_MEMORY(error);
    if (!ok) {
        free(added.label);
        free(added.text);
        return false;
    }
    all->items[all->count++] = added;
    return true;
}

static bool check_spec(const hdx_registry *registry, const char *spec, hdx_error *error)
{
    hdx_solver *solver = hdx_solver_new(registry, spec, error);
    const bool known = solver != NULL;
    hdx_solver_free(solver);
    return known;
}

bool lineup_check(const lineup *all, hdx_error *error)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind != CONTESTANT_EXTERNAL &&
            !check_spec(all->registry, all->items[i].text, error))
            return false;
    return true;
}

bool contestant_is_built_in(const contestant *who)
{
    hdx_error unknown;
    return who->kind != CONTESTANT_EXTERNAL && check_spec(NULL, who->text, &unknown);
}

void lineup_free(lineup *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].label);
        free(all->items[i].text);
    }
    free(all->items);
    *all = (lineup){0};
}
