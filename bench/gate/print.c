#include "bench/gate/print.h"

#include "bench/gate/words.h"
#include "bench/support/escape.h"

static readable readable_amount(const gate *g, double amount)
{
    return (g->settings.metric.measure == GATE_TIME ? readable_seconds : readable_count)(amount);
}

static bool print_builds(FILE *out, const gate *g, text_style style, hdx_error *error)
{
    const bool counted = g->settings.metric.measure != GATE_TIME;
    const bool named = g->sides[SIDE_OLD].spec || g->sides[SIDE_NEW].spec;
    const plain_totals plain = gate_plain_totals(g);
    const pair_times *sums = &plain.sums;
    table t = {.columns = 3U + named + counted};
    table_add(&t, "Whole runs");
    if (named)
        table_add(&t, "solver");
    if (counted)
        table_add(&t, g->settings.metric.name);
    table_add_all(&t, (const char *[]){"CPU time", "elapsed", NULL});
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        const gate_side *s = &g->sides[id];
        table_addf(&t, "%s %s", side_name(id), s->title);
        if (named)
            table_add(&t, s->spec ? s->spec : "-");
        if (counted)
            table_add(&t, readable_count(gate_whole_count(g, id)).text);
        for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
            table_add(&t, readable_seconds(plain.pairs ? sums->of[id][clock] : NAN).text);
    }
    table_add(&t, "Change");
    if (named)
        table_add(&t, "");
    if (counted)
        table_add(
            &t,
            readable_change(gate_whole_count(g, SIDE_NEW) / gate_whole_count(g, SIDE_OLD)).text);
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        table_add(&t, readable_change(pair_ratio(sums, clock)).text);
    return table_print(out, &t, style, error);
}

static bool print_slowest(FILE *out, const gate *g, text_style style, hdx_error *error)
{
    if (g->slowest_count == 0 || g->compared == 1)
        return true;
    table t = {.columns = 4};
    table_addf(&t, "Got slowest, of %zu measured alone", g->measured_alone);
    table_add_all(&t, (const char *[]){"OLD", "NEW", "change", NULL});
    for (size_t i = 0; i < g->slowest_count; i++) {
        const double *least = g->instances[g->slowest[i]].least;
        table_add(&t, workload_name(g->work, g->slowest[i]));
        table_add(&t, readable_amount(g, least[SIDE_OLD]).text);
        table_add(&t, readable_amount(g, least[SIDE_NEW]).text);
        table_add(&t, readable_change(least[SIDE_NEW] / least[SIDE_OLD]).text);
    }
    return table_print(out, &t, style, error);
}

bool print_sentences(FILE *out, const findings *lines, text_style style, hdx_error *error)
{
    bool ok = true;
    for (const finding *line = lines->items; ok && line < lines->items + lines->count; line++) {
        char *page = style == STYLE_MARKDOWN ? escaped_copy(escape_markdown, line->text) : NULL;
        if (page)
            (void)fprintf(out, "- %s\n", page);
        else
            ok = style == STYLE_MARKDOWN ? HDX_FAIL_MEMORY(error)
                                         : print_paragraph(out, "- ", line->text, error);
        free(page);
    }
    (void)fputc('\n', out);
    return ok;
}

void print_headline(FILE *out, const char *text)
{
    (void)fputs("**", out);
    escape_markdown(out, text);
    (void)fputs("**\n\n", out);
}

bool print_gate(FILE *out, const gate *g, text_style style, hdx_error *error)
{
    findings lines = {0};
    hdx_error conclusion;
    describe_figures(&lines, g);
    describe_scope(&lines, g);
    describe_verdict(&conclusion, g);
    if (style == STYLE_MARKDOWN)
        print_headline(out, conclusion.message);
    const bool ok = (!lines.failed || HDX_FAIL_MEMORY(error)) &&
                    (g->verdict == GATE_FAULT ||
                     (print_builds(out, g, style, error) && print_slowest(out, g, style, error))) &&
                    print_sentences(out, &lines, style, error);
    findings_free(&lines);
    return ok && (style == STYLE_MARKDOWN || print_paragraph(out, "", conclusion.message, error));
}
