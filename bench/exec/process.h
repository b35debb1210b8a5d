/* Linux processes: starting them clean, and finding what they start. */
#ifndef BENCH_EXEC_PROCESS_H
#define BENCH_EXEC_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

/* Like fork(). The child leads a process group of its own, has default signals, dies with its
 * parent, and is the first to go when the machine runs out of memory. */
pid_t process_fork_contained(void);
/* Its two steps, for a child that is made in another way. */
void process_reset_signals(void);
bool process_contain(pid_t parent);
/* Whether the child has ended. It is still to be waited for. */
bool process_has_ended(pid_t child);
bool process_has_children(void);
/* Closes every descriptor above standard error but these two. */
void process_close_descriptors(int kept, int also_kept);
/* Kills a child and its process group, and waits for the child. */
int process_end(pid_t pid, struct rusage *usage);

/* Lets the stack of this process and of those it starts grow to `bytes`, where that is allowed. */
void process_allow_stack(uint64_t bytes);

typedef void process_visitor(void *data, pid_t pid);
void process_visit_threads(pid_t pid, process_visitor *visit, void *data);
void process_visit_children(pid_t pid, process_visitor *visit, void *data);
/* Whether this process has more than one. */
bool process_has_threads(void);

#endif
