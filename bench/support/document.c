#include "bench/support/document.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/support/replacement.h"
#include "support/error.h"

bool document_start(document *d, hdx_error *error)
{
    *d = (document){0};
    d->out = open_memstream(&d->text, &d->size);
    return d->out || HDX_FAIL_MEMORY(error);
}

bool document_finish(document *d, hdx_error *error)
{
    if (!d->out)
        return true;
    const bool written = !ferror(d->out);
    const bool closed = fclose(d->out) == 0;
    d->out = NULL;
    return (written && closed && d->text) || HDX_FAIL_MEMORY(error);
}

bool document_save(document *d, const char *path, file_kind kind, hdx_error *error)
{
    if (!document_finish(d, error))
        return false;
    if (strcmp(path, "-") == 0) {
        (void)fwrite(d->text, 1, d->size, stdout);
        return true;
    }
    replacement file;
    bool ok = replacement_start(&file, path, kind, error);
    if (ok)
        (void)fwrite(d->text, 1, d->size, file.out);
    ok = ok && replacement_commit(&file, file.target, NULL, error);
    replacement_close(&file);
    return ok;
}

bool check_can_save(const char *path, file_kind kind, char *const *inputs, size_t count,
                    hdx_error *error)
{
    /* Opening a pipe would end its reader's input. */
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        return true;
    replacement file = {0};
    const bool ok = guard_output(path, kind, inputs, count, error) &&
                    replacement_start(&file, path, kind, error);
    replacement_close(&file);
    return ok;
}

bool document_read(document *d, FILE *in, const char *name, hdx_error *error)
{
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, in)) > 0;)
        (void)fwrite(block, 1, size, d->out);
    return !ferror(in) || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", name);
}

void document_free(document *d)
{
    if (d->out)
        (void)fclose(d->out);
    free(d->text);
    *d = (document){0};
}
