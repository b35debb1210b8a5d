#include "bench/check/explorer.h"

#include "bench/check/inventor.h"
#include "bench/check/traits.h"
#include "generators/digest_set.h"
#include "support/array.h"
#include "support/error.h"

enum {
    PARENT_DRAWS = 3,
    MOST_MISSES = 20000,
    /* A slow program sees only the first few thousand puzzles, so those are chosen from more. */
    CHOOSY_FROM = 256,
    CHOOSY_UNTIL = 4096,
    CHOOSY_CANDIDATES = 24,
    USUAL_CANDIDATES = 3,
    /* One heavy puzzle costs a plain search as much as a thousand others, so they are thinned. */
    HEAVY_STATES = 10000,
    HEAVY_ODDS = 4,
};

/* Of each four puzzles, two are bred for their rarity and two are made afresh and taken as they
 * are. */
typedef enum {
    MAKE_EXTREME,
    MAKE_BRED,
    MAKE_ORDINARY,
} making;
static const making rota[] = {MAKE_EXTREME, MAKE_BRED, MAKE_ORDINARY, MAKE_BRED};

typedef struct {
    test_case keeper;
    uint64_t visits;
} niche;

typedef struct {
    niche niches[TRAIT_NICHES];
    uint32_t occupied[TRAIT_NICHES];
    uint32_t occupied_count;
} trait_map;

struct explorer {
    inventor maker;
    trait_meter meter;
    trait_map maps[TRAIT_COUNT];
    digest_set given;
    uint64_t count;
};

explorer *explorer_new(const puzzle_range *range, uint64_t seed, hdx_error *error)
{
    explorer *self = calloc(1, sizeof *self);
    if (!self) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    const hdx_cell largest = {(int32_t)range->sizes.rows.high, (int32_t)range->sizes.cols.high};
    if (inventor_start(&self->maker, range, seed, error) &&
        trait_meter_start(&self->meter, largest, error))
        return self;
    explorer_free(self);
    return NULL;
}

void explorer_free(explorer *self)
{
    if (!self)
        return;
    for (size_t t = 0; t < TRAIT_COUNT; t++)
        for (size_t n = 0; n < TRAIT_NICHES; n++)
            case_free(&self->maps[t].niches[n].keeper);
    digest_set_free(&self->given);
    trait_meter_free(&self->meter);
    inventor_free(&self->maker);
    free(self);
}

static const test_case *pick_parent(explorer *self)
{
    random_source *random = self->maker.random;
    const trait_map *map = &self->maps[random_below(random, TRAIT_COUNT)];
    const niche *rarest = NULL;
    for (int draw = 0; map->occupied_count > 0 && draw < PARENT_DRAWS; draw++) {
        const niche *drawn = &map->niches[map->occupied[random_below(random, map->occupied_count)]];
        if (!rarest || drawn->visits < rarest->visits)
            rarest = drawn;
    }
    return rarest ? &rarest->keeper : NULL;
}

/* Files the puzzle in its niches. `commonness` is the visits to the rarest of them, scaled so that
 * a trait with few niches counts as much as one with many. */
static bool file_away(explorer *self, const test_case *item, uint64_t *commonness, hdx_error *error)
{
    uint32_t niches[TRAIT_COUNT];
    bool measured;
    *commonness = UINT64_MAX;
    if (!trait_meter_read(&self->meter, item->puzzle, niches, &measured, error))
        return false;
    for (size_t t = 0; measured && t < TRAIT_COUNT; t++) {
        trait_map *map = &self->maps[t];
        niche *home = &map->niches[niches[t]];
        test_case copy;
        if (!case_copy(&copy, item, error))
            return false;
        case_free(&home->keeper);
        home->keeper = copy;
        if (home->visits++ == 0)
            map->occupied[map->occupied_count++] = niches[t];
        *commonness = HDX_MIN(*commonness, home->visits * map->occupied_count);
    }
    return true;
}

static hdx_digest digest_of(const test_case *item)
{
    return hdx_puzzle_digest(item->puzzle, hdx_board_digest(item->puzzle->board));
}

/* A rough count of the states of a plain search: they multiply with the length wherever the snake
 * has room to bend. */
static bool is_heavy(const hdx_puzzle *puzzle)
{
    const hdx_board *board = puzzle->board;
    uint64_t squares = 0;
    for (size_t i = 0; i + board->row_words < hdx_board_words(board); i++) {
        const int32_t cols_left = board->cols - 32 * (int32_t)(i % board->row_words);
        const uint32_t open = ~(board->stones[i] | board->stones[i + board->row_words]) &
                              (cols_left < 32 ? (UINT32_C(1) << cols_left) - 1 : UINT32_MAX);
        squares += (uint64_t)__builtin_popcount(open & open >> 1);
    }
    return squares << HDX_MIN(hdx_puzzle_window(puzzle), 16U) > HEAVY_STATES;
}

static bool is_wanted(explorer *self, const test_case *item)
{
    if (self->count > CHOOSY_FROM && is_heavy(item->puzzle) && !one_in(&self->maker, HEAVY_ODDS))
        return false;
    return !digest_set_contains(&self->given, digest_of(item));
}

static bool make_one(explorer *self, making how, test_case *made, hdx_error *error)
{
    if (how == MAKE_ORDINARY)
        return invent_ordinary(&self->maker, made, error);
    const test_case *parent =
        how == MAKE_BRED && !one_in(&self->maker, 8) ? pick_parent(self) : NULL;
    return parent ? invent_variant(&self->maker, parent, made, error)
                  : invent_case(&self->maker, made, error);
}

/* A valid puzzle that has not been given out, or none after too many tries. */
static bool make_candidate(explorer *self, making how, test_case *made, hdx_error *error)
{
    for (uint32_t misses = 0; misses < MOST_MISSES; misses++) {
        if (!make_one(self, misses < 100 ? how : MAKE_BRED, made, error))
            return false;
        if (made->puzzle && is_wanted(self, made))
            return true;
        case_free(made);
    }
    return true;
}

static bool choose(explorer *self, making how, test_case *best, hdx_error *error)
{
    const bool choosy = self->count >= CHOOSY_FROM && self->count < CHOOSY_UNTIL;
    const uint32_t candidates = how != MAKE_BRED ? 1
                                : choosy         ? CHOOSY_CANDIDATES
                                                 : USUAL_CANDIDATES;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < candidates; i++) {
        test_case candidate;
        uint64_t commonness;
        if (!make_candidate(self, how, &candidate, error))
            return false;
        if (!candidate.puzzle)
            return true;
        const bool ok = file_away(self, &candidate, &commonness, error);
        if (ok && commonness <= least) {
            least = commonness;
            case_free(best);
            *best = candidate;
        } else {
            case_free(&candidate);
        }
        if (!ok)
            return false;
    }
    return true;
}

bool explorer_next(explorer *self, test_case *made, hdx_error *error)
{
    const making how = rota[self->count++ % HDX_COUNT_OF(rota)];
    *made = (test_case){0};
    if (choose(self, how, made, error) &&
        (!made->puzzle || (digest_set_add(&self->given, digest_of(made), error) &&
                           invent_listing(&self->maker, made, error))))
        return true;
    case_free(made);
    return false;
}
