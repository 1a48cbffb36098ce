"""`odds serve` over real sockets, with no browser."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from unittest.mock import AsyncMock, MagicMock

import httpx
import psutil
import pytest
from starlette.responses import Response

from odds import Game, Rules
from odds.answers import import_all
from odds.answers.question import QUESTIONS
from odds.web import pool
from odds.web.guard import Guard
from odds.web.route import LINES, MAX_QUESTION_BYTES
from odds.web.server import _own_names, listen
from tests.samples import ROOT
from tests.web.hosts import serving

QUICK = {"ask": "dealer", "upcard": "9"}
SLOW = {"ask": "risk", "bankroll": 2000, "bet": 1, "rounds": 100_000}


def completed(coroutine):
    """In a thread, as Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def post(server, question=QUICK, **headers):
    return httpx.post(f"{server}answer", json=question, headers=headers, timeout=60)


def test_the_route_gives_the_librarys_fractions(server):
    reply = post(server, QUICK | {"rules": "2D H17"})
    chances = reply.json()["data"]["upcards"]["9"]
    assert server.startswith("http://127.0.0.1:")
    assert {key: Fraction(each["exact"]) for key, each in chances.items()} == dict(
        Game(Rules.parse("2D H17")).dealer("9")
    )


def test_a_client_that_accepts_lines_gets_the_same_answer_last(server):
    lines = post(server, Accept=LINES).text.splitlines()
    assert json.loads(lines[-1]) == post(server).json()


@pytest.mark.parametrize(
    ("body", "kind", "status", "words"),
    [
        (b'{"ask": "dealer", "upcard": "X"}', "application/json", 400, "not a card"),
        (b'{"ask": "dealer", "upcrd": "9"}', "application/json", 400, "upcard"),
        (b'{"ask": "\\ud800\\n"}', "application/json", 400, "no question"),
        (b"[]", "application/json", 400, "JSON object"),
        (b"\xff{", "application/json", 400, "JSON object"),
        pytest.param(b"[" * 100_000, "application/json", 400, "JSON object", id="deep"),
        pytest.param(b" " * (MAX_QUESTION_BYTES + 1), "application/json", 413, "bytes", id="big"),
        (b'{"ask": "dealer"}', "text/plain", 415, "application/json"),
    ],
)
def test_bad_questions_are_refused_in_words(server, body, kind, status, words):
    reply = httpx.post(f"{server}answer", content=body, headers={"Content-Type": kind}, timeout=60)
    assert (reply.status_code, words in reply.json()["error"]) == (status, True)


@pytest.mark.parametrize(("key", "name"), [("rules", "rules-1.toml"), ("strategy", "chart-1.csv")])
def test_a_question_cannot_name_a_file(server, key, name):
    path = ROOT / "tests" / "saved" / name
    question = {"ask": "edge", "decks": "inf"}
    assert post(server, question | {key: str(path)}).status_code == 400
    sent = {"name": name, "text": path.read_text("utf-8")}
    assert post(server, question | {key: sent}).status_code == 200


@pytest.mark.parametrize("key", ["jobs", "scheduler", "output", "plot"])
def test_no_question_starts_processes_reaches_a_host_or_writes(key):
    import_all()
    assert [name for name, kind in QUESTIONS.items() if key in kind.__dataclass_fields__] == []


def test_only_the_pages_own_files_are_served(server):
    page = httpx.get(server)
    assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert httpx.get(f"{server}%2e%2e/server.py").status_code == 404


def test_other_sites_are_refused(server):
    assert post(server, Origin=server.rstrip("/")).status_code == 200
    for origin in ("http://elsewhere.test", "null", "http://127.0.0.1:1"):
        assert post(server, Origin=origin).status_code == 403
    assert post(server, Host="elsewhere.test", Origin="http://elsewhere.test").status_code == 403


@pytest.mark.parametrize(
    ("host", "alone", "shared"),
    [
        ("localhost:8021", True, True),
        ("[::1]:8021", True, True),
        ("192.0.2.7:8021", False, True),
        ("Study.local", False, True),
        ("localhost.elsewhere.test", False, False),
        ("notlocalhost", False, False),
        ("elsewhere.test@localhost", False, False),
        ("[", False, False),
    ],
)
def test_the_names_that_a_server_answers_to(host, alone, shared):
    def answers(names):
        request = httpx.Request("GET", "http://localhost/", headers={"Host": host})
        in_process = httpx.ASGITransport(Guard(Response(), names))
        return completed(in_process.handle_async_request(request)).is_success

    assert (answers([]), answers(["study.local"])) == (alone, shared)


@pytest.mark.parametrize(
    ("host", "origin", "answer"),
    [
        ("localhost", "http://localhost", "websocket.accept"),
        ("localhost", "http://elsewhere.test", "websocket.close"),
        ("elsewhere.test", "http://elsewhere.test", "websocket.close"),
    ],
)
def test_a_websocket_is_guarded_too(host, origin, answer):
    sent = []

    async def accept(scope, receive, send):
        await send({"type": "websocket.accept"})

    async def send(message):
        sent.append(message["type"])

    headers = [(b"host", host.encode()), (b"origin", origin.encode())]
    completed(Guard(accept)({"type": "websocket", "headers": headers}, None, send))
    assert sent == [answer]


def at_work(process):
    """A slow question's connection, once its progress has begun, and the worker that has it."""
    client = httpx.Client(timeout=60, headers={"Accept": LINES})
    reply = client.send(
        client.build_request("POST", f"{process.address}answer", json=SLOW), stream=True
    )
    client.lines = reply.iter_lines()
    assert 0 <= json.loads(next(client.lines))["progress"] < 1
    [worker] = psutil.Process(process.pid).children()
    return client, worker


def test_work_blocks_nobody_and_stops_when_its_visitor_leaves():
    with serving() as process:
        visitor, worker = at_work(process)
        assert post(process.address).status_code == 200
        assert worker.is_running()
        visitor.close()
        worker.wait(20)
        assert post(process.address).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="there are no signals to send")
def test_ctrl_c_ends_quietly_and_leaves_no_worker():
    with serving(stderr=subprocess.PIPE) as process:
        visitor, worker = at_work(process)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1].splitlines() == [
            "To let friends on your network in, add --host 0.0.0.0.",
            "Ctrl-C stops the server.",
        ]
        assert not worker.is_running()
        visitor.close()


def test_ctrl_c_is_kept_from_the_workers_on_windows(monkeypatch):
    """With a mock: there a process in a new group gets no Ctrl-C."""
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start := AsyncMock())
    completed(pool.Pool().open())
    assert start.call_args.kwargs["creationflags"] == 0x200


@pytest.mark.parametrize(
    ("by_name", "fault", "numbers"),
    [
        (["127.0.1.1"], None, ["192.168.1.7"]),
        (["172.17.0.1", "192.168.1.7"], None, ["192.168.1.7", "172.17.0.1"]),
        (["10.0.0.2"], OSError("Network is unreachable"), ["10.0.0.2"]),
    ],
)
def test_a_shared_server_gives_the_default_routes_address_first(
    monkeypatch, by_name, fault, numbers
):
    network = MagicMock(AF_INET=socket.AF_INET)
    network.gethostname.return_value = "study"
    network.gethostbyname_ex.return_value = "study", [], by_name
    unused = network.socket.return_value.__enter__.return_value
    unused.connect.side_effect, unused.getsockname.return_value = fault, ("192.168.1.7", 50_000)
    monkeypatch.setattr("odds.web.server.socket", network)
    assert _own_names(socket.AF_INET) == [*numbers, "study.local", "study"]
    network.socket.assert_called_once_with(socket.AF_INET, network.SOCK_DGRAM)
    assert {call[0] for call in unused.method_calls} <= {"connect", "getsockname"}


def test_work_and_waiting_have_limits(monkeypatch):
    monkeypatch.setattr(pool, "MAX_WAITING", 1)

    async def crowd():
        workers = pool.Pool(workers=1, seconds=0.2)
        replies = await asyncio.gather(*(workers.ask(SLOW) for _ in range(3)))
        return replies, workers.processes

    replies, left = completed(crowd())
    assert [reply.status for reply in replies] == [400, 400, 503]
    assert b"limit of 0.2 seconds" in replies[0].body
    assert not left


def test_a_port_in_use_is_named(odds):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in odds.refusal(f"serve --port {port}")
    assert "65,535" in odds.refusal("serve --port 70000")


def test_an_answer_is_not_held_back_to_fill_a_packet():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
