#include "bench/history/footprint.h"

#include <fcntl.h>
#include <fts.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/records/digests.h"
#include "support/array.h"
#include "support/error.h"

/* A digest of the segments that are loaded, or false where it is no program or library. That leaves
 * out debugging information and the build id, which change with the folder of the build. */
static bool digest_segments(unsigned char *bytes, size_t size, hdx_digest *digest)
{
    ElfW(Ehdr) *header = (void *)bytes;
    if (size < sizeof *header || memcmp(bytes, ELFMAG, SELFMAG) != 0 || header->e_phnum == 0 ||
        header->e_phentsize != sizeof(ElfW(Phdr)) || header->e_phoff != sizeof *header ||
        header->e_phnum > (size - sizeof *header) / sizeof(ElfW(Phdr)))
        return false;
    const ElfW(Phdr) *const first = (void *)(header + 1), *const end = first + header->e_phnum;
    const size_t after_headers = sizeof *header + header->e_phnum * sizeof *first;
    for (const ElfW(Phdr) *segment = first; segment < end; segment++) {
        if (segment->p_offset > size || segment->p_filesz > size - segment->p_offset)
            return false;
        if (segment->p_type == PT_NOTE && segment->p_offset >= after_headers)
            memset(bytes + segment->p_offset, 0, segment->p_filesz);
    }
    /* Some tools append a program's code to a common launcher. */
    if (header->e_shoff + (size_t)header->e_shnum * header->e_shentsize != size)
        return false;
    header->e_shoff = 0;
    header->e_shnum = header->e_shstrndx = 0;
    XXH128_hash_t hash = {0};
    for (const ElfW(Phdr) *segment = first; segment < end; segment++)
        if (segment->p_type == PT_LOAD)
            hash = XXH3_128bits_withSeed(bytes + segment->p_offset, segment->p_filesz, hash.low64);
    *digest = (hdx_digest){hash.high64, hash.low64};
    return true;
}

static bool digest_of(const char *path, hdx_digest *digest, bool *is_binary, hdx_error *error)
{
    struct stat status;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const size_t size = fd >= 0 && fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
    *is_binary = bytes != MAP_FAILED && digest_segments(bytes, size, digest);
    if (bytes != MAP_FAILED)
        (void)munmap(bytes, size);
    if (fd >= 0)
        (void)close(fd);
    return *is_binary || digest_file(path, digest, error);
}

/* `name` is the path within the tree. */
typedef bool entry_visitor(footprint *print, const FTSENT *entry, const char *name,
                           hdx_error *error);

static bool walk(footprint *print, const char *root, entry_visitor *visit, hdx_error *error)
{
    FTS *tree = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", root);
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(tree));)
        if (strcmp(entry->fts_name, ".git") == 0)
            (void)fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_DP)
            ok = visit(print, entry, entry->fts_path + strlen(root), error);
    (void)fts_close(tree);
    return ok;
}

/* Sums, so that the order does not matter. */
static bool note_name(footprint *print, const FTSENT *entry, const char *name, hdx_error *error)
{
    (void)error;
    char target[PATH_MAX];
    const uint64_t hash = XXH3_64bits(name, strlen(name));
    const ssize_t size = readlink(entry->fts_path, target, sizeof target);
    print->names += hash;
    print->links += size > 0 ? XXH3_64bits_withSeed(target, (size_t)size, hash) : 0;
    return true;
}

static bool mark_unread(footprint *print, const FTSENT *entry, const char *name, hdx_error *error)
{
    const struct timespec times[] = {{0}, {.tv_nsec = UTIME_OMIT}};
    if (entry->fts_info == FTS_F)
        (void)utimensat(AT_FDCWD, entry->fts_path, times, 0);
    return note_name(print, entry, name, error);
}

bool footprint_start(footprint *print, const char *root, hdx_error *error)
{
    footprint_free(print);
    const bool ok = walk(print, root, mark_unread, error);
    (void)clock_gettime(CLOCK_REALTIME, &print->started);
    return ok;
}

static bool add_if_read(footprint *print, const FTSENT *entry, const char *name, hdx_error *error)
{
    if (entry->fts_info != FTS_F || entry->fts_statp->st_atime == 0)
        return true;
    const struct timespec written = entry->fts_statp->st_mtim, started = print->started;
    /* What a run wrote itself, such as a cache, is no part of the build. */
    if (written.tv_sec > started.tv_sec ||
        (written.tv_sec == started.tv_sec && written.tv_nsec > started.tv_nsec))
        return true;
    footprint_file file = {.executable = access(entry->fts_path, X_OK) == 0};
    bool is_binary;
    if (!HDX_RESERVE(print->files, print->capacity, print->count + 1, error) ||
        !digest_of(entry->fts_path, &file.digest, &is_binary, error))
        return false;
    if (!(file.path = strdup(name)))
        return HDX_FAIL_MEMORY(error);
    print->files[print->count++] = file;
    print->needs_names |= !is_binary;
    return true;
}

bool footprint_finish(footprint *print, const char *root, hdx_error *error)
{
    return walk(print, root, add_if_read, error);
}

bool footprint_matches(const footprint *print, const char *root, bool *same, hdx_error *error)
{
    footprint other = {0};
    *same = false;
    if (print->count == 0)
        return true;
    if (!walk(&other, root, note_name, error))
        return false;
    /* A script may look for a file that was not there before. */
    *same = other.links == print->links && (!print->needs_names || other.names == print->names);
    for (size_t i = 0; *same && i < print->count; i++) {
        char path[PATH_MAX];
        hdx_digest digest;
        hdx_error missing;
        bool is_binary;
        *same = snprintf(path, sizeof path, "%s%s", root, print->files[i].path) < PATH_MAX &&
                (access(path, X_OK) == 0) == print->files[i].executable &&
                digest_of(path, &digest, &is_binary, &missing) &&
                digest_order(digest, print->files[i].digest) == 0;
    }
    return true;
}

void footprint_free(footprint *print)
{
    for (size_t i = 0; i < print->count; i++)
        free(print->files[i].path);
    free(print->files);
    *print = (footprint){0};
}
