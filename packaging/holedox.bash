# shellcheck shell=bash
# Bash completion for holedox. Every word that it offers comes from the program itself.

# The names under one heading of "holedox list".
_holedox_listed() {
    "$1" list 2>/dev/null | sed -n "/^$2/,/^\$/s/^  \([^ ]\+\).*/\1/p"
}

_holedox() {
    local program=$1 word=$2 previous=$3 choices
    # Bash splits --option=value into three words.
    [ "$word" != = ] || word=
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [ "$COMP_CWORD" = 1 ]; then
        choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \|    \)\(--[a-z-]\+\).*/\2/p')
    else
        case $previous in
        --solver | --hard-for) choices=$(_holedox_listed "$program" Solvers) ;;
        --heuristic) choices=$(_holedox_listed "$program" Heuristics) ;;
        --family) choices=$(_holedox_listed "$program" Families) ;;
        --suite) choices=$(_holedox_listed "$program" Suites) ;;
        --rule) choices='strict follow' ;;
        *) return ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _holedox holedox
