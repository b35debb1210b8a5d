/* Puzzles as the harness holds and describes its instances. */
#include "problems/snake/features.h"
#include "problems/snake/parts.h"
#include "problems/snake/puzzle_store.h"
#include "support/array.h"

_Static_assert(sizeof(puzzle_buffer) <= sizeof(instance_buffer), "a puzzle is unpacked in one");

enum {
    LENGTH,
    ROWS,
    COLS,
    SIZE, /* the board's longer side */
    RULE,
    ATTRIBUTES,
};

/* These follow the attributes above. No name may be that of a family's parameter, which is a key
 * too. */
static const struct {
    const char *name;
    double (*compute)(const hdx_puzzle *puzzle);
} features[] = {
    {"stone_share", puzzle_stone_share}, {"exit_distance", puzzle_exit_distance},
    {"body_detour", puzzle_body_detour}, {"head_room", puzzle_head_room},
    {"room_ratio", puzzle_room_ratio},
};

static instance_data *copy(const instance_data *puzzle, hdx_error *error)
{
    return hdx_puzzle_copy(puzzle, error);
}

static void free_puzzle(instance_data *puzzle)
{
    hdx_puzzle_free(puzzle);
}

static const char *name(const instance_data *instance)
{
    const hdx_puzzle *puzzle = instance;
    return puzzle->id;
}

static double expected(const instance_data *instance)
{
    const hdx_puzzle *puzzle = instance;
    return cost_of_answer(puzzle->expected);
}

static hdx_digest digest(const instance_store *store, const instance_data *instance)
{
    const hdx_puzzle *puzzle = instance;
    return hdx_puzzle_digest(puzzle, store_digest_of(store, puzzle->board));
}

static uint64_t answer_digest(const instance_data *instance)
{
    const hdx_puzzle *puzzle = instance;
    return (uint64_t)puzzle->expected;
}

static bool add(instance_store *store, const instance_data *puzzle, hdx_error *error)
{
    return store_add(store, puzzle, error);
}

static void share(instance_store *store, const instance_store *other)
{
    puzzle_store *ours = store;
    const puzzle_store *theirs = other;
    packed_share(&ours->boards, &theirs->boards);
    packed_share(&ours->puzzles, &theirs->puzzles);
}

static void clear(instance_store *store)
{
    store_free(store);
}

static const instance_data *at(const instance_store *store, size_t index, instance_buffer *buffer)
{
    return store_puzzle(store, index, (void *)buffer->bytes);
}

static const char *id(const instance_store *store, size_t index, instance_name_buffer *buffer)
{
    return store_id(store, index, buffer);
}

static const char *origin(const instance_store *store, size_t index, instance_buffer *buffer)
{
    return store_origin(store, index, (char *)buffer->bytes);
}

static instance_facts facts(const instance_store *store, size_t index)
{
    const puzzle_facts known = store_facts(store, index);
    return (instance_facts){known.family, cost_of_answer(known.expected),
                            (double)known.rows * known.cols, .fold = 0};
}

static hdx_digest digest_at(const instance_store *store, size_t index)
{
    puzzle_buffer buffer;
    return hdx_puzzle_digest(store_puzzle(store, index, &buffer), store_board_digest(store, index));
}

static attribute_info attribute_at(const instance_store *store, size_t which)
{
    static const attribute_info all[ATTRIBUTES] = {
        [LENGTH] = {"length", .kind = ATTRIBUTE_COUNT}, [ROWS] = {"rows", .kind = ATTRIBUTE_COUNT},
        [COLS] = {"cols", .kind = ATTRIBUTE_COUNT},     [SIZE] = {"size", .kind = ATTRIBUTE_COUNT},
        [RULE] = {"rule", .kind = ATTRIBUTE_WORD},
    };
    (void)store;
    if (which < ATTRIBUTES)
        return all[which];
    which -= ATTRIBUTES;
    return (attribute_info){which < HDX_COUNT_OF(features) ? features[which].name : NULL,
                            ATTRIBUTE_FEATURE, .computed = true};
}

static attribute_value attribute_of(const instance_store *store, size_t index, size_t which)
{
    if (which >= ATTRIBUTES) {
        puzzle_buffer buffer;
        return (attribute_value){
            NULL, features[which - ATTRIBUTES].compute(store_puzzle(store, index, &buffer))};
    }
    const puzzle_facts known = store_facts(store, index);
    const double numbers[ATTRIBUTES] = {
        [LENGTH] = known.length,
        [ROWS] = known.rows,
        [COLS] = known.cols,
        [SIZE] = fmax(known.rows, known.cols),
        [RULE] = NAN,
    };
    return (attribute_value){which == RULE ? hdx_rule_name(known.rule) : NULL, numbers[which]};
}

static size_t count(const instance_store *store)
{
    const puzzle_store *puzzles = store;
    return puzzles->puzzles.count;
}

const instance_format snake_format = {
    .copy = copy,
    .free = free_puzzle,
    .name = name,
    .expected = expected,
    .digest = digest,
    .answer_digest = answer_digest,
    .store_size = sizeof(puzzle_store),
    .add = add,
    .share = share,
    .clear = clear,
    .at = at,
    .id = id,
    .origin = origin,
    .facts = facts,
    .digest_at = digest_at,
    .attribute_at = attribute_at,
    .attribute_of = attribute_of,
    .count = count,
    .write_lines = store_write_lines,
    .read_line = store_read_line,
    .scan_line = store_scan_line,
};
