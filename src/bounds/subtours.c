#include "bounds/subtours.h"

#include <string.h>

#include "bounds/draws.h"

enum {
    OPENINGS = 2, /* edges with a bonus, for each subtour */
    MOST_DRAWS = 100,
    BONUS = 3 * HDX_COVER_UNIT,
};

typedef struct {
    uint32_t *labels; /* by vertex: 1 more than the first vertex of its tour, or 0 */
    uint32_t *vertices;
    uint32_t count;
} tour;

static void follow(tour *self, const hdx_subgraph *graph, const uint8_t *edges, uint32_t first)
{
    self->count = 0;
    for (uint32_t at = first, back = 0; !self->labels[at];) {
        self->labels[at] = first + 1;
        self->vertices[self->count++] = at;
        if (edges[at] == back)
            break;
        const uint32_t direction = (uint32_t)__builtin_ctz(edges[at] & ~back);
        at = graph->vertices[at].beside[direction];
        back = 1U << (direction ^ 1);
    }
}

static void open_tour(const tour *self, hdx_cycle_cover *cover, uint64_t *random)
{
    for (uint32_t opened = 0, draws = 0; opened < OPENINGS && draws < MOST_DRAWS; draws++) {
        const uint32_t at = self->vertices[hdx_draw_below(random, self->count)];
        const uint32_t direction = hdx_draw_below(random, HDX_DIRECTIONS);
        const uint32_t other = cover->graph->vertices[at].beside[direction];
        if (other != HDX_NO_VERTEX && self->labels[other] != self->labels[at]) {
            hdx_cover_add_bonus(cover, at, direction, BONUS);
            opened++;
        }
    }
}

bool hdx_open_subtours(hdx_cycle_cover *cover, const uint8_t *edges, uint64_t *random,
                       hdx_buffer *scratch)
{
    const hdx_subgraph *graph = cover->graph;
    const size_t bytes = graph->count * sizeof(uint32_t);
    tour self = {.labels = hdx_run_reserve(graph->space->run, scratch, 2 * bytes)};
    if (!self.labels)
        return false;
    memset(self.labels, 0, bytes);
    self.vertices = self.labels + graph->count;
    if (graph->question.from)
        follow(&self, graph, edges, hdx_subgraph_find(graph, graph->question.from));
    for (uint32_t first = 0; first < graph->count; first++) {
        if (!edges[first] || self.labels[first])
            continue;
        follow(&self, graph, edges, first);
        /* A cycle with most of the cells is the layout to be. */
        if (graph->question.from || 2 * self.count <= graph->count)
            open_tour(&self, cover, random);
    }
    return true;
}
