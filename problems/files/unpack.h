/* The plain text of an instance that is compressed, or has bytes that programs would refuse. */
#ifndef PROBLEMS_FILES_UNPACK_H
#define PROBLEMS_FILES_UNPACK_H

#include "problems/files/file_problem.h"

/* The program that unpacks a file of this name, or NULL. *stem is the size of the name without its
 * suffix. */
const char *unpacker_of(const file_problem *p, const char *name, size_t *stem);
/* The path that a program is given, which may be in `room`: the instance's own, or that of a copy
 * in the runner's workspace. The copy is kept until another is needed, or a run has touched it. */
const char *unpack_instance(const file_problem *p, runner *helper, const file_instance *instance,
                            char room[PATH_MAX], hdx_error *error);
bool needs_unpacking(const file_problem *p, const file_instance *instance);
/* A shell command that prints what a program is given. It is malloc'ed. */
char *unpack_command(const file_problem *p, const file_instance *instance, hdx_error *error);

#endif
