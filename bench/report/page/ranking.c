/* The section that the page opens with: who is best, and where that changes. */
#include <math.h>

#include "bench/report/page/sections.h"
#include "bench/report/rank_tables.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    MOST_BREAKDOWN_CELLS = 2000,
    MOST_FEATURE_WORDS = 40, /* a feature with more has no table unless --by asks */
};

/* On a logarithmic scale that starts at half the best score, since scores differ by powers of ten.
 */
static void write_bar(FILE *out, const summary *s, size_t row)
{
    const ranking *r = &s->all.ranking;
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < r->ranked; i++) {
        const double score = r->entries[r->order[i]].score;
        least = score > 0 ? fmin(least, score / 2) : least;
        most = fmax(most, score);
    }
    const double score = r->entries[r->order[row]].score;
    if (row < r->ranked)
        (void)fprintf(out, "<i class=\"bar\" style=\"width:%.1f%%;background:%s\"></i>",
                      score > 0 ? 100 * log(score / least) / log(most / least) : 0,
                      solver_colour(r->order[row]));
}

static void write_tab(const page *pg, const char *name, const char *id, const table *t, size_t rows)
{
    (void)fputs("<section data-tab=\"By ", pg->out);
    escape_xml(pg->out, name);
    (void)fputs("\">", pg->out);
    write_table(pg, id, t, NULL);
    say_rows_left_out(pg->out, table_rows(t) - 1, rows);
    (void)fputs("</section>\n", pg->out);
}

static bool write_breakdown(const page *pg, const breakdown *b, const char *id, hdx_error *error)
{
    const summary *s = pg->summary;
    table t;
    const bool ok =
        breakdown_table(&t, s, b, MOST_BREAKDOWN_CELLS / s->experiment->solver_count, error);
    if (ok)
        write_tab(pg, b->key.name, id, &t, b->count);
    table_free(&t);
    return ok;
}

/* The summary's breakdown by that key, or NULL. That of --by comes before any other. */
static const breakdown *breakdown_named(const summary *s, const char *name)
{
    for (const breakdown *b = s->by + BREAKDOWN_COUNT; b-- > s->by;)
        if (b->key.name && strcmp(b->key.name, name) == 0)
            return b;
    return NULL;
}

static bool write_features(const page *pg, hdx_error *error)
{
    const summary *s = pg->summary;
    const key_column *features[MOST_SHOWN_FEATURES];
    bool ok = true;
    for (size_t i = 0, count = shown_features(&pg->columns, s->options.by, features);
         ok && i < count; i++) {
        const key_column *feature = features[i];
        if (breakdown_named(s, feature->name) ||
            (!feature->is_numeric && feature->count > MOST_FEATURE_WORDS))
            continue;
        char id[48];
        (void)snprintf(id, sizeof id, "by-feature-%zu", i + 1);
        breakdown b;
        ok = summary_break_down(s, attribute_key(s->experiment, feature->name), &b, error) &&
             write_breakdown(pg, &b, id, error);
        breakdown_free(&b);
    }
    return ok;
}

/* What --by asked for comes first. */
static bool write_breakdowns(const page *pg, hdx_error *error)
{
    const summary *s = pg->summary;
    (void)fputs("<div class=\"tabbed\">", pg->out);
    table t = {0};
    bool ok = !s->by_option || option_table(&t, s, error);
    if (ok && s->by_option)
        write_tab(pg, s->options.by, "by-option", &t, 0);
    table_free(&t);
    const bool any_ranked = s->all.ranking.ranked > 0;
    if (ok && any_ranked && s->by[BY_CHOSEN].count > 0)
        ok = write_breakdown(pg, &s->by[BY_CHOSEN], "by-key", error);
    for (const breakdown *b = s->by; ok && any_ranked && b < s->by + BY_CHOSEN; b++) {
        if (b->count < 2 || breakdown_named(s, b->key.name) != b)
            continue;
        char id[32];
        (void)snprintf(id, sizeof id, "by-%s", b->key.name);
        ok = write_breakdown(pg, b, id, error);
    }
    ok = ok && (!any_ranked || write_features(pg, error));
    (void)fputs("</div>\n", pg->out);
    return ok;
}

bool write_ranking(const page *pg, const findings *found, hdx_error *error)
{
    table t;
    bool ok = ranking_table(&t, pg->summary, error);
    if (ok) {
        write_heading(pg, "ranking", "Ranking", "Ranking");
        write_findings(pg->out, found, FINDING_RANKING, "<div class=\"verdict\" id=\"best\">",
                       "</div>\n");
        write_table(pg, "ranks", &t, write_bar);
        write_findings(pg->out, found, FINDING_NOTE, "<div class=\"note\">", "</div>\n");
        ok = write_breakdowns(pg, error);
    }
    table_free(&t);
    return ok;
}
