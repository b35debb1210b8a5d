#include "bench/report/plots/columns.h"

#include <inttypes.h>
#include <jansson.h>

#include "bench/stats/grouping.h"
#include "support/array.h"
#include "support/error.h"

enum {
    ASKED_LENGTH,
    ASKED_BOARD,
    BARE_FAMILY,
    RECIPE,
    ORIGIN_COLUMNS,
};

/* Features that are computed on demand take time in step with the instances' sizes. */
#define MOST_SIZE_FOR_COMPUTED 5e6

static key_column *add_column(instance_columns *all, const char *name, size_t instances)
{
    key_column *column = &all->items[all->count++];
    column->name = strdup(name);
    column->codes = calloc(instances + 1, sizeof *column->codes);
    return column->name && column->codes ? column : NULL;
}

static bool add_value(key_column *column, const char *text, double number, hdx_error *error)
{
    if (!HDX_RESERVE(column->values, column->capacity, column->count + 1, error))
        return false;
    column->values[column->count] = (column_entry){strdup(text), number};
    return column->values[column->count++].text || HDX_FAIL_MEMORY(error);
}

static bool add_key(instance_columns *all, const measurements *m, const instance_key *key,
                    hdx_error *error)
{
    key_column *column = add_column(all, key->name, m->experiment->instance_count);
    if (!column)
        return HDX_FAIL_MEMORY(error);
    const instance_key_kind kind = key->kind;
    column->kind = kind;
    const bool is_attribute = kind == KEY_ATTRIBUTE;
    const bool is_word =
        is_attribute && experiment_attribute(m->experiment, key->attribute).kind == ATTRIBUTE_WORD;
    column->is_numeric = kind == KEY_PARAMETER || (is_attribute && !is_word);
    column->is_feature =
        is_attribute &&
        (!m->experiment->problem->type->format->origin ||
         experiment_attribute(m->experiment, key->attribute).kind == ATTRIBUTE_FEATURE);
    column->is_input = kind == KEY_PARAMETER || kind == KEY_SET || is_word;
    all->set = kind == KEY_SET ? column : all->set;
    all->length = is_attribute && strcmp(key->name, "length") == 0 ? column : all->length;
    grouping g;
    bool ok = group_instances(&g, m, key, SIZE_MAX, error);
    for (uint32_t code = 0; ok && code < g.count; code++) {
        const instance_subset members = group_members(&g, code);
        for (size_t i = 0; i < members.count; i++)
            column->codes[members.instances[i]] = code;
        if (isnan(g.groups[code].number) && strcmp(g.groups[code].name, NO_VALUE) != 0)
            column->is_numeric = false;
        ok = add_value(column, g.groups[code].name, g.groups[code].number, error);
    }
    grouping_free(&g);
    return ok;
}

/* `known` maps each text of the column to its code. */
static bool set_text(key_column *column, json_t *known, size_t instance, const char *text,
                     hdx_error *error)
{
    const json_t *code = json_object_get(known, text);
    column->codes[instance] = (uint32_t)(code ? (size_t)json_integer_value(code) : column->count);
    return code || ((json_object_set_new(known, text, json_integer(column->codes[instance])) == 0 ||
                     HDX_FAIL_MEMORY(error)) &&
                    add_value(column, text, NAN, error));
}

typedef struct {
    char text[32];
} asked_text;

static asked_text asked_for(const experiment *e, size_t index, const json_t *origin,
                            const char *key)
{
    asked_text asked;
    const char *range = json_string_value(json_object_get(origin, key));
    const double actual = experiment_value(e, index, experiment_find_attribute(e, key)).number;
    if (range && strlen(range) < sizeof asked.text)
        (void)snprintf(asked.text, sizeof asked.text, "%s", range);
    else
        (void)snprintf(asked.text, sizeof asked.text, isnan(actual) ? NO_VALUE : "%.15g", actual);
    return asked;
}

/* A generator's parameters have columns of their own, and the name of a file is a set. */
static char *bare_family(const experiment *e, size_t index, bool generated)
{
    instance_name_buffer buffer;
    const char *id = e->problem->type->format->id(e->store, index, &buffer);
    const char *given = experiment_facts(e, index).family, *family = given ? given : NO_VALUE;
    const size_t length = strlen(family);
    if (generated)
        return strndup(family, strcspn(family, ":"));
    const char *number = id ? strrchr(id, '#') : NULL;
    const bool is_file =
        number && (size_t)(number - id) >= length && strncmp(number - length, family, length) == 0;
    return strdup(is_file ? NO_VALUE : family);
}

static bool read_origin(key_column *columns, json_t *const *known, const experiment *e,
                        size_t index, hdx_error *error)
{
    static const char *const elsewhere[] = {"family", "seed", "number", "rows", "cols", "length"};
    instance_buffer buffer;
    const char *text = experiment_origin(e, index, &buffer);
    json_t *origin = text ? json_loads(text, 0, NULL) : NULL;
    const asked_text length = asked_for(e, index, origin, "length");
    char board[3 * sizeof length.text];
    (void)snprintf(board, sizeof board, "%s × %s", asked_for(e, index, origin, "rows").text,
                   asked_for(e, index, origin, "cols").text);
    for (size_t i = 0; i < HDX_COUNT_OF(elsewhere); i++)
        (void)json_object_del(origin, elsewhere[i]);
    char *recipe = origin ? json_dumps(origin, JSON_COMPACT) : NULL;
    char *family = bare_family(e, index, text);
    const char *const texts[ORIGIN_COLUMNS] = {length.text, board, family,
                                               recipe ? recipe : NO_VALUE};
    bool ok = (family && (recipe || !origin)) || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < ORIGIN_COLUMNS; i++)
        ok = set_text(&columns[i], known[i], index, texts[i], error);
    free(family);
    free(recipe);
    json_decref(origin);
    return ok;
}

static bool add_origins(instance_columns *all, const experiment *e, hdx_error *error)
{
    static const char *const names[ORIGIN_COLUMNS] = {"length", "boards", "family", "recipe"};
    key_column *columns = &all->items[all->count];
    json_t *known[ORIGIN_COLUMNS] = {NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < ORIGIN_COLUMNS; i++) {
        ok = (add_column(all, names[i], e->instance_count) && (known[i] = json_object())) ||
             HDX_FAIL_MEMORY(error);
        columns[i].is_input = true;
    }
    for (size_t instance = 0; ok && instance < e->instance_count; instance++)
        ok = read_origin(columns, known, e, instance, error);
    for (size_t i = 0; i < ORIGIN_COLUMNS; i++)
        json_decref(known[i]);
    all->asked_length = &columns[ASKED_LENGTH];
    all->asked_board = &columns[ASKED_BOARD];
    all->family = &columns[BARE_FAMILY];
    all->recipe = &columns[RECIPE];
    return ok;
}

static double total_size(const experiment *e)
{
    double total = 0;
    for (size_t i = 0; i < e->instance_count; i++)
        total += experiment_facts(e, i).size;
    return total;
}

bool instance_columns_fill(instance_columns *all, const measurements *m, hdx_error *error)
{
    json_t *names = instance_key_names(m->experiment);
    all->items = calloc(json_array_size(names) + ORIGIN_COLUMNS, sizeof *all->items);
    size_t usual = KEY_ATTRIBUTE;
    while (experiment_attribute(m->experiment, usual - KEY_ATTRIBUTE).name)
        usual++;
    const bool too_large = total_size(m->experiment) > MOST_SIZE_FOR_COMPUTED;
    bool ok = (names && all->items) || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < json_array_size(names); i++) {
        /* Where a parameter has taken one of the usual names, it comes again under its full one. */
        instance_key key;
        hdx_error unknown;
        if (instance_key_find(&key, m->experiment, json_string_value(json_array_get(names, i)),
                              &unknown) &&
            (key.kind == KEY_PARAMETER) == (i >= usual) &&
            !(too_large && key.kind == KEY_ATTRIBUTE &&
              experiment_attribute(m->experiment, key.attribute).computed))
            ok = add_key(all, m, &key, error);
    }
    json_decref(names);
    all->key_count = all->count;
    return ok && (!m->experiment->problem->type->format->origin ||
                  add_origins(all, m->experiment, error));
}

size_t shown_features(const instance_columns *all, const char *first,
                      const key_column *features[MOST_SHOWN_FEATURES])
{
    size_t count = 0;
    for (int named = 1; named >= 0; named--)
        for (const key_column *key = all->items; key < all->items + all->key_count; key++)
            if (key->is_feature && key->count > 1 && count < MOST_SHOWN_FEATURES &&
                (first && strcmp(key->name, first) == 0) == named)
                features[count++] = key;
    return count;
}

void instance_columns_free(instance_columns *all)
{
    for (size_t i = 0; i < all->count; i++) {
        for (size_t k = 0; k < all->items[i].count; k++)
            free(all->items[i].values[k].text);
        free(all->items[i].values);
        free(all->items[i].codes);
        free(all->items[i].name);
    }
    free(all->items);
}
