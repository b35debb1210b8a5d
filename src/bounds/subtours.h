/* Helps the beam search to be rid of subtours. Joining one to the rest costs cells at once, but
 * saves the penalty only where the subtour would have closed, and a beam drops the state before
 * that. A bonus on a few edges out of the subtour pays for the join early. */
#ifndef HDX_BOUNDS_SUBTOURS_H
#define HDX_BOUNDS_SUBTOURS_H

#include "bounds/cycle_cover.h"

/* `edges` has a mask of directions for each vertex. The cover is left with no valid bound. */
bool hdx_open_subtours(hdx_cycle_cover *cover, const uint8_t *edges, uint64_t *random,
                       hdx_buffer *scratch);

#endif
