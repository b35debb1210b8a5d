#include "bench/report/exports/export.h"

#include <string.h>

#include "bench/report/details.h"
#include "bench/report/json.h"
#include "support/array.h"
#include "support/error.h"
#include "support/names.h"

const exporter text_export = {
    .name = "text",
    .summary = "the summary with every table, as --details prints it",
    .write = print_summary_details,
};

const exporter json_export = {
    .name = "json",
    .summary = "the summary as JSON",
    .write = print_summary_json,
};

uint32_t rounds_finished_by_all(const summary *s, size_t instance)
{
    uint32_t rounds = s->experiment->settings.rounds;
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        const trial *t = experiment_trial(s->experiment, instance, solver);
        if (s->all.solvers[solver].finished > 0)
            rounds = trial_finished(t) ? HDX_MIN(rounds, t->rounds) : 0;
    }
    return rounds;
}

const exporter *exporter_at(size_t index)
{
    static const exporter *const exporters[] = {
#define EXPORT(name) &name##_export,
#include "bench/report/exports/exports.def"
#undef EXPORT
    };
    return index < HDX_COUNT_OF(exporters) ? exporters[index] : NULL;
}

static const char *name_at(const void *list, size_t index)
{
    (void)list;
    return exporter_at(index) ? exporter_at(index)->name : NULL;
}

const exporter *exporter_named(const char *name, hdx_error *error)
{
    size_t index;
    const hdx_names names = {"format", "formats", name_at, NULL};
    return hdx_names_find(names, name, &index, error) ? exporter_at(index) : NULL;
}
