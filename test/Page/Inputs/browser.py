"""Drives the page in headless Chromium, through WebDriver. Screenshots and downloads go to the test's folder."""

import base64
import contextlib
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from serving import http

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
FLAGS += " disable-sync" + (" no-sandbox" if os.geteuid() == 0 else "")
KEYS = {"Ctrl": "\ue009", "Shift": "\ue008", "Alt": "\ue00a", "Enter": "\ue006", "Tab": "\ue004", "Escape": "\ue00c"}
KEYS |= {"Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015", "Home": "\ue011", "End": "\ue010"}
KEYS |= {"PageDown": "\ue00f", "Backspace": "\ue003", "Space": " "}
IN_SIGHT = "[...document.querySelectorAll(arguments[0])].filter((node) => node.checkVisibility())"
MARKUP = "<img src=x onerror=alert(1)>"
# Needs a table default.n of 10,000 numbers.
ENDLESS = "select max(a.n + b.n + c.n) from default.n a, default.n b, default.n c"


def wait_for(observe, is_right=bool):
    deadline = time.monotonic() + 60
    while not is_right(seen := observe()):
        assert time.monotonic() < deadline, f"it stayed {seen!r}"
        time.sleep(0.03)
    return seen


class Page:
    def __init__(self, port):
        self.port, self.prefix = port, "/session"
        options = {"binary": shutil.which("chromium"), "args": [f"--{flag}" for flag in FLAGS.split()]}
        options["prefs"] = {"download.default_directory": os.getcwd()}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}, "acceptInsecureCerts": True}
        self.prefix += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self.devtools("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        self.resize(1400, 900)

    def call(self, path, body=None):
        status, text = http(self.port, self.prefix + path, None if body is None else json.dumps(body).encode())
        assert status == 200, text[:1000]
        return json.loads(text)["value"]

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def evaluate(self, script, *args):
        return self.call("/execute/sync", {"script": script, "args": args})

    def open(self, url):
        self.call("/url", {"url": url})
        self.find("#database option:checked", in_sight=False)

    def reload(self):
        self.call("/refresh", {})

    def new_tab(self, url):
        """Gives the tab that it leaves."""
        left = self.call("/window")
        self.switch_to(self.call("/window/new", {"type": "tab"})["handle"])
        self.open(url)
        return left

    def switch_to(self, tab):
        self.call("/window", {"handle": tab})

    def resize(self, width, height):
        self.devtools(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
        )

    def prefer(self, scheme):
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    # Looking.

    def texts(self, selector):
        """Of the elements that match and are displayed."""
        return self.evaluate(f"return {IN_SIGHT}.map((node) => node.textContent)", selector)

    def expect(self, selector, texts):
        wait_for(lambda: self.texts(selector), lambda seen: seen == texts)

    def expect_within(self, selector, part):
        return wait_for(lambda: "\n".join(self.texts(selector)), lambda seen: part in seen)

    def boxes(self, selector):
        return self.evaluate(f"return {IN_SIGHT}.map((node) => node.getBoundingClientRect().toJSON())", selector)

    def find(self, selector, text="", in_sight=True):
        nodes = IN_SIGHT if in_sight else "[...document.querySelectorAll(arguments[0])]"
        script = f"return {nodes}.find((node) => node.textContent.includes(arguments[1])) ?? arguments[0]"
        return wait_for(lambda: self.evaluate(script, selector, text), lambda node: node != selector)

    def rows(self):
        """Of the grid that is shown, each after its number."""
        script = f"return {IN_SIGHT}.map((row) => [...row.children].map((cell) => cell.textContent))"
        return self.evaluate(script, "[role=row]:not(:first-child)")

    def expect_rows(self, *rows):
        wait_for(lambda: [row[1:] for row in self.rows()], lambda seen: seen == list(rows))

    def text(self):
        return "\n".join(self.texts(".cm-line:not(:has(.cm-placeholder))"))

    def selection(self):
        return self.evaluate("return String(getSelection())")

    def clipboard(self):
        return self.evaluate("return navigator.clipboard.readText()")

    def screenshot(self, name):
        Path(name + ".png").write_bytes(base64.b64decode(self.call("/screenshot")))

    def crossings(self):
        """The boxes of a graph that an arrow goes through, or that lie on another."""
        return self.evaluate(
            f"""
            const boxes = {IN_SIGHT}.map((box) => [box.textContent, box.getBoundingClientRect()]);
            const meets = (a, b) =>
              a.left < b.right - 2 && b.left + 2 < a.right && a.top < b.bottom - 2 && b.top + 2 < a.bottom;
            const lines = [...document.querySelectorAll("polyline")].filter((line) => line.checkVisibility());
            if (!lines.length) return ["there are no arrows"];
            const segments = lines.flatMap((line) => {{
              const points = [...line.points].map((point) => point.matrixTransform(line.getScreenCTM()));
              const between = (from, to) => new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y);
              return points.slice(1).map((to, index) => between(points[index], to));
            }});
            const others = (own) => [...segments, ...boxes.map(([, box]) => box).filter((box) => box !== own)];
            return boxes.filter(([, box]) => others(box).some((other) => meets(other, box))).map(([text]) => text);
            """,
            ".box",
        )

    # Acting.

    def point(self, *steps):
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def move_to(self, selector, text="", x=0):
        """To the middle of an element, once it has stayed in place for two frames."""
        script = f"""const locate = () => {{
              const node = {IN_SIGHT}.find((node) => node.textContent.includes(arguments[1]));
              node?.scrollIntoView({{ block: "nearest", inline: "nearest" }});
              const box = node?.getBoundingClientRect();
              return box ? [box.x + box.width / 2, box.y + box.height / 2] : arguments[0];
            }};
            const first = locate();
            const frame = () => new Promise(requestAnimationFrame);
            return frame().then(frame).then(() => (String(locate()) === String(first) ? first : arguments[0]))"""
        left, top = wait_for(lambda: self.evaluate(script, selector, text), lambda found: found != selector)
        return {"type": "pointerMove", "x": int(left + x), "y": int(top), "duration": 0}

    def click(self, selector, text="", times=1, pause=0, x=0):
        once = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.point(self.move_to(selector, text, x), *once, *[{"type": "pause", "duration": pause}, *once] * (times - 1))

    def drag(self, selector, distance):
        """By its right edge."""
        edge = self.move_to(selector, x=int(self.boxes(selector)[0]["width"]) // 2 - 2)
        moved = {"type": "pointerMove", "origin": "pointer", "x": distance, "y": 0, "duration": 0}
        self.point(edge, {"type": "pointerDown", "button": 0}, moved, {"type": "pointerUp", "button": 0})

    def choose(self, selector, text):
        [option] = self.find(f"{selector}:enabled option", text, in_sight=False).values()
        self.call(f"/element/{option}/click", {})

    def press(self, *chords):
        """Each is a key after its modifiers, such as Ctrl+Enter."""
        steps = []
        for chord in chords:
            keys = [KEYS.get(key, key) for key in (chord.split("+") if len(chord) > 1 else chord)]
            steps += [{"type": "keyDown", "value": key} for key in keys]
            steps += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})

    def write(self, text):
        """Pastes text in the place of the editor's."""
        self.evaluate("document.querySelector('.cm-content').focus()")
        self.press("Ctrl+a", "Backspace")
        paste = """const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[0]);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))"""
        self.evaluate(paste, text)

    def start(self, button="#run-all"):
        self.evaluate("document.getElementById('status').className = ''")
        self.click(button)

    def outcome(self):
        return wait_for(lambda: self.texts("#status:is(.done, .failed, .cancelled)"))[0]

    def run(self, text, button="#run-all", outcome="Done"):
        self.write(text)
        self.start(button)
        assert self.outcome() == outcome, self.texts(".failure")

    def assert_no_faults(self):
        """No script has failed or been refused, and no text has become markup."""
        faults = [each for each in self.call("/se/log", {"type": "browser"}) if each["source"] != "network"]
        assert not [each for each in faults if each["level"] == "SEVERE"], faults
        assert not self.evaluate("return document.querySelectorAll('img[src=x]').length")


@contextlib.contextmanager
def browser():
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
            page = Page(port)
            try:
                yield page
                page.assert_no_faults()
            except AssertionError:
                page.screenshot("failure")
                raise
            finally:
                http(port, "/shutdown")
        finally:
            driver.terminate()
