/* The git repository of the present folder, and builds in copies of it. It is only read. */
#ifndef BENCH_GATE_REPOSITORY_H
#define BENCH_GATE_REPOSITORY_H

#include <time.h>

#include "holedox.h"

/* Starts as {0}. */
typedef struct {
    char *top;    /* of the user's working tree */
    char *prefix; /* the way from there to the present folder */
    char *scratch;
    size_t copies;
} repository;

typedef struct {
    char text[65];
} commit_hash;

/* Close it even after a failure. */
bool repository_open(repository *r, hdx_error *error);
/* Removes the copies that are left. */
void repository_close(repository *r);
/* Whether `git bisect` is under way. */
bool repository_is_bisecting(void);
bool repository_resolve(const char *revision, commit_hash *commit, hdx_error *error);
/* A line of "HASH SUBJECT" for `older`, and for each commit on the line of first parents from there
 * to `newer`. It is malloc'ed. */
char *repository_line(const char *older, const char *newer, hdx_error *error);

typedef struct {
    const char *command; /* for a shell, or NULL where there is nothing to build */
    const char *built;   /* the plug-in, program or command that it makes */
} build_recipe;

/* Starts as {0}. */
typedef struct {
    char *root;
    char *folder;            /* what the present folder is in the copy */
    char *log;               /* the end of what a failed build printed, or NULL */
    struct timespec started; /* when the build did, by the clock of files' times */
} build_copy;

typedef enum {
    BUILD_DONE,
    BUILD_BROKEN, /* by something in the tree */
    BUILD_FAILED, /* for bad usage, a failure of the system or an interrupt */
} build_result;

/* Both of the last two results come with an error, in which `title` names the tree. Remove the copy
 * in any case. */
build_result build_revision(repository *r, const char *commit, build_recipe recipe,
                            const char *title, build_copy *copy, hdx_error *error);
/* `other` has been built with the same recipe, and shows which untracked files are outputs. */
build_result build_working_tree(repository *r, const build_copy *other, build_recipe recipe,
                                build_copy *copy, hdx_error *error);
void build_remove(build_copy *copy);

#define WORKING_TREE "the working tree"

/* In built.c. Dates the files that `built` names to long ago, so that a build makes them anew. */
bool built_make_stale(const build_copy *copy, const char *built, hdx_error *error);
/* Whether `built` stands for files of this copy, and for none that another copy would share. */
build_result built_check(const repository *r, const build_copy *copy, build_recipe recipe,
                         const char *title, hdx_error *error);

#endif
