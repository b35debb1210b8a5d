/* The beam and the cuts, on random sets of cells that are too large for brute force. The frontier
 * DP says what is true of them. */
#include "tests/support/testing.h"

#include "bounds/frontier_dp.h"
#include "bounds/longest.h"
#include "support/array.h"
#include "tests/support/sample.h"

enum {
    STRIDE = 15,
    MOST_CELLS = STRIDE * STRIDE,
};

typedef struct {
    gsl_rng *random;
    hdx_run run;
    hdx_space space;
    hdx_subgraph graph;
    hdx_frontier_dp dp;
    hdx_longest longest;
    hdx_walk walk;
} fixture;

static int start(void **state)
{
    fixture *self = *state = calloc(1, sizeof *self);
    if (!self)
        return 1;
    self->random = gsl_rng_alloc(gsl_rng_mt19937);
    self->space = (hdx_space){
        .run = &self->run, .stride = STRIDE, .step = {-(uint32_t)STRIDE, STRIDE, UINT32_MAX, 1}};
    return 0;
}

static int stop(void **state)
{
    fixture *self = *state;
    hdx_run_clear(&self->run);
    gsl_rng_free(self->random);
    free(self);
    return 0;
}

/* What a flood reaches in a rectangle with stones, and a question about it with `least` unset. */
static void draw_graph(fixture *self, uint32_t rows, uint32_t cols)
{
    uint32_t cells[MOST_CELLS], count;
    do {
        bool is_open[MOST_CELLS] = {false};
        for (uint32_t i = 0; i < rows * cols; i++)
            is_open[(1 + i / cols) * STRIDE + 1 + i % cols] = sample_between(self->random, 0, 7);
        cells[0] = 2 * STRIDE + 2;
        is_open[cells[0]] = false;
        count = 1;
        for (uint32_t i = 0; i < HDX_DIRECTIONS * count; i++) {
            const uint32_t cell = cells[i / HDX_DIRECTIONS] + self->space.step[i % HDX_DIRECTIONS];
            if (is_open[cell])
                cells[count++] = cell;
            is_open[cell] = false;
        }
    } while (2 * count < rows * cols);
    const uint32_t other = cells[sample_between(self->random, 1, count - 1)];
    const hdx_layout_question question = sample_between(self->random, 0, 1)
                                             ? (hdx_layout_question){.from = cells[0], .to = other}
                                             : (hdx_layout_question){.through = other};
    hdx_run_begin(&self->run);
    REQUIRE(hdx_subgraph_build(&self->graph, &self->space, cells, count, question));
}

static uint32_t longest_by_dp(fixture *self)
{
    hdx_layout_question *question = &self->graph.question;
    const int32_t shortest =
        question->from ? 2 - (int32_t)((question->from ^ question->to) & 1) : 4;
    for (int32_t least = shortest + ((int32_t)self->graph.count & ~1); least >= shortest;
         least -= 2) {
        question->least = (uint32_t)least;
        REQUIRE(hdx_frontier_dp_build(&self->dp, &self->graph, UINT32_MAX, INT32_MAX));
        if (hdx_frontier_dp_shortest(&self->dp, question->through) != HDX_INFINITE)
            return question->least;
    }
    return 0;
}

static hdx_layout_verdict search_for(fixture *self, uint32_t least, uint64_t seed)
{
    self->graph.question.least = least;
    self->longest.cover.count = 0;
    return hdx_longest_search(&self->longest, &self->graph, 1 << 21, seed);
}

static void expect_layout(fixture *self, uint32_t moves)
{
    const hdx_layout_question *question = &self->graph.question;
    REQUIRE(hdx_walk_resize(&self->walk, &self->run, 0));
    self->walk.cells[0] = question->from | question->through;
    REQUIRE(hdx_frontier_lay(&self->graph, self->longest.beam.edges, &self->walk));
    assert_int_equal(self->walk.moves, moves);
    assert_int_equal(self->walk.cells[moves], question->to | question->through);
}

static void the_beam_and_the_cuts_agree_with_the_frontier_dp(void **state)
{
    fixture *self = *state;
    uint32_t found = 0, refuted = 0, by_cuts = 0;
    for (uint32_t i = 0; i < 300; i++) {
        draw_graph(self, 7 + i % 2, 12);
        const uint32_t longest = longest_by_dp(self);
        if (longest == 0)
            continue;
        const hdx_layout_verdict at = search_for(self, longest, i);
        assert_int_not_equal(at, HDX_LAYOUT_NONE);
        if (at == HDX_LAYOUT_FOUND)
            expect_layout(self, longest);
        found += at == HDX_LAYOUT_FOUND;
        const hdx_layout_verdict beyond = search_for(self, longest + 2, i);
        assert_int_not_equal(beyond, HDX_LAYOUT_FOUND);
        refuted += beyond == HDX_LAYOUT_NONE;
        by_cuts += beyond == HDX_LAYOUT_NONE && self->longest.cuts.total_weight > 0;
    }
    assert_in_range(found, 250, 300);
    assert_in_range(refuted, 250, 300);
    assert_in_range(by_cuts, 30, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_beam_and_the_cuts_agree_with_the_frontier_dp, start,
                                        stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
