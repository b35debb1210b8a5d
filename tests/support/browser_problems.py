"""Usage: browser_problems.py CHROMIUM ID

Uses values.html, sat.html, judge.html and command.html as a reader would. ID is the path of an
instance of the first.
"""

import json
import sys

from chromium import Browser
from page_checks import (
    check_layout,
    check_no_word,
    check_quiet,
    check_selection,
    expect,
    saved_rows,
    shell,
    table,
)


def open_instance(browser: Browser, name: str) -> dict[str, dict[str, str]]:
    """Gives each solver's row."""
    browser.click("#rows .link", name)
    return dict(zip(browser.each("#runs bdi"), table(browser, "#runs"), strict=True))


def check_repeat(browser: Browser, results: str) -> None:
    """The command at the end of the page gives the same counts and qualities."""

    def gist(command: str) -> object:
        summary = json.loads(shell(command + " --json || [ $? != 2 ]"))
        names = ("name", "solved", "unsolvable", "wrong", "quality")
        return summary["puzzles"], [[solver[name] for name in names] for solver in summary["solvers"]]

    expect(gist(browser.each("#provenance ~ .command pre")[1]), gist(f"holedox report {results}"))


def check_answers(browser: Browser) -> None:
    expect(browser.each("#measure option"), ["Time", "effort", "Quality"])
    browser.choose("#first", "best")
    browser.choose("#second", "near-2")
    browser.choose("#measure", "effort")
    browser.click("#rows th button", "Greatest known")
    rows = table(browser, "#rows")
    expect([row["Greatest known"] for row in rows[:2] + rows[-2:]], ["-6.5", "-5.5", "3e+30", "-"])
    expect([rows[0]["Answer: near-2"], rows[0]["effort: best"]], ["-8.5", "4.50"])
    expect(table(browser, "#tally")[2]["best"], str(len(rows)))
    expect(len(browser.each("#pair .dot")), len(rows))
    browser.click("#explorer button", "Save CSV")
    saved = saved_rows(browser, "instances.csv")[0]
    expect([saved[name] for name in ("near-1 answer", "near-1 effort", "weight")], ["-7.5", "5.5", "1.5"])
    for figure in ("pareto", "sweep-option-quality-1", "growth-feature-metric1-2", "metrics"):
        expect(len(browser.each(f"#{figure}")), 1)
    browser.click(".tabs button", "By weight")
    ranges = ["-0.5..2.8", "3..5.3"]
    expect(browser.each("#by-feature-2 td:first-child"), ranges)


def check_filters(browser: Browser) -> None:
    browser.type("#where-weight", "-1-0.5, 2.75")
    expect(check_selection(browser), 4)
    browser.click("#choices button", "Clear")
    for family in browser.each("#where-family option", "value")[1:]:
        browser.choose("#where-family", family)
        expect(check_selection(browser), {"high": 9, "far": 1, "low": 6}[family.split("/")[-1]])
    browser.click("#choices button", "Clear")


def check_instances(browser: Browser, awkward: str) -> None:
    open_instance(browser, awkward)
    browser.reload()
    expect(browser.each("dialog[open] h3"), [awkward])
    expect(browser.each("dialog .preview")[0].split(), ["8", "21", "</script>"])
    assert "bytes 15" in browser.each("dialog .facts")[0]
    printed = [shell(command).split()[1] for command in browser.each("dialog .command pre")]
    expect(printed, ["8", "7", "6"])
    browser.click("dialog button", "Close")

    expect(open_instance(browser, "cursed")["best"]["Outcome"], "checker failed")
    browser.click("dialog button", "Close")
    expect(browser.each("#faults, .bad"), [])
    cards = browser.each("#unchecked + p + .cards article")
    assert len(cards) == 1 and "<b>cursed</b>" in cards[0] and "status 7" in cards[0], cards


def check_sat(browser: Browser) -> None:
    runs = open_instance(browser, "yes.cnf")
    expect([[run["Outcome"], run["Answer"]] for run in runs.values()], [["wrong", "UNSAT"], ["solved", "SAT"]])
    browser.click("dialog button", "Close")
    expect([row["Answer"] for row in table(browser, "#rows")], ["SAT", "UNSAT"])
    expect(browser.each("#faults + p + .cards h3"), ["cnf/yes.cnf"])


def check_judge(browser: Browser) -> None:
    """Nothing decides between two outputs for b.in, so neither is shown as the answer."""
    runs = open_instance(browser, "b.in")
    expect([run["Outcome"] for run in runs.values()], ["disputed", "disputed"])
    assert runs["copy"]["Answer"] != runs["fixed"]["Answer"]
    browser.click("dialog button", "Close")
    expect(table(browser, "#rows")[0]["Answer"], "-")


def check_command(browser: Browser) -> None:
    expect("Answer" in open_instance(browser, "")["a"], False)
    expect([shell(command) for command in browser.each("dialog .command pre")], ["a\n", "b\n"])
    browser.click("dialog button", "Close")


def main() -> None:
    program, awkward = sys.argv[1:]
    with Browser(program) as browser:
        browser.load("values.html")
        check_answers(browser)
        check_filters(browser)
        check_instances(browser, awkward)
        check_repeat(browser, "values.jsonl")
        check_layout(browser)
        check_no_word(browser, "[Pp]uzzle|[Ss]nake|[Mm]oves")
        for name, check in [("sat", check_sat), ("judge", check_judge), ("command", check_command)]:
            browser.load(f"{name}.html")
            check(browser)
            check_repeat(browser, f"{name}.jsonl")
            check_no_word(browser, "[Pp]uzzle|[Ss]nake|[Mm]oves|Quality")
        check_quiet(browser)


main()
