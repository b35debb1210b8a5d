#!/bin/bash
# The gate on revisions: both sides are built, and a bisection blames only the guilty.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

commit_flags() {
    echo "$1" >flags
    commit "$1"
}

# Leaves the present folder in a project with one commit, and sets `gate`.
start_project() {
    new_repository project
    gate=(holedox gate --problem "$PWD/nodes.ini" --metric nodes --clock-margin 1000 --against HEAD)
    cd project
    counting_project
    printf 'out\nerr\n' >.gitignore
    commit first
}

test_a_revision_is_gated_in_copies_and_bisected() {
    slow
    small_puzzles
    new_repository 'the repo'
    mkdir 'the repo/sub' tmp
    export TMPDIR=$PWD/tmp
    local gate=(holedox gate --metric nodes --clock-margin 1000 --against good --build
        "${CC:-cc} -shared -fPIC -I'$SOURCE_DIR/src' \$(cat flags) '$SOURCE_DIR/tests/perf/padded.c' -o s.so"
        s.so "$PWD/p.poj")
    state() { find 'the repo' -printf '%p %s %T@\n' | sort; }
    (
        cd 'the repo'
        commit_flags -DNODES=0
        git tag good
        for flags in --broken -DNODES=0 -DNODES=50 -DNODES=51 -DNODES=52; do commit_flags "$flags"; done
        echo -DNODES=0 >flags
    )
    state >before
    expect 0 env -C 'the repo' "${gate[@]}"
    state | cmp - before
    echo --broken >'the repo/flags'
    expect 2 env -C 'the repo' "${gate[@]}"
    expect 125 env -C 'the repo' "${gate[@]}" --bisect
    git -C 'the repo' checkout -q flags
    expect 3 env -C 'the repo' "${gate[@]}"
    git -C 'the repo' bisect start HEAD good
    expect 0 git -C 'the repo' bisect run "${gate[@]}"
    [ "$(git -C 'the repo' log -1 --format=%s bisect/bad)" = -DNODES=50 ]
    rmdir tmp
}

# The Makefile does not know that sol depends on n.h.
test_a_stale_output_is_not_taken_for_a_build() {
    start_project
    make -s
    touch -d tomorrow sol
    set_nodes 500
    expect 3 "${gate[@]}" --build make sol
    touch -r sol sol.c n.h
    expect 3 "${gate[@]}" --build make ./sol
}

test_a_committed_binary_is_built_anew_or_refused() {
    start_project
    make -s
    commit binary
    set_nodes 500
    expect 3 "${gate[@]}" --build make sol
    expect 2 "${gate[@]}" --build 'test -e sol || make' sol
    has err 'may be stale'
}

test_a_program_outside_the_copies_is_refused() {
    slow
    start_project
    make -s
    mkdir ../bin
    mv sol ../bin/tool
    make -s
    PATH=$PWD/../bin:$PWD:$PATH
    local built
    for built in tool 'tool --flag' 'sol --flag' "$PWD/sol" "timeout 9 $PWD/sol Makefile" \
        'timeout 9 sol'; do
        expect 2 "${gate[@]}" --build make "$built"
        has err outside
    done
    expect 2 "${gate[@]}" --build "ln -s '$PWD/sol' link" ./link
    has err outside
    printf '#!/bin/sh\nexec "%s/sol"\n' "$PWD" >../wrapper
    expect 2 "${gate[@]}" --build "make && install '$PWD/../wrapper' run" ./run
    has err outside
    expect 0 "${gate[@]}" --build make 'timeout 9 ./sol'
}

test_only_a_fault_of_the_commit_marks_it_bad() {
    start_project
    expect 128 "${gate[@]}" --bisect --treshold 5 --build make sol
    git bisect start
    expect 128 "${gate[@]}" --treshold 5 --build make sol
    expect 128 "${gate[@]}" --metric cycles --build make sol
    expect 128 "${gate[@]}" --build mkae sol
    set_nodes 101
    expect 125 "${gate[@]}" --build 'make && { git diff --quiet || rm sol; }' sol
    git bisect reset
    habits 6
    expect 128 holedox gate --bisect './habits wrong-rows=3' ./habits p.poj
    expect 128 holedox gate --bisect './habits crash-rows=3' './habits crash-rows=3' p.poj
    expect 1 holedox gate --bisect ./habits './habits wrong-rows=3' p.poj
    expect 128 sh -c "holedox gate --bisect ./habits './habits wrong-rows=3' p.poj >/dev/full"
}

test_a_build_may_need_a_submodule_and_git_describe() {
    new_repository library
    (cd library && set_nodes 100 && commit first)
    start_project
    git -c protocol.file.allow=always submodule -q add ../library 'the lib'
    echo '#include "the lib/n.h"' >n.h
    commit library
    git tag -a v1 -m v1
    rm -rf ../library
    local build='git describe --dirty && make'
    expect 0 "${gate[@]}" --build "$build" sol
    (cd 'the lib' && set_nodes 500)
    expect 3 "${gate[@]}" --build "$build" sol
    git rm -qf 'the lib'
    set_nodes 100
    expect 0 "${gate[@]}" --build "$build" sol
}

test_from_a_hook_in_a_subfolder_of_a_linked_worktree() {
    new_repository project
    mkdir project/sub
    (cd project/sub && counting_project && commit first)
    git -C project worktree add -q ../linked
    cat >project/.git/hooks/pre-commit <<'END'
#!/bin/sh
cd sub && holedox gate --problem ../nodes.ini --metric nodes --clock-margin 1000 --against HEAD \
    --build 'git describe --always && make' sol
END
    chmod +x project/.git/hooks/pre-commit
    (cd linked/sub && set_nodes 50)
    expect 0 git -C linked commit -am faster
    (cd linked/sub && set_nodes 500)
    expect 1 git -C linked commit -am slower
    has err 'NEW is slower by nodes: 10.0 times'
}

test_the_sample_ci_script() {
    slow
    new_repository project
    cd project
    cp "$SOURCE_DIR/tests/perf/padded.c" .
    echo -DNODES=0 >flags
    printf 'out\nerr\n' >.gitignore
    commit first
    cp "$SOURCE_DIR/examples/ci/pull-request" ../script
    export BUILT=solver.so GITHUB_STEP_SUMMARY=$PWD/../summary REPORTS=$PWD/../reports
    export BUILD="${CC:-cc} -shared -fPIC -I'$SOURCE_DIR/src' \$(cat flags) padded.c -o solver.so"
    export CHECK_OPTIONS='--plugin ./solver.so --solver padded --count 20'
    export GATE_OPTIONS='--metric nodes --clock-margin 1000'
    expect 0 ../script main
    has ../summary '**Passed'
    [ -s ../reports/check.xml ] && [ -s ../reports/gate.jsonl ]
    echo -DNODES=5000 >flags
    expect 3 ../script main
    has ../summary 'a regression'
    BUILD='exit 3' expect 2 ../script main
    expect 2 ../script nothing
    has ../summary 'no verdict'
    CHECK_OPTIONS='--external wrong=false --count 20' expect 1 ../script main
    has "$SOURCE_DIR/examples/ci/holedox.yml" ci/pull-request
}

test_a_program_that_the_build_installs_is_refused() {
    start_project
    set_nodes 500
    mkdir ../bin
    PATH=$PWD/../bin:$PATH
    printf '#!/bin/sh\nexec tool\n' >run
    chmod +x run
    git add run && git commit -qm wrapper
    local built
    for built in 'tool Makefile' ./run; do
        expect 2 "${gate[@]}" --build "make && cp sol '$PWD/../bin/tool'" "$built"
        has err outside
    done
}

test_a_pass_says_when_the_copies_ran_the_same_files() {
    start_project
    [ "$(touch -a -d @0 n.h && cat n.h >/dev/null && stat -c %X n.h)" != 0 ] || skip "no times of access"
    echo ". '$PWD/../library'" >run
    commit script
    echo 'echo answer 1; echo nodes 1' >../library
    expect 0 "${gate[@]}" --json 'sh run'
    holds '.notes | any(contains("was not measured"))'
    echo true >>run
    expect 0 "${gate[@]}" --json 'sh run'
    holds '.notes | any(contains("was not measured")) | not'
}

run_tests
