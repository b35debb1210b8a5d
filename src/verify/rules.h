/* The rules of a certificate. Each shows that a state has no solution of fewer than `bound` moves,
 * or answers a question that another rule has raised. A function that gives false says why in the
 * checker's error. */
#ifndef HDX_VERIFY_RULES_H
#define HDX_VERIFY_RULES_H

#include <jansson.h>

#include "puzzle/puzzle.h"

enum {
    HDX_CHECKER_MOST_WORK = 400000000, /* about as many visits to cells */
    HDX_CHECKER_MOST_DEPTH = 4096,     /* of splits within splits */
    HDX_CHECKER_MOST_MOVES = 1 << 29,  /* in any number that a certificate gives */
    HDX_WHOLE_SHARE = 1000,            /* a move, in a step of shares */
    HDX_FINE_SHARE = 1 << 16,          /* in a step of cuts */
};

#define HDX_NOWHERE UINT32_MAX

/* A cell that the flood has reached. They are numbered in the order of their times. */
typedef struct {
    uint32_t cell;
    uint32_t time;
} hdx_reached;

/* Its place among the biconnected blocks. A block's top is the cell through which the head enters
 * it, and the block has the number of the first cell that the search visits after the top. */
typedef struct {
    uint32_t parent, order, low, directions_tried; /* of the depth-first search */
    uint32_t block;                                /* the one that holds it other than as its top */
    uint32_t longest;                              /* no path from the head to it has more moves */
    uint32_t colours[2]; /* the rest is of the block with this number, its top included */
    uint32_t least_toll;
    bool chosen;
} hdx_block_node;

typedef struct {
    uint32_t cell;
    uint32_t toll;
    bool is_end;
    uint32_t beside[HDX_DIRECTIONS]; /* indices into the question's cells, or HDX_NOWHERE */
} hdx_question_cell;

/* Do these cells have a path between the two ends, or without ends a cycle, with at least `least`
 * moves, whose moves and least toll add up to less than `bound`? The rules can only answer no. */
typedef struct {
    hdx_question_cell *cells; /* row by row */
    uint32_t count;
    uint32_t segment; /* to which a path leads from the head; 0 for a cycle */
    uint32_t least;
    uint32_t bound;
} hdx_question;

/* Passing a limit makes a rule fail, never hold. Only the prover sets more than the work. */
typedef struct {
    int64_t work;
    size_t bytes;                 /* or 0 */
    bool (*has_time)(void *data); /* or NULL */
    void *data;
} hdx_checker_limits;

typedef struct {
    const hdx_puzzle *puzzle;
    hdx_error *error;
    hdx_checker_limits limits;
    int64_t work_left;
    uint64_t untimed_work; /* since `has_time` was last asked */
    size_t bytes_left;
    bool lacked_memory;
    uint32_t window;
    uint32_t loop; /* the fewest moves that bring the head back to a cell */
    /* Cells are numbered row by row, within a frame of stones. The stride is odd, so the lowest bit
     * of a cell's number is its colour. */
    uint32_t stride;
    uint32_t step[HDX_DIRECTIONS];
    uint32_t *distance; /* to the exit; HDX_INFINITE on stones and where there is no way */

    /* The case at hand: `depth` moves from the start, with a window of cells from `body` on. */
    uint32_t depth;
    uint32_t bound; /* on the moves that remain */
    uint32_t *body;
    uint32_t trail[HDX_CHECKER_MOST_DEPTH + HDX_MAX_LENGTH];
    /* When a head that came too early may enter each segment's cell. */
    uint32_t waits_until[HDX_MAX_LENGTH];

    uint16_t *segment_at;
    uint32_t *number_at; /* 1 more than a reached cell's number, or 0 */
    hdx_reached *reached;
    uint32_t count;
    hdx_block_node *nodes; /* for the first `node_count` reached cells */
    uint32_t *visits;      /* their numbers, in the order of the depth-first search */
    uint32_t node_count;
    hdx_question question;
    size_t node_capacity, visit_capacity, question_capacity;
} hdx_checker;

/* checker.c. NULL means out of memory or, with an error of input, past a limit. */
hdx_checker *hdx_checker_new(const hdx_puzzle *puzzle, hdx_checker_limits limits, hdx_error *error);
void hdx_checker_free(hdx_checker *self);
bool hdx_checker_spend(hdx_checker *self, uint64_t work);
bool hdx_checker_has_room(hdx_checker *self, size_t bytes);
/* HDX_RESERVE, which takes what it adds from `bytes_left`. */
#define HDX_CHECKER_RESERVE(self, items, capacity, needed)                                         \
    hdx_checker_reserve(self, &(items), &(capacity), needed, sizeof(__typeof__(*(items))))
bool hdx_checker_reserve(hdx_checker *self, void *items_address, size_t *capacity, size_t needed,
                         size_t item_size);
/* Goes back to the puzzle's own state. */
void hdx_checker_begin(hdx_checker *self, uint32_t bound);
/* Goes on to the next open case, which after a split is its first, or gives false if none is left.
 * The depth must allow a split. */
bool hdx_checker_next_case(hdx_checker *self, uint32_t bound, bool after_split);

/* flood.c */
void hdx_checker_forbid_waits(hdx_checker *self);
/* Floods as `waits_until` allows. It fails if the exit is reached, which is then the last cell. */
bool hdx_checker_flood(hdx_checker *self);
bool hdx_rule_flood(hdx_checker *self);

/* blocks.c. Both follow a flood that held. They set `question`, with no cells if counting colours
 * has answered it. */
bool hdx_ask_for_path(hdx_checker *self, uint32_t segment, uint32_t before);
bool hdx_ask_for_cycle(hdx_checker *self, uint32_t block);
/* Whether counting colours answers the question of a path, which is quicker than asking it. */
bool hdx_count_rules_out_path(hdx_checker *self, uint32_t segment, uint32_t before);
bool hdx_checker_find_blocks(hdx_checker *self, uint32_t count);
/* `answer` gets each question that is left, and gives whether it has shown the answer to be no. */
bool hdx_rule_blocks(hdx_checker *self, bool (*answer)(void *data), void *data);

/* answers.c. Whether a step answers the question with no. `rule` gets its name, or NULL if it is no
 * such step in that version of the format. */
bool hdx_check_answer(hdx_checker *self, const json_t *step, int64_t version, const char **rule);
/* Whether a step is of that rule, and has so many other members. */
bool hdx_step_is(const json_t *step, const char *rule, size_t members);
bool hdx_is_text(const json_t *value, const char *text);
bool hdx_read_integer(const json_t *value, int64_t least, int64_t most, int64_t *integer);

/* shares.c. `cuts` may be NULL. */
bool hdx_rule_shares(hdx_checker *self, int64_t whole, const json_t *edges, const json_t *cuts);

/* residues.c */
bool hdx_rule_residues(hdx_checker *self);

/* sweep.c */
bool hdx_rule_sweep(hdx_checker *self, bool by_columns);

/* What is left of a bound after some moves. */
static inline uint32_t hdx_bound_after(uint32_t bound, uint32_t moves)
{
    if (bound == HDX_INFINITE && moves != HDX_INFINITE)
        return bound;
    return bound > moves ? bound - moves : 0;
}

/* The first move on which the head can enter a segment's cell: it is free, and of that colour. */
static inline uint32_t hdx_release_time(const hdx_checker *self, uint32_t segment)
{
    return self->loop - segment;
}

/* A cell's number, or HDX_NOWHERE if it was not reached. */
static inline uint32_t hdx_reached_number(const hdx_checker *self, uint32_t cell)
{
    return self->number_at[cell] - 1;
}

/* The fewest moves from the head to the exit by way of a reached cell. */
static inline uint32_t hdx_toll(const hdx_checker *self, uint32_t number)
{
    return self->reached[number].time + self->distance[self->reached[number].cell];
}

static inline uint32_t hdx_checker_cell(const hdx_checker *self, hdx_cell place)
{
    return (uint32_t)(place.row + 1) * self->stride + (uint32_t)(place.col + 1);
}

static inline hdx_cell hdx_checker_place(const hdx_checker *self, uint32_t cell)
{
    return (hdx_cell){(int32_t)(cell / self->stride) - 1, (int32_t)(cell % self->stride) - 1};
}

#endif
