/* What the program needs of the puzzle formats beyond holedox.h. */
#ifndef HDX_FORMATS_FORMAT_H
#define HDX_FORMATS_FORMAT_H

#include "holedox.h"

/* "poj", "grid" or "jsonl", which is the file extension too. */
const char *hdx_format_name(hdx_format format);
bool hdx_format_parse(const char *name, hdx_format *format, hdx_error *error);
/* The judges' format for a rule. */
hdx_format hdx_format_for_rule(hdx_rule rule);
/* Whether the format can hold the board, snake and exit; `why` gives the reason where not. */
bool hdx_format_holds(hdx_format format, const hdx_puzzle *puzzle, hdx_error *why);

/* The judges' format for its rule where that holds it, and otherwise JSON Lines. */
hdx_format hdx_format_for_puzzle(const hdx_puzzle *puzzle);

/* Both describe the puzzle last read. */
hdx_format hdx_reader_format(const hdx_reader *reader);
uint64_t hdx_reader_puzzle_line(const hdx_reader *reader);
/* The line of text that was seen after a closing `0 0 0`, and so not read; or 0. */
uint64_t hdx_reader_unread_line(const hdx_reader *reader);
/* For POJ input: whether puzzles get their `listing`, where it is not the plain one, and whether
 * more may follow a closing `0 0 0`. */
void hdx_reader_set_poj_options(hdx_reader *reader, bool keeps_listing, bool concatenated);
/* Calls `hook` before each read that might wait, so that answers can be flushed. */
void hdx_reader_before_read(hdx_reader *reader, void (*hook)(void *data), void *data);

/* From a text's first two bytes, each of which is negative past its end. */
static inline bool hdx_starts_as_utf16(int first, int second)
{
    return (first == 0xFF && second == 0xFE) || (first == 0xFE && second == 0xFF) ||
           (first == 0 && second > 0) || (first > 0 && second == 0);
}

#endif
