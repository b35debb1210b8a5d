/* A solution, one move at a time. */
#ifndef BENCH_DRAW_PLAYER_H
#define BENCH_DRAW_PLAYER_H

#include "bench/draw/terminal.h"

/* Plays the picture's moves at `speed` moves a second, or waits for keys if `paused`. Where the
 * screen is no terminal, it prints every frame at once. False means that the user asked to quit. */
bool play_solution(const screen *s, const picture *p, double speed, bool paused);

#endif
