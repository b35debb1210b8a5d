#include "bench/report/plots/folder.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "support/error.h"

/* A script's last line is a digest of the rest, by which an edited one is known. */
#define SEAL_FORMAT "# holedox replaces this script only while it is unedited: %016" PRIx64 "\n"

typedef struct {
    char text[96];
} seal;

static seal seal_of(const char *text, size_t size)
{
    seal line;
    (void)snprintf(line.text, sizeof line.text, SEAL_FORMAT, (uint64_t)XXH3_64bits(text, size));
    return line;
}

static bool is_sealed(const document *script)
{
    const size_t length = strlen(seal_of("", 0).text);
    if (script->size < length)
        return script->size == 0;
    const size_t rest = script->size - length;
    return strcmp(script->text + rest, seal_of(script->text, rest).text) == 0;
}

typedef struct {
    char text[PATH_MAX + sizeof(((plot *)NULL)->name) + 8];
} file_path;

static file_path path_of(const char *folder, const plot *p, const char *extension)
{
    file_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s.%s", folder, p->name, extension);
    return path;
}

static bool check_unedited(const char *path, hdx_error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return true;
    document script;
    const bool ok =
        document_start(&script, error) && document_read(&script, file, path, error) &&
        document_finish(&script, error) &&
        (is_sealed(&script) ||
         HDX_FAIL(error, "%s has been edited; move it away, or name another folder", path));
    document_free(&script);
    (void)fclose(file);
    return ok;
}

static bool write_script(document *script, const plot *p, const image_format *format,
                         hdx_error *error)
{
    if (!document_start(script, error))
        return false;
    (void)fprintf(script->out, "# %s. To draw it again, in this folder: gnuplot %s.gp\n",
                  p->kind->title, p->name);
    if (p->drawn < p->points)
        (void)fprintf(script->out, "# The data is thinned to %zu of %zu points: %s.\n", p->drawn,
                      p->points, p->thinning);
    write_terminal(script->out, format, p);
    (void)fprintf(script->out, "set output '%s.%s'\ndata = '%s.dat'\n%s", p->name, format->name,
                  p->name, p->script.text);
    if (fflush(script->out) != 0)
        return HDX_FAIL_MEMORY(error);
    (void)fputs(seal_of(script->text, script->size).text, script->out);
    return true;
}

/* `image` is NULL where there is no gnuplot. */
static bool save_plot(const char *folder, plot *p, const image_format *format, document *image,
                      hdx_error *error)
{
    document script = {0};
    const bool ok =
        write_script(&script, p, format, error) &&
        document_save(&script, path_of(folder, p, "gp").text, FILE_PLOT_SCRIPT, error) &&
        document_save(&p->data, path_of(folder, p, "dat").text, FILE_PLOT_DATA, error) &&
        (!image ||
         document_save(image, path_of(folder, p, format->name).text, format->kind, error));
    document_free(&script);
    return ok;
}

/* Every image is drawn before any file is replaced. */
bool save_plot_set(const char *folder, const plot_set *set, const image_format *format,
                   document *images, hdx_error *error)
{
    for (size_t i = 0; i < set->count; i++)
        if (!check_unedited(path_of(folder, set->items[i], "gp").text, error) ||
            !guard_output(path_of(folder, set->items[i], "dat").text, FILE_PLOT_DATA, NULL, 0,
                          error) ||
            !guard_output(path_of(folder, set->items[i], format->name).text, format->kind, NULL, 0,
                          error))
            return false;
    gnuplot_status status = GNUPLOT_DONE;
    for (size_t i = 0; i < set->count && status == GNUPLOT_DONE; i++)
        status = draw_plot(&images[i], set->items[i], format, error);
    if (status == GNUPLOT_FAILED)
        return false;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return HDX_FAIL_ERRNO(error, errno == ENOSPC ? HDX_ERROR_SYSTEM : HDX_ERROR_INPUT,
                              "cannot make the folder %s", folder);
    const bool drawn = status == GNUPLOT_DONE;
    for (size_t i = 0; i < set->count; i++)
        if (!save_plot(folder, set->items[i], format, drawn ? &images[i] : NULL, error))
            return false;
    return drawn ||
           HDX_FAIL_SYSTEM(error, GNUPLOT_MISSING ", so %s has only scripts and data", folder);
}

static bool has_name(const plot *p, const char *pattern)
{
    return fnmatch(pattern, p->name, 0) == 0;
}

static bool refuse_name(const plot_set *set, const char *pattern, hdx_error *error)
{
    HDX_FAIL(error, "these results have no plot '%s'", pattern);
    for (size_t i = 0; i < set->count; i++)
        if (i == 0 || set->items[i]->kind != set->items[i - 1]->kind)
            hdx_error_append(error, "%s %s",
                             i ? "," : "; the first of each kind is:", set->items[i]->name);
    return false;
}

static bool keep_wanted(plot_set *set, const plot_request *request, hdx_error *error)
{
    for (size_t k = 0; k < request->name_count; k++) {
        size_t i = 0;
        while (i < set->count && !has_name(set->items[i], request->names[k]))
            i++;
        if (i == set->count)
            return refuse_name(set, request->names[k], error);
    }
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        bool wanted = request->name_count == 0;
        for (size_t k = 0; k < request->name_count; k++)
            wanted = wanted || has_name(set->items[i], request->names[k]);
        if (wanted)
            set->items[kept++] = set->items[i];
        else
            plot_free(set->items[i]);
    }
    set->count = kept;
    return true;
}

bool save_plot_folder(const plot_request *request, const summary *s, FILE *messages,
                      hdx_error *error)
{
    const image_format *format = request->format ? request->format : svg_format;
    instance_columns columns = {0};
    plot_set set = {.target = format->target, .size = request->size, .columns = &columns};
    document *images = NULL;
    const bool ok = instance_columns_fill(&columns, &s->measured, error) &&
                    make_plots(&set, s, error) && keep_wanted(&set, request, error) &&
                    ((images = calloc(set.count + 1, sizeof *images)) || HDX_FAIL_MEMORY(error)) &&
                    save_plot_set(request->folder, &set, format, images, error);
    if (ok && set.count == 0)
        (void)fputs("holedox: no run finished, so there is nothing to plot\n", messages);
    if (ok && set.sweeps_left_out && request->name_count == 0)
        (void)fprintf(messages, "holedox: warning: " SWEEPS_LEFT_OUT "\n", set.sweeps_left_out);
    for (size_t i = 0; images && i < set.count; i++) {
        const plot *p = set.items[i];
        if (ok && p->asked.height && p->height > p->asked.height)
            (void)fprintf(messages, "holedox: warning: %s is %d pixels high, to hold its key\n",
                          p->name, p->height);
        document_free(&images[i]);
    }
    free(images);
    plot_set_free(&set);
    instance_columns_free(&columns);
    return ok;
}
