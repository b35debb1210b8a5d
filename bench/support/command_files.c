#include "bench/support/command_files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

#include "support/array.h"
#include "support/error.h"

#define BLANKS " \t"
#define SEPARATORS "\n;&|()`"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    DEEPEST_QUOTING = 3,
};

/* What the next word of a simple command is. */
typedef enum {
    WORD_PROGRAM,
    WORD_ARGUMENT,
    WORD_FOLDER,
    WORD_OUTPUT,
} word_role;

typedef struct {
    file_visitor *visit;
    void *data;
    hdx_error *error;
    int depth;
    word_role role;
    char folder[PATH_MAX]; /* where `cd` has led */
} command_walk;

static bool walk_command(command_walk walk, const char *command);

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

static bool join(char path[PATH_MAX], const char *folder, size_t size, const char *name)
{
    const bool alone = name[0] == '/' || size == 0;
    return snprintf(path, PATH_MAX, "%.*s%s%s", alone ? 0 : (int)size, folder, alone ? "" : "/",
                    name) < PATH_MAX;
}

/* What /proc and /dev hold is no one's code, and reading /dev/stdin would take our own input. */
static bool is_file(const char *path, int mode)
{
    struct stat status;
    return (strncmp(path, "/dev/", 5) != 0 || strncmp(path, "/dev/shm/", 9) == 0) &&
           strncmp(path, "/proc/", 6) != 0 && strncmp(path, "/sys/", 5) != 0 &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, mode) == 0;
}

bool find_on_path(const char *name, char path[PATH_MAX])
{
    for (const char *at = getenv("PATH"); at; at = *at ? at + 1 : NULL) {
        const size_t size = strcspn(at, ":");
        if (join(path, at, size, name) && is_file(path, R_OK | X_OK))
            return true;
        at += size;
    }
    return false;
}

/* An argument may be a program too, as after `env` or `timeout 5`. */
static bool find_file(const command_walk *walk, const char *name, char path[PATH_MAX])
{
    const bool is_path = strchr(name, '/');
    if ((is_path || walk->role != WORD_PROGRAM) &&
        join(path, walk->folder, strlen(walk->folder), name) && is_file(path, R_OK))
        return true;
    return !is_path && find_on_path(name, path);
}

static bool take_name(const command_walk *walk, const char *name)
{
    char path[PATH_MAX];
    if (find_file(walk, name, path))
        return walk->visit(walk->data, name, path, walk->error);
    command_walk inner = *walk;
    inner.role = WORD_ARGUMENT;
    if (inner.depth++ == DEEPEST_QUOTING)
        return true;
    if (strpbrk(name, BLANKS SEPARATORS "<>"))
        return walk_command(inner, name);
    const char *value = strchr(name, '=');
    return !value || take_name(&inner, value + 1);
}

static word_role role_after(const char *program)
{
    static const char *const keywords[] = {"!",  "{",    "if",    "then",  "elif", "else",
                                           "do", "exec", "while", "until", NULL};
    /* Their arguments are logs and markers, which change as the benchmark runs. */
    static const char *const writers[] = {"tee",    "touch", "rm", "echo",
                                          "printf", "test",  "[",  NULL};
    const size_t name = strspn(program, NAME_LETTERS);
    if (is_among(program, keywords) || (name > 0 && program[name] == '='))
        return WORD_PROGRAM;
    if (is_among(basename(program), writers))
        return WORD_OUTPUT;
    return strcmp(program, "cd") == 0 ? WORD_FOLDER : WORD_ARGUMENT;
}

static bool take_expanded(command_walk *walk, const char *word)
{
    char folder[PATH_MAX];
    if (walk->role == WORD_FOLDER && join(folder, walk->folder, strlen(walk->folder), word))
        memcpy(walk->folder, folder, sizeof folder);
    if (walk->role == WORD_FOLDER || walk->role == WORD_OUTPUT)
        return true;
    const bool ok = take_name(walk, word);
    if (walk->role == WORD_PROGRAM)
        walk->role = role_after(word);
    return ok;
}

/* wordexp() may compute, assign or print for any but a plain $NAME or ${NAME}. */
static bool expands_plainly(const char *word)
{
    for (const char *at = word; (at = strchr(at, '$')); at++)
        if (at[1] == '(' || at[1] == '[' ||
            (at[1] == '{' && at[2 + strspn(at + 2, NAME_LETTERS)] != '}'))
            return false;
    return true;
}

static bool take_word(command_walk *walk, const char *start, size_t size)
{
    char *word = strndup(start, size);
    if (!word)
        return HDX_FAIL_MEMORY(walk->error);
    wordexp_t expanded;
    bool ok = true;
    if (expands_plainly(word) && wordexp(word, &expanded, WRDE_NOCMD) == 0) {
        for (size_t i = 0; ok && i < expanded.we_wordc; i++)
            ok = take_expanded(walk, expanded.we_wordv[i]);
        wordfree(&expanded);
    } else {
        const bool quoted = size > 1 && strchr("'\"", word[0]) && word[size - 1] == word[0];
        word[size - quoted] = '\0';
        ok = take_expanded(walk, word + quoted);
    }
    free(word);
    return ok;
}

static const char *end_of_word(const char *at)
{
    for (char quote = '\0'; *at && (quote || !strchr(BLANKS SEPARATORS "<>", *at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
    }
    return at;
}

static bool walk_command(command_walk walk, const char *command)
{
    bool ok = true;
    walk.role = WORD_PROGRAM;
    for (const char *at = command, *end; ok && *at; at = end) {
        end = HDX_MAX(end_of_word(at), at + 1);
        if (*at == '<' || *at == '>') {
            const char *file = at + strspn(at, "<>&|");
            file += strspn(file, BLANKS);
            end = end_of_word(file);
            const word_role role = walk.role;
            walk.role = *at == '<' ? WORD_ARGUMENT : WORD_OUTPUT;
            ok = take_word(&walk, file, (size_t)(end - file));
            walk.role = role;
        } else if (strchr(SEPARATORS, *at)) {
            walk.role = WORD_PROGRAM;
        } else if (!strchr(BLANKS, *at)) {
            ok = take_word(&walk, at, (size_t)(end - at));
        }
    }
    return ok;
}

bool visit_command_files(const char *command, file_visitor *visit, void *data, hdx_error *error)
{
    return walk_command((command_walk){visit, data, .error = error}, command);
}
