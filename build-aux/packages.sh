# shellcheck shell=sh
# Finding and installing Debian packages. Each need_* takes a package and the sign of its presence.
missing=

need_program() {
    command -v "${2%% *}" >/dev/null || missing="$missing $1"
}

need_library() {
    pkg-config --exists "$2" 2>/dev/null || missing="$missing $1"
}

need_header() {
    echo "#include <$2>" | ${CC:-cc} -E - >/dev/null 2>&1 || missing="$missing $1"
}

need_package() {
    dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' || missing="$missing $1"
}

install_missing() {
    [ -n "$missing" ] || return 0
    echo "Missing packages, by their Debian names:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    for tool in apt-get $as_root; do
        command -v "$tool" >/dev/null && continue
        echo "There is no $tool here. Install those packages, then run this again." >&2
        exit 5
    done
    $as_root apt-get update -qq >&2 || exit 5
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >&2 || exit 5
    missing=
}
