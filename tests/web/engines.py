"""Firefox and WebKit as Debian has them, which Playwright cannot drive.

Each yields `go(address)` and `value(expression)`, over its own kind of WebDriver.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

PATIENCE = 180
NO_OTHER_HOSTS = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


def eventually(attempt):
    """The first result that is true. A connection may be refused until then."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError("The browser did not get there.")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, home):
    """A program with a home of its own. All that it starts ends with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    (home / "user.js").write_text(NO_OTHER_HOSTS)
    port = _free_port()
    command = ["firefox-esr", "--headless", "--profile", home, f"--remote-debugging-port={port}"]
    with _running(command, home):
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() or True)
        with connect(f"ws://127.0.0.1:{port}/session", open_timeout=PATIENCE) as line:

            def call(method, **params):
                line.send(json.dumps({"id": 1, "method": method, "params": params}))
                reply = json.loads(line.recv(PATIENCE))
                assert reply["type"] == "success", reply
                return reply["result"]

            def value(expression):
                found = call(
                    "script.evaluate", expression=expression, target=tab, awaitPromise=True
                )
                return found["result"].get("value")

            call("session.new", capabilities={})
            tab = {"context": call("browsingContext.create", type="tab")["context"]}
            yield (
                lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
                value,
            )


@contextmanager
def webkit(home):
    port = _free_port()
    driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
    with _running(["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"], home), driver:

        def call(path, **body):
            reply = driver.post(path, json=body)
            assert reply.is_success, reply.text
            return reply.json()["value"]

        def value(expression):
            return call(f"{session}/execute/sync", script=f"return {expression}", args=[])

        session = f"/session/{eventually(lambda: call('/session', capabilities={}))['sessionId']}"
        yield lambda url: call(f"{session}/url", url=url), value
