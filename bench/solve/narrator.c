#include "bench/solve/narrator.h"

#include <inttypes.h>
#include <string.h>

#include "bench/draw/text.h"
#include "bench/report/table.h"
#include "bench/support/document.h"
#include "bench/support/plural.h"
#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

#define INDENT "  "

enum {
    LARGEST_DRAWN_SIDE = 48,
    MARGIN = 2,
};

typedef struct {
    FILE *words;
    hdx_checker *checker;
    const json_t *steps;
    uint32_t chamber;    /* the block that is drawn, or 0 */
    uint32_t segment;    /* the one that is marked, or 0 */
    const char *reached; /* what the flood's cells are, or NULL if nothing is drawn */
} explainer;

static void say(explainer *self, const char *format, ...) HDX_PRINTF(2, 3);

static void say(explainer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(self->words, format, arguments);
    va_end(arguments);
}

static void say_place(explainer *self, uint32_t cell)
{
    const hdx_cell at = hdx_checker_place(self->checker, cell);
    say(self, "(%d,%d)", at.row + 1, at.col + 1);
}

static bool is_rule(const json_t *step, const char *rule)
{
    const char *name = json_string_value(json_object_get(step, "rule"));
    return name && strcmp(name, rule) == 0;
}

static size_t count_steps(const explainer *self, const char *rule)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(self->steps); i++)
        count += is_rule(json_array_get(self->steps, i), rule);
    return count;
}

static void explain_flood(explainer *self)
{
    hdx_checker *checker = self->checker;
    const uint32_t bound = checker->bound, distance = checker->distance[checker->body[0]];
    if (!hdx_board_is_open(checker->puzzle->board, checker->puzzle->exit)) {
        say(self, "The exit is under a stone.");
    } else if (distance == HDX_INFINITE) {
        say(self, "Stones cut the head off from the exit.");
    } else if (distance >= bound) {
        say(self, "The shortest way among the stones has %" PRIu32 " move%s, body or no body.",
            distance, plural(distance));
    } else {
        say(self,
            "The shortest way among the stones has %" PRIu32 " move%s, but the body lies across "
            "it. Even a head that could wait anywhere for the body to move on would need %" PRIu32
            ".",
            distance, plural(distance), bound);
        hdx_checker_begin(checker, bound + 1);
        (void)hdx_rule_flood(checker);
        self->reached = "where the head could be on such a way";
    }
}

/* The step that answers the question about a segment or a block, or NULL if a count does. */
static const json_t *step_for(explainer *self, uint32_t segment, uint32_t block)
{
    hdx_checker *checker = self->checker;
    size_t index = 0;
    for (uint32_t i = 1; i <= (segment ? segment : checker->window - 1); i++)
        index += hdx_ask_for_path(checker, i, HDX_INFINITE) && checker->question.count;
    for (uint32_t i = 1; i <= block; i++)
        index += hdx_ask_for_cycle(checker, i) && checker->question.count;
    return checker->question.count ? json_array_get(self->steps, index) : NULL;
}

static const char *words_of_step(const json_t *step)
{
    if (is_rule(step, "residues"))
        return "a count of moves modulo 4";
    return is_rule(step, "sweep") ? "a trial of every layout" : "a matching of its cells";
}

/* Of the segments that the flood meets too early and that stay shut, the first to be free. */
static uint32_t first_shut_segment(const hdx_checker *checker)
{
    for (uint32_t segment = checker->window - 1; segment > 0; segment--) {
        const uint32_t cell = checker->body[segment], own = hdx_reached_number(checker, cell);
        const uint32_t release = hdx_release_time(checker, segment);
        if (release >= hdx_bound_after(checker->bound, checker->distance[cell]) ||
            (own != HDX_NOWHERE && checker->reached[own].time == release))
            continue;
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t beside = hdx_reached_number(checker, cell + checker->step[direction]);
            if (beside != HDX_NOWHERE && checker->reached[beside].time < release)
                return segment;
        }
    }
    return 0;
}

static void explain_paths(explainer *self)
{
    hdx_checker *checker = self->checker;
    self->segment = first_shut_segment(checker);
    if (!self->segment)
        return;
    const uint32_t release = hdx_release_time(checker, self->segment);
    say(self, " To enter the cell of segment %" PRIu32 ", at ", self->segment);
    say_place(self, checker->body[self->segment]);
    say(self, ", the head needs a path of at least %" PRIu32 " moves, and ", release);
    const json_t *step = step_for(self, self->segment, 0);
    say(self, "%s shows that the region has none",
        step ? words_of_step(step) : "a count of dark and light cells, as on a chessboard,");
    if (checker->question.bound != HDX_INFINITE)
        say(self, " of fewer than %" PRIu32, checker->question.bound);
    say(self, ". No other segment lets it out%s.",
        checker->bound == HDX_INFINITE ? "" : " in time");
}

static uint32_t longest_cycle(const hdx_block_node *block)
{
    return 2 * HDX_MIN(block->colours[0], block->colours[1]);
}

/* Of the blocks with room for a loop the cheapest, and failing those the largest. */
static uint32_t best_chamber(const hdx_checker *checker)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < checker->count; i++) {
        const hdx_block_node *block = &checker->nodes[i], *rival = &checker->nodes[best];
        if (longest_cycle(block) < 4)
            continue;
        if (longest_cycle(rival) < checker->loop
                ? longest_cycle(block) > longest_cycle(rival)
                : longest_cycle(block) >= checker->loop && block->least_toll < rival->least_toll)
            best = i;
    }
    return best;
}

static void explain_loops(explainer *self)
{
    hdx_checker *checker = self->checker;
    self->chamber = best_chamber(checker);
    if (!self->chamber) {
        say(self, " No chamber within reach has room for a loop.");
        return;
    }
    const hdx_block_node block = checker->nodes[self->chamber];
    const json_t *step = step_for(self, 0, self->chamber);
    if (longest_cycle(&block) < checker->loop) {
        say(self,
            " A loop needs %" PRIu32 " cells of each colour, and the largest chamber within reach "
            "has %" PRIu32 " dark and %" PRIu32 " light ones.",
            checker->loop / 2, block.colours[0], block.colours[1]);
    } else if (!step) {
        say(self,
            " The nearest chamber with enough cells is too far: the way there and on to the exit "
            "has at least %" PRIu32 " moves, which with the loop makes %" PRIu32 ".",
            block.least_toll, block.least_toll + checker->loop);
    } else {
        say(self,
            " The chamber has %" PRIu32 " dark and %" PRIu32 " light cells, but %s shows that it "
            "has no such loop",
            block.colours[0], block.colours[1], words_of_step(step));
        if (checker->bound != HDX_INFINITE)
            say(self, " that would lead out in fewer than %" PRIu32 " moves", checker->bound);
        say(self, ".");
    }
}

static bool explain_blocks(explainer *self)
{
    hdx_checker *checker = self->checker;
    const json_t *waits = json_object_get(json_array_get(self->steps, 0), "waits");
    hdx_checker_forbid_waits(checker);
    for (size_t i = 0; i < json_array_size(waits); i++) {
        const json_t *wait = json_array_get(waits, i);
        checker->waits_until[json_integer_value(json_array_get(wait, 0))] =
            (uint32_t)json_integer_value(json_array_get(wait, 1));
    }
    if (!hdx_checker_flood(checker))
        return false;
    say(self,
        "The body is in the way. The head must either use up moves until a segment has gone, "
        "without repeating a cell, or go round a loop of at least %" PRIu32 " cells.",
        checker->loop);
    explain_paths(self);
    if (!hdx_checker_find_blocks(checker, checker->count))
        return false;
    explain_loops(self);
    self->reached = checker->bound == HDX_INFINITE ? "within reach" : "within reach in time";
    return hdx_checker_find_blocks(checker, checker->count);
}

static void explain_split(explainer *self)
{
    const size_t floods = count_steps(self, "flood"), blocks = count_steps(self, "blocks");
    if (floods + blocks == 0) {
        say(self, "Every line of play ends with the snake unable to move.");
        return;
    }
    say(self, "No single argument covers it, so the first moves are split into %zu case%s.",
        floods + blocks, plural(floods + blocks));
    if (floods)
        say(self, " In %zu, even a head that could wait anywhere would come too late.", floods);
    if (blocks)
        say(self, " In %zu, the head has no room to wait or to turn%s.", blocks,
            self->checker->bound == HDX_INFINITE ? "" : " in time");
}

static char glyph_at(const explainer *self, hdx_cell at, char plain)
{
    const hdx_checker *checker = self->checker;
    const uint32_t cell = hdx_checker_cell(checker, at);
    const uint32_t number = hdx_reached_number(checker, cell);
    if (self->segment && cell == checker->body[self->segment])
        return 'S';
    if (plain != '.' || number == HDX_NOWHERE)
        return plain;
    if (self->chamber && (checker->nodes[number].block == self->chamber ||
                          number == checker->nodes[self->chamber].parent))
        return cell % 2 ? 'o' : 'x';
    return '+';
}

static void draw_region(const explainer *self, FILE *out)
{
    const hdx_checker *checker = self->checker;
    const scene shown = scene_of(checker->puzzle);
    hdx_cell low = shown.snake[0], high = low;
    for (uint32_t i = 0; i < checker->count; i++) {
        const hdx_cell at = hdx_checker_place(checker, checker->reached[i].cell);
        low = (hdx_cell){HDX_MIN(low.row, at.row), HDX_MIN(low.col, at.col)};
        high = (hdx_cell){HDX_MAX(high.row, at.row), HDX_MAX(high.col, at.col)};
    }
    const int32_t rows = high.row - low.row + 1 + 2 * MARGIN;
    const int32_t cols = high.col - low.col + 1 + 2 * MARGIN;
    const hdx_cell centre = {
        rows > LARGEST_DRAWN_SIDE ? shown.snake[0].row : (low.row + high.row + 1) / 2,
        cols > LARGEST_DRAWN_SIDE ? shown.snake[0].col : (low.col + high.col + 1) / 2};
    const viewport view =
        viewport_around(checker->puzzle->board, centre, HDX_MIN(rows, LARGEST_DRAWN_SIDE),
                        HDX_MIN(cols, LARGEST_DRAWN_SIDE));
    for (int32_t row = view.corner.row; row < view.corner.row + view.rows; row++) {
        char glyphs[LARGEST_DRAWN_SIDE];
        scene_glyphs(&shown, view, row, glyphs);
        for (int32_t i = 0; i < view.cols; i++)
            (void)fprintf(out, "%s%c", i ? " " : INDENT,
                          glyph_at(self, (hdx_cell){row, view.corner.col + i}, glyphs[i]));
        (void)putc('\n', out);
    }
    describe_hidden(out, INDENT, &shown, view);
    (void)fputs(INDENT DRAWING_KEY, out);
    if (self->reached)
        (void)fprintf(out, ", + %s", self->reached);
    (void)fputs(self->segment ? ", S the segment\n" : "\n", out);
    if (self->chamber)
        (void)fputs(INDENT "x and o: the chamber's dark and light cells\n", out);
}

static bool explain_steps(explainer *self, const hdx_certificate_verdict *verdict)
{
    const json_t *first = json_array_get(self->steps, 0);
    if (verdict->status != HDX_CERTIFICATE_OK)
        say(self, "%s: %s. ", verdict->status ? "Uncertified" : "Rejected", verdict->words.message);
    else if (verdict->lower == HDX_INFINITE)
        say(self, "There is no way out. ");
    else
        say(self, "No solution has fewer than %" PRIu32 " move%s. ", verdict->lower,
            plural(verdict->lower));
    hdx_checker_begin(self->checker, verdict->lower);
    if (verdict->status == HDX_CERTIFICATE_REJECTED)
        say(self, "The solver is at fault.");
    else if (verdict->lower == 0)
        say(self, "%s",
            verdict->status == HDX_CERTIFICATE_OK ? "The head starts on the exit."
                                                  : "Any answer is at least 0.");
    else if (is_rule(first, "blocks"))
        return explain_blocks(self);
    else
        (is_rule(first, "flood") ? explain_flood : explain_split)(self);
    return true;
}

bool narrate_certificate(FILE *out, const hdx_puzzle *puzzle, const json_t *line,
                         const hdx_certificate_verdict *verdict, hdx_error *error)
{
    document words = {0};
    explainer self = {.checker =
                          hdx_checker_new(puzzle, (hdx_checker_limits){.work = INT64_MAX}, error),
                      .steps = json_object_get(line, "proof")};
    bool ok = self.checker && document_start(&words, error);
    self.words = words.out;
    ok = ok && explain_steps(&self, verdict) && document_finish(&words, error);
    ok = ok && print_paragraph(out, INDENT, words.text, error);
    if (ok && (self.reached || is_rule(json_array_get(self.steps, 0), "split")))
        draw_region(&self, out);
    document_free(&words);
    hdx_checker_free(self.checker);
    return ok;
}
