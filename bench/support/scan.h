/* Reading a line that is laid out exactly as holedox writes it, which is over ten times as fast as
 * building a JSON tree. Each function consumes what it names and gives true, or else consumes
 * nothing. Whatever they accept is JSON with the same meaning, and any other line goes to Jansson,
 * which alone words errors of syntax. The text ends with NUL. */
#ifndef BENCH_SUPPORT_SCAN_H
#define BENCH_SUPPORT_SCAN_H

#include <string.h>

#include "holedox.h"

typedef enum {
    SCAN_DECLINED, /* nothing was changed */
    SCAN_ADDED,
    SCAN_FAILED,
} scan_result;

static inline scan_result scan_outcome(bool added)
{
    return added ? SCAN_ADDED : SCAN_FAILED;
}

static inline bool scan_text(char **at, const char *literal)
{
    char *end = *at;
    for (; *literal; literal++, end++)
        if (*end != *literal)
            return false;
    *at = end;
    return true;
}

static inline bool scan_number(char **at, uint64_t most, uint64_t *value)
{
    const ptrdiff_t most_digits = 18;
    char *end = *at;
    uint64_t number = 0;
    while (*end >= '0' && *end <= '9' && end - *at < most_digits)
        number = 10 * number + (uint64_t)(*end++ - '0');
    if (end == *at || (**at == '0' && end > *at + 1) || number > most)
        return false;
    *at = end;
    *value = number;
    return true;
}

/* ,"KEY": */
static inline bool scan_key(char **at, const char *key)
{
    char *end = *at;
    if (!scan_text(&end, ",\"") || !scan_text(&end, key) || !scan_text(&end, "\":"))
        return false;
    *at = end;
    return true;
}

static inline bool scan_member(char **at, const char *key, uint64_t most, uint64_t *value)
{
    char *end = *at;
    if (!scan_key(&end, key) || !scan_number(&end, most, value))
        return false;
    *at = end;
    return true;
}

static inline bool scan_u32(char **at, const char *key, uint32_t *value)
{
    uint64_t wide;
    if (!scan_member(at, key, UINT32_MAX, &wide))
        return false;
    *value = (uint32_t)wide;
    return true;
}

/* A number of moves, or -1. */
static inline bool scan_answer(char **at, const char *key, int32_t *answer)
{
    char *end = *at;
    uint64_t moves = 0;
    if (!scan_key(&end, key))
        return false;
    const bool unsolvable = scan_text(&end, "-1");
    if (!unsolvable && !scan_number(&end, INT32_MAX, &moves))
        return false;
    *answer = unsolvable ? -1 : (int32_t)moves;
    *at = end;
    return true;
}

/* [A,B] */
static inline bool scan_pair(char **at, uint64_t *a, uint64_t *b)
{
    char *end = *at;
    if (!scan_text(&end, "[") || !scan_number(&end, INT64_MAX, a) || !scan_text(&end, ",") ||
        !scan_number(&end, INT32_MAX, b) || !scan_text(&end, "]"))
        return false;
    *at = end;
    return true;
}

/* A string of ASCII without escapes. *word is left at its first letter, and still ends in '"'. */
static inline bool scan_word(char **at, const char *key, char **word)
{
    char *end = *at;
    if (!scan_key(&end, key) || !scan_text(&end, "\""))
        return false;
    char *start = end;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (!scan_text(&end, "\""))
        return false;
    *word = start;
    *at = end;
    return true;
}

static inline bool word_is(char *word, const char *text)
{
    return scan_text(&word, text) && *word == '"';
}

/* Makes it a C string, which changes the line. NULL stays NULL. */
static inline char *end_word(char *word)
{
    if (word)
        *strchr(word, '"') = '\0';
    return word;
}

#endif
