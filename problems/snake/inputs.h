/* The puzzles of the files and folders that a user names. */
#ifndef PROBLEMS_SNAKE_INPUTS_H
#define PROBLEMS_SNAKE_INPUTS_H

#include "generators/support/puzzle_list.h"

typedef struct {
    const hdx_puzzle *puzzle; /* lasts until the visitor returns */
    const char *file;
    const char *in_folder; /* its path below the folder that was named, or NULL */
    bool is_first;         /* of those visited in its file */
    hdx_format format;
    uint64_t number; /* within the file, from 1 */
    uint64_t line;
} input_puzzle;

/* How a user wants the files read. */
typedef struct {
    bool rule_given; /* and overrides the files' */
    hdx_rule rule;
    const char *id;    /* of the only puzzles that are wanted, or NULL */
    bool concatenated; /* a closing 0 0 0 does not end a file */
} input_choice;

typedef struct {
    /* False ends the walk, with HDX_ERROR_NONE where nothing went wrong. */
    bool (*visit)(void *data, const input_puzzle *input, hdx_error *error);
    void *data;
    input_choice choice;
    bool keep_listing;               /* of a POJ case's stones */
    bool may_be_empty;               /* a file without puzzles then gets a warning, not an error */
    bool any_depth;                  /* also where a folder has puzzle files of its own */
    void (*before_read)(void *data); /* if not NULL, it takes the place of flushing */
} input_walk;

/* A file has puzzles in any format, or is a results file. NAME.in takes its expected answers from
 * NAME.ans. A folder stands for its .poj, .grid, .jsonl and .in files, in the order of their names,
 * except for files of certificates. If it has none, it stands for those at any depth.
 * "-" is standard input, as is no path at all. Standard output is flushed before each wait for
 * input, so that a program at the other end of two pipes gets its answers. */
bool visit_inputs(const input_walk *given, char *const *paths, size_t count, hdx_error *error);

/* Its id, or else "NAME#K", where NAME is its file's name, after any subfolders. It is malloc'ed
 * UTF-8, and NULL means out of memory. */
char *input_puzzle_id(const input_puzzle *input);

/* Adds every puzzle of the paths, each with that id, and with NAME as its family if it has none. */
bool puzzle_list_load(puzzle_list *list, char *const *paths, size_t count, input_choice choice,
                      hdx_error *error);

/* Drops all but the puzzles with that id, and fails if there is none. NULL keeps all. */
bool puzzle_list_keep_id(puzzle_list *list, const char *id, hdx_error *error);

#endif
