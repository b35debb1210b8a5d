/* Scenarios in the format of the Moving AI benchmarks: starts and goals on one map. */
#ifndef GENERATORS_MAPS_SCENARIO_H
#define GENERATORS_MAPS_SCENARIO_H

#include "holedox.h"

typedef struct {
    hdx_cell start;
    hdx_cell goal;
} scenario_entry;

typedef struct {
    char *map; /* as the first entry names it, perhaps after a folder */
    int32_t rows;
    int32_t cols;
    uint64_t first_line;
    scenario_entry *entries; /* at least one, all within `rows` and `cols` */
    size_t count;
    size_t capacity;
} map_scenario;

/* `name` is for messages. Free the scenario even after a failure. */
bool scenario_read(FILE *file, const char *name, map_scenario *scenario, hdx_error *error);
void scenario_free(map_scenario *scenario);

/* A map's name without its folders, whichever slash ends them. */
const char *scenario_file_name(const char *map);

#endif
