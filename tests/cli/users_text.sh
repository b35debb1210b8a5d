# shellcheck shell=bash
# Awkward labels, ids and commands, read back by each language's own reader.
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "$0")/report_lib.bash"
export LC_ALL=C.UTF-8
LABEL=${AWKWARD:0:44}

start() {
    save_results
    make_awkward
}

test_svg_plots_show_it_and_gnuplot_runs_nothing() {
    needs gnuplot
    needs xmllint
    start
    expect 0 holedox report --plots plots awkward.jsonl
    xmllint --noout plots/*.svg
    xmllint --xpath 'string(/)' plots/family.svg >text
    has text "$LABEL\\nz"
    has text "${AWKWARD:44}"
    [ -z "$(find . -name ran)" ]
}

test_any_label_comes_out_as_itself_in_plots_and_the_page() {
    slow
    needs gnuplot
    needs python3
    local i solvers=()
    for i in {1..30}; do open_board "family$i" 3 2 3; done >p.jsonl
    for i in {1..6}; do solvers+=(--solver "solver$i=bfs"); done
    expect 0 holedox bench --rounds 1 --output r.jsonl "${solvers[@]}" p.jsonl
    expect 0 python3 "$SOURCE_DIR/tests/support/labels.py" "${LABEL_SEED:-1}" 8 r.jsonl
}

test_a_drawing_shows_a_file_name() {
    needs xmllint
    local name=${AWKWARD//\//}
    printf '1 3\n@.1\n' >"$name"$'\n\033\xff'
    expect 0 holedox show --svg one.svg -- "$name"*
    xmllint --xpath 'string(/*/*[1])' one.svg >text
    equals text "$name"$'\n''\x1b\xff#1'
    expect 0 holedox show -- "$name"*
    has out "$name"'\n\x1b\xff#1'
}

test_csv_reads_back_and_has_no_formula() {
    needs python3
    start
    expect 0 holedox report --format csv awkward.jsonl
    python3 -c '
import csv, sys
rows = list(csv.DictReader(open("out", newline="", encoding="utf-8")))
assert len(rows) == 44
assert {row["solver"] for row in rows} == {"bfs", "\x27" + sys.argv[1][:44] + "\nz"}
assert "\x27" + sys.argv[1] + "\nsize-2-5" in {row["id"] for row in rows}' "$AWKWARD"
}

test_json_reads_back() {
    start
    expect 0 holedox report --format hyperfine awkward.jsonl
    jq -r '.results[1].command' out >text
    equals text "$LABEL"$'\nz'
    expect 0 holedox report --format gbench awkward.jsonl
    jq -r '.benchmarks[0].name' out >text
    equals text "bfs/$AWKWARD"$'\nsweep-2-3'
}

test_markdown_renders_it_in_one_cell() {
    needs cmark-gfm
    needs xmllint
    start
    expect 0 holedox report --format markdown awkward.jsonl
    { echo '<div>' && cmark-gfm --unsafe -e table out | sed 's|<br>|<br/>|g' && echo '</div>'; } >page
    xmllint --xpath 'string(//table[1]//tr[2]/td[1])' page >text
    equals text "${LABEL}z"
    [ "$(xmllint --xpath 'count(//script | //code | //em)' page)" = 0 ]
}

test_latex_typesets_it() {
    start
    expect 0 holedox report --format latex awkward.jsonl
    has out '\textless{}script\textgreater{}'
    needs pdflatex
    needs pdftotext
    mv out tables.tex
    printf '%s\n' '\documentclass{article}\begin{document}\input{tables}\end{document}' >paper.tex
    expect 0 pdflatex -halt-on-error -no-shell-escape paper.tex
    pdftotext -layout paper.pdf text
    has text '=<script>alert(1)</script> "q'
}

run_tests
