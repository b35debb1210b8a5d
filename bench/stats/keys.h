/* The keys by which instances are selected and grouped, and the options that solvers sweep. */
#ifndef BENCH_STATS_KEYS_H
#define BENCH_STATS_KEYS_H

#include "bench/stats/measurement.h"

typedef enum {
    KEY_FAMILY,
    KEY_SET,        /* of a suite: the start of the id */
    KEY_ANSWER,     /* "solvable", "unsolvable" or "unknown" */
    KEY_DIFFICULTY, /* the bracket of the slowest solver's time */
    KEY_ATTRIBUTE,  /* of the problem's */
    KEY_PARAMETER,  /* of a family */
} instance_key_kind;

typedef struct {
    instance_key_kind kind;
    const char *name; /* as it was typed: "stones", or "chamber.size" for one family's */
    size_t attribute;
} instance_key;

/* It must stay at its address, since `text` may point into it. */
typedef struct {
    const char *text; /* NO_VALUE where the instance has none */
    double number;    /* by which values are ordered and fall in a range; or NAN */
    char buffer[256];
} key_value;

#define NO_VALUE "(none)"
#define PAST_A_LIMIT "past a limit" /* the last bracket of difficulty */

/* One of the keys before KEY_ATTRIBUTE. */
instance_key instance_key_of(instance_key_kind kind);
/* Its name is NULL where the instances have no such attribute. */
instance_key attribute_key(const experiment *e, const char *name);
/* The attribute "size", or else "bytes". */
instance_key size_key(const experiment *e);
/* `name` must outlive the key. */
bool instance_key_find(instance_key *key, const experiment *e, const char *name, hdx_error *error);
/* A JSON array of the names that instance_key_find() takes, or NULL where memory ran out. */
struct json_t *instance_key_names(const experiment *e);
void key_value_of(const instance_key *key, const measurements *m, size_t instance,
                  key_value *value);

/* What the key "answer" goes by: the best known cost, NO_SOLUTION or NO_ANSWER. */
double known_answer(const experiment *e, size_t instance);

/* Whether the solver's spec sets the option, as "astar:weight=2" does "weight", or --param did. */
bool swept_option(const solver_record *solver, const char *name, key_value *value);
/* Numbers in their order, then texts in theirs. */
int key_value_order(const char *a, double a_number, const char *b, double b_number);

#endif
