#include "bench/report/units.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/plural.h"
#include "support/array.h"

static const readable nothing = {"-"};

/* The bounds are where rounding carries into the next digit. */
static int decimals_for(double value)
{
    int decimals = 0;
    for (double bound = 99.95; value != 0 && fabs(value) < bound; bound /= 10)
        decimals++;
    return decimals;
}

/* A problem's own metrics can be of any size. */
static bool needs_exponent(double value)
{
    return isfinite(value) && value != 0 && (fabs(value) < 1e-6 || fabs(value) >= 1e20);
}

static readable with_exponent(double value)
{
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%.2e", value);
    return r;
}

static readable scaled(double value, double step, const char *const *units, size_t count)
{
    if (!isfinite(value))
        return nothing;
    size_t unit = 0;
    for (; unit + 1 < count && fabs(value) >= 999.5; unit++)
        value /= step;
    /* The first unit is never divided, so whole numbers of it have no decimals. */
    const bool whole = unit == 0 && fabs(value - round(value)) <= 1e-6 * fabs(value);
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%.*f%s", whole ? 0 : decimals_for(value), value,
                   units[unit]);
    return r;
}

readable readable_seconds(double seconds)
{
    static const char *const units[] = {" ns", " us", " ms", " s"};
    return scaled(seconds * 1e9, 1000, units, HDX_COUNT_OF(units));
}

readable readable_count(double count)
{
    static const char *const units[] = {"", "k", "M", "G", "T", "P", "E"};
    if (needs_exponent(count))
        return with_exponent(count);
    return scaled(count, 1000, units, HDX_COUNT_OF(units));
}

readable readable_bytes(double bytes)
{
    static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB"};
    return scaled(bytes, 1024, units, HDX_COUNT_OF(units));
}

readable readable_ratio(double ratio)
{
    if (!isfinite(ratio))
        return nothing;
    /* Six characters at most, for any ratio that is likely, so that intervals fit a table. */
    readable r;
    if (ratio == 0 || (ratio >= 0.001 && ratio < 999999.5)) {
        (void)snprintf(r.text, sizeof r.text, "%.*f", HDX_MIN(decimals_for(ratio), 4), ratio);
        return r;
    }
    (void)snprintf(r.text, sizeof r.text, "%.1e", ratio);
    char *exponent = strchr(r.text, 'e') + 2;
    if (*exponent == '0')
        memmove(exponent, exponent + 1, strlen(exponent));
    return r;
}

readable readable_decimal(double value)
{
    if (needs_exponent(value))
        return with_exponent(value);
    readable r = nothing;
    if (isfinite(value))
        (void)snprintf(r.text, sizeof r.text, "%.*f", decimals_for(value), value);
    return r;
}

readable readable_estimate(estimate e)
{
    if (isnan(e.low))
        return readable_ratio(e.value);
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%.16s [%.16s, %.16s]", readable_ratio(e.value).text,
                   readable_ratio(e.low).text, readable_ratio(e.high).text);
    return r;
}

readable readable_percent(double share)
{
    if (!isfinite(share))
        return nothing;
    if (share > 0 && share < 0.001)
        return (readable){"<0.1%"};
    if (share > 0.999 && share < 1)
        return (readable){">99.9%"};
    const double tenths = round(1000 * share);
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%.*f%%", fmod(tenths, 10) != 0, tenths / 10);
    return r;
}

readable counted(size_t count, const char *noun)
{
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%zu %s%s", count, noun, plural(count));
    return r;
}

readable plural_title(const char *noun)
{
    readable r;
    (void)snprintf(r.text, sizeof r.text, "%c%ss", toupper((unsigned char)*noun), noun + 1);
    return r;
}

readable readable_p(double p)
{
    if (isnan(p))
        return nothing;
    /* Holm's correction may have multiplied the least p-value. */
    if (p < 1e5 * LEAST_P)
        return (readable){"<1e-295"};
    readable r;
    /* Rounded onto the level itself, it would hide which side it is on. */
    for (int digits = 2; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(r.text, sizeof r.text, "%.*g", digits, p);
        if (strtod(r.text, NULL) != SIGNIFICANCE || p == SIGNIFICANCE)
            break;
    }
    return r;
}
