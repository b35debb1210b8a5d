"""Usage: browser.py CHROMIUM PAGE LABEL ID

Loads a report of two solvers in headless Chromium, through the DevTools protocol on a pipe, and
checks it. LABEL is the second solver's, and ID is a puzzle's.
"""

import json
import os
import pathlib
import subprocess
import sys
from typing import Any

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1280,900 --remote-debugging-pipe"""

PLOTS = """cactus profile speedup scatter-time-2 scatter-nodes-2 growth-length-1 growth-size-1
    family""".split()

# The texts of a plot that overlap another, or stick out of it.
MISPLACED_TEXTS = """[...document.querySelectorAll("figure svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map(t => [t, t.getBoundingClientRect()]);
    const overlap = (a, b) => a !== b && a.left + 1 < b.right && b.left + 1 < a.right &&
                              a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const outside = a => a.left < frame.left || a.right > frame.right ||
                         a.top < frame.top || a.bottom > frame.bottom;
    return texts.filter(([t, a]) => a.width && (outside(a) || texts.some(([, b]) => overlap(a, b))))
                .map(([t]) => svg.parentElement.id + ": " + t.textContent);
})"""


class Browser:
    def __init__(self, program: str) -> None:
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium takes commands on descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >&2 </dev/null', "sh", program, *FLAGS.split()]
            + [*root, f"--user-data-dir={os.getcwd()}/profile", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.calls = 0
        self.session: dict[str, str] = {}

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(65536)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
            if message["method"] == "Page.javascriptDialogOpening":
                raise AssertionError("a user's text ran as a script")
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.calls:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def load(self, url: str) -> None:
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(domain + ".enable")
        self.call("Page.navigate", url=url)
        while self.value("location.protocol + document.readyState") != "file:complete":
            pass

    def value(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector: str, member: str = "textContent") -> Any:
        return self.value(f"[...document.querySelectorAll('{selector}')].map(e => e.{member})")

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]


def expect(actual: Any, wanted: Any) -> None:
    assert actual == wanted, f"{actual!r} is not {wanted!r}"


def check_sorting(browser: Browser, label: str) -> None:
    def sort_by(heading: str) -> Any:
        column = browser.each("#solvers th").index(heading)
        browser.value(f"document.querySelectorAll('#solvers th button')[{column}].click()")
        return browser.each("#solvers td:first-child")

    expect(browser.each("#solvers td:first-child"), ["bfs", label])
    expect(sort_by("Timeout"), [label, "bfs"])
    expect(sort_by("Timeout"), ["bfs", label])
    # As text, 12 would come before 8, and microseconds after seconds.
    expect(sort_by("PAR2"), [label, "bfs"])
    expect(sort_by("Solved"), ["bfs", label])
    expect(sort_by("Solver"), [label, "bfs"])


def check(browser: Browser, url: str, label: str, puzzle: str) -> None:
    browser.load(url)
    expect(browser.each("figure", "id"), PLOTS)
    drawn = browser.each("figure svg", "querySelector('use[transform][color]').getBBox().width > 0")
    expect(drawn, [True] * len(PLOTS))
    expect(browser.value(MISPLACED_TEXTS), [])
    expect(browser.each("#scatter-time-2 .dot > title").count(puzzle), 1)
    expect(browser.each("#cactus text").count(label.replace("\n", "\\n")), 1)
    expect(browser.value("document.scripts.length"), 1)
    check_sorting(browser, label)
    requests = [sent["request"]["url"] for sent in browser.seen("Network.requestWillBeSent")]
    expect([sent for sent in requests if not sent.startswith("data:")], [url])
    for complaint in ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        expect(browser.seen(complaint), [])


def main() -> None:
    program, page, label, puzzle = sys.argv[1:]
    browser = Browser(program)
    try:
        check(browser, pathlib.Path(page).resolve().as_uri(), label, puzzle)
    finally:
        browser.process.communicate()  # closing the pipe ends it


main()
