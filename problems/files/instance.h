/* An instance that is a file. Results keep its path and digest, and never its content. */
#ifndef PROBLEMS_FILES_INSTANCE_H
#define PROBLEMS_FILES_INSTANCE_H

#include "bench/problem/problem.h"

/* Its texts are malloc'ed, and all but `id` may be NULL. */
typedef struct {
    char *id;   /* UTF-8: the path as it was typed */
    char *path; /* absolute; NULL where there is no file */
    char *family;
    char *preview;     /* its first lines, if it is text */
    char *answer_path; /* of the right output, as a judge has it */
    bool makes_answer; /* the run that it is given to is a reference's, whose output is that */
    hdx_digest digest, answer_digest;
    uint64_t bytes;
    uint64_t changed_ns; /* the later ctime of the two files */
    /* Programs get only these bytes of the unpacked file. Both are 0 for all of it. */
    uint64_t part_start, part_end;
    json_t *features;       /* an object of numbers and words, or NULL */
    double feature_seconds; /* that they took, or NAN */
    json_t *step_seconds;   /* or else a list, where they were computed in steps */
    uint32_t fold;          /* as instance_facts has it */
} file_instance;

extern const instance_format file_format;
extern const instance_view file_view;

void file_instance_clear(file_instance *file);
/* Sets the size, the digests and the ctime from the files as they are. */
bool file_instance_identify(file_instance *file, hdx_error *error);
/* Whether the files are as they were then. Unless `thorough`, it trusts their ctime. */
bool file_instance_unchanged(const file_instance *file, bool thorough, hdx_error *why);
/* Whether it is a key of every instance, and so cannot name a feature. */
bool is_reserved_key(const char *name);
/* Takes over the value, which is NULL where memory ran out. The name must be new. */
bool file_instance_add_feature(file_instance *file, const char *name, json_t *value,
                               hdx_error *error);

#endif
