#include "bench/report/plots/gnuplot.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/array.h"
#include "support/error.h"
#include "support/names.h"

/* The scales of fonts, lines and points make the three look alike. PNG has twice the pixels. */
static const image_format formats[] = {
    {"svg", PLOTS_FOR_SVG, "svg font 'sans-serif,12' background 'white'", 1, "</svg>", FILE_SVG},
    {"pdf", PLOTS_FOR_CAIRO,
     "pdfcairo font 'sans-serif,12' fontscale 0.5625 pointscale 1.05 linewidth 1.5",
     1.0 / PIXELS_AN_INCH, "%%EOF", FILE_PDF},
    {"png", PLOTS_FOR_CAIRO,
     "pngcairo font 'sans-serif,12' fontscale 1.5 pointscale 2.6 linewidth 2", 2, "IEND", FILE_PNG},
};

const image_format *const svg_format = &formats[0];

static const char *name_at(const void *list, size_t index)
{
    (void)list;
    return index < HDX_COUNT_OF(formats) ? formats[index].name : NULL;
}

const image_format *image_format_named(const char *name, hdx_error *error)
{
    size_t index;
    const hdx_names names = {"plot format", "formats", name_at, NULL};
    return hdx_names_find(names, name, &index, error) ? &formats[index] : NULL;
}

void write_terminal(FILE *script, const image_format *format, const plot *p)
{
    (void)fprintf(script, "set encoding utf8\nset terminal %s noenhanced size %g, %g\n",
                  format->terminal, p->width * format->scale, p->height * format->scale);
}

/* Files in memory stand for its three streams, so that no pipe can fill and block either side. */
enum {
    STREAMS = 3,
};

static int spawn(FILE *const *streams, pid_t *child)
{
    static char program[] = "gnuplot";
    static char no_settings[] = "--default-settings";
    static char script[] = "/dev/stdin";
    char *const arguments[] = {program, no_settings, script, NULL};
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    for (int fd = 0; fd < STREAMS && !cause; fd++)
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(streams[fd]), fd);
    if (!cause)
        cause = posix_spawnp(child, program, &actions, NULL, arguments, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Its last line says what went wrong. */
static void report_failure(FILE *messages, hdx_error *error)
{
    char line[512];
    HDX_FAIL_SYSTEM(error, "gnuplot failed");
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        line[strcspn(line, "\n")] = '\0';
        if (*line)
            HDX_FAIL_SYSTEM(error, "gnuplot failed: %s", line);
    }
}

static gnuplot_status run_with(FILE *const *streams, document *printed, hdx_error *error)
{
    pid_t child = 0;
    int status = 0;
    errno = spawn(streams, &child);
    if (errno == ENOENT)
        return GNUPLOT_ABSENT;
    if (errno || waitpid(child, &status, 0) < 0) {
        HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot run gnuplot");
        return GNUPLOT_FAILED;
    }
    if (status != 0) {
        report_failure(streams[STDERR_FILENO], error);
        return GNUPLOT_FAILED;
    }
    rewind(streams[STDOUT_FILENO]);
    const bool read = document_read(printed, streams[STDOUT_FILENO], "gnuplot's output", error);
    return read ? GNUPLOT_DONE : GNUPLOT_FAILED;
}

static FILE *open_in_memory(void)
{
    const int fd = memfd_create("gnuplot", MFD_CLOEXEC);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "w+");
    if (fd >= 0 && !stream)
        (void)close(fd);
    return stream;
}

static gnuplot_status run_gnuplot(const document *script, document *printed, hdx_error *error)
{
    FILE *streams[STREAMS] = {NULL};
    bool ready = true;
    for (size_t i = 0; ready && i < STREAMS; i++)
        ready = (streams[i] = open_in_memory()) != NULL;
    ready = ready && fwrite(script->text, 1, script->size, streams[STDIN_FILENO]) == script->size &&
            fseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0;
    if (!ready)
        HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot run gnuplot");
    const gnuplot_status status = ready ? run_with(streams, printed, error) : GNUPLOT_FAILED;
    for (size_t i = 0; i < STREAMS && streams[i]; i++)
        (void)fclose(streams[i]);
    return status;
}

static bool write_script(document *script, const plot *p, const image_format *format,
                         hdx_error *error)
{
    if (!document_start(script, error))
        return false;
    /* gnuplot expands nothing in a data block, and no line of the data starts with a user's text.
     */
    write_terminal(script->out, format, p);
    (void)fprintf(script->out, "$data << END\n%sEND\ndata = '$data'\n%s", p->data.text,
                  p->script.text);
    return document_finish(script, error);
}

gnuplot_status draw_plot(document *image, const plot *p, const image_format *format,
                         hdx_error *error)
{
    document script = {0};
    gnuplot_status status = GNUPLOT_FAILED;
    if (document_start(image, error) && write_script(&script, p, format, error))
        status = run_gnuplot(&script, image, error);
    document_free(&script);
    if (status != GNUPLOT_DONE)
        return status;
    const bool drawn = document_finish(image, error) &&
                       (memmem(image->text, image->size, format->ending, strlen(format->ending)) ||
                        HDX_FAIL_SYSTEM(error, "gnuplot drew no whole %s image", format->name));
    return drawn ? GNUPLOT_DONE : GNUPLOT_FAILED;
}
