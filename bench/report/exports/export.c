#include "bench/report/exports/export.h"

#include <string.h>

#include "bench/report/json.h"
#include "bench/report/text.h"
#include "support/array.h"
#include "support/error.h"

const exporter text_export = {
    .name = "text",
    .summary = "the summary that bench prints (the default)",
    .write = print_summary_text,
};

const exporter json_export = {
    .name = "json",
    .summary = "the summary as JSON",
    .write = print_summary_json,
};

const exporter *exporter_at(size_t index)
{
    static const exporter *const exporters[] = {
#define EXPORT(name) &name##_export,
#include "bench/report/exports/exports.def"
#undef EXPORT
    };
    return index < HDX_COUNT_OF(exporters) ? exporters[index] : NULL;
}

const exporter *exporter_named(const char *name, hdx_error *error)
{
    for (size_t i = 0; exporter_at(i); i++)
        if (strcmp(name, exporter_at(i)->name) == 0)
            return exporter_at(i);
    HDX_FAIL(error, "unknown format '%s'; the formats are:", name);
    for (size_t i = 0; exporter_at(i); i++)
        hdx_error_append(error, "%s %s", i ? "," : "", exporter_at(i)->name);
    return NULL;
}
