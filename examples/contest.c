/* A contest entry for POJ 1324 with a classic fault, for `holedox check` to find: it marks cells as
 * visited, where it should mark whole snakes.
 * Build: cc -O2 contest.c -o contest */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 22,
    EXIT = SIDE + 1,
};

typedef struct {
    int cells[8];
    int moves;
} snake;

static int read_number(void)
{
    char word[16];
    return scanf("%15s", word) == 1 ? (int)strtol(word, NULL, 10) : 0;
}

static int read_cell(void)
{
    const int row = read_number();
    return row * SIDE + read_number();
}

static int search(snake start, int length, char *open)
{
    static const int steps[] = {-SIDE, SIDE, -1, 1};
    static snake queue[SIDE * SIDE];
    queue[0] = start;
    for (int at = 0, queued = 1; at < queued; at++) {
        if (queue[at].cells[0] == EXIT)
            return queue[at].moves;
        for (int i = 0; i < 4; i++) {
            snake next = {{queue[at].cells[0] + steps[i]}, queue[at].moves + 1};
            memcpy(next.cells + 1, queue[at].cells, sizeof next.cells - sizeof next.cells[0]);
            int legal = open[next.cells[0]] != 0;
            for (int k = 0; k < length; k++)
                legal &= queue[at].cells[k] != next.cells[0];
            if (legal) {
                open[next.cells[0]] = 0;
                queue[queued++] = next;
            }
        }
    }
    return -1;
}

int main(void)
{
    for (int number = 1, rows; (rows = read_number()) > 0; number++) {
        const int cols = read_number();
        const int length = read_number();
        char open[SIDE * SIDE] = {0};
        for (int row = 1; row <= rows; row++)
            memset(&open[row * SIDE + 1], 1, (size_t)cols);
        snake start = {{0}, 0};
        for (int i = 0; i < length; i++)
            start.cells[i] = read_cell();
        for (int stones = read_number(); stones > 0; stones--)
            open[read_cell()] = 0;
        printf("Case %d: %d\n", number, search(start, length, open));
    }
    return 0;
}
