#include "bounds/detour.h"

#include <string.h>

#include "bounds/draws.h"
#include "support/array.h"

enum {
    EXPLORATIONS = 8, /* among the tries without progress */
    STILLNESS = 3,    /* tries without any change, for each cell of the walk */
    SHORT_DETOUR = 6,
};

/* A member's place is its time on the walk, or one of these. */
#define VACANT UINT32_MAX
#define ON_DETOUR (UINT32_MAX - 1)

typedef struct {
    hdx_detours *detours;
    const hdx_region *region;
    hdx_walk *walk;
    uint32_t fixed;
    uint32_t *places;
    uint32_t *detour; /* cells */
    uint32_t length;  /* of the detour */
    uint32_t least;   /* the range of moves that a swap may leave the walk with */
    uint32_t most;
} stretcher;

static uint32_t below(hdx_detours *detours, uint32_t bound)
{
    return hdx_draw_below(&detours->random, bound);
}

static uint32_t *place_of(const stretcher *self, uint32_t cell)
{
    return &self->places[self->region->marks[cell]];
}

static bool is_in_time(const stretcher *self, uint32_t cell, uint32_t time)
{
    return self->region->members[self->region->marks[cell]].time <= time;
}

static uint32_t moves_after_swap(const stretcher *self, uint32_t from, uint32_t to)
{
    return self->walk->moves + self->length + 1 - (from < to ? to - from : from - to);
}

/* The detour leaves the walk at `from` and meets it at `to`, which may be the earlier. */
static uint32_t detour_cell(const stretcher *self, uint32_t from, uint32_t to, uint32_t index)
{
    return self->detour[from < to ? index : self->length - 1 - index];
}

static bool can_swap(const stretcher *self, uint32_t from, uint32_t to)
{
    const uint32_t moves = moves_after_swap(self, from, to);
    if (to == from || to < self->fixed || moves < self->least || moves > self->most)
        return false;
    for (uint32_t i = 0; i < self->length; i++)
        if (!is_in_time(self, detour_cell(self, from, to, i), HDX_MIN(from, to) + 1 + i))
            return false;
    const hdx_walk *walk = self->walk;
    for (uint32_t i = HDX_MAX(from, to); moves < walk->moves && i < walk->moves; i++)
        if (!is_in_time(self, walk->cells[i], i + moves - walk->moves))
            return false;
    return true;
}

static void swap(stretcher *self, uint32_t from, uint32_t to)
{
    hdx_walk *walk = self->walk;
    const uint32_t first = HDX_MIN(from, to) + 1;
    const uint32_t rest = HDX_MAX(from, to);
    const uint32_t moves = moves_after_swap(self, from, to);
    for (uint32_t i = first; i < rest; i++)
        *place_of(self, walk->cells[i]) = VACANT;
    memmove(walk->cells + first + self->length, walk->cells + rest,
            (walk->moves + 1 - rest) * sizeof *walk->cells);
    for (uint32_t i = 0; i < self->length; i++)
        walk->cells[first + i] = detour_cell(self, from, to, i);
    const uint32_t end = moves == walk->moves ? rest : moves + 1;
    for (uint32_t i = first; i < end; i++)
        *place_of(self, walk->cells[i]) = i;
    walk->moves = moves;
}

static bool will_swap(const stretcher *self, uint32_t from, uint32_t to)
{
    if (!can_swap(self, from, to))
        return false;
    return moves_after_swap(self, from, to) != self->walk->moves ||
           (self->length > 0 && below(self->detours, 2));
}

typedef enum {
    STEPPED,
    STUCK,
    SWAPPED,
} progress;

/* Swaps the detour in if it meets the walk at a place that will do; else adds a vacant cell. */
static progress extend(stretcher *self, uint32_t from)
{
    const uint32_t cell = self->length ? self->detour[self->length - 1] : self->walk->cells[from];
    uint32_t vacant[HDX_DIRECTIONS];
    uint32_t choices = 0;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t member = hdx_region_beside(self->region, cell, direction);
        const uint32_t to = member < HDX_OUTSIDE ? self->places[member] : ON_DETOUR;
        if (to == VACANT) {
            vacant[choices++] = self->region->members[member].cell;
        } else if (to != ON_DETOUR && will_swap(self, from, to)) {
            swap(self, from, to);
            return SWAPPED;
        }
    }
    if (!choices)
        return STUCK;
    self->detour[self->length] = vacant[below(self->detours, choices)];
    *place_of(self, self->detour[self->length++]) = ON_DETOUR;
    return STEPPED;
}

static uint32_t any_place(const stretcher *self)
{
    return self->fixed + below(self->detours, self->walk->moves + 1 - self->fixed);
}

/* Wanders off the walk, and gives up where it gets stuck. */
static bool wander(stretcher *self)
{
    const uint32_t from = any_place(self);
    const uint32_t longest = below(self->detours, 4) ? SHORT_DETOUR : UINT32_MAX;
    progress made = STEPPED;
    for (self->length = 0; made == STEPPED && self->length <= longest;)
        made = extend(self, from);
    for (uint32_t i = 0; made != SWAPPED && i < self->length; i++)
        *place_of(self, self->detour[i]) = VACANT;
    return made == SWAPPED;
}

/* Looks everywhere, depth first, for a detour that lengthens the walk by any amount. This finds the
 * way round through distant doors, which wandering never would. */
static bool explore(stretcher *self)
{
    self->least = self->walk->moves + 1;
    self->most = UINT32_MAX;
    const uint32_t places = self->walk->moves + 1 - self->fixed;
    const uint32_t first = below(self->detours, places);
    progress made = STUCK;
    for (uint32_t i = 0; i < places && made != SWAPPED; i++) {
        const uint32_t from = self->fixed + (first + i) % places;
        self->length = 0;
        while ((made = extend(self, from)) == STEPPED || (made == STUCK && self->length > 0))
            self->length -= made == STUCK;
    }
    for (uint32_t member = 0; member < self->region->count; member++)
        if (self->places[member] == ON_DETOUR)
            self->places[member] = VACANT;
    return made == SWAPPED;
}

/* Swaps of equal length move the walk about, and now and then one may shorten it, so that it does
 * not stay stuck. Once past the target, it only shrinks. */
static void set_range(stretcher *self, uint32_t target, uint32_t record)
{
    const uint32_t moves = self->walk->moves;
    if (moves > target) {
        self->least = target;
        self->most = moves;
        return;
    }
    const bool may_shrink = moves + 2 >= record && moves >= 2 && below(self->detours, 8) == 0;
    self->least = may_shrink ? moves - 2 : moves;
    self->most = target;
}

static bool stretch(stretcher *self, uint32_t target)
{
    const hdx_walk *walk = self->walk;
    const uint64_t patience = HDX_MAX(self->detours->patience, EXPLORATIONS);
    uint32_t record = walk->moves;
    uint64_t idle = 0;  /* tries since the walk was longer than ever */
    uint32_t still = 0; /* tries since it moved at all; in corridors it seldom can */
    while (walk->moves != target && idle++ < patience) {
        const bool rigid = still > STILLNESS * (walk->moves + 1 - self->fixed);
        const bool stalled =
            walk->moves < target && (rigid || idle % (patience / EXPLORATIONS) == 0);
        set_range(self, target, record);
        const bool moved = stalled ? explore(self) : wander(self);
        if (!hdx_run_work(self->region->space->run, stalled ? 4 * self->region->count : 16))
            return false;
        if (rigid && !moved)
            break;
        still = moved ? 0 : still + 1;
        if (walk->moves > record) {
            record = walk->moves;
            idle = 0;
        }
    }
    return true;
}

bool hdx_detours_stretch(hdx_detours *detours, const hdx_region *region, hdx_walk *walk,
                         uint32_t fixed, uint32_t target)
{
    hdx_run *run = region->space->run;
    const size_t bytes = region->capacity * sizeof(uint32_t);
    const uint32_t moves = walk->moves;
    stretcher self = {.detours = detours, .region = region, .walk = walk, .fixed = fixed};
    self.places = hdx_run_reserve(run, &detours->places, bytes);
    self.detour = hdx_run_reserve(run, &detours->detour, bytes);
    if (!self.places || !self.detour || !hdx_walk_resize(walk, run, region->count))
        return false;
    walk->moves = moves;
    memset(self.places, 0xFF, region->count * sizeof *self.places);
    for (uint32_t i = 0; i <= moves; i++) {
        if (*place_of(&self, walk->cells[i]) != VACANT)
            return true;
        *place_of(&self, walk->cells[i]) = i;
    }
    return stretch(&self, target);
}
