#!/usr/bin/env bash
# Runs the "$ " lines in the console blocks of the README and of each page of the manual. A line
# that should fail ends with "# exits N".
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

commands_of() {
    awk '/^```/ { inside = $0 == "```console"; next }
        inside && (continued || sub(/^\$ /, "")) {
            continued = sub(/\\$/, "")
            printf "%s%s", $0, continued ? "" : "\n"
        }' "$1"
}

run_page() {
    local command status
    export PKG_CONFIG_PATH=$BUILD_DIR CC="${CC:-cc} ${CFLAGS:-}"
    mkdir page
    cp -r --no-preserve=mode "$SOURCE_DIR/examples" page
    while read -r command; do
        status=0
        [[ ! $command =~ \#\ exits\ ([0-9])$ ]] || status=${BASH_REMATCH[1]}
        expect "$status" env -C page bash -c "$command" </dev/null
    done < <(commands_of "$1")
}

for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
    [ -n "$(commands_of "$page")" ] || continue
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
