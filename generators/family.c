#include "generators/family.h"

#include <string.h>

#include "support/array.h"
#include "support/error.h"

#define FAMILY(name) extern const puzzle_family name##_family;
#include "generators/families/families.def"
#undef FAMILY

static const puzzle_family *const families[] = {
#define FAMILY(name) &name##_family,
#include "generators/families/families.def"
#undef FAMILY
};

const puzzle_family *family_at(size_t index)
{
    return index < HDX_COUNT_OF(families) ? families[index] : NULL;
}

static const puzzle_family *find_family(const char *name, hdx_error *error)
{
    for (size_t i = 0; i < HDX_COUNT_OF(families); i++)
        if (strcmp(name, families[i]->name) == 0)
            return families[i];
    HDX_FAIL(error, "unknown family '%.200s'; the families are:", name);
    for (size_t i = 0; i < HDX_COUNT_OF(families); i++)
        hdx_error_append(error, "%s %s", i ? "," : "", families[i]->name);
    return NULL;
}

static bool set_parameter(family_choice *choice, const char *name, const char *text,
                          hdx_error *error)
{
    const family_parameter *known = choice->family->parameters;
    for (size_t i = 0; known[i].name; i++)
        if (strcmp(name, known[i].name) == 0)
            return range_parse(name, text ? text : "", known[i].unit, known[i].allowed,
                               &choice->values[i], error);
    HDX_FAIL(error, "unknown parameter '%.200s'; the parameters of %s are:", name,
             choice->family->name);
    for (size_t i = 0; known[i].name; i++)
        hdx_error_append(error, "%s %s", i ? "," : "", known[i].name);
    return false;
}

static bool choose(char *spec, family_choice *choice, hdx_error *error)
{
    *choice = (family_choice){.family = find_family(strsep(&spec, ":"), error)};
    if (!choice->family)
        return false;
    for (const family_parameter *known = choice->family->parameters; known->name; known++)
        if (!set_parameter(choice, known->name, known->preset, error))
            return false;
    while (spec) {
        char *value = strsep(&spec, ",");
        const char *name = strsep(&value, "=");
        if (!set_parameter(choice, name, value, error))
            return false;
    }
    return true;
}

bool family_choose(const char *spec, family_choice *choice, hdx_error *error)
{
    char *copy = strdup(spec);
    const bool ok = copy ? choose(copy, choice, error) : HDX_FAIL_MEMORY(error);
    free(copy);
    return ok;
}

bool family_draw(const family_choice *choice, puzzle_draft *draft, hdx_error *error)
{
    uint32_t values[FAMILY_MAX_PARAMETERS] = {0};
    for (size_t i = 0; choice->family->parameters[i].name; i++)
        values[i] = range_draw(choice->values[i], draft->random);
    return choice->family->draw(draft, values, error);
}
