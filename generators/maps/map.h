/* Maps in the format of the Moving AI benchmarks. */
#ifndef GENERATORS_MAPS_MAP_H
#define GENERATORS_MAPS_MAP_H

#include "puzzle/board.h"

/* `name` is for messages. */
hdx_board *map_read(FILE *file, const char *name, hdx_error *error);

#endif
