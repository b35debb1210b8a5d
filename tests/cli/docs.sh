#!/usr/bin/env bash
# Runs the "$ " lines in the console blocks of the README and of each page of the manual. A line
# that should fail ends with "# exits N". Any lines shown under it must be what it prints.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

# Writes the page's commands to NNN.command, and what is shown under each to NNN.shown.
split_page() {
    awk '/^```/ { inside = $0 == "```console"; next }
        !inside { next }
        !continued && sub(/^\$ /, "") { name = sprintf("%03d", ++count); continued = 1 }
        continued { continued = sub(/\\$/, ""); printf "%s", $0 > (name ".command"); next }
        { print > (name ".shown") }' "$1"
}

# Times differ from run to run, and so do the widths of their columns.
without_times() {
    sed -E 's/[0-9.]+ (ns|us|ms|s)\b/TIME/g; s/ +/ /g' "$1"
}

# is_shown PRINTED SHOWN: a line of "..." in the second stands for any lines.
is_shown() {
    local line pattern=
    while IFS= read -r line; do
        if [ "$line" = ... ]; then
            pattern+='*'
        else
            pattern+=$line$'\n'
        fi
    done < <(without_times "$2" | sed -E 's/[][*?\\(]/\\&/g')
    # shellcheck disable=SC2053 # the right side is a pattern
    [[ $(without_times "$1")$'\n' == $pattern ]]
}

run_page() {
    local file command status
    export PKG_CONFIG_PATH=$BUILD_DIR CC="${CC:-cc} ${CFLAGS:-}"
    mkdir page
    cp -r "$SOURCE_DIR/examples" page
    chmod -R u+w page
    split_page "$1"
    for file in *.command; do
        command=$(cat "$file")
        status=0
        [[ ! $command =~ \#\ exits\ ([0-9])$ ]] || status=${BASH_REMATCH[1]}
        expect "$status" env -C page bash -c "exec 2>&1; $command" </dev/null
        [ ! -e "${file%.*}.shown" ] || is_shown out "${file%.*}.shown" ||
            fail "$command prints other lines than are shown: $(head -c 3000 out)"
    done
}

test_shown_output_must_be_what_is_printed() {
    printf 'a  1.5 ms\n[b]\nc\n' >printed
    is_shown printed <(printf 'a 20 us\n...\nc\n')
    is_shown printed <(printf '...\n[b]\n...\n')
    local other
    for other in 'a 1.5 ms\nc\n' 'a 1.5 ms\nb\nc\n' '...\n[b]\n' '...\n*\n...\n'; do
        ! is_shown printed <(printf %b "$other") || fail "'$other' passed"
    done
}

for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
    grep -qx '```console' "$page" || continue
    name=$(basename "$page" .md)
    eval "test_page_${name//-/_}() { run_page $(printf %q "$page"); }"
done

test_links_lead_somewhere() {
    local page target count=0
    for page in "$SOURCE_DIR"/{README.md,docs/*.md,results/*.md}; do
        while read -r target; do
            [ -e "$(dirname "$page")/$target" ] || fail "$page links to $target"
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
    [ "$count" -gt 10 ]
}

run_tests
