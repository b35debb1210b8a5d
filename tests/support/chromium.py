"""Headless Chromium, driven through the DevTools protocol on a pipe."""

import base64
import json
import os
import pathlib
import subprocess
import time
from typing import Any

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1280,900 --remote-debugging-pipe"""


class Browser:
    def __init__(self, program: str) -> None:
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium takes commands on descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >chromium.log 2>&1 </dev/null', "sh", program, *FLAGS.split()]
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
            assert more, "Chromium has ended: " + pathlib.Path("chromium.log").read_text()[-1000:]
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

    def __enter__(self) -> "Browser":
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(domain + ".enable")
        self.call("Page.setDownloadBehavior", behavior="allow", downloadPath=os.getcwd())
        return self

    def __exit__(self, *reason: object) -> None:
        self.process.communicate()  # closing the pipe ends it

    def load(self, page: str, view: str = "") -> None:
        """Opens the page anew, as someone who was sent its address would."""
        url = pathlib.Path(page).resolve().as_uri()
        for address in ("about:blank", url + view):
            self.call("Page.navigate", url=address)
            self.await_true(f"location.href.startsWith({address.split('#')[0]!r})")
        self.call("Page.resetNavigationHistory")  # it keeps only 50 steps

    def await_true(self, expression: str) -> None:
        while not self.value(f"document.readyState === 'complete' && {expression}"):
            time.sleep(0.01)

    def reload(self) -> None:
        self.value("window.stale = true")
        self.call("Page.reload")
        self.await_true("!window.stale")

    def go(self, steps: int) -> None:
        """Back or forward, among the views of one page."""
        self.value(f"""new Promise(done => {{
            addEventListener("popstate", () => setTimeout(done), {{once: true}});
            history.go({steps});
        }})""")

    def press(self, key: str) -> None:
        code = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowDown": 40}[key]
        text = "\r" if key == "Enter" else ""
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text)

    def screenshot(self) -> bytes:
        self.await_frame()
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def value(self, expression: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector: str, member: str = "textContent") -> Any:
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.{member})")

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def click(self, selector: str, text: str = "") -> None:
        """Presses the mouse on the first such element that is shown, and has the text."""
        x, y = self.value(f"""(() => {{
            const chosen = [...document.querySelectorAll({selector!r})].find(
                e => e.getClientRects().length && e.textContent.includes({json.dumps(text)}));
            chosen.scrollIntoView({{block: "center", inline: "center"}});
            const box = chosen.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.value("document.activeElement.select()")
        self.call("Input.insertText", text=text)

    def choose(self, selector: str, option: str) -> None:
        self.value(f"""(menu => {{
            menu.value = {json.dumps(option)};
            menu.dispatchEvent(new Event("change", {{bubbles: true}}));
        }})(document.querySelector({selector!r}))""")

    def downloaded(self, name: str) -> bytes:
        while not pathlib.Path(name).exists() or any(pathlib.Path().glob("*.crdownload")):
            time.sleep(0.02)
        content = pathlib.Path(name).read_bytes()
        os.remove(name)  # or the next of that name would get another
        return content

    def resize(self, width: int, height: int, mobile: bool) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)
        self.await_frame()

    def await_frame(self) -> None:
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
