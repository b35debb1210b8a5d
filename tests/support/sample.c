#include "tests/support/sample.h"

#include <string.h>

enum {
    SIDE = 64,
};

typedef struct {
    gsl_rng *random;
    int32_t rows;
    int32_t cols;
    char cells[SIDE][SIDE]; /* '.', '#' or 's' */
    hdx_cell snake[HDX_MAX_LENGTH];
    uint32_t length;
} sketch;

uint32_t sample_between(gsl_rng *random, uint32_t low, uint32_t high)
{
    return low + (uint32_t)gsl_rng_uniform_int(random, high - low + 1);
}

static int32_t between(const sketch *self, int32_t low, int32_t high)
{
    return (int32_t)sample_between(self->random, (uint32_t)low, (uint32_t)high);
}

static hdx_cell any_cell(const sketch *self)
{
    const int32_t row = between(self, 0, self->rows - 1);
    return (hdx_cell){row, between(self, 0, self->cols - 1)};
}

static void begin(sketch *self, gsl_rng *random, uint32_t rows, uint32_t cols)
{
    self->random = random;
    self->rows = (int32_t)rows;
    self->cols = (int32_t)cols;
    self->length = 0;
    memset(self->cells, '.', sizeof self->cells);
}

static void scatter(sketch *self, int32_t percent)
{
    for (int32_t row = 0; row < self->rows; row++)
        for (int32_t col = 0; col < self->cols; col++)
            if (self->cells[row][col] == '.' && between(self, 0, 99) < percent)
                self->cells[row][col] = '#';
}

static void add_segment(sketch *self, hdx_cell cell)
{
    self->cells[cell.row][cell.col] = 's';
    self->snake[self->length++] = cell;
}

/* Grows the snake at random, until it has `length` cells or is stuck. */
static void wander(sketch *self, uint32_t length)
{
    for (int32_t failures = 0; self->length < length && failures < 12; failures++) {
        const hdx_cell next =
            hdx_cell_step(self->snake[self->length - 1], (uint32_t)between(self, 0, 3));
        if (next.row >= 0 && next.col >= 0 && next.row < self->rows && next.col < self->cols &&
            self->cells[next.row][next.col] == '.') {
            add_segment(self, next);
            failures = 0;
        }
    }
}

/* A round trip through every cell of a board with an even number of rows: to and fro along the
 * rows, and back up the first column. */
static hdx_cell round_trip(const sketch *self, int32_t index)
{
    const int32_t width = self->cols - 1;
    const int32_t row = index / width;
    if (row >= self->rows)
        return (hdx_cell){self->rows * self->cols - 1 - index, 0};
    return (hdx_cell){row, row % 2 ? width - index % width : 1 + index % width};
}

static hdx_puzzle *finish(const sketch *self, hdx_cell exit, bool head_is_last)
{
    uint8_t stones[SIDE * SIDE];
    for (int32_t i = 0; i < self->rows * self->cols; i++)
        stones[i] = self->cells[i / self->cols][i % self->cols] == '#';
    hdx_cell snake[HDX_MAX_LENGTH];
    for (uint32_t i = 0; i < self->length; i++)
        snake[i] = self->snake[head_is_last ? self->length - 1 - i : i];
    hdx_error error;
    hdx_puzzle *puzzle = hdx_puzzle_new(self->rows, self->cols, stones, snake, self->length, exit,
                                        (hdx_rule)between(self, 0, 1), &error);
    if (!puzzle)
        abort();
    return puzzle;
}

hdx_puzzle *sample_scattered(gsl_rng *random, uint32_t side, uint32_t length)
{
    sketch self;
    const uint32_t rows = sample_between(random, length > 9 ? 4 : 1, side);
    begin(&self, random, rows, sample_between(random, length > 9 ? 4 : 1, side));
    add_segment(&self, any_cell(&self));
    wander(&self, length);
    scatter(&self, between(&self, 0, 35));
    /* An exit by the tail puts the body in the way. */
    const hdx_cell exit = between(&self, 0, 2) ? any_cell(&self) : self.snake[self.length - 1];
    return finish(&self, exit, between(&self, 0, 3) == 0);
}

hdx_puzzle *sample_lattice(gsl_rng *random, uint32_t length)
{
    sketch self;
    begin(&self, random, 7, 7);
    for (int32_t i = 0; i < 9; i++)
        self.cells[1 + i / 3 * 2][1 + i % 3 * 2] = '#';
    add_segment(&self, (hdx_cell){0, between(&self, 0, 6)});
    wander(&self, length);
    return finish(&self, self.snake[1], false);
}

hdx_puzzle *sample_chamber(gsl_rng *random, uint32_t length)
{
    const uint32_t depth = sample_between(random, 2, 6);
    const uint32_t width = (length * sample_between(random, 100, 170) / 100 + depth) / depth;
    sketch self;
    begin(&self, random, depth + 2, width > length ? width : length + 1);
    /* A corridor along the top, with a door down into the chamber, and sometimes a second. */
    const int32_t door = between(&self, 0, (int32_t)width - 1);
    for (int32_t row = 1; row < self.rows; row++)
        for (int32_t col = row == 1 ? 0 : (int32_t)width; col < self.cols; col++)
            self.cells[row][col] = '#';
    if (between(&self, 0, 2) == 0)
        self.cells[1][between(&self, 0, (int32_t)width - 1)] = '.';
    hdx_cell way[HDX_MAX_LENGTH];
    uint32_t count = 0;
    for (int32_t col = self.cols - 1; col >= door; col--)
        way[count++] = (hdx_cell){0, col};
    way[count++] = (hdx_cell){1, door};
    way[count++] = (hdx_cell){2, door};
    const uint32_t inside = sample_between(random, 0, 1) * sample_between(random, 0, length / 2);
    for (uint32_t i = count + inside > length ? count + inside - length : 0; i < count; i++)
        add_segment(&self, way[i]);
    self.cells[1][door] = 's';
    if (self.length == 0)
        add_segment(&self, way[count - 1]);
    wander(&self, length);
    char corridor[SIDE];
    memcpy(corridor, self.cells[0], SIDE);
    scatter(&self, between(&self, 0, 16));
    memcpy(self.cells[0], corridor, SIDE);
    return finish(&self, way[0], true);
}

/* Links the head to a segment beside it or, failing that, swaps head and tail. Either keeps the
 * snake's cells and changes their order. */
static void pull_head(sketch *self)
{
    const hdx_cell beside = hdx_cell_step(self->snake[0], (uint32_t)between(self, 0, 3));
    uint32_t end = 0;
    while (end < self->length && !hdx_cell_equal(self->snake[end], beside))
        end++;
    for (uint32_t i = 0; i < end / 2; i++) {
        const hdx_cell cell = self->snake[i];
        self->snake[i] = self->snake[end - 1 - i];
        self->snake[end - 1 - i] = cell;
    }
}

hdx_puzzle *sample_packed(gsl_rng *random, uint32_t length)
{
    /* Of a few shapes, the one with the fewest cells to spare. */
    uint32_t rows = SIDE;
    uint32_t cols = SIDE;
    for (uint32_t tries = 0; tries < 6; tries++) {
        const uint32_t width = sample_between(random, 2 + length / 50, 6 + length / 20);
        const uint32_t height = (length / (2 * width) + 1) * 2;
        if (height * width < rows * cols) {
            rows = height;
            cols = width;
        }
    }
    sketch self;
    begin(&self, random, rows, cols);
    const uint32_t first = sample_between(random, 0, rows * cols);
    for (uint32_t i = 0; i < length; i++)
        add_segment(&self, round_trip(&self, (int32_t)((first + i) % (rows * cols))));
    /* As it lies, the snake can chase its tail; tangled, it mostly cannot. */
    for (uint32_t pulls = between(&self, 0, 2) ? 0 : 8; pulls > 0; pulls--)
        pull_head(&self);
    return finish(&self, any_cell(&self), false);
}
