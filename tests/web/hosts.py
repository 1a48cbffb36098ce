"""Servers and browsers, for the tests and the benchmark."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MODULES = Path(__file__).with_name("node_modules")
RUNTIME = MODULES / "pyodide"
QUIET = [  # The browser reaches nothing but this machine.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
KEPT = """new Promise((kept, lost) => {
  navigator.serviceWorker.ready.then(() => kept());
  setTimeout(lost, 90_000, new Error("The site was not kept for use offline."));
})"""

COMPILED = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("odds-compiled"));
  return names.length > 0 && (await (await caches.open(names[0])).keys()).length === 2;
}"""


def wait_until_compiled(page):
    deadline = time.monotonic() + 180
    while not page.evaluate(COMPILED):
        assert time.monotonic() < deadline, "The compiled code was not kept."
        page.wait_for_timeout(250)


def find_chromium(playwright):
    """The one that ODDS_CHROMIUM names, one on the path, or Playwright's own."""
    names = [os.environ.get("ODDS_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    found = (shutil.which(name) for name in [*names, playwright.chromium.executable_path] if name)
    return next(filter(None, found), None)


@contextmanager
def serving(*options, odds=(sys.executable, "-m", "odds"), **how):
    """A real `odds serve`. Yields its process, whose `address` is what it printed."""
    command = [*odds, "serve", "--port", "0", "--no-open", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("http://"), "odds serve did not start"
            yield process
        finally:
            process.send_signal(signal.SIGTERM)


class _Files(SimpleHTTPRequestHandler):
    """As meagre as a stock host: it knows few types, and lets browsers keep files for an hour."""

    def guess_type(self, path):
        unknown = path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if unknown else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.command, self.path, int(code)))

    def log_message(self, *words):
        pass


@contextmanager
def hosting(folder):
    """A plain static host. Yields the server, with its `address` and the `requests` it has had."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
        host.address, host.requests = f"http://127.0.0.1:{host.server_port}/", []
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


if __name__ == "__main__":  # For `.ci/run`: is there a browser?
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        sys.exit(0 if find_chromium(started) else 1)
