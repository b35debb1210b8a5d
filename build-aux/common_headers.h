/* What most files of the harness include. It is compiled once, as config.h.gch, which gcc then
 * reads in place of config.h. No file may rely on it. */
#include "config.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
