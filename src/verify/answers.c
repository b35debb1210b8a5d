/* The steps that answer a question about a path or a cycle. */
#include <string.h>

#include "support/error.h"
#include "verify/rules.h"

bool hdx_read_integer(const json_t *value, int64_t least, int64_t most, int64_t *integer)
{
    *integer = json_integer_value(value);
    return json_is_integer(value) && *integer >= least && *integer <= most;
}

bool hdx_is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool hdx_step_is(const json_t *step, const char *rule, size_t members)
{
    return hdx_is_text(json_object_get(step, "rule"), rule) &&
           json_object_size(step) == 1 + members;
}

bool hdx_check_answer(hdx_checker *self, const json_t *step, int64_t version, const char **rule)
{
    const json_t *edges = json_object_get(step, "edges");
    const json_t *cuts = json_object_get(step, "cuts");
    const json_t *by = json_object_get(step, "by");
    if (edges && hdx_step_is(step, *rule = "shares", 1))
        return hdx_rule_shares(self, HDX_WHOLE_SHARE, edges, NULL);
    if ((hdx_is_text(by, "rows") || hdx_is_text(by, "columns")) &&
        hdx_step_is(step, *rule = "sweep", 1))
        return hdx_rule_sweep(self, hdx_is_text(by, "columns"));
    if (version >= 2 && edges && json_is_array(cuts) && hdx_step_is(step, *rule = "cuts", 2))
        return hdx_rule_shares(self, HDX_FINE_SHARE, edges, cuts);
    if (version >= 2 && hdx_step_is(step, *rule = "residues", 0))
        return hdx_rule_residues(self);
    *rule = NULL;
    return false;
}
