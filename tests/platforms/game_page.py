"""game_page.py FOLDER PICTURE: plays FOLDER/game.html in headless Chromium, and saves a screenshot."""

import base64
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

FRAMES, PATIENCE = 240, 120
HARMLESS = b"Cannot set timing mode for main loop"  # SDL sets it with its renderer, before any program's loop
COUNT_FRAMES = "typeof Browser == 'object' ? Browser.mainLoop.currentFrameNumber || 0 : 0"


class IsolatedPage(SimpleHTTPRequestHandler):
    """A page may start threads only with these two headers."""

    def end_headers(self) -> None:
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


class Chromium:
    """One tab, driven through the DevTools protocol on descriptors 3 and 4."""

    def __init__(self, profile: str) -> None:
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", "--window-size=1100,800",
                 "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null', "sh", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session: dict[str, str] = {}
        self.complaints: list[str] = []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Runtime.enable")

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode())
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        while True:
            text = b"".join(iter(lambda: self.process.stdout and self.process.stdout.read(1) or b"\0", b"\0"))
            message = json.loads(text)
            if "id" in message:
                return message["result"]
            if HARMLESS in text:
                continue
            if message["method"] == "Runtime.exceptionThrown" or message["params"].get("type") in ("error", "warning"):
                self.complaints.append(text.decode())

    def value(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression)["result"].get("value")


def play(browser: Chromium, url: str, picture: Path) -> list[str]:
    browser.call("Page.navigate", url=url)
    deadline = time.monotonic() + PATIENCE
    while (browser.value(COUNT_FRAMES) or 0) < FRAMES:
        if time.monotonic() > deadline or browser.complaints:
            return [f"The game did not reach {FRAMES} frames.", *browser.complaints]
        browser.call("Input.dispatchKeyEvent", type="keyDown", code="Space", key=" ", windowsVirtualKeyCode=32)
        time.sleep(0.2)
    picture.write_bytes(base64.b64decode(browser.call("Page.captureScreenshot")["data"]))
    return browser.complaints + ([] if browser.value("PThread.runningWorkers.length") else ["No thread is running."])


def main() -> int:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(IsolatedPage, directory=sys.argv[1]))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Chromium(profile)
        try:
            faults = play(browser, f"http://127.0.0.1:{server.server_port}/game.html", Path(sys.argv[2]))
        finally:
            browser.process.terminate()
            browser.process.wait()
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
