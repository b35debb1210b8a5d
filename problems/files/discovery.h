/* The instances of the files and folders that a user names. */
#ifndef PROBLEMS_FILES_DISCOVERY_H
#define PROBLEMS_FILES_DISCOVERY_H

#include "problems/files/file_problem.h"

bool files_load(const problem *p, const instance_request *request, instance_visitor *visit,
                void *data, hdx_error *error);

#endif
