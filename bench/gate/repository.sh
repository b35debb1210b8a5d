#!/bin/sh
# Usage: repository.sh ACTION ARGUMENT...
# What the gate and the history ask of git. It is compiled into holedox, and run in the user's
# folder. The user's repository is only read: each copy is a repository that borrows its objects.
set -eu

# git gives a hook variables that are right only in the hook's first folder, and that would lead a
# build to the user's repository. They are heeded only where there is no other way to find it.
variables=$(git rev-parse --local-env-vars)
forget_variables() {
    # shellcheck disable=SC2086 # a list of names
    unset $variables
}
if (forget_variables && git rev-parse --show-toplevel >/dev/null 2>&1); then
    forget_variables
fi
top=$(git rev-parse --show-toplevel 2>/dev/null) || exit 1
prefix=$(git rev-parse --show-prefix)
repository=$(git rev-parse --absolute-git-dir)
forget_variables

git() {
    command git -c core.fsmonitor=false -c core.hooksPath=/dev/null -c core.quotePath=false "$@"
}

# ask GIT_FOLDER COMMAND...: the repository may have no working tree at present.
ask() (
    folder=$1
    shift
    git --git-dir="$folder" --work-tree=/ -C / "$@"
)

# borrow GIT_FOLDER COPY: the copy gets the names of commits too, for `git describe`.
borrow() {
    GIT_DEFAULT_REF_FORMAT=files GIT_DEFAULT_HASH=$(ask "$1" rev-parse --show-object-format) \
        command git -c init.defaultBranch=holedox-copy init -q --template= "$2"
    objects=$(ask "$1" rev-parse --path-format=absolute --git-path objects)
    printf '%s\n' "$objects" >"$2/.git/objects/info/alternates"
    [ ! -f "$objects/../shallow" ] || cp "$objects/../shallow" "$2/.git"
    ask "$1" for-each-ref --format='%(objectname) %(refname)' refs/heads refs/remotes refs/tags \
        >"$2/.git/packed-refs"
    ! url=$(ask "$1" config remote.origin.url) || git -C "$2" config remote.origin.url "$url"
}

# submodules COPY: a line of COMMIT PATH for each.
submodules() {
    [ ! -f "$1/.gitmodules" ] || git -C "$1" submodule -q init 2>/dev/null || true
    git -C "$1" ls-files --stage | sed -n 's/^160000 \([0-9a-f]*\) .\t/\1 /p'
}

# holder_of COMMIT GIT_FOLDER TREE: a repository with that commit of a submodule, which may have
# been moved or removed since.
holder_of() {
    {
        [ ! -e "$3/.git" ] || git -C "$3" rev-parse --absolute-git-dir
        find "$2/modules" "$(ask "$2" rev-parse --path-format=absolute --git-common-dir)/modules" \
            -type d -name objects -prune -printf '%h\n' 2>/dev/null
    } | while IFS= read -r folder; do
        ! ask "$folder" cat-file -e "$1" 2>/dev/null || printf '%s\n' "$folder"
    done | sed -n 1p
}

# copy_commit GIT_FOLDER TREE COPY COMMIT: a submodule that was never fetched stays empty.
copy_commit() (
    borrow "$1" "$3"
    git -C "$3" checkout -q --detach "$4"
    submodules "$3" | while read -r commit path; do
        holder=$(holder_of "$commit" "$1" "$2/$path")
        [ -z "$holder" ] || copy_commit "$holder" "$2/$path" "$3/$path" "$commit"
    done
)

# copy_files TREE COPY TAR_OPTION...: those that COPY/.git/files lists, if they still exist.
copy_files() (
    tree=$1 copy=$2
    shift 2
    tar -c -f "$copy/.git/archive" -C "$tree" --ignore-failed-read --warning=no-failed-read "$@" \
        --null -T "$copy/.git/files"
    tar -x -f "$copy/.git/archive" -C "$copy" --warning=no-timestamp
    rm "$copy/.git/archive" "$copy/.git/files"
)

# copy_tree GIT_FOLDER TREE COPY BUILT_COPY: with uncommitted changes and untracked files. Lest a
# stale output pass for a fresh one, tracked files become newer than all the others, and whatever
# the build made in BUILT_COPY is left behind.
copy_tree() (
    source=$1 tree=$2
    list() { git --git-dir="$source" --work-tree="$tree" -C "$tree" ls-files -z "$@"; }
    borrow "$1" "$3"
    ! head=$(ask "$1" rev-parse -q --verify HEAD) || git -C "$3" update-ref --no-deref HEAD "$head"
    list --stage >"$3/.git/stage"
    git -C "$3" update-index -z --index-info <"$3/.git/stage"

    { [ ! -e "$4/.git" ] || git -C "$4" ls-files -z --others; } | LC_ALL=C sort -z >"$3/.git/made"
    list --others --exclude-standard | LC_ALL=C sort -z | LC_ALL=C comm -z -23 - "$3/.git/made" \
        >"$3/.git/files"
    copy_files "$2" "$3" --format=posix
    list --cached >"$3/.git/files"
    copy_files "$2" "$3" --format=posix --no-recursion --mtime="@$(date +%s.%N)"

    submodules "$3" | while read -r _ path; do
        [ ! -e "$2/$path/.git" ] || copy_tree "$(git -C "$2/$path" rev-parse --absolute-git-dir)" \
            "$2/$path" "$3/$path" "$4/$path"
    done
    git -C "$3" update-index -q --refresh >/dev/null || true
)

action=$1
shift
case $action in
top) printf %s "$top" ;;
prefix) printf %s "$prefix" ;;
is-bisecting) test -f "$repository/BISECT_START" ;;
resolve) ask "$repository" rev-parse -q --verify --end-of-options "$1^{commit}" ;;
is-ancestor) ask "$repository" merge-base --is-ancestor "$1" "$2" ;;
line)
    ask "$repository" log --no-show-signature --format='%H %s' -1 "$1" --
    ask "$repository" log --no-show-signature --format='%H %s' --first-parent --reverse "$1..$2" --
    ;;
copy-commit | copy-tree)
    "copy_${action#copy-}" "$repository" "$top" "$1" "$2"
    mkdir -p "$1/$prefix"
    ;;
build)
    cd "$1/$prefix"
    sh -c "$2" >"$1.log" 2>&1 || { tail -n 20 "$1.log" && exit 1; }
    ;;
*) exit 2 ;;
esac
