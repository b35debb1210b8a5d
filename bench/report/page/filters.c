/* The keys by which the page's script filters. What a word chooses is worked out here, by the code
 * of --where, so that the page and the command that it offers cannot differ. */
#include "bench/report/page/rows.h"
#include "bench/stats/selection.h"
#include "bench/support/escape.h"
#include "support/error.h"

enum {
    MOST_CHOICES = 1000, /* a key with more words than this has no menu */
};

/* The values of a key that the rows have, in order. */
typedef struct {
    instance_group *values; /* their names are the column's */
    size_t count;
    bool *chosen;
} used_values;

static bool code_values(used_values *used, const page_rows *r, const key_column *key,
                        hdx_error *error)
{
    uint32_t *places = calloc(key->count + 1, sizeof *places);
    *used = (used_values){.values = calloc(key->count + 1, sizeof *used->values),
                          .chosen = calloc(key->count + 1, sizeof *used->chosen)};
    if (!places || !used->values || !used->chosen) {
        free(places);
        return HDX_FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < r->count; row++)
        places[key->codes[row_instance(r, row)]] = 1;
    for (size_t code = 0; code < key->count; code++) {
        if (!places[code])
            continue;
        places[code] = (uint32_t)used->count;
        used->values[used->count++] =
            (instance_group){.name = key->values[code].text, .number = key->values[code].number};
    }
    for (size_t row = 0; row < r->count; row++)
        r->codes[row] = places[key->codes[row_instance(r, row)]];
    free(places);
    return true;
}

static void write_choice(FILE *out, const used_values *used, const char *text, bool *any)
{
    if (!*text || !choose_groups(text, used->values, used->count, used->chosen))
        return;
    (void)fputs(*any ? ",[" : "[", out);
    *any = true;
    escape_script(out, text);
    for (size_t i = 0, written = 0; i < used->count; i++)
        if (used->chosen[i])
            (void)fprintf(out, written++ ? ",%zu" : ",[%zu", i);
    (void)fputs("]]", out);
}

/* Each value, and before it whatever it is a part of: "rooms" for "rooms:door=2". */
static bool write_choices(FILE *out, const used_values *used, hdx_error *error)
{
    json_t *seen = json_object();
    bool ok = seen != NULL, any = false;
    for (size_t i = 0; ok && i < used->count; i++) {
        const char *name = used->values[i].name;
        for (size_t end = 0; ok && name[end];) {
            end += 1 + strcspn(name + end + 1, VALUE_PART_MARKS);
            char *text = strndup(name, end);
            if (text && !json_object_get(seen, text))
                write_choice(out, used, text, &any);
            ok = text && json_object_set_new_nocheck(seen, text, json_null()) == 0;
            free(text);
        }
    }
    json_decref(seen);
    return ok || HDX_FAIL_MEMORY(error);
}

static void write_texts(FILE *out, const char *member, const used_values *used, bool as_times)
{
    (void)fprintf(out, ",\"%s\":[", member);
    for (size_t i = 0; i < used->count; i++) {
        (void)fputs(i ? "," : "", out);
        if (as_times) {
            (void)putc('"', out);
            write_figure_text(out, used->values[i].name);
            (void)putc('"', out);
        } else {
            escape_script(out, used->values[i].name);
        }
    }
    (void)putc(']', out);
}

static bool write_key(FILE *out, const page_rows *r, const key_column *key, hdx_error *error)
{
    used_values used;
    bool ok = code_values(&used, r, key, error);
    if (ok) {
        /* --where takes these from all the solvers, and the page would from some. */
        const bool from_runs = key->kind == KEY_ANSWER || key->kind == KEY_DIFFICULTY;
        const bool selects = (key->is_numeric || used.count <= MOST_CHOICES) &&
                             !(from_runs && r->page->request->solvers_left_out);
        const bool is_area = key->kind == KEY_ATTRIBUTE && strcmp(key->name, "size") == 0 &&
                             attribute_key(r->page->summary->experiment, "rows").name;
        (void)fputs("{\"name\":", out);
        escape_script(out, key->name);
        (void)fprintf(out, ",\"selects\":%s,\"inRows\":%s,\"codes\":", json_truth(selects),
                      json_truth(!from_runs && !is_area));
        write_codes(out, r);
        write_texts(out, "values", &used, false);
        if (key->kind == KEY_DIFFICULTY)
            write_texts(out, "labels", &used, true);
        if (!key->is_numeric) {
            (void)fputs(",\"choices\":[", out);
            ok = !selects || write_choices(out, &used, error);
            (void)putc(']', out);
        }
        (void)putc('}', out);
    }
    free(used.values);
    free(used.chosen);
    return ok;
}

bool write_keys(FILE *out, const page_rows *r, hdx_error *error)
{
    const instance_columns *columns = &r->page->columns;
    bool ok = true;
    (void)putc('[', out);
    /* Features come last, since they may be many and the script folds the last keys away. */
    for (int features = 0, written = 0; features <= 1; features++) {
        for (size_t i = 0; ok && i < columns->key_count; i++) {
            const key_column *key = &columns->items[i];
            if (key->is_feature != features ||
                (key->kind == KEY_ANSWER && !r->page->summary->experiment->problem->has_answers))
                continue;
            (void)fputs(written++ ? ",\n" : "", out);
            ok = write_key(out, r, key, error);
        }
    }
    (void)putc(']', out);
    return ok;
}
