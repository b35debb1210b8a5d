#!/bin/bash
# solve --certificate, solve --explain and verify.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"
# shellcheck source=tests/faulty/bounds.bash
. "$SOURCE_DIR/tests/faulty/bounds.bash"

# The snake is cut off from the exit by its own body, and has a room of 2x3 in which to turn.
two_snakes() {
    printf '%s\n' '2 9' '@54321...' '######...' '2 11' '@7654321...' '########...' >two.grid
    holedox solve --certificate proofs.jsonl two.grid >answers
    equals answers "$(printf 'Case #1: 13\nCase #2: -1')"
}

verdicts() {
    cut -d' ' -f1 out | paste -sd' ' >verdicts
    equals verdicts "$1"
}

test_true_answers_verify() {
    for rule in strict follow; do
        for family in scatter maze rooms chamber coil; do
            holedox gen --family $family --rule $rule --rows 24 --cols 24 --length 8-48 --count 20 --format jsonl
        done
    done >all.jsonl
    holedox solve --certificate proofs.jsonl all.jsonl >answers
    holedox solve all.jsonl | cmp - answers
    expect 0 holedox verify proofs.jsonl all.jsonl
    [ "$(grep -c '^ok ' out)" = 200 ]
}

test_the_corpus_verifies() {
    needs_corpus
    local files=("$HOLEDOX_CORPUS"/puzzles/{contest/*.{poj,grid},ladder/*-*64.poj})
    holedox solve --certificate proofs.jsonl "${files[@]}" >answers
    expect 0 holedox verify proofs.jsonl "${files[@]}"
    [ "$(grep -c '^ok ' out)" = "$(wc -l <answers)" ]
}

test_a_false_claim_is_rejected_with_its_step() {
    two_snakes
    jq -c 'del(.moves) | .answer = -1' proofs.jsonl >false.jsonl
    expect 1 holedox verify false.jsonl two.grid
    verdicts "rejected ok"
    has out "step "
    sed -i 's/########\.\.\./#######..../' two.grid
    expect 1 holedox verify proofs.jsonl two.grid
    verdicts "ok rejected"
}

test_damaged_files_are_rejected() {
    two_snakes
    head -n 1 proofs.jsonl >short.jsonl
    expect 1 holedox verify short.jsonl two.grid
    verdicts "ok rejected"
    head -c -9 proofs.jsonl >cut.jsonl
    expect 1 holedox verify cut.jsonl two.grid
    has out "not valid JSON"
    cat proofs.jsonl proofs.jsonl >long.jsonl
    expect 1 holedox verify long.jsonl two.grid
    has err "long.jsonl:3: there are more certificates than puzzles"
    { head -c 1000000 /dev/zero | tr '\0' '[' && echo && tail -n 1 proofs.jsonl; } >deep.jsonl
    expect 1 holedox verify deep.jsonl two.grid
    verdicts "rejected ok"
    { printf '\xEF\xBB\xBF' && sed 's/$/\r\n/' proofs.jsonl; } >saved.jsonl
    expect 0 holedox verify saved.jsonl two.grid
    verdicts "ok ok"
    expect 2 holedox verify missing.jsonl two.grid
}

test_a_limit_leaves_an_answer_uncertified() {
    two_snakes
    expect 4 holedox solve --solver bfs --expansions 2 --certificate proofs.jsonl two.grid
    expect 0 holedox verify proofs.jsonl two.grid
    verdicts "uncertified uncertified"
    has out "the solver stopped without an answer"
}

test_require_proof_demands_a_proof_of_every_answer() {
    two_snakes
    expect 0 holedox verify --require-proof proofs.jsonl two.grid
    expect 4 holedox solve --solver bfs --expansions 2 --certificate stopped.jsonl two.grid
    { head -n 1 proofs.jsonl && tail -n 1 stopped.jsonl; } >half.jsonl
    expect 6 holedox verify --require-proof half.jsonl two.grid
    verdicts "ok uncertified"
    head -n 1 stopped.jsonl >short.jsonl
    expect 1 holedox verify --require-proof short.jsonl two.grid
    touch empty.jsonl empty.poj
    expect 1 holedox verify --require-proof empty.jsonl two.grid
    expect 0 holedox verify empty.jsonl empty.poj
    expect 6 holedox verify --require-proof empty.jsonl empty.poj
    has err "nothing is proved"
}

test_utf16_is_named_as_the_cause() {
    needs iconv
    two_snakes
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        iconv -f UTF-8 -t "$encoding" proofs.jsonl >wide.jsonl
        expect 2 holedox verify wide.jsonl two.grid
        has err "wide.jsonl:1: the file is UTF-16"
        equals out ""
    done
}

test_certificates_may_be_kept_with_their_puzzles() {
    two_snakes
    mkdir folder
    cp two.grid folder
    expect 0 holedox solve --certificate folder/proofs.jsonl folder
    expect 0 holedox solve --certificate folder/proofs.jsonl folder
    cmp out answers
    expect 0 holedox verify --require-proof folder/proofs.jsonl folder
    expect 2 holedox verify two.grid proofs.jsonl
    has err "proofs.jsonl:1: this file has certificates, not puzzles"
}

test_the_prover_keeps_to_the_limits() {
    holedox gen --rows 700 --cols 700 --length 8 --count 1 --filter solvable >large.poj 2>/dev/null
    expect 0 holedox solve --memory 6 --certificate proofs.jsonl large.poj
    has err "uncertified: the prover reached the memory limit"
    expect 6 holedox verify --require-proof proofs.jsonl large.poj
    expect 4 holedox solve --timeout 0.000001 --explain --certificate proofs.jsonl large.poj
    has err "uncertified: the prover reached the time limit"
    expect 6 holedox verify --require-proof proofs.jsonl large.poj
    expect 0 holedox solve --memory 32 --certificate proofs.jsonl large.poj
    expect 0 holedox verify --require-proof proofs.jsonl large.poj
}

test_a_line_has_the_first_version_that_has_its_rules() {
    {
        holedox gen --family maze:loops=0.2-0.3 --rows 31 --cols 31 --length 100 --count 30 \
            --filter unsettled --format jsonl
        holedox gen --family chamber:size=1.2-1.3,stones=0.1-0.15 --rows 32 --cols 32 --length 128 \
            --count 100 --format jsonl
    } >long.jsonl 2>/dev/null
    expect 0 holedox solve --certificate proofs.jsonl long.jsonl
    expect 0 holedox verify --require-proof proofs.jsonl long.jsonl
    jq -r '.version as $v | .proof[].rule | select(. == "cuts" or . == "residues") | "\($v) \(.)"' \
        proofs.jsonl | sort -u | paste -sd' ' >used
    equals used "2 cuts 2 residues"
    grep -v 'cuts\|residues' proofs.jsonl | jq .version | sort -u >plain
    equals plain 1
    jq -c '.version = 1' proofs.jsonl >early.jsonl
    expect 1 holedox verify early.jsonl long.jsonl
    [ "$(grep -c '^rejected' out)" = "$(grep -c '"version":2' proofs.jsonl)" ]
}

test_certificates_never_replace_puzzles() {
    two_snakes
    cp two.grid kept.grid
    expect 2 holedox solve --certificate two.grid two.grid
    expect 2 holedox solve --certificate two.grid kept.grid
    cmp two.grid kept.grid
}

test_explain_names_the_chamber() {
    two_snakes
    expect 0 holedox solve --explain two.grid
    tr -s ' \n' ' ' <out >words
    has words "A loop needs 4 cells of each colour, and the largest chamber within reach has 3 dark and 3 light ones."
}

test_a_fault_in_any_bound_is_rejected() {
    slow
    local name solver puzzles file text fault
    draw_for_faults 60
    while IFS='|' read -r name solver puzzles file text fault; do
        echo "$name"
        plant_fault "$solver" "$puzzles" "$file" "$text" "$fault"
        sort -u verdicts >kinds
        equals kinds rejected
    done <<<"$BOUND_FAULTS"
}

run_tests
