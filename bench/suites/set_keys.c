/* The keys of a [puzzles] section: the generator's settings, and size, file and rule. */
#include <string.h>

#include "bench/exec/braces.h"
#include "bench/suites/contents.h"
#include "bench/support/ini_file.h"
#include "generators/support/lines.h"
#include "support/array.h"
#include "support/names.h"

/* The generator's settings follow these. */
enum {
    KEY_FILE,
    KEY_RULE,
    KEY_SIZE,
    KEY_FIRST_SETTING,
};

const char *sweep_axis_name(sweep_axis axis)
{
    static const char *const names[AXIS_COUNT] = {"family", "size", "rows", "cols", "length"};
    return names[axis];
}

bool sweep_apply(sweep_axis axis, const char *value, gen_request *request, hdx_error *error)
{
    const gen_setting *setting =
        gen_setting_named(sweep_axis_name(axis == AXIS_SIZE ? AXIS_ROWS : axis));
    if (!setting->set(request, sweep_axis_name(axis), value, error))
        return false;
    if (axis == AXIS_SIZE)
        request->cols = request->rows;
    return true;
}

static bool add_value(suite_values *values, suite_value value, hdx_error *error)
{
    if (!HDX_RESERVE(values->items, values->capacity, values->count + 1, error))
        return false;
    values->items[values->count++] = value;
    return true;
}

/* The next word of a list, less a comma after it; or NULL. Nothing separates within braces. */
static char *next_word(char **rest, const char *separators)
{
    char *word = *rest;
    while (*word && (*word == ',' || strchr(separators, *word)))
        word++;
    char *end = word;
    for (bool in_braces = false; *end && (in_braces || !strchr(separators, *end)); end++)
        in_braces = *end == '{' || (in_braces && *end != '}');
    if (end == word)
        return NULL;
    *rest = end + (*end != '\0');
    *(end - (end[-1] == ',')) = '\0';
    return word;
}

typedef struct {
    bench_suite *suite;
    suite_values *values;
    sweep_axis axis;
    uint64_t line;
} sweep_line;

static bool add_swept_value(void *data, const char *text, const char *suffix, hdx_error *error)
{
    (void)suffix;
    const sweep_line *to = data;
    suite_values *values = to->values;
    if (values->count == SUITE_MAX_POINTS)
        return HDX_FAIL(error, "a key may list at most %d values", SUITE_MAX_POINTS);
    for (size_t i = 0; i < values->count; i++)
        if (strcmp(text, values->items[i].text) == 0)
            return HDX_FAIL(error, "'%s' is listed twice", text);
    gen_request trial = {0};
    const char *kept = suite_own(to->suite, strdup(text), error);
    return kept && sweep_apply(to->axis, kept, &trial, error) &&
           add_value(values, (suite_value){kept, to->line}, error);
}

static bool add_sweep(sweep_line to, char *text, hdx_error *error)
{
    /* A family's parameters have commas between them. */
    const char *separators = to.axis == AXIS_FAMILY ? LINES_SPACE : LINES_SPACE ",";
    for (const char *word; (word = next_word(&text, separators));)
        if (!braces_expand(word, SUITE_MAX_POINTS, add_swept_value, &to, error))
            return false;
    return to.values->count > 0 || HDX_FAIL(error, "'%s' needs a value", sweep_axis_name(to.axis));
}

/* The usual ways to say yes and no. */
static const char *plain_switch(const char *text)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (size_t i = 0; i < HDX_COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return words[i % 2];
    return text;
}

static bool add_setting(bench_suite *suite, puzzle_set *set, const gen_setting *setting, char *text,
                        hdx_error *error)
{
    const char *key = setting->name;
    if (strcmp(key, "filter") == 0) {
        for (char *word; (word = next_word(&text, LINES_SPACE));)
            if (!setting->set(&set->request, key, strchr(word, '=') ? word : ini_plain_words(word),
                              error))
                return false;
        return true;
    }
    if (!setting->argument)
        return setting->set(&set->request, key, plain_switch(text), error);
    if (strcmp(key, "exit") == 0)
        text = ini_plain_words(text);
    const bool is_path = strcmp(key, "map") == 0 || strcmp(key, "scen") == 0;
    const char *value = is_path ? suite_own_path(suite, text, error) : text;
    return value && setting->set(&set->request, key, value, error);
}

static const char *key_at(const void *list, size_t index)
{
    static const char *const names[KEY_FIRST_SETTING] = {"file", "rule", "size"};
    (void)list;
    if (index < KEY_FIRST_SETTING)
        return names[index];
    const gen_setting *setting = gen_setting_at(index - KEY_FIRST_SETTING);
    return setting ? setting->name : NULL;
}

bool puzzle_set_add_key(bench_suite *suite, puzzle_set *set, const char *key, char *value,
                        uint64_t line, hdx_error *error)
{
    size_t bit;
    if (!hdx_names_find((hdx_names){"key", "keys of [puzzles]", key_at, NULL}, key, &bit, error))
        return false;
    const bool repeatable =
        bit == KEY_FILE || strcmp(key, "family") == 0 || strcmp(key, "filter") == 0;
    if (!repeatable && !suite_note_key(&set->keys_seen, bit, key, error))
        return false;
    char *text = suite_own(suite, strdup(ini_plain_value(value)), error);
    if (!text)
        return false;
    if (!*text)
        return HDX_FAIL(error, "'%s' needs a value", key);

    if (bit == KEY_FILE) {
        const char *path = suite_own_path(suite, text, error);
        return path && add_value(&set->files, (suite_value){path, line}, error);
    }
    if (bit == KEY_RULE) {
        set->rule_given = true;
        return hdx_rule_parse(ini_plain_words(text), &set->request.rule, error);
    }
    set->generated = true;
    for (sweep_axis axis = AXIS_FAMILY; axis < AXIS_COUNT; axis++)
        if (strcmp(key, sweep_axis_name(axis)) == 0)
            return add_sweep((sweep_line){suite, &set->sweeps[axis], axis, line},
                             ini_plain_words(text), error);
    return add_setting(suite, set, gen_setting_named(key), text, error);
}
