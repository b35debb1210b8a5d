#include "bench/import/aslib_description.h"

#include <yaml.h>

#include "bench/import/cells.h"
#include "support/error.h"

enum {
    DEEPEST = 4, /* of the values that are used: feature_steps, a step, provides, a name */
    MOST_VALUES = 1000000, /* which aliases could multiply without end */
};

typedef struct {
    yaml_document_t document;
    size_t values;
} converter;

/* NULL where memory ran out. */
static json_t *convert(converter *c, int index, unsigned depth)
{
    const yaml_node_t *node = yaml_document_get_node(&c->document, index);
    if (!node || depth > DEEPEST || ++c->values > MOST_VALUES)
        return json_null();
    if (node->type == YAML_SCALAR_NODE)
        return json_string((const char *)node->data.scalar.value);
    const bool is_list = node->type == YAML_SEQUENCE_NODE;
    json_t *made = is_list ? json_array() : json_object();
    bool ok = true;
    if (is_list) {
        for (const int *item = node->data.sequence.items.start;
             ok && item < node->data.sequence.items.top; item++)
            ok = json_array_append_new(made, convert(c, *item, depth + 1)) == 0;
    } else {
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             ok && pair < node->data.mapping.pairs.top; pair++) {
            const yaml_node_t *key = yaml_document_get_node(&c->document, pair->key);
            ok = key->type != YAML_SCALAR_NODE ||
                 json_object_set_new(made, (const char *)key->data.scalar.value,
                                     convert(c, pair->value, depth + 1)) == 0;
        }
    }
    if (ok)
        return made;
    json_decref(made);
    return NULL;
}

static json_t *parse(FILE *in, const char *path, hdx_error *error)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    yaml_parser_set_input_file(&parser, in);
    converter c = {0};
    json_t *description = NULL;
    if (yaml_parser_load(&parser, &c.document)) {
        if (!(description = convert(&c, 1, 0)))
            HDX_FAIL_MEMORY(error);
        yaml_document_delete(&c.document);
    } else {
        HDX_FAIL_AT(error, path, parser.problem_mark.line + 1, "this is not YAML: %s",
                    parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return description;
}

json_t *description_read(const char *path, hdx_error *error)
{
    FILE *in = fopen(path, "re");
    if (!in) {
        HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT,
                       "a folder must be an ASlib scenario, but %s cannot be opened", path);
        return NULL;
    }
    json_t *description = parse(in, path, error);
    (void)fclose(in);
    if (!description || json_is_object(description))
        return description;
    json_decref(description);
    HDX_FAIL_AT(error, path, 1, "a description has lines such as 'algorithm_cutoff_time: 3600'");
    return NULL;
}

const char *description_item(const json_t *list, size_t index)
{
    return json_string_value(json_is_array(list) ? json_array_get(list, index)
                             : index == 0        ? list
                                                 : NULL);
}

double description_limit(const json_t *description, const char *key)
{
    const char *text = description_item(json_object_get(description, key), 0);
    double limit;
    return text && cell_number(text, '.', &limit) && limit > 0 ? limit : 0;
}
