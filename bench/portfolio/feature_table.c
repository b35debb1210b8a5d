#include "bench/portfolio/feature_table.h"

#include <string.h>

#include "support/error.h"

typedef struct {
    attribute_value value;
    uint32_t instance;
} entry;

static bool is_missing(const entry *one)
{
    return !one->value.word && isnan(one->value.number);
}

static int by_value(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (is_missing(a) || is_missing(b))
        return is_missing(a) - is_missing(b);
    if (a->value.word)
        return strcmp(a->value.word, b->value.word);
    return (a->value.number > b->value.number) - (a->value.number < b->value.number);
}

/* NO_ATTRIBUTE stands for the family. A value of the other kind counts as missing. */
static attribute_value value_of(const experiment *e, size_t instance, size_t which, bool is_word)
{
    if (which == NO_ATTRIBUTE)
        return (attribute_value){experiment_facts(e, instance).family, NAN};
    const attribute_value value = experiment_value(e, instance, which);
    return (attribute_value){is_word ? value.word : NULL, is_word ? NAN : value.number};
}

/* `entries` has room for each instance. */
static bool add_column(feature_table *f, const cost_table *t, const experiment *e, size_t which,
                       entry *entries, hdx_error *error)
{
    const size_t count = t->instance_count;
    const attribute_info info = which == NO_ATTRIBUTE
                                    ? (attribute_info){.name = "family", .kind = ATTRIBUTE_WORD}
                                    : experiment_attribute(e, which);
    const bool is_word = info.kind == ATTRIBUTE_WORD;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){value_of(e, t->instances[i], which, is_word), (uint32_t)i};
    qsort(entries, count, sizeof *entries, by_value);
    if (by_value(entries, &entries[count - 1]) == 0)
        return true;
    const problem *p = e->problem;
    feature_column *column = &f->columns[f->count++];
    *column = (feature_column){
        info.name, p->type->feature_steps ? p->type->feature_steps(p, info.name) : 0,
        is_word ? calloc(count, sizeof *column->words) : NULL,
        calloc(count, sizeof *column->values), calloc(count, sizeof *column->order)};
    if ((is_word && !column->words) || !column->values || !column->order)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0, words = 0; i < count; i++) {
        const entry *one = &entries[i];
        const bool has_word = is_word && one->value.word;
        if (has_word && (i == 0 || by_value(one - 1, one) != 0))
            column->words[words++] = one->value.word;
        column->values[one->instance] = has_word ? (double)words - 1 : one->value.number;
        column->order[i] = one->instance;
    }
    return true;
}

static bool fill_steps(feature_table *f, const cost_table *t, const experiment *e, hdx_error *error)
{
    uint64_t used = 0;
    for (size_t i = 0; i < f->count; i++)
        used |= f->columns[i].steps;
    f->step_count = used ? MOST_FEATURE_STEPS - (size_t)__builtin_clzll(used) : 0;
    double *next = f->step_seconds = calloc(t->instance_count * f->step_count + 1, sizeof *next);
    for (size_t i = 0; next && i < t->instance_count; i++)
        for (size_t step = 0; step < f->step_count; step++)
            *next++ = e->problem->type->format->step_seconds(e->store, t->instances[i], step);
    return next || HDX_FAIL_MEMORY(error);
}

bool feature_table_fill(feature_table *f, const cost_table *t, const experiment *e,
                        hdx_error *error)
{
    size_t attributes = 0;
    while (experiment_attribute(e, attributes).name)
        attributes++;
    *f = (feature_table){.columns = calloc(attributes + 1, sizeof *f->columns)};
    entry *entries = calloc(t->instance_count, sizeof *entries);
    bool ok = (f->columns && entries) || HDX_FAIL_MEMORY(error);
    for (size_t which = 0; ok && which <= attributes; which++)
        ok = add_column(f, t, e, which < attributes ? which : NO_ATTRIBUTE, entries, error);
    free(entries);
    return ok && fill_steps(f, t, e, error);
}

void feature_table_free(feature_table *f)
{
    for (size_t i = 0; i < f->count; i++) {
        free((void *)f->columns[i].words);
        free(f->columns[i].values);
        free(f->columns[i].order);
    }
    free(f->columns);
    free(f->step_seconds);
    *f = (feature_table){0};
}
