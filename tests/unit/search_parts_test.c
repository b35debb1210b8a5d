/* The parts of the search that whole puzzles reach too seldom, each against brute force. */
#include "bounds/frontier_dp.h"
#include "bounds/longest.h"
#include "bounds/residues.h"
#include "search/bit_flood.h"
#include "state/key.h"
#include "tests/support/sample.h"
#include "tests/support/testing.h"

static void vector_and_portable_floods_are_equal(void **state)
{
    gsl_rng *random = *state;
    static hdx_bit_board layers[2][1000];
    uint32_t arrivals = 0;
    for (uint32_t round = 0; round < 500; round++) {
        hdx_bit_board open = {0};
        const uint32_t percent = sample_between(random, 55, 100);
        for (uint32_t row = 0; row < HDX_BIT_BOARD_SIDE; row++)
            for (uint32_t col = 0; col < HDX_BIT_BOARD_SIDE; col++)
                open.words[hdx_bit_word(row)] |=
                    (uint32_t)(sample_between(random, 1, 100) <= percent) << col;
        const uint32_t from = hdx_bit_word(sample_between(random, 0, 30));
        const uint32_t to = hdx_bit_word(sample_between(random, 0, 30));
        const uint32_t bit = UINT32_C(1) << sample_between(random, 0, 30);
        memset(layers, 0, sizeof layers);
        layers[0][0].words[from] = layers[1][0].words[from] = open.words[from] & 0x10;
        const uint32_t depth = hdx_bit_flood_portable(&open, layers[0], 0, to, bit);
        assert_int_equal(hdx_bit_flood_best()(&open, layers[1], 0, to, bit), depth);
        assert_true(memcmp(layers[0], layers[1], sizeof layers[0]) == 0);
        arrivals += depth != HDX_INFINITE;
    }
    assert_in_range(arrivals, 100, 450);
}

static void keys_keep_every_segment_at_every_length(void **state)
{
    hdx_run run = {0};
    static hdx_space space;
    for (uint32_t length = 1; length <= HDX_MAX_LENGTH; length += length < 90 ? 1 : 31) {
        hdx_puzzle *puzzle = sample_packed(*state, length);
        hdx_run_begin(&run);
        REQUIRE(hdx_space_prepare(&space, &run, puzzle));
        uint64_t key[HDX_KEY_MOST_WORDS];
        uint64_t child[HDX_KEY_MOST_WORDS];
        uint64_t rebuilt[HDX_KEY_MOST_WORDS] = {0};
        const uint32_t words = hdx_key_words(space.window);
        hdx_key_start(&space, key);
        memmove(space.start + 1, space.start, (space.window - 1) * sizeof space.start[0]);
        space.start[0] += space.step[HDX_DOWN];
        /* Each shorter count is what forgetting leaves. */
        for (; space.window > 0; space.window--) {
            uint32_t cells[HDX_MAX_LENGTH];
            hdx_key_advance(key, words, HDX_DOWN, space.start[0], space.window, child);
            memset(rebuilt, 0, sizeof rebuilt);
            hdx_key_start(&space, rebuilt);
            assert_memory_equal(child, rebuilt, words * sizeof child[0]);
            assert_int_equal(hdx_key_unpack(&space, child, cells), space.window);
            assert_memory_equal(cells, space.start, space.window * sizeof cells[0]);
        }
        hdx_puzzle_free(puzzle);
    }
    hdx_run_clear(&run);
}

/* A bit for each length of a path from `at` to `end` that repeats no cell before it ends. */
static uint64_t path_lengths(const hdx_space *space, bool *used, uint32_t at, uint32_t end,
                             uint32_t moves)
{
    uint64_t lengths = 0;
    used[at] = true;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t next = at + space->step[direction];
        if (next == end)
            lengths |= UINT64_C(2) << moves;
        else if (space->open[next] && !used[next])
            lengths |= path_lengths(space, used, next, end, moves + 1);
    }
    used[at] = false;
    return lengths;
}

static void check_layout(const hdx_space *space, const hdx_walk *walk, uint32_t end, uint32_t moves)
{
    bool used[256] = {false};
    assert_int_equal(walk->moves, moves);
    assert_int_equal(walk->cells[moves], end);
    for (uint32_t i = 0; i < moves; i++) {
        const uint32_t cell = walk->cells[i];
        assert_true(space->open[cell] && !used[cell]);
        used[cell] = true;
        assert_int_equal(hdx_cell_distance(hdx_space_cell(space, cell),
                                           hdx_space_cell(space, walk->cells[i + 1])),
                         1);
    }
}

typedef struct {
    hdx_run run;
    hdx_space space;
    hdx_subgraph graph;
    hdx_frontier_dp dp;
    hdx_longest longest;
    hdx_walk walk;
    hdx_buffer scratch;
    uint32_t start;
    uint32_t end;     /* the same cell, for a cycle */
    uint64_t lengths; /* a bit for each that a layout has, from `least` on */
    uint32_t found;
    uint32_t refuted;
} trial;

static uint32_t shortest_length(const trial *self)
{
    return self->lengths ? (uint32_t)__builtin_ctzll(self->lengths) : HDX_INFINITE;
}

static uint32_t longest_length(const trial *self)
{
    return self->lengths ? 63 - (uint32_t)__builtin_clzll(self->lengths) : 0;
}

static hdx_walk *new_walk(trial *self)
{
    REQUIRE(hdx_walk_resize(&self->walk, &self->run, 0));
    self->walk.cells[0] = self->start;
    return &self->walk;
}

static void check_beam_result(trial *self)
{
    REQUIRE(hdx_frontier_lay(&self->graph, self->longest.beam.edges, new_walk(self)));
    check_layout(&self->space, &self->walk, self->end, self->longest.beam.moves);
}

static void check_dp(trial *self)
{
    const uint32_t through = self->graph.question.through;
    REQUIRE(hdx_frontier_dp_build(&self->dp, &self->graph, UINT32_MAX, INT32_MAX));
    assert_int_equal(hdx_frontier_dp_shortest(&self->dp, through), shortest_length(self));
    self->refuted += !self->lengths;
    if (!self->lengths)
        return;
    self->found++;
    REQUIRE(hdx_frontier_dp_lay(&self->dp, through, new_walk(self)));
    check_layout(&self->space, &self->walk, self->end, shortest_length(self));
}

static void check_residues(trial *self)
{
    const uint32_t least = hdx_least_by_residues(&self->graph, &self->scratch);
    assert_in_range(least, self->graph.question.least, shortest_length(self));
    self->refuted += least > self->graph.question.least;
    self->found += least == shortest_length(self);
}

/* The prices come from the last trial's graph at first, which must do no harm. */
static void check_cover(trial *self)
{
    hdx_cycle_cover *cover = &self->longest.cover;
    const int64_t spare = (int64_t)longest_length(self) - self->graph.question.least;
    REQUIRE(hdx_cover_start(cover, &self->graph));
    for (uint32_t stage = 0; stage < HDX_COVER_STAGES; stage++) {
        REQUIRE(hdx_cover_improve(cover, stage, 10));
        assert_true(!self->lengths || cover->slack >= spare * HDX_COVER_UNIT);
    }
    self->refuted += cover->slack < 0;
    self->found += self->lengths && cover->slack < (spare + 1) * HDX_COVER_UNIT;
}

/* With rough prices and every width, so that the beam does the work and is often too narrow. */
static void check_beam(trial *self)
{
    hdx_cycle_cover *cover = &self->longest.cover;
    hdx_beam *beam = &self->longest.beam;
    REQUIRE(hdx_cover_start(cover, &self->graph) && hdx_cover_improve(cover, 1, self->start % 4));
    for (uint32_t orientation = 0; orientation < HDX_FRONTIER_ORIENTATIONS; orientation++) {
        beam->has_result = false;
        const hdx_beam_plan plan = {orientation, 1U << orientation, 100};
        REQUIRE(hdx_beam_search(beam, cover, plan));
        if (beam->has_result)
            check_beam_result(self);
        self->found += self->lengths && beam->has_result && beam->moves == longest_length(self);
    }
}

static void check_longest(trial *self)
{
    const hdx_layout_verdict verdict = hdx_longest_search(&self->longest, &self->graph, 1 << 19, 0);
    assert_int_not_equal(verdict, self->lengths ? HDX_LAYOUT_NONE : HDX_LAYOUT_FOUND);
    if (verdict == HDX_LAYOUT_FOUND)
        check_beam_result(self);
    self->found += verdict == HDX_LAYOUT_FOUND;
    self->refuted += verdict == HDX_LAYOUT_NONE;
}

/* Open squares of four cells, with which the brute force's work grows. */
static uint32_t count_squares(const hdx_space *space)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell + space->stride + 1 < space->size; cell++)
        count += space->open[cell] && space->open[cell + 1] && space->open[cell + space->stride] &&
                 space->open[cell + space->stride + 1];
    return count;
}

static void ask(trial *self, uint32_t *cells, uint32_t count, uint32_t least)
{
    least += (least ^ self->start ^ self->end) & 1;
    bool used[256] = {false};
    self->lengths = path_lengths(&self->space, used, self->start, self->end, 0) >> least << least;
    const hdx_layout_question cycle = {.through = self->start, .least = least};
    const hdx_layout_question path = {self->start, self->end, .least = least};
    REQUIRE(hdx_subgraph_build(&self->graph, &self->space, cells, count,
                               self->start == self->end ? cycle : path));
}

/* Asks about a cycle and a path in each of many small regions. */
static void run_trials(gsl_rng *random, void (*check)(trial *), uint32_t found, uint32_t refuted)
{
    static trial self;
    self = (trial){0};
    hdx_space *space = &self.space;
    uint32_t large = 0;
    for (uint32_t round = 0; round < 4000; round++) {
        hdx_puzzle *puzzle = sample_scattered(random, round < 3000 ? 6 : 9, 1);
        hdx_run_begin(&self.run);
        REQUIRE(hdx_space_prepare(space, &self.run, puzzle) && hdx_space_measure(space));
        self.longest.cover.count = 0;
        uint32_t cells[81];
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < space->size; cell++)
            if (space->distance[cell] != HDX_INFINITE)
                cells[count++] = cell;
        if (count >= 4 && count <= 54 && count_squares(space) <= 24) {
            large += count > 40;
            self.start = cells[sample_between(random, 0, count - 1)];
            const uint32_t ends[] = {self.start, cells[sample_between(random, 0, count - 1)]};
            for (size_t i = 0; i < 2; i++) {
                self.end = ends[i];
                ask(&self, cells, count, sample_between(random, 3, count));
                check(&self);
            }
        }
        hdx_puzzle_free(puzzle);
    }
    hdx_run_clear(&self.run);
    assert_in_range(self.found, found, UINT32_MAX);
    assert_in_range(self.refuted, refuted, UINT32_MAX);
    assert_true(large > 20);
}

static void frontier_dps_find_exactly_the_lengths_that_exist(void **state)
{
    run_trials(*state, check_dp, 1000, 1000);
}

static void residues_rule_out_no_length_that_exists(void **state)
{
    run_trials(*state, check_residues, 1000, 300);
}

static void the_cycle_cover_bound_is_never_too_low_and_often_exact(void **state)
{
    run_trials(*state, check_cover, 1000, 1000);
}

static void a_beam_finds_real_layouts_and_often_the_longest(void **state)
{
    run_trials(*state, check_beam, 4000, 0);
}

static void the_cover_and_the_beam_together_decide_most_small_regions(void **state)
{
    run_trials(*state, check_longest, 1000, 1000);
}

static int set_up(void **state)
{
    *state = gsl_rng_alloc(gsl_rng_mt19937);
    return 0;
}

static int tear_down(void **state)
{
    gsl_rng_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_and_portable_floods_are_equal),
        cmocka_unit_test(keys_keep_every_segment_at_every_length),
        cmocka_unit_test(frontier_dps_find_exactly_the_lengths_that_exist),
        cmocka_unit_test(residues_rule_out_no_length_that_exists),
        cmocka_unit_test(the_cycle_cover_bound_is_never_too_low_and_often_exact),
        cmocka_unit_test(a_beam_finds_real_layouts_and_often_the_longest),
        cmocka_unit_test(the_cover_and_the_beam_together_decide_most_small_regions),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
