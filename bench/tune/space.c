/* The points of a space: drawing them, and writing them out. */
#include "bench/tune/space.h"

#include <string.h>

#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/template.h"

enum {
    LEAST_STEPS = 1000, /* that a range of reals is cut into */
    MOST_REDRAWS = 20,
};

static double count_values(const value_set *values)
{
    if (values->kind == VALUES_LIST)
        return (double)values->count;
    return values->kind == VALUES_REAL && values->low < values->high
               ? INFINITY
               : values->high - values->low + 1;
}

double space_size(const space *s)
{
    double size = 1;
    for (size_t i = 0; i < s->count; i++)
        size *= count_values(&s->parameters[i].values);
    return size;
}

point space_point_at(const space *s, size_t index)
{
    point made = {0};
    for (size_t i = s->count; i-- > 0;) {
        const size_t count = (size_t)count_values(&s->parameters[i].values);
        made.at[i] = s->parameters[i].values.low + (double)(index % count);
        index /= count;
    }
    return made;
}

double space_place_of(const space *s, size_t which, double value)
{
    const value_set *values = &s->parameters[which].values;
    if (values->logarithmic && values->low < values->high)
        return log(value / values->low) / log(values->high / values->low);
    return values->kind == VALUES_REAL && values->low < values->high
               ? (value - values->low) / (values->high - values->low)
               : (value - values->low + 0.5) / count_values(values);
}

/* To a multiple of the largest power of ten that is at most `step`. It goes through text, so that
 * the number is the one that its digits say. */
static double round_to(double value, double step)
{
    const int exponent = (int)floor(log10(step) + 1e-9);
    char text[64];
    (void)snprintf(text, sizeof text, "%.0fe%d", round(value / pow(10, exponent)), exponent);
    return strtod(text, NULL) + 0.0;
}

double space_value_at(const space *s, size_t which, double place)
{
    const value_set *values = &s->parameters[which].values;
    const double low = values->low, high = values->high, count = count_values(values);
    if (count == 1)
        return low;
    if (!values->logarithmic && values->kind != VALUES_REAL)
        return low + fmax(0, fmin(floor(place * count), count - 1));
    double value = values->logarithmic ? low * pow(high / low, place) : low + place * (high - low);
    if (values->kind == VALUES_WHOLE)
        value = round(value);
    else
        value = round_to(
            value, fmin((high - low) / LEAST_STEPS, values->logarithmic ? value / 100 : INFINITY));
    return fmax(low, fmin(value, high));
}

point space_draw(const space *s, random_source *source)
{
    point made = {0};
    for (size_t i = 0; i < s->count; i++)
        made.at[i] = space_value_at(s, i, random_share(source));
    return made;
}

/* The step has a scale of its own, from a hundredth of the range to most of it. */
static double draw_value_near(const space *s, size_t which, double value, random_source *source)
{
    double drawn = value;
    for (int tries = 0; drawn == value && tries < MOST_REDRAWS; tries++) {
        const double scale = 1.0 / (1 << random_below(source, 6));
        const double forth = random_share(source), back = random_share(source);
        drawn = space_value_at(
            s, which,
            s->ordered[which] ? space_place_of(s, which, value) + scale * (forth - back) : forth);
    }
    return drawn;
}

point space_draw_near(const space *s, const point *centre, random_source *source)
{
    point made = *centre;
    do {
        const size_t which = random_below(source, (uint32_t)s->count);
        made.at[which] = draw_value_near(s, which, made.at[which], source);
    } while (random_chance(source, 400));
    return made;
}

size_t space_differences(const space *s, const point *a, const point *b)
{
    size_t count = 0;
    for (size_t i = 0; i < s->count; i++)
        count += a->at[i] != b->at[i];
    return count;
}

const char *space_value_text(const space *s, size_t which, double value, number_text *buffer)
{
    const value_set *values = &s->parameters[which].values;
    if (values->kind == VALUES_LIST)
        return values->items[(size_t)value];
    *buffer = exact_number(value);
    if (value == floor(value) && fabs(value) < 0x1p53)
        (void)snprintf(buffer->text, sizeof buffer->text, "%.0f", value);
    return buffer->text;
}

char *space_fill(const space *s, const point *at, hdx_error *error)
{
    placeholder values[SPACE_MAX_PARAMETERS];
    number_text buffers[SPACE_MAX_PARAMETERS];
    for (size_t i = 0; i < s->count; i++)
        values[i] = (placeholder){s->parameters[i].name,
                                  space_value_text(s, i, at->at[i], &buffers[i]), false};
    return template_fill(s->pattern, values, s->count, error);
}

char *space_describe(const space *s, const point *at, hdx_error *error)
{
    document words = {0};
    number_text buffer;
    if (!document_start(&words, error))
        return NULL;
    for (size_t i = 0; i < s->count; i++) {
        (void)fputs(i ? "," : "", words.out);
        escape_utf8(words.out, s->parameters[i].name);
        (void)putc('=', words.out);
        escape_utf8(words.out, space_value_text(s, i, at->at[i], &buffer));
    }
    if (document_finish(&words, error))
        return words.text;
    document_free(&words);
    return NULL;
}

/* A value is a number wherever JSON would read it as one. */
static json_t *value_to_json(const char *text)
{
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (json_is_number(value))
        return value;
    json_decref(value);
    char *valid = escaped_copy(escape_utf8, text);
    value = json_string(valid);
    free(valid);
    return value;
}

json_t *space_point_to_json(const space *s, const point *at)
{
    json_t *object = json_object();
    number_text buffer;
    for (size_t i = 0; object && i < s->count; i++) {
        if (json_object_set_new(object, s->parameters[i].name,
                                value_to_json(space_value_text(s, i, at->at[i], &buffer))) == 0)
            continue;
        json_decref(object);
        return NULL;
    }
    return object;
}
