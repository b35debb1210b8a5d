/* The folders of failing inputs and of tests. */
#ifndef BENCH_CHECK_SAVE_H
#define BENCH_CHECK_SAVE_H

#include "bench/check/shrink.h"
#include "problems/files/instance.h"

/* Fails where the folder plainly could not be written. It makes nothing. `option` names it. */
bool check_folder(const char *option, const char *folder, hdx_error *error);
/* Gives the path, malloc'ed. The name comes from the contents, and no file is ever replaced. */
char *save_failing_input(const char *folder, const char *label, const failing_input *proof,
                         hdx_error *error);

/* The same for a test: NAME.in, whose path it gives, and NAME.ans. Each case's answer is settled.
 */
char *save_test(const char *folder, const char *label, const case_list *cases, bool single_case,
                hdx_error *error);
/* The same for a copy of an instance, and of its answer file. The name starts with the label and
 * the kind of failure, either of which may be "". */
char *save_instance(const problem *p, const char *folder, const char *label, const char *kind,
                    const file_instance *file, hdx_error *error);

#endif
