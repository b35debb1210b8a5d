/* Any commands, with no answers: a program that exits with 0 has finished. */
#include "problems/files/file_problem.h"

const convention command_convention = {
    .name = "command",
    .summary = "Any commands, on files or on none; nothing is checked",
};
