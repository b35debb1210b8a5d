"""What the tests of pages in a browser share."""

import csv
import io
import json
import re
import subprocess
from typing import Any

from chromium import Browser

# The texts of a plot that overlap another, or stick out of it.
MISPLACED_TEXTS = """[...document.querySelectorAll("figure svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter(t => t.textContent)
        .map(t => [t, t.getBoundingClientRect()]);
    const overlap = (a, b) => a !== b && a.left + 1 < b.right && b.left + 1 < a.right &&
                              a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const outside = a => a.left < frame.left || a.right > frame.right ||
                         a.top < frame.top || a.bottom > frame.bottom;
    return texts.filter(([t, a]) => a.width && (outside(a) || texts.some(([, b]) => overlap(a, b))))
                .map(([t]) => svg.parentElement.id + ": " + t.textContent);
})"""

# In pixels on the screen.
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("figure text")]
    .filter(t => t.getBoundingClientRect().width)
    .map(t => parseFloat(getComputedStyle(t).fontSize) *
              Math.hypot(t.getScreenCTM().a, t.getScreenCTM().b)))"""


def expect(actual: Any, wanted: Any) -> None:
    if isinstance(actual, list) and isinstance(wanted, list):
        for item, other in zip(actual, wanted, strict=False):
            expect(item, other)
    assert actual == wanted, f"{actual!r} is not {wanted!r}"


def shell(command: str) -> str:
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert done.returncode in (0, 4), f"{command}: {done.stderr}"
    return done.stdout


def saved_rows(browser: Browser, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(browser.downloaded(name).decode(), newline="")))


def check_layout(browser: Browser) -> None:
    for width, mobile in [(360, True), (1280, False)]:
        browser.resize(width, 900, mobile)
        expect(browser.value("document.documentElement.scrollWidth <= innerWidth"), True)
        expect(browser.value("innerWidth"), width)
        for tab in range(len(browser.each(".tabs button"))):
            browser.value(f"document.querySelectorAll('.tabs button')[{tab}].click()")
            expect(browser.value(MISPLACED_TEXTS), [])
            assert browser.value(SMALLEST_TEXT) > 11


def table(browser: Browser, selector: str) -> list[dict[str, str]]:
    headings = browser.each(f"{selector} thead tr > *")
    rows = browser.each(f"{selector} tbody tr", "innerText.split('\\t')")
    return [dict(zip(headings, map(str.strip, row), strict=True)) for row in rows]


def check_selection(browser: Browser) -> int:
    """The command that the page offers selects as many as the page does. Gives their number."""
    chosen = len(browser.each("#rows tbody tr"))
    command = browser.each("#counts pre")[0] + " --json || [ $? != 2 ]"
    expect(json.loads(shell(command))["puzzles"], chosen)
    return chosen


def check_no_word(browser: Browser, pattern: str) -> None:
    """Hidden tabs count too, and commands and scripts do not."""
    text = browser.value("""(body => {
        body.querySelectorAll("script, pre").forEach(e => e.remove());
        return body.innerHTML.replace(/<[^>]*>/g, " ");
    })(document.body.cloneNode(true))""")
    expect(re.findall(f".{{0,40}}(?:{pattern}).{{0,40}}", text), [])


def check_quiet(browser: Browser) -> None:
    """Nothing was fetched but the pages, and nothing complained."""
    sent = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    expect([url for url in sent if not re.fullmatch(r"(data|blob):.*|file:.*\.html", url)], [])
    for complaint in ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        expect(browser.seen(complaint), [])
