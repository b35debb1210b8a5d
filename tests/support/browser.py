"""Usage: browser.py CHROMIUM LABEL ID

Uses r.html, the page of awkward.jsonl, and sweeps.html, that of sweeps.jsonl, as a reader would.
LABEL is the second solver's in the first, and ID is a puzzle's.
"""

import csv
import io
import json
import sys
import xml.etree.ElementTree
from collections.abc import Callable
from typing import Any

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

FIGURES = ("outcome", "answer", "expanded", "seconds")


def check_sorting(browser: Browser, label: str) -> None:
    def sort_by(heading: str) -> Any:
        browser.click("#solvers th button", heading)
        return browser.each("#solvers td:first-child")

    expect(browser.each("#solvers td:first-child"), ["bfs", label])
    expect(sort_by("Timeout"), [label, "bfs"])
    expect(sort_by("Timeout"), ["bfs", label])
    # As text, 12 would come before 8, and microseconds after seconds.
    expect(sort_by("PAR2"), [label, "bfs"])
    expect(sort_by("Solved"), ["bfs", label])
    expect(sort_by("Solver"), [label, "bfs"])


def check_users_text(browser: Browser, label: str, puzzle: str) -> None:
    expect(browser.each("#pair .dot > title").count(puzzle), 1)
    expect(browser.each("#cactus .wide text").count(label.replace("\n", "\\n")), 1)
    expect(browser.each("script", "type"), ["application/json", ""])
    browser.click("#rows .link", puzzle)
    expect(browser.each("dialog[open] h3"), [puzzle])
    expect(shell(browser.each("dialog pre")[0]).split()[2], "?")
    browser.click("dialog button", "Close")
    browser.click("#explorer button", "Save CSV")
    assert "'" + puzzle in [row["id"] for row in saved_rows(browser, "puzzles.csv")]
    shell("[ ! -e ran ]")


def check_filters(browser: Browser) -> None:
    """The page and the command that it offers choose the same puzzles."""
    everything = len(browser.each("#rows tbody tr"))
    expect(everything, json.loads(shell("holedox report --json sweeps.jsonl"))["puzzles"])
    expect(len(browser.each("#pair-verdict")), 1)
    for key, text in [("length", "4 - 5"), ("length", "4, 7-8"), ("stones", "0.2"), ("stones", "0-.25")]:
        browser.click("#choices button", "Clear")
        browser.choose("#where-answer", "solvable")
        browser.type(f"#where-{key}", text)
        chosen = check_selection(browser)
        assert 0 < chosen < everything
        expect(len(browser.each("#pair .dot")), chosen)
        expect(browser.each("#pair-verdict"), [])
    for key in ("family", "difficulty"):
        browser.click("#choices button", "Clear")
        for value in browser.each(f"#where-{key} option", "value")[1:]:
            browser.choose(f"#where-{key}", value)
            assert 0 < check_selection(browser) <= everything
    browser.click("#choices button", "Clear")
    browser.choose("#where-family", "rooms")
    expect(check_selection(browser), 24 + 3)
    browser.click("#choices button", "Clear")
    browser.type("#find", "ROOMS")
    expect(len(browser.each("#rows tbody tr")), 24 + 3)
    browser.type("#where-length", "8-4")
    expect(browser.each("[aria-invalid=true]", "id"), ["where-length"])
    browser.click("#choices button", "Clear")
    expect(len(browser.each("#rows tbody tr")), everything)


def check_pair(browser: Browser) -> None:
    """The figures are those of the CSV export, for a pair without the baseline."""
    runs = list(csv.DictReader(io.StringIO(shell("holedox report --format csv sweeps.jsonl"))))
    finished = {(r["solver"], r["id"]): r for r in runs if r["outcome"] in ("solved", "unsolvable")}
    browser.choose("#first", "greedy")
    browser.choose("#second", "anytime")
    browser.choose("#measure", "Nodes")
    assert "Nodes: anytime" in browser.each("#pair text")
    fewer = sum(
        int(run["expanded"]) < int(finished.get(("anytime", puzzle), run)["expanded"])
        for (solver, puzzle), run in finished.items()
        if solver == "greedy"
    )
    both = [p for solver, p in finished if solver == "greedy" and ("anytime", p) in finished]
    total = sum(int(finished["greedy", puzzle]["expanded"]) for puzzle in both)
    count, added = table(browser, "#tally")[2:4]
    expect(count[""], f"expanded fewer nodes, of the {len(both)} that both finished")
    expect(count["greedy"], str(fewer))
    assert abs(float(added["greedy"].replace("k", "e3")) / total - 1) < 0.006
    browser.click("#explorer button", "Save CSV")
    saved = {row["id"]: row for row in saved_rows(browser, "puzzles.csv")}
    for run in runs:
        row = {name: saved[run["id"]][f"{run['solver']} {name}"] for name in FIGURES}
        expect(row["outcome"], run["outcome"])
        if run["wall_seconds"]:
            expect([row["answer"], row["expanded"]], [run["answer"], run["expanded"]])
            expect(float(row["seconds"]), float(run["wall_seconds"]))


def check_puzzle(browser: Browser) -> None:
    """A point leads to its puzzle, whose commands give the answers shown."""
    browser.choose("#where-answer", "solvable")
    browser.click("#pair .dot:last-child")
    name = browser.each("#pair .dot:last-child title")[0]
    expect(browser.each("dialog[open] h3"), [name])
    *commands, show = browser.each("dialog pre")
    for command, row in zip(commands, browser.each("#runs tbody tr", "innerText"), strict=True):
        _, outcome, moves, *_ = row.split("\t")
        expect(shell(command).split()[2], moves if outcome == "solved" else "?")
    lines = shell(show).splitlines()
    board = [line.split() for line in lines if set(line) <= set("#.@*H<>^v ")]
    drawn = browser.value(f"""[...Array({len(board)})].map((_, y) => [...Array({len(board[0])})].map(
        (_, x) => document.querySelector(".stones").isPointInFill(new DOMPoint(x + .5, y + .5))))""")
    expect(drawn, [[cell == "#" for cell in row] for row in board])
    browser.click("dialog button", "Close")
    browser.click("#rows th button", "Fewest moves")
    answers = [int(row["Fewest moves known"]) for row in table(browser, "#rows")]
    expect(answers, sorted(answers))
    browser.click("#rows tbody tr:nth-child(2) td:nth-child(2)")
    expect(browser.each("dialog[open] h3"), browser.each("#rows .link")[1:2])
    browser.click("dialog button", "Close")


def check_saving(browser: Browser) -> None:
    for figure in ("pair", "cactus"):
        browser.click(f"#{figure} button", "Save SVG")
        drawing = xml.etree.ElementTree.fromstring(browser.downloaded(f"{figure}.svg"))
        assert "anytime" in "".join(drawing.itertext())
        expect("answer=solvable" in "".join(drawing.itertext()), figure == "pair")
    browser.click("#cactus button", "Save PNG")
    expect(browser.downloaded("cactus.png")[1:4], b"PNG")
    browser.click("main button", "Save CSV")
    expect([row["Solver"] for row in saved_rows(browser, "ranks.csv")], browser.each("#ranks bdi"))
    browser.click(".tabs button", "By family")
    browser.click("section button", "Save CSV")
    for row in saved_rows(browser, "by-family.csv"):
        if row["PAR2 by family"] == "scatter:stones=0.2":
            part = json.loads(shell("holedox report --json --where stones=0.2 sweeps.jsonl"))
            greedy = part["solvers"][4]
            assert abs(float(row["greedy"]) / greedy["par2"] - 1) < 1e-6
            assert abs(float(row["greedy quality"]) - greedy["quality"]) < 1e-6
            expect(int(row["greedy finished"]), greedy["solved"] + greedy["unsolvable"])
            return
    raise AssertionError("a family is missing")


def check_judgements(browser: Browser) -> None:
    """Longer solutions of inexact solvers are no faults, and the plot of quality names them."""
    expect(browser.each("#faults, .alarm, .bad"), [])
    expect(browser.each("#hardest"), ["The hardest puzzles"])
    names = browser.each("#pareto .wide text")
    expect([name for name in browser.each("#ranks bdi") if name not in names], [])
    expect(names.count("bfs"), 2)
    ranks = table(browser, "#ranks")
    summary = json.loads(shell("holedox report --json sweeps.jsonl"))
    scores = {solver["name"]: solver["par2"] for solver in summary["solvers"]}
    for row, entry in zip(ranks, summary["ranking"], strict=True):
        relative = scores[row["Solver"]] / scores[ranks[0]["Solver"]]
        assert abs(float(row["Relative"]) / relative - 1) < 0.06, row
        assert abs(float(row["First in"].strip("<>%")) - 100 * entry["first_share"]) < 0.11, row
    check_no_word(browser, r"\d us\b")


def check_address(browser: Browser) -> None:
    """A link, a reload, Back and Forward all show the view, with controls that match it."""

    def view() -> Any:
        figures = "#tally, #rows tr, #solvers tr, dialog[open] h3, [aria-pressed=true]"
        return browser.each("#choices select, #choices input", "value") + browser.each(figures)

    browser.load("sweeps.html")
    views = [view()]
    steps: list[Callable[[], None]] = [
        lambda: browser.choose("#first", "astar:weight=3"),
        lambda: browser.choose("#second", "bfs"),
        lambda: browser.choose("#measure", "Quality"),
        lambda: browser.choose("#where-family", "rooms"),
        lambda: browser.type("#where-length", "4,8"),
        lambda: browser.click("#solvers th button", "Solver"),
        lambda: browser.click(".tabs button", "By length"),
        lambda: browser.click("#rows th button", "Puzzle"),
        lambda: browser.click("#rows .link"),
    ]
    for step in steps:
        step()
        views.append(view())
    expect(len(browser.each("dialog[open]")), 1)
    address = browser.value("location.hash")
    browser.reload()
    expect(view(), views[-1])
    browser.go(-1)
    expect(view(), views[-2])
    browser.go(1 - len(steps))
    expect(view(), views[0])
    browser.go(len(steps))
    expect(view(), views[-1])
    browser.load("sweeps.html", address)
    expect(view(), views[-1])
    browser.press("Escape")
    browser.await_true("!location.hash.includes('open=')")
    assert 0 <= browser.each("#explore", "getBoundingClientRect().top")[0] < 100
    browser.click("nav a", "Provenance")
    browser.reload()
    expect(view(), views[-2])
    browser.load("sweeps.html", "#first=gone&where-family=gone&open=gone&sort=%&tab-1=gone")
    expect(browser.each("[aria-invalid=true], dialog[open]", "id"), ["where-family"])


def check_keyboard(browser: Browser) -> None:
    browser.load("sweeps.html")
    browser.value("document.querySelector('#rows th:last-child button').focus()")
    for key in ("Tab", "ArrowDown", "Enter"):
        browser.press(key)
    expect(browser.each("dialog[open] h3"), browser.each("#rows .link")[1:2])
    for key in ("Escape", "Tab"):
        browser.press(key)
    expect(browser.each(":focus"), ["Save CSV"])


def check_phone(browser: Browser) -> None:
    """The names of rows, and the dialog's Close, stay in view."""
    in_view = """(e => {
        const {x, y, width, height} = e.getBoundingClientRect();
        return e.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })(document.querySelector(%r))"""
    browser.resize(360, 600, True)
    for name in ("solvers", "rows"):
        scrolled = browser.value(f"""(frame => {{
            frame.scrollIntoView({{block: "center"}});
            frame.scrollLeft = 9999;
            return frame.scrollLeft;
        }})(document.getElementById("{name}").parentElement)""")
        assert scrolled > 200 and browser.value(in_view % f"#{name} tbody td")
    browser.click("#rows .link")
    assert browser.value("(d => (d.scrollTop = 9999, d.scrollTop))(document.querySelector('dialog'))")
    assert browser.value(in_view % "dialog header button")
    browser.click("dialog button", "Close")
    browser.resize(1280, 900, False)


def check_theme_and_contents(browser: Browser) -> None:
    def brightness(selector: str, colour: str) -> int:
        style = f"getComputedStyle(document.querySelector({selector!r})).{colour}"
        return int(browser.value(style).removeprefix("rgb(").split(",")[0])

    features = [{"name": "prefers-color-scheme", "value": "dark"}]
    browser.call("Emulation.setEmulatedMedia", features=features)
    assert brightness("body", "backgroundColor") < 50 < 200 < brightness("#cactus text", "fill")
    browser.click("#theme")
    assert brightness("#cactus text", "fill") < 50 < 200 < brightness("body", "backgroundColor")
    browser.reload()
    assert brightness("body", "backgroundColor") > 200
    expect(browser.each("nav a", "hash"), ["#" + name for name in browser.each("h2", "id")])
    browser.click("nav a", "Provenance")
    assert browser.each("#provenance", "getBoundingClientRect().top")[0] < 900


def main() -> None:
    program, label, puzzle = sys.argv[1:]
    with Browser(program) as browser:
        browser.load("r.html")
        check_sorting(browser, label)
        check_users_text(browser, label, puzzle)
        check_layout(browser)
        browser.load("sweeps.html")
        for check in (check_judgements, check_filters, check_pair, check_puzzle, check_saving):
            check(browser)
        for check in (check_layout, check_address, check_keyboard, check_phone):
            check(browser)
        check_theme_and_contents(browser)
        check_quiet(browser)


main()
