#include "bench/exec/solver_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "bench/exec/braces.h"
#include "bench/records/lines.h"
#include "bench/support/shell.h"
#include "bench/support/template.h"
#include "bench/support/values.h"
#include "support/array.h"
#include "support/error.h"

typedef struct {
    solver_list *all;
    solver_kind kind;
    const char *label;
    int label_size; /* 0 if the spec is its own label */
} addition;

/* A label may start with '='. A spec's own '=' signs come after a name and a colon. */
static const char *end_of_label(solver_kind kind, const char *argument)
{
    const char *after_name = argument;
    while (isalnum((unsigned char)*after_name) || (*after_name && strchr("-_{,}", *after_name)))
        after_name++;
    if (*argument == '\0' || (kind != SOLVER_EXTERNAL && *after_name == ':'))
        return NULL;
    return strchr(argument + 1, '=');
}

static bool check_label_is_new(const solver_list *all, const char *label, hdx_error *error)
{
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->items[i].label, label) == 0)
            return HDX_FAIL(error, "two solvers are named '%s'; give each a LABEL= of its own",
                            label);
    return true;
}

static bool add_one(void *data, const char *text, const char *suffix, hdx_error *error)
{
    const addition *to = data;
    solver_list *all = to->all;
    solver_config added = {.kind = to->kind,
                           .stem = (size_t)to->label_size,
                           .text = strdup(text),
                           .promise = solver_list_problem(all)->promise};
    if (asprintf(&added.label, "%.*s%s", to->label_size, to->label,
                 to->label_size ? suffix : text) < 0)
        added.label = NULL;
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

const char *solver_text_of(solver_kind kind, const char *argument, hdx_error *error)
{
    const char *mark = end_of_label(kind, argument);
    const char *text = mark ? mark + 1 : argument;
    const bool external = kind == SOLVER_EXTERNAL;
    if (text[strspn(text, " \t")] != '\0' && (mark || !external))
        return text;
    HDX_FAIL(error, "'%s' must have the form %s", argument,
             external ? "LABEL=COMMAND, as in 'mine=./a.out'" : "[LABEL=]SPEC");
    return NULL;
}

bool solver_list_add(solver_list *all, solver_kind kind, const char *argument, hdx_error *error)
{
    const char *text = solver_text_of(kind, argument, error);
    if (!text)
        return false;
    addition to = {all, kind, argument, text > argument ? (int)(text - 1 - argument) : 0};
    /* The braces of a command are the shell's. */
    return kind == SOLVER_EXTERNAL
               ? add_one(&to, text, "", error)
               : braces_expand(text, EXPERIMENT_MAX_SOLVERS, add_one, &to, error);
}

/* Without a value, it adds a copy. */
static bool add_variant(solver_list *to, const solver_config *who, const placeholder *value,
                        hdx_error *error)
{
    if (to->count == EXPERIMENT_MAX_SOLVERS)
        return HDX_FAIL(error, "there are more than %d solvers", EXPERIMENT_MAX_SOLVERS);
    char *text = template_fill(who->text, value, value != NULL, error);
    char *label = command_of(error, value ? "%s-%s" : "%s", who->label, value ? value->value : "");
    bool ok = text && label &&
              add_one(&(addition){to, who->kind, label, (int)strlen(label)}, text, "", error);
    free(text);
    free(label);
    if (!ok)
        return false;
    solver_config *added = &to->items[to->count - 1];
    added->promise = who->promise;
    added->built_in = who->built_in;
    added->randomised = who->randomised;
    added->stem = who->stem;
    if (value)
        added->parameters = command_of(error, "%s%s%s=%s", who->parameters ? who->parameters : "",
                                       who->parameters ? "," : "", value->name, value->value);
    else if (who->parameters)
        added->parameters = command_of(error, "%s", who->parameters);
    return added->parameters || !(value || who->parameters);
}

bool solver_list_sweep(solver_list *all, const char *argument, hdx_error *error)
{
    parameter swept;
    solver_list made = *all;
    made.items = NULL;
    made.count = made.capacity = 0;
    bool used = false, ok = parameter_parse(&swept, argument, error) &&
                            values_list(&swept.values, EXPERIMENT_MAX_SOLVERS, error);
    for (const solver_config *who = all->items; ok && who < all->items + all->count; who++) {
        const bool has_it = who->kind == SOLVER_EXTERNAL && template_names(who->text, swept.name);
        used = used || has_it;
        ok = has_it || add_variant(&made, who, NULL, error);
        for (size_t i = 0; ok && has_it && i < swept.values.count; i++)
            ok = add_variant(&made, who, &(placeholder){swept.name, swept.values.items[i], false},
                             error);
    }
    ok = ok &&
         (used ||
          HDX_FAIL(
              error,
              "--param %s is given, but no external command has {%s}, or the name is given twice",
              argument, swept.name));
    parameter_free(&swept);
    solver_list_free(ok ? all : &made);
    if (ok)
        *all = made;
    return ok;
}

void solver_list_set_problem(solver_list *all, const problem *p)
{
    all->problem = p;
    for (size_t i = 0; i < all->count; i++)
        all->items[i].promise = p->promise;
}

bool solver_list_check(solver_list *all, hdx_error *error)
{
    for (solver_config *who = all->items; who < all->items + all->count; who++) {
        if (who->kind == SOLVER_EXTERNAL)
            continue;
        const problem *p = solver_list_problem(all);
        solver_traits traits;
        if (!p->type->worker)
            return HDX_FAIL(error,
                            "'%s' would solve snake puzzles; under the problem %s, name a program "
                            "with --external LABEL=COMMAND",
                            who->text, p->name);
        if (!p->type->worker->describe(all->registry, who->text, &traits, error))
            return false;
        who->promise = traits.promise;
        who->built_in = traits.built_in;
        who->randomised |= traits.randomised;
    }
    return true;
}

/* A label also stands for the solvers that a sweep made of it. */
static bool answers_to(const solver_config *who, const char *label, size_t size)
{
    return strncmp(who->label, label, size) == 0 &&
           (who->label[size] == '\0' || (size > 0 && size == who->stem));
}

bool solver_list_randomise(solver_list *all, const char *label, hdx_error *error)
{
    bool found = false;
    for (solver_config *who = all->items; who < all->items + all->count; who++)
        if (answers_to(who, label, strlen(label)))
            found = who->randomised = true;
    return found || HDX_FAIL(error, "--randomised takes a solver's label, and none is '%s'", label);
}

bool solver_list_promise(solver_list *all, const char *argument, hdx_error *error)
{
    const char *mark = strrchr(argument, '=');
    const size_t size = mark ? (size_t)(mark - argument) : 0;
    bool found = false;
    for (solver_config *who = all->items; mark && who < all->items + all->count; who++) {
        if (who->kind != SOLVER_EXTERNAL || !answers_to(who, argument, size))
            continue;
        if (!promise_parse(mark + 1, &who->promise, error))
            return false;
        if (who->promise != HDX_PROMISE_EXACT && solver_list_problem(all)->goal == GOAL_EQUAL)
            return HDX_FAIL(error, "a promise is about costs, which the problem %s does not have",
                            solver_list_problem(all)->name);
        found = true;
    }
    return found ||
           HDX_FAIL(error, "'%s' must have the form LABEL=PROMISE, with an external solver's label",
                    argument);
}

void solver_list_free(solver_list *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].label);
        free(all->items[i].text);
        free(all->items[i].parameters);
    }
    free(all->items);
    *all = (solver_list){0};
}
