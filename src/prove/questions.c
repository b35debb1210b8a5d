#include "prove/questions.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

#include "support/array.h"
#include "support/error.h"

enum {
    FEW_CELLS = 20, /* whose sweep is quicker than finding shares, and shorter to write */
};

static bool has_time(void *run)
{
    return hdx_run_read_clock(run);
}

bool hdx_answerer_start(hdx_answerer *self, const hdx_puzzle *puzzle, hdx_limits limits,
                        hdx_error *error)
{
    self->run.limits = (hdx_limits){.seconds = limits.seconds};
    self->space.run = &self->run;
    hdx_run_begin(&self->run);
    if (!(self->known = json_object()))
        return HDX_FAIL_MEMORY(error);
    const hdx_checker_limits of_checker = {0, (size_t)HDX_MIN(limits.bytes, SIZE_MAX), has_time,
                                           &self->run};
    return (self->checker = hdx_checker_new(puzzle, of_checker, error)) != NULL;
}

void hdx_answerer_stop(hdx_answerer *self)
{
    hdx_checker_free(self->checker);
    json_decref(self->known);
    hdx_run_clear(&self->run);
}

/* A sweep's cost grows about threefold with each edge across its frontier. */
static bool columns_are_cheaper(const hdx_checker *checker)
{
    const hdx_question *question = &checker->question;
    int32_t crossing[2][HDX_MAX_SIDE] = {{0}};
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_cell at = hdx_checker_place(checker, question->cells[i].cell);
        crossing[0][at.row] += question->cells[i].beside[HDX_DOWN] != HDX_NOWHERE;
        crossing[1][at.col] += question->cells[i].beside[HDX_RIGHT] != HDX_NOWHERE;
    }
    double cost[2] = {0, 0};
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_cell at = hdx_checker_place(checker, question->cells[i].cell);
        cost[0] += pow(2.6, crossing[0][at.row]);
        cost[1] += pow(2.6, crossing[1][at.col]);
    }
    return cost[1] < cost[0];
}

/* One sweep may take only half of the work that is left. */
static json_t *find_sweep(hdx_checker *checker)
{
    const bool by_columns = columns_are_cheaper(checker);
    const int64_t kept = checker->work_left / 2;
    checker->work_left -= kept;
    const bool holds = hdx_rule_sweep(checker, by_columns);
    checker->work_left += kept;
    return holds ? json_pack("{ss ss}", "rule", "sweep", "by", by_columns ? "columns" : "rows")
                 : NULL;
}

static uint64_t digest_of(const hdx_question *question)
{
    uint64_t digest = (uint64_t)question->least << 32 | question->bound;
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_question_cell *cell = &question->cells[i];
        const uint32_t words[] = {cell->cell, cell->toll, cell->is_end};
        digest = XXH3_64bits_withSeed(words, sizeof words, digest);
    }
    return digest;
}

static json_t *find_step(hdx_answerer *self, bool by_dear_rules)
{
    hdx_checker *checker = self->checker;
    const hdx_question *question = &checker->question;
    if (question->count <= FEW_CELLS)
        return find_sweep(checker);
    if (hdx_rule_residues(checker))
        return json_pack("{ss}", "rule", "residues");
    if (!by_dear_rules)
        return NULL;
    bool exists = false;
    json_t *step = hdx_find_shares(self, &exists);
    return step || exists ? step : find_sweep(checker);
}

json_t *hdx_answer_question(hdx_answerer *self, bool by_dear_rules)
{
    char key[17];
    (void)snprintf(key, sizeof key, "%" PRIx64, digest_of(&self->checker->question));
    json_t *step = json_object_get(self->known, key);
    if (step)
        return json_is_null(step) ? NULL : step;
    step = find_step(self, by_dear_rules);
    if (!step && !by_dear_rules)
        return NULL;
    return json_object_set_new(self->known, key, step ? step : json_null()) ? NULL : step;
}
