#include "search/best_first.h"

#include "support/array.h"

#define INLINE __attribute__((always_inline)) static inline

enum {
    WEIGHT_UNIT = 10000, /* a weight is rounded down to four decimals, which keeps its promise */
    EXPANSION_WORK = 32,
};

/* How many segments of the state after a move can still matter. Segment i blocks its cell until
 * move window - i; if the head is further off than that, it cannot. Each segment is at most one
 * cell nearer than the one before and is freed one move sooner, so those that cannot matter are a
 * tail of the body. A forgotten segment never matters again. */
static uint32_t segments_that_matter(const hdx_space *space, const uint32_t *cells, uint32_t count)
{
    const hdx_cell head = hdx_space_cell(space, cells[0]);
    uint32_t matters = 0;
    uint32_t forgotten = count;
    while (matters + 1 < forgotten) {
        const uint32_t i = (matters + forgotten) / 2;
        if (hdx_cell_distance(head, hdx_space_cell(space, cells[i])) <= space->window - i)
            matters = i;
        else
            forgotten = i;
    }
    return forgotten;
}

INLINE bool push(hdx_best_first *search, uint32_t node, uint32_t depth, uint32_t f, const bool by_f)
{
    if (!hdx_open_push(&search->open, node, f))
        return false;
    if (!by_f)
        return hdx_focal_push(&search->focal, node, depth, f);
    hdx_run_note_open(search->open.run, search->open.size);
    return true;
}

INLINE bool add_successors(hdx_best_first *search, uint32_t parent, const uint32_t words,
                           const bool by_f)
{
    const hdx_space *space = search->space;
    hdx_closed_list *closed = &search->closed;
    hdx_record *record = &space->run->record;
    const hdx_node *node = hdx_closed_node(closed, words, parent);
    const uint32_t depth = node->depth + 1U;
    const uint32_t enough = record->upper == HDX_INFINITE ? HDX_INFINITE : record->upper - depth;

    /* A child's cells are its head followed by its parent's. */
    uint32_t cells[1 + HDX_MAX_LENGTH];
    const uint32_t parent_count = hdx_key_unpack(space, node->key, cells + 1);
    for (uint32_t moves = hdx_space_legal_moves(space, cells + 1, parent_count); moves;
         moves &= moves - 1) {
        const uint32_t direction = (uint32_t)__builtin_ctz(moves);
        cells[0] = cells[1] + space->step[direction];
        uint32_t count = HDX_MIN(parent_count + 1, space->window);
        if (search->canonicalise)
            count = segments_that_matter(space, cells, count);
        record->metrics[HDX_METRIC_GENERATED]++;

        uint64_t key[HDX_KEY_MOST_WORDS];
        hdx_key_advance(node->key, words, direction, cells[0], count, key);
        hdx_slot *slot = hdx_closed_find(closed, words, key);
        hdx_node *twin =
            slot->node == HDX_NO_NODE ? NULL : hdx_closed_node(closed, words, slot->node);
        if (twin && twin->depth <= depth) {
            record->metrics[HDX_METRIC_DUPLICATES]++;
            continue;
        }
        if (!by_f && twin && twin->superseded && !search->reopen) {
            search->shortcut_lost = true;
            record->metrics[HDX_METRIC_DUPLICATES]++;
            continue;
        }
        const uint32_t f = hdx_total_cost(
            depth, hdx_heuristic_estimate(search->heuristic, space, cells, count, enough));
        record->metrics[HDX_METRIC_EVALUATED]++;
        if (f >= record->upper) {
            record->metrics[HDX_METRIC_PRUNED]++;
            record->metrics[HDX_METRIC_DEAD_ENDS] += f == HDX_INFINITE;
            continue;
        }
        if (twin) {
            record->metrics[HDX_METRIC_REOPENED] += twin->superseded;
            twin->superseded = true;
        }
        if (!push(search, hdx_closed_add(closed, words, slot, key, parent, depth), depth, f, by_f))
            return false;
    }
    return true;
}

/* A node that leaves the open states is marked `superseded`, however it leaves. The table holds
 * only a state's latest node, so there the mark means that the state was expanded. */
static inline hdx_node *node_at(const hdx_best_first *search, uint32_t node)
{
    return hdx_closed_node(&search->closed, search->closed.words, node);
}

INLINE bool expand(hdx_best_first *search, uint32_t node, const bool by_f)
{
    const hdx_space *space = search->space;
    const uint32_t words = search->closed.words;
    node_at(search, node)->superseded = true;
    return hdx_space_expand(space, hdx_key_head(node_at(search, node)->key)) &&
           hdx_closed_make_room(&search->closed, space->run, HDX_DIRECTIONS) &&
           (words == 1 ? add_successors(search, node, 1, by_f)
                       : add_successors(search, node, words, by_f));
}

/* An expansion counts as work for the copies of the body that it makes. */
static int64_t work_so_far(const hdx_space *space)
{
    const uint64_t expanded = space->run->record.metrics[HDX_METRIC_EXPANDED];
    return hdx_run_work_done(space->run) + (int64_t)expanded * (EXPANSION_WORK + space->window);
}

static inline bool pauses(hdx_best_first *search)
{
    if (!search->turn)
        return false;
    const hdx_run *run = search->space->run;
    const uint64_t bytes = run->record.metrics[HDX_METRIC_PEAK_BYTES];
    return search->is_paused = work_so_far(search->space) >= search->turn_end ||
                               (run->limits.bytes && bytes > run->limits.bytes / 2);
}

/* Ties decide how often a state is reopened, which is always within a layer. */
static uint64_t states_expanded(const hdx_run *run)
{
    return run->record.metrics[HDX_METRIC_EXPANDED] - run->record.metrics[HDX_METRIC_REOPENED];
}

/* No state is left open, so there is nothing shorter, unless a false estimate or a lost shortcut
 * hid it. */
static bool conclude_exhausted(const hdx_best_first *search)
{
    hdx_run *run = search->space->run;
    const bool cut_nothing = hdx_heuristic_is_admissible(search->heuristic) ||
                             run->record.metrics[HDX_METRIC_PRUNED] == search->pruned_before;
    if (!run->stopped && cut_nothing &&
        (!search->shortcut_lost || run->record.upper == HDX_INFINITE))
        hdx_run_raise_lower(run, HDX_INFINITE);
    return !run->stopped;
}

static bool search_by_f(hdx_best_first *search)
{
    hdx_run *run = search->space->run;
    for (;;) {
        if (pauses(search))
            return true;
        const uint32_t next = hdx_open_pop(&search->open);
        if (next != HDX_NO_NODE && node_at(search, next)->superseded)
            continue;
        if (next == HDX_NO_NODE || search->open.f != search->layer) {
            search->earlier_states = states_expanded(run) - search->expanded_before;
            /* The upper bound may have come down during a pause. */
            if (next == HDX_NO_NODE || search->open.f >= run->record.upper)
                break;
            search->layer = search->open.f;
            if (hdx_heuristic_is_admissible(search->heuristic))
                run->record.lower = search->layer;
        }
        if (hdx_key_head(node_at(search, next)->key) == search->space->exit) {
            hdx_run_measure(run, HDX_METRIC_BEFORE_LAST_LAYER, search->earlier_states);
            return hdx_closed_trace(&search->closed, search->space, next);
        }
        if (!expand(search, next, true))
            return false;
    }
    if (!run->stopped)
        hdx_run_measure(run, HDX_METRIC_BEFORE_LAST_LAYER, search->earlier_states);
    return conclude_exhausted(search);
}

static hdx_weights weights_of(const hdx_best_first *search)
{
    if (search->order == HDX_ORDER_WEIGHTED || search->order == HDX_ORDER_ANYTIME)
        return (hdx_weights){WEIGHT_UNIT, (uint64_t)(search->weight * WEIGHT_UNIT * (1 + 1e-14))};
    return (hdx_weights){search->order == HDX_ORDER_BEAM ? UINT64_C(1) << 32 : 0, 1};
}

/* The longest solution that will do, given the least f. */
static uint32_t longest_acceptable(const hdx_best_first *search, uint32_t least_f)
{
    const double weight = search->order == HDX_ORDER_ANYTIME ? 1 : search->weight;
    return (uint32_t)HDX_MIN(least_f * weight * (1 + 1e-14), HDX_INFINITE - 1.0);
}

/* Once the weight promises nothing better than the best solution, the anytime search halves what it
 * has above 1. So it ends as A*, which proves with the fewest expansions. */
static bool lower_weight_if_spent(hdx_best_first *search, uint64_t priority)
{
    hdx_weights weights = search->focal.weights;
    const uint32_t upper = search->space->run->record.upper;
    if (upper == HDX_INFINITE || priority < upper * weights.depth ||
        weights.estimate == weights.depth)
        return true;
    weights.estimate = (weights.estimate + weights.depth) / 2;
    return hdx_focal_reorder(&search->focal, weights);
}

static bool search_by_focal_list(hdx_best_first *search)
{
    hdx_run *run = search->space->run;
    uint32_t least_f = 0;
    uint32_t acceptable = 0;
    uint32_t beam_depth = 0;
    uint64_t beam_count = 0;
    /* An open node with the least f. One that the beam drops stays open, and holds that f down. */
    for (uint32_t least = hdx_open_pop(&search->open); least != HDX_NO_NODE;) {
        if (node_at(search, least)->superseded) {
            least = hdx_open_pop(&search->open);
            continue;
        }
        if (!search->shortcut_lost && search->open.f != least_f) {
            least_f = search->open.f;
            acceptable = longest_acceptable(search, least_f);
            if (hdx_heuristic_is_admissible(search->heuristic))
                run->record.lower = least_f;
            if (search->order == HDX_ORDER_FOCAL)
                search->focal.most_f = acceptable;
        }
        if (run->record.upper <= acceptable || pauses(search))
            return true;

        hdx_focal_entry next;
        if (!hdx_focal_pop(&search->focal, &next)) {
            if (search->order == HDX_ORDER_BEAM)
                return hdx_run_give_up(run,
                                       "found no solution among the states that its beam kept");
            break;
        }
        hdx_node *node = node_at(search, next.node);
        if (node->superseded || next.f >= run->record.upper)
            continue;
        if (hdx_key_head(node->key) == search->space->exit) {
            if (!hdx_closed_trace(&search->closed, search->space, next.node))
                return false;
            if (search->order != HDX_ORDER_ANYTIME)
                return true;
            continue;
        }
        beam_count = next.depth == beam_depth ? beam_count + 1 : 1;
        beam_depth = next.depth;
        if (search->order == HDX_ORDER_BEAM && beam_count > search->width)
            continue;
        if (!expand(search, next.node, false) ||
            (search->order == HDX_ORDER_ANYTIME && !lower_weight_if_spent(search, next.priority)))
            return false;
    }
    return conclude_exhausted(search);
}

void hdx_best_first_skip(hdx_run *run, hdx_order order)
{
    hdx_run_measure(run, HDX_METRIC_EVALUATED, 0);
    hdx_run_measure(run, HDX_METRIC_REOPENED, 0);
    hdx_run_measure(run, HDX_METRIC_DEAD_ENDS, 0);
    if (order == HDX_ORDER_ASTAR)
        hdx_run_measure(run, HDX_METRIC_BEFORE_LAST_LAYER, 0);
}

static void start_turn(hdx_best_first *search)
{
    search->is_paused = false;
    search->turn_end = work_so_far(search->space) + search->turn;
}

bool hdx_best_first_search(hdx_best_first *search)
{
    const hdx_space *space = search->space;
    hdx_run *run = space->run;
    const bool by_f = search->order == HDX_ORDER_ASTAR;
    const uint32_t estimate = hdx_heuristic_first_estimate(search->heuristic, space);
    hdx_run_measure(run, HDX_METRIC_REOPENED, 0);
    /* No solution is shorter than the lower bound, so any f below it may be raised to it. */
    const uint32_t first_f = HDX_MAX(run->record.lower, estimate);
    search->shortcut_lost = false;
    search->layer = 0;
    search->earlier_states = 0;
    search->pruned_before = run->record.metrics[HDX_METRIC_PRUNED];
    search->expanded_before = states_expanded(run);
    start_turn(search);
    if (hdx_heuristic_is_admissible(search->heuristic))
        run->record.lower = first_f;
    if (first_f >= run->record.upper) {
        hdx_best_first_skip(run, search->order);
        return true;
    }
    hdx_open_start(&search->open, run, &search->closed, by_f ? search->ties : HDX_TIES_FIFO,
                   first_f);
    hdx_focal_start(&search->focal, run, search->ties, weights_of(search),
                    search->order == HDX_ORDER_FOCAL ? first_f : HDX_INFINITE);
    if (!hdx_closed_start(&search->closed, space) || !push(search, 0, 0, first_f, by_f))
        return false;
    return by_f ? search_by_f(search) : search_by_focal_list(search);
}

bool hdx_best_first_resume(hdx_best_first *search)
{
    hdx_record *record = &search->space->run->record;
    if (search->order == HDX_ORDER_ASTAR && record->lower <= search->layer &&
        search->layer < record->upper) {
        start_turn(search);
        return search_by_f(search);
    }
    record->metrics[HDX_METRIC_INITIAL_ESTIMATE] = HDX_ABSENT;
    return hdx_best_first_search(search);
}
