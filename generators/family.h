/* Families of puzzles. A new one is a file in families/ and a line in families/families.def. */
#ifndef GENERATORS_FAMILY_H
#define GENERATORS_FAMILY_H

#include "generators/draft.h"
#include "generators/range.h"

#define FAMILY_DEFAULT "scatter"

enum {
    FAMILY_MAX_PARAMETERS = 4,
};

/* Given a range, a parameter is drawn anew for each puzzle. */
typedef struct {
    const char *name;
    const char *summary;
    const char *preset; /* its default, as a user would type it */
    range_unit unit;
    gen_range allowed;
} family_parameter;

typedef struct {
    const char *name;
    const char *summary;
    /* Published seeds rely on it: raise it with any change to what a seed draws. */
    uint32_t version;
    family_parameter parameters[FAMILY_MAX_PARAMETERS + 1]; /* ends at a NULL name */
    /* Fills in a draft that has an empty board and a length, or marks it as a misfit. `values`
     * has the parameters in order. False is a failure of the system. */
    bool (*draw)(puzzle_draft *draft, const uint32_t *values, hdx_error *error);
} puzzle_family;

typedef struct {
    const puzzle_family *family;
    gen_range values[FAMILY_MAX_PARAMETERS];
} family_choice;

/* Counts from 0, and gives NULL past the last. */
const puzzle_family *family_at(size_t index);
/* `spec` is NAME or NAME:key=value,... */
bool family_choose(const char *spec, family_choice *choice, hdx_error *error);
/* Draws the parameters, and then the puzzle. */
bool family_draw(const family_choice *choice, puzzle_draft *draft, hdx_error *error);

#endif
