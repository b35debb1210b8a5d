#include "bench/suites/suite.h"

#include <string.h>

#include "bench/suites/contents.h"
#include "bench/support/escape.h"
#include "bench/support/ini_file.h"
#include "generators/support/lines.h"
#include "support/array.h"
#include "support/names.h"

enum {
    MAX_SETS = 1000,
};

char *suite_own(bench_suite *suite, char *text, hdx_error *error)
{
    suite_contents *contents = suite->contents;
    if (text &&
        HDX_RESERVE(contents->texts, contents->text_capacity, contents->text_count + 1, error))
        return contents->texts[contents->text_count++] = text;
    free(text);
    HDX_FAIL_MEMORY(error);
    return NULL;
}

const char *suite_own_path(bench_suite *suite, const char *path, hdx_error *error)
{
    char *joined;
    if (asprintf(&joined, "%s%s", path[0] == '/' ? "" : suite->contents->folder, path) < 0)
        joined = NULL;
    return suite_own(suite, joined, error);
}

bool suite_note_key(uint32_t *keys_seen, size_t index, const char *key, hdx_error *error)
{
    const bool seen = *keys_seen >> index & 1;
    *keys_seen |= UINT32_C(1) << index;
    return !seen || HDX_FAIL(error, "'%s' is given twice in this section", key);
}

static bool add_set(bench_suite *suite, const char *typed, uint64_t line, hdx_error *error)
{
    suite_contents *contents = suite->contents;
    if (contents->set_count == MAX_SETS)
        return HDX_FAIL(error, "a suite may have at most %d puzzle sets", MAX_SETS);
    const char *name = suite_own(suite, escaped_copy(escape_utf8, typed), error);
    if (!name ||
        !HDX_RESERVE(contents->sets, contents->set_capacity, contents->set_count + 1, error))
        return false;
    for (size_t i = 0; i < contents->set_count; i++)
        if (strcmp(name, contents->sets[i].name) == 0)
            return HDX_FAIL(error, "there is already a puzzle set named '%s'", name);
    contents->sets[contents->set_count++] = (puzzle_set){.name = name, .line = line};
    return true;
}

static bool visit_entry(void *data, const ini_entry *entry, hdx_error *error)
{
    bench_suite *suite = data;
    char heading[64];
    (void)snprintf(heading, sizeof heading, "%s", entry->section);
    char *name = lines_trim(heading);
    const char *kind = ini_plain_words(strsep(&name, LINES_SPACE));
    if (strcmp(kind, "suite") == 0 && !name)
        return !entry->key ||
               suite_set_general_key(suite, entry->key, entry->value, entry->line, error);
    if (strcmp(kind, "puzzles") != 0 && strcmp(kind, "instances") != 0)
        return entry->key ? HDX_FAIL(error, "a key must come after [suite] or [puzzles NAME]")
                          : HDX_FAIL(error,
                                     "unknown section [%s]; the sections are [suite] and [puzzles "
                                     "NAME], or [instances NAME]",
                                     entry->section);
    if (!entry->key)
        return add_set(suite, name ? lines_trim(name) : kind, entry->line, error);
    puzzle_set *set = &suite->contents->sets[suite->contents->set_count - 1];
    return puzzle_set_add_key(suite, set, entry->key, entry->value, entry->line, error);
}

static bool fill_suite(bench_suite *suite, FILE *file, const char *path, hdx_error *error)
{
    suite_contents *contents = suite->contents;
    suite->name = suite_own(suite, strdup(path), error);
    contents->folder = suite_own(suite, strndup(path, (size_t)(basename(path) - path)), error);
    if (!suite->name || !contents->folder || !ini_file_read(file, path, visit_entry, suite, error))
        return false;
    for (size_t i = 0; i < contents->set_count; i++)
        if (!puzzle_set_check(suite, &contents->sets[i], error))
            return false;
    return true;
}

/* Closes the file. */
static bench_suite *read_suite(FILE *file, const char *path, hdx_error *error)
{
    bench_suite *suite = malloc(sizeof *suite);
    if (suite)
        *suite = (bench_suite){.purpose = "",
                               .duration = "",
                               .settings = settings_default(),
                               .contents = calloc(1, sizeof(suite_contents))};
    const bool ok =
        suite && suite->contents ? fill_suite(suite, file, path, error) : HDX_FAIL_MEMORY(error);
    (void)fclose(file);
    if (ok)
        return suite;
    suite_free(suite);
    return NULL;
}

bench_suite *suite_parse(const char *text, size_t size, const char *path, hdx_error *error)
{
    FILE *file = fmemopen((void *)(size ? text : ""), size, "r");
    if (file)
        return read_suite(file, path, error);
    HDX_FAIL_MEMORY(error);
    return NULL;
}

static const char *shipped_name_at(const void *list, size_t index)
{
    (void)list;
    return suite_shipped_name(index);
}

bench_suite *suite_open(const char *name_or_path, hdx_error *error)
{
    for (const shipped_suite *shipped = shipped_suites; shipped->name; shipped++)
        if (strcmp(name_or_path, shipped->name) == 0)
            return suite_parse(shipped->text, strlen(shipped->text), shipped->name, error);
    FILE *file = fopen(name_or_path, "re");
    if (file)
        return read_suite(file, name_or_path, error);
    HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open the suite %s", name_or_path);
    hdx_names_list((hdx_names){"suite", "shipped suites", shipped_name_at, NULL}, error);
    return NULL;
}

const char *suite_shipped_name(size_t index)
{
    const shipped_suite *shipped = shipped_suites;
    for (; shipped->name && index > 0; index--)
        shipped++;
    return shipped->name;
}

static void free_contents(suite_contents *contents)
{
    for (size_t i = 0; i < contents->set_count; i++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            free(contents->sets[i].sweeps[axis].items);
        free(contents->sets[i].files.items);
    }
    for (size_t i = 0; i < contents->text_count; i++)
        free(contents->texts[i]);
    free(contents->sets);
    free(contents->texts);
    free(contents);
}

void suite_free(bench_suite *suite)
{
    if (!suite)
        return;
    if (suite->contents)
        free_contents(suite->contents);
    free(suite->solvers);
    free(suite->plugins);
    free(suite->parameters);
    free(suite);
}
