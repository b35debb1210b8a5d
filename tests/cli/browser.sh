# shellcheck shell=bash
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "$0")/report_lib.bash"
export LC_ALL=C.UTF-8

test_the_page_works_in_chromium() {
    local chromium=${CHROMIUM:-chromium}
    needs "$chromium"
    needs gnuplot
    needs python3
    save_results
    make_awkward
    expect 0 holedox report --html r.html awkward.jsonl
    [ ! -e ran ]
    HOME=$PWD expect 0 python3 "$SOURCE_DIR/tests/support/browser.py" "$chromium" r.html \
        "${AWKWARD:0:44}"$'\nz' "$AWKWARD"$'\nsize-2-33'
}

run_tests
