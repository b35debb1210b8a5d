/* A file on the page. */
#include <inttypes.h>

#include "bench/support/escape.h"
#include "bench/support/plural.h"
#include "problems/files/instance.h"

static void write_caption(FILE *out, const instance_data *instance)
{
    const file_instance *file = instance;
    if (file->path)
        (void)fprintf(out, "%" PRIu64 " byte%s", file->bytes, plural(file->bytes));
}

static void write_picture(FILE *out, const instance_data *instance)
{
    const file_instance *file = instance;
    if (!file->preview)
        return;
    (void)fputs("<pre class=\"preview\">", out);
    escape_xml(out, file->preview);
    (void)fputs("</pre>", out);
}

static void write_members(FILE *out, const instance_data *instance, const evidence *known)
{
    (void)known;
    const file_instance *file = instance;
    if (file->path)
        (void)fprintf(out, "\"bytes\":%" PRIu64 ",", file->bytes);
    if (file->preview) {
        (void)fputs("\"preview\":", out);
        escape_script(out, file->preview);
        (void)putc(',', out);
    }
}

const instance_view file_view = {"A text file is shown by its first lines.", write_caption,
                                 write_picture, write_members};
