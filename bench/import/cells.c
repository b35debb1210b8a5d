#include "bench/import/cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"

#define DIGITS "0123456789"

enum {
    GROUP_DIGITS = 3,
    LONGEST_NUMBER = 127,
};

plain_words words_of(const char *text)
{
    plain_words made;
    size_t size = 0;
    for (bool gap = false; *text && size + 2 < sizeof made.text; text++) {
        const bool is_letter = !isascii(*text) || isalnum((unsigned char)*text);
        if (is_letter && gap && size > 0)
            made.text[size++] = ' ';
        if (is_letter)
            made.text[size++] = (char)tolower((unsigned char)*text);
        gap = !is_letter;
    }
    made.text[size] = '\0';
    return made;
}

bool is_one_of(const char *words, const char *list)
{
    while (*list) {
        const char *at = words, *end = strchrnul(list, ' ');
        while (*at == ' ' || (list < end && *at == *list))
            list += *at++ != ' ';
        if (*at == '\0' && list == end)
            return true;
        list = end + (*end == ' ');
    }
    return false;
}

bool cell_is_missing(const char *cell)
{
    if (isdigit((unsigned char)*cell))
        return false;
    return *cell == '\0' || strcmp(cell, "?") == 0 ||
           is_one_of(words_of(cell).text, "na nan null missing notrun skipped");
}

/* The bytes of a space or an apostrophe between thousands, or 0. */
static size_t gap_size(const char *at)
{
    static const char *const gaps[] = {" ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < HDX_COUNT_OF(gaps); i++) {
        const size_t size = strlen(gaps[i]);
        if (strncmp(at, gaps[i], size) == 0 && strspn(at + size, DIGITS) == GROUP_DIGITS)
            return size;
    }
    return 0;
}

/* Reads a number with this decimal mark, and any thousands set apart by the other. Gives what
 * follows it, or NULL. */
static const char *scan_number(const char *at, char mark, double *number)
{
    char plain[LONGEST_NUMBER + 1], *to = plain, *end;
    if (strlen(at) > LONGEST_NUMBER)
        return NULL;
    if (*at == '-' || *at == '+')
        *to++ = *at++;
    size_t digits = strspn(at, DIGITS);
    const bool may_group = digits > 0 && digits <= GROUP_DIGITS && *at != '0';
    for (size_t gap = 0;; digits = GROUP_DIGITS) {
        to = mempcpy(to, at + gap, digits);
        at += gap + digits;
        gap = *at == (mark == '.' ? ',' : '.') ? strspn(at + 1, DIGITS) == GROUP_DIGITS
                                               : gap_size(at);
        if (!may_group || gap == 0)
            break;
    }
    const size_t tail = (*at == mark) + strspn(at + (*at == mark), DIGITS "eE+-");
    *(char *)mempcpy(to, at, tail) = '\0';
    if (*at == mark)
        *to = '.';
    *number = strtod(plain, &end);
    return end > plain && end >= to && isfinite(*number) ? at + (end - to) : NULL;
}

static bool is_number_with(const char *cell, char mark)
{
    double number;
    const char *rest = scan_number(cell, mark, &number);
    return rest && *rest == '\0';
}

char decimal_mark_shown(const char *cell)
{
    if (!strpbrk(cell, ".,") || is_number_with(cell, '.') == is_number_with(cell, ','))
        return 0;
    return is_number_with(cell, '.') ? '.' : ',';
}

static const char *scan_cell(const char *cell, char mark, double *number)
{
    const char shown = decimal_mark_shown(cell);
    if (!shown && !mark && strchr(cell, ','))
        return NULL;
    return scan_number(cell, (char)(shown ? shown : mark ? mark : '.'), number);
}

bool cell_number(const char *cell, char mark, double *number)
{
    const char *rest = scan_cell(cell, mark, number);
    return rest && *rest == '\0';
}

double unit_seconds(const char *word)
{
    static const struct {
        const char *words;
        double seconds;
    } units[] = {
        {"s sec secs second seconds", 1},
        {"ms msec millis milliseconds", 1e-3},
        {"us usec micros microseconds \u00b5s \u03bcs", 1e-6},
        {"ns nanos nanoseconds", 1e-9},
        {"min mins minutes", 60},
        {"h hours", 3600},
    };
    for (size_t i = 0; i < HDX_COUNT_OF(units); i++)
        if (is_one_of(word, units[i].words))
            return units[i].seconds;
    return 0;
}

/* A spreadsheet's 0:01:30, GNU time's 1:30.25 or the shell's 1m30.25s. A plain 1:30 is not read,
 * since it may be hours and minutes. */
static bool read_clock_time(const char *cell, double *seconds)
{
    const double base = 60;
    const char *at = cell;
    size_t fields = 0;
    *seconds = 0;
    for (size_t size; fields < 2 && (size = strspn(at, DIGITS)) > 0 &&
                      (at[size] == ':' || (at[size] == 'm' && fields == 0));
         at += size + 1, fields++)
        *seconds = (*seconds + strtod(at, NULL)) * base;
    if (fields == 0 || !isdigit((unsigned char)*at))
        return false;
    double last;
    const bool is_shell = at[-1] == 'm';
    const char *rest = scan_number(at, strchr(at, ',') ? ',' : '.', &last);
    if (!rest || last >= base || strcmp(rest, is_shell ? "s" : "") != 0)
        return false;
    *seconds += last;
    return is_shell || fields == 2 || strpbrk(at, ".,");
}

bool cell_seconds(const char *cell, char mark, double unit, double *seconds)
{
    if (read_clock_time(cell, seconds))
        return true;
    const char *rest = scan_cell(cell, mark, seconds);
    if (!rest)
        return false;
    unit = *rest ? unit_seconds(rest) : unit;
    *seconds *= unit;
    return unit > 0 && *seconds >= 0;
}

bool cell_status(const char *cell, hdx_stop *stop)
{
    static const struct {
        const char *words;
        hdx_stop stop;
    } statuses[] = {
        {"ok solved success successful succeeded done finished complete completed correct optimal "
         "optimum optimumfound sat satisfiable ac accepted pass passed checkerfailed",
         HDX_STOP_SOLVED},
        {"unsolvable unsat unsatisfiable infeasible", HDX_STOP_UNSOLVABLE},
        {"timeout timedout to tl tle timelimit timelimitexceeded outoftime oot cutoff dnf inf "
         "infinity \u221e",
         HDX_STOP_TIME_LIMIT},
        {"memout memoryout mo ml mle oom outofmemory memlimit memorylimit memorylimitexceeded",
         HDX_STOP_MEMORY_LIMIT},
        {"unknown unsolved gaveup unsupported notapplicable", HDX_STOP_GAVE_UP},
        {"crash crashed error err fail failed failure abort aborted segfault exception killed re "
         "rte runtimeerror other",
         HDX_STOP_CRASH},
        {"wrong incorrect wa wronganswer", HDX_STOP_WRONG_ANSWER},
    };
    /* As in ">3600". */
    if (*cell == '>' && isdigit((unsigned char)cell[strspn(cell, ">= ")])) {
        *stop = HDX_STOP_TIME_LIMIT;
        return true;
    }
    const plain_words words = words_of(cell);
    for (size_t i = 0; i < HDX_COUNT_OF(statuses); i++)
        if (is_one_of(words.text, statuses[i].words)) {
            *stop = statuses[i].stop;
            return true;
        }
    return false;
}

bool cell_finished(const char *cell, hdx_stop *stop)
{
    const plain_words words = words_of(cell);
    *stop = is_one_of(words.text, "1 true yes") ? HDX_STOP_SOLVED : HDX_STOP_TIME_LIMIT;
    return *cell != '-' && (*stop == HDX_STOP_SOLVED || is_one_of(words.text, "0 false no"));
}
