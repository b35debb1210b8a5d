/* Turns the solver's cycle cover into a step. A cell is worth 1 there and an edge here, so a share
 * is a price and half a move. */
#include "prove/questions.h"
#include "support/array.h"
#include "verify/certificate.h"

enum {
    SOLVER_STEPS = 2, /* in a unit of the checker's work */
    MOST_WORK_FOR_A_CELL = 40000,
    ROOMY_WORK_FOR_A_CELL = 4000, /* where a layout needs under half of the cells */
};
_Static_assert((int)HDX_COVER_UNIT == (int)HDX_FINE_SHARE, "prices are written as they are");

/* The vertices have the numbers of the question's cells. */
static bool build_graph(hdx_answerer *self, uint32_t through)
{
    const hdx_question *question = &self->checker->question;
    hdx_subgraph *graph = &self->graph;
    graph->vertices =
        hdx_run_reserve(&self->run, &graph->buffer, question->count * sizeof *graph->vertices);
    if (!graph->vertices)
        return false;
    graph->space = &self->space;
    graph->count = question->count;
    graph->question = (hdx_layout_question){.through = through, .least = question->least};
    if (question->segment) {
        graph->question.from = self->checker->body[0];
        graph->question.to = self->checker->body[question->segment];
    }
    self->space.stride = self->checker->stride;
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_question_cell *cell = &question->cells[i];
        graph->vertices[i] = (hdx_vertex){cell->cell, .is_end = cell->is_end,
                                          .is_needed = cell->is_end || cell->cell == through};
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
            graph->vertices[i].beside[direction] = cell->beside[direction];
    }
    return true;
}

static bool append(json_t *list, int64_t value)
{
    return json_array_append_new(list, json_integer(value)) == 0;
}

static json_t *list_shares(const hdx_cycle_cover *cover, int64_t whole)
{
    json_t *edges = json_array();
    for (uint32_t i = 0; i < cover->count; i++)
        for (uint32_t direction = HDX_DOWN; direction < HDX_DIRECTIONS; direction += 2) {
            const int64_t share = cover->prices[i].edges[direction] + HDX_COVER_UNIT / 2;
            const int64_t half = share < 0 ? -HDX_COVER_UNIT / 2 : HDX_COVER_UNIT / 2;
            if (cover->graph->vertices[i].beside[direction] != HDX_NO_VERTEX &&
                !append(edges, (share * whole + half) / HDX_COVER_UNIT)) {
                json_decref(edges);
                return NULL;
            }
        }
    return edges;
}

typedef struct {
    uint32_t first_edge; /* the number of its edge down or, failing that, to the right */
    uint8_t walls;       /* a bit for each direction in which the set at hand ends */
    bool is_in_set;
} place;

static uint32_t edge_number(const hdx_subgraph *graph, const place *places, hdx_cut_term term)
{
    const bool is_forward = term.direction == HDX_DOWN || term.direction == HDX_RIGHT;
    const uint32_t at =
        is_forward ? term.vertex : graph->vertices[term.vertex].beside[term.direction];
    return places[at].first_edge +
           (term.direction >= HDX_LEFT && graph->vertices[at].beside[HDX_DOWN] != HDX_NO_VERTEX);
}

/* A cut's set is what its vertex can reach without crossing an edge out of the set. The terms have
 * all of those edges but the ones at a subtour cut's chosen cell, where they have the others. */
static json_t *list_set(const hdx_cuts *cuts, const hdx_cut *cut, place *places)
{
    const hdx_subgraph *graph = cuts->cover->graph;
    for (uint32_t i = 0; i < graph->count; i++) {
        places[i].walls = cut->is_subtour && i == cut->vertex ? 15 : 0;
        places[i].is_in_set = i == cut->vertex;
    }
    for (uint32_t i = cut->first_term; i < cut->first_term + cut->term_count; i++)
        places[cuts->terms[i].vertex].walls ^= (uint8_t)(1U << cuts->terms[i].direction);
    json_t *set = json_array();
    bool ok = append(set, cut->vertex);
    for (size_t i = 0; ok && i < json_array_size(set); i++) {
        const json_int_t at = json_integer_value(json_array_get(set, i));
        for (uint32_t direction = 0; ok && direction < HDX_DIRECTIONS; direction++) {
            const uint32_t other = graph->vertices[at].beside[direction];
            if (other == HDX_NO_VERTEX || places[at].walls >> direction & 1 ||
                places[other].is_in_set)
                continue;
            places[other].is_in_set = true;
            ok = append(set, other);
        }
    }
    if (ok)
        return set;
    json_decref(set);
    return NULL;
}

static json_t *describe_cut(const hdx_cuts *cuts, const hdx_cut *cut, place *places)
{
    json_t *detail = cut->is_subtour ? json_integer(cut->vertex) : json_array();
    for (uint32_t i = 0; !cut->is_subtour && i < cut->term_count; i++) {
        const hdx_cut_term term = cuts->terms[cut->first_term + i];
        if (term.is_avoided && !append(detail, edge_number(cuts->cover->graph, places, term))) {
            json_decref(detail);
            return NULL;
        }
    }
    return json_pack("{si so so}", "weight", (int)cut->weight, "set", list_set(cuts, cut, places),
                     cut->is_subtour ? "cell" : "edges", detail);
}

static json_t *list_cuts(const hdx_cuts *cuts)
{
    const hdx_subgraph *graph = cuts->cover->graph;
    place *places = calloc(graph->count, sizeof *places);
    json_t *list = places ? json_array() : NULL;
    for (uint32_t i = 1; list && i < graph->count; i++) {
        const uint32_t *beside = graph->vertices[i - 1].beside;
        places[i].first_edge = places[i - 1].first_edge + (beside[HDX_DOWN] != HDX_NO_VERTEX) +
                               (beside[HDX_RIGHT] != HDX_NO_VERTEX);
    }
    for (uint32_t i = 0; list && i < cuts->count; i++)
        if (cuts->cuts[i].weight > 0 &&
            json_array_append_new(list, describe_cut(cuts, &cuts->cuts[i], places))) {
            json_decref(list);
            list = NULL;
        }
    free(places);
    return list;
}

static json_t *if_it_holds(hdx_checker *checker, json_t *step)
{
    const char *rule;
    if (step && hdx_check_answer(checker, step, HDX_CERTIFICATE_VERSION, &rule))
        return step;
    json_decref(step);
    return NULL;
}

/* Shares alone are shorter, and the first version of the format has them. */
static json_t *step_of_cover(hdx_answerer *self)
{
    const hdx_cycle_cover *cover = &self->longest.cover;
    json_t *step = NULL;
    if (self->longest.cuts.total_weight == 0)
        step = if_it_holds(self->checker, json_pack("{ss so}", "rule", "shares", "edges",
                                                    list_shares(cover, HDX_WHOLE_SHARE)));
    return step ? step
                : if_it_holds(self->checker, json_pack("{ss so so}", "rule", "cuts", "edges",
                                                       list_shares(cover, HDX_FINE_SHARE), "cuts",
                                                       list_cuts(&self->longest.cuts)));
}

static hdx_layout_verdict search(hdx_answerer *self, uint32_t through)
{
    hdx_checker *checker = self->checker;
    hdx_run *run = &self->run;
    const hdx_question *question = &checker->question;
    const int64_t for_a_cell =
        question->count > 2 * question->least ? ROOMY_WORK_FOR_A_CELL : MOST_WORK_FOR_A_CELL;
    const int64_t work =
        HDX_MIN(for_a_cell * question->count, SOLVER_STEPS * checker->work_left / 4);
    const int64_t work_before = hdx_run_work_done(run);
    const uint64_t *bytes = &run->record.metrics[HDX_METRIC_PEAK_BYTES], bytes_before = *bytes;
    run->limits.bytes = checker->limits.bytes ? bytes_before + checker->bytes_left + 1 : 0;
    const hdx_layout_verdict verdict =
        build_graph(self, through) ? hdx_longest_search(&self->longest, &self->graph, work, 0)
                                   : HDX_LAYOUT_UNKNOWN;
    checker->bytes_left -= HDX_MIN(*bytes - bytes_before, checker->bytes_left);
    return hdx_checker_spend(checker,
                             (uint64_t)(hdx_run_work_done(run) - work_before) / SOLVER_STEPS)
               ? verdict
               : HDX_LAYOUT_UNKNOWN;
}

json_t *hdx_find_shares(hdx_answerer *self, bool *exists)
{
    const hdx_question *question = &self->checker->question;
    const hdx_question_cell *cheapest = question->cells;
    for (uint32_t i = 1; i < question->count; i++)
        if (question->cells[i].toll < cheapest->toll)
            cheapest = &question->cells[i];
    hdx_layout_verdict verdict = search(self, 0);
    if (verdict == HDX_LAYOUT_FOUND && (question->segment || question->bound == HDX_INFINITE))
        *exists = self->longest.beam.moves < question->bound;
    /* The block may have a cycle, but none that is in time for the bound. */
    else if (verdict != HDX_LAYOUT_NONE && !question->segment && question->bound != HDX_INFINITE)
        verdict = search(self, cheapest->cell);
    return verdict == HDX_LAYOUT_NONE ? step_of_cover(self) : NULL;
}
