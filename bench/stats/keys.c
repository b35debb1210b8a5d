#include "bench/stats/keys.h"

#include <jansson.h>
#include <string.h>

#include "bench/stats/quality.h"
#include "support/array.h"
#include "support/error.h"
#include "support/number.h"
#include "support/spec.h"

static const char *const key_names[KEY_ATTRIBUTE] = {"family", "set", "answer", "difficulty"};

instance_key instance_key_of(instance_key_kind kind)
{
    return (instance_key){kind, key_names[kind], NO_ATTRIBUTE};
}

instance_key attribute_key(const experiment *e, const char *name)
{
    const size_t which = experiment_find_attribute(e, name);
    return (instance_key){KEY_ATTRIBUTE, which == NO_ATTRIBUTE ? NULL : name, which};
}

instance_key size_key(const experiment *e)
{
    const instance_key size = attribute_key(e, "size");
    return size.name ? size : attribute_key(e, "bytes");
}

static void set_text(key_value *value, const char *text, size_t length)
{
    hdx_error not_a_number;
    (void)snprintf(value->buffer, sizeof value->buffer, "%.*s", (int)length, text);
    value->text = value->buffer;
    if (!hdx_parse_real("", value->text, -1e300, 1e300, &value->number, &not_a_number))
        value->number = NAN;
}

/* Small whole numbers are the usual ones, and printf would be most of a grouping's time. */
static void set_number(key_value *value, double number)
{
    char *digit = value->buffer + sizeof value->buffer - 1;
    value->number = number;
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        value->text = memcpy(value->buffer, exact_number(number).text, sizeof(number_text));
        return;
    }
    uint32_t rest = (uint32_t)number;
    *digit = '\0';
    do
        *--digit = (char)('0' + rest % 10);
    while (rest /= 10);
    value->text = digit;
}

/* Of "key=value,key=value", which may be NULL. */
static bool option_value(const char *options, const char *key, key_value *value)
{
    bool found = false;
    for (hdx_spec_option option; hdx_spec_next(&options, &option);)
        if (hdx_spec_key_is(&option, key)) {
            set_text(value, option.value, option.value_length);
            found = true;
        }
    return found;
}

bool swept_option(const solver_record *solver, const char *name, key_value *value)
{
    return option_value(solver->external ? solver->parameters : hdx_spec_options(solver->spec),
                        name, value);
}

/* The spec of the family that drew the instance, or "". It lasts as long as `*origin`. */
static const char *family_spec(const char *text, json_t **origin)
{
    *origin = text ? json_loads(text, 0, NULL) : NULL;
    const char *spec = json_string_value(json_object_get(*origin, "family"));
    return spec ? spec : "";
}

static bool parameter_value(const experiment *e, size_t index, const char *name, key_value *value)
{
    instance_buffer buffer;
    const char *text = experiment_origin(e, index, &buffer);
    const char *dot = strchr(name, '.'), *bare = dot ? dot + 1 : name;
    if (!text || !strstr(text, bare))
        return false;
    json_t *origin;
    const char *spec = family_spec(text, &origin);
    const size_t family = strcspn(spec, ":");
    const bool found = (!dot || (name + family == dot && strncmp(spec, name, family) == 0)) &&
                       option_value(hdx_spec_options(spec), bare, value);
    json_decref(origin);
    return found;
}

/* Counts up to two. */
static size_t count_values(const experiment *e, const char *parameter)
{
    key_value first, next;
    size_t count = 0;
    for (size_t i = 0; i < e->instance_count && count < 2; i++)
        if (parameter_value(e, i, parameter, count ? &next : &first))
            count += count == 0 || strcmp(first.text, next.text) != 0;
    return count;
}

static bool add_parameter_names(json_t *names, const char *spec)
{
    const char *rest = hdx_spec_options(spec);
    for (hdx_spec_option option; hdx_spec_next(&rest, &option);) {
        char name[256];
        if (hdx_spec_key_is(&option, "size"))
            (void)snprintf(name, sizeof name, "%.*s.size", (int)strcspn(spec, ":"), spec);
        else
            (void)snprintf(name, sizeof name, "%.*s", (int)option.key_length, option.key);
        if (json_object_set_new_nocheck(names, name, json_null()) != 0)
            return false;
    }
    return true;
}

json_t *instance_key_names(const experiment *e)
{
    json_t *set = json_object(), *names = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < HDX_COUNT_OF(key_names); i++)
        ok = json_object_set_new(set, key_names[i], json_null()) == 0;
    for (size_t i = 0; ok && experiment_attribute(e, i).name; i++)
        ok = json_object_set_new(set, experiment_attribute(e, i).name, json_null()) == 0;
    for (size_t i = 0; ok && i < e->instance_count; i++) {
        json_t *origin;
        instance_buffer buffer;
        ok = add_parameter_names(set, family_spec(experiment_origin(e, i, &buffer), &origin));
        json_decref(origin);
    }
    for (void *at = json_object_iter(set); ok && at; at = json_object_iter_next(set, at))
        ok = json_array_append_new(names, json_string_nocheck(json_object_iter_key(at))) == 0;
    json_decref(set);
    if (ok)
        return names;
    json_decref(names);
    return NULL;
}

static const char *name_at(const void *names, size_t index)
{
    return json_string_value(json_array_get(names, index));
}

bool instance_key_find(instance_key *key, const experiment *e, const char *name, hdx_error *error)
{
    for (instance_key_kind kind = 0; kind < KEY_ATTRIBUTE; kind++)
        if (strcmp(name, key_names[kind]) == 0) {
            *key = instance_key_of(kind);
            return true;
        }
    *key = attribute_key(e, name);
    /* A family's parameter of the same name is meant where it was swept. */
    if (key->name && (strcmp(name, "size") != 0 || count_values(e, name) < 2))
        return true;
    *key = (instance_key){KEY_PARAMETER, name, NO_ATTRIBUTE};
    if (count_values(e, name) > 0)
        return true;
    json_t *names = instance_key_names(e);
    if (!names)
        return HDX_FAIL_MEMORY(error);
    HDX_FAIL(error, "unknown key '%s'", name);
    hdx_names_list((hdx_names){"key", "keys of these results", name_at, names}, error);
    json_decref(names);
    return false;
}

double known_answer(const experiment *e, size_t instance)
{
    const double best = best_known(e, instance);
    bool known = best != NO_SOLUTION || e->evidence[instance].lower == NO_SOLUTION;
    for (size_t solver = 0; !known && solver < e->solver_count; solver++)
        known = experiment_trial(e, instance, solver)->outcome == RUN_UNSOLVABLE;
    return known ? best : NO_ANSWER;
}

static const char *answer_of(const experiment *e, size_t instance)
{
    const double answer = known_answer(e, instance);
    return isnan(answer) ? "unknown" : answer == NO_SOLUTION ? "unsolvable" : "solvable";
}

/* By the slowest solver: a bracket chosen by one solver's time would favour the others in it. */
static void set_difficulty(key_value *value, const measurements *m, size_t instance)
{
    static const struct {
        const char *name;
        double below;
    } brackets[] = {
        {"under 100 us", 1e-4}, {"100 us to 1 ms", 1e-3}, {"1 to 10 ms", 1e-2},
        {"10 to 100 ms", 1e-1}, {"100 ms to 1 s", 1},     {"1 s or more", INFINITY},
        {PAST_A_LIMIT, NAN},
    };
    const experiment *e = m->experiment;
    double slowest = NAN;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const run_outcome outcome = experiment_trial(e, instance, solver)->outcome;
        if ((outcome == RUN_TIMEOUT && !measured_gave_up(m, instance, solver)) ||
            outcome == RUN_MEMOUT)
            slowest = INFINITY;
        else if (batch_span(e, solver) == 1)
            slowest = fmax(slowest, measured_seconds(m, instance, solver));
    }
    if (isnan(slowest))
        return;
    size_t bracket = 0;
    while (slowest >= brackets[bracket].below)
        bracket++;
    value->text = brackets[bracket].name;
    value->number = (double)bracket;
}

/* A suite's ids are SET#N or SET/VALUES#N, and those of a file FILE#N. */
static void set_name_of_set(key_value *value, const experiment *e, size_t index)
{
    instance_buffer buffer;
    instance_name_buffer room;
    const char *id = e->problem->type->format->id(e->store, index, &room);
    if (id && !e->problem->type->uses_files && strchr(id, '#'))
        set_text(value, id, strcspn(id, experiment_origin(e, index, &buffer) ? "/#" : "#"));
}

static void set_attribute(key_value *value, attribute_value attribute)
{
    if (attribute.word)
        value->text = attribute.word;
    else if (!isnan(attribute.number))
        set_number(value, attribute.number);
}

void key_value_of(const instance_key *key, const measurements *m, size_t instance, key_value *value)
{
    const experiment *e = m->experiment;
    value->text = NO_VALUE;
    value->number = NAN;
    switch (key->kind) {
    case KEY_FAMILY:
        set_attribute(value, (attribute_value){experiment_facts(e, instance).family, NAN});
        break;
    case KEY_SET:
        set_name_of_set(value, e, instance);
        break;
    case KEY_ANSWER:
        value->text = answer_of(e, instance);
        break;
    case KEY_DIFFICULTY:
        set_difficulty(value, m, instance);
        break;
    case KEY_ATTRIBUTE:
        set_attribute(value, experiment_value(e, instance, key->attribute));
        break;
    case KEY_PARAMETER:
        (void)parameter_value(e, instance, key->name, value);
        break;
    }
}

int key_value_order(const char *a, double a_number, const char *b, double b_number)
{
    if (!isnan(a_number) != !isnan(b_number))
        return isnan(a_number) ? 1 : -1;
    return a_number < b_number ? -1 : a_number > b_number ? 1 : strcmp(a, b);
}
