/* Reading the options of a spec, "name:key=value,key=value", without changing or copying it. */
#ifndef HDX_SUPPORT_SPEC_H
#define HDX_SUPPORT_SPEC_H

#include <stdbool.h>
#include <string.h>

/* The texts are not terminated. An option without "=" has an empty value. */
typedef struct {
    const char *key, *value;
    size_t key_length, value_length;
} hdx_spec_option;

/* What follows the name, or NULL. */
static inline const char *hdx_spec_options(const char *spec)
{
    const char *colon = strchr(spec, ':');
    return colon ? colon + 1 : NULL;
}

/* Takes the next option of "key=value,key=value". `*rest` is NULL after the last. */
static inline bool hdx_spec_next(const char **rest, hdx_spec_option *option)
{
    const char *at = *rest;
    if (!at)
        return false;
    const size_t key = strcspn(at, "=,"), whole = strcspn(at, ",");
    const size_t value = key + (at[key] == '=');
    *option = (hdx_spec_option){at, at + value, key, whole - value};
    *rest = at[whole] == ',' ? at + whole + 1 : NULL;
    return true;
}

static inline bool hdx_spec_key_is(const hdx_spec_option *option, const char *key)
{
    return strlen(key) == option->key_length && strncmp(option->key, key, option->key_length) == 0;
}

#endif
