import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor
from types import SimpleNamespace

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from odds import Game, OddsError
from odds.support.workers import blas, dask, workers_for
from odds.support.workers.local import processes
from tests.batch.sheets import BATCH, CLEAN

ON_LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
}


def test_processes_give_the_same_output(odds):
    assert odds(f"{BATCH} --jobs 2", CLEAN) == odds(BATCH, CLEAN)


@pytest.mark.slow
@pytest.mark.parametrize("method", sorted({*multiprocessing.get_all_start_methods()} - {"fork"}))
def test_a_script_needs_no_main_guard(tmp_path, method):
    (script := tmp_path / "script.py").write_text(
        f"""import multiprocessing, odds
multiprocessing.set_start_method({method!r})
print("began")
print(odds.Game("infinite deck").simulate(1000, seed=1, jobs=2).ev, __spec__)
"""
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    alone = Game("infinite deck").simulate(1000, seed=1)
    assert (run.stdout, run.stderr) == (f"began\n{alone.ev} None\n", "")


def test_a_lost_worker_is_one_message():
    with pytest.raises(OddsError, match="worker was lost"), processes(2) as (pool, _):
        pool.submit(os._exit, 1).result(timeout=60)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_row_of_a_slow_pipe_is_answered_before_the_next(jobs):
    command = [sys.executable, "-m", "odds", *BATCH.split(), "--float", "--jobs", jobs]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as run:
        (limit := threading.Timer(120, run.kill)).start()
        for line in CLEAN.splitlines()[:3]:
            print(line, file=run.stdin, flush=True)
            assert run.stdout.readline().startswith(line)
        limit.cancel()
    assert run.returncode == 0


def test_windows_gets_no_more_processes_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr("odds.support.workers.local.sys", SimpleNamespace(platform="win32"))
    with processes(200) as (pool, jobs):  # None starts until there is work.
        assert pool._max_workers == jobs == 61


def test_work_that_nobody_waits_for_is_ended():
    with processes(2) as (pool, _):
        endless = pool.submit(time.sleep, 600)
        pool.submit(int).result(timeout=60)
    assert isinstance(endless.exception(timeout=60), BrokenExecutor)


def test_blas_gets_its_threads_back_whichever_user_leaves_last():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    blas._pools.cache_clear()
    with threadpool_limits(2):
        before, users = threads(), [blas.one_blas_thread() for _ in range(2)]
        for user in users:
            user.__enter__()
        users[0].__exit__(None, None, None)
        assert threads() <= {1}
        users[1].__exit__(None, None, None)
        assert threads() == before


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_output_or_says_why_not(odds):
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as cluster:
        command = f"{BATCH} --scheduler {cluster.scheduler_address}"
        assert odds(command, CLEAN) == odds(BATCH, CLEAN)
        with Client(cluster, set_as_default=False) as client:
            client.run(exec, "import odds; odds.__version__ = '0.1'")
            assert "has odds 0.1" in odds.refusal(command, CLEAN)
            client.run(exec, "import sys; sys.modules['odds'] = None")
            assert "does not have odds" in odds.refusal(command, CLEAN)


def test_a_dask_cluster_that_has_or_is_left_with_no_workers(odds, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(dask, "WATCH_SECONDS", 0.05)
    monkeypatch.setattr(dask, "STAFFING_SECONDS", 0.2)
    in_process = {"n_workers": 1, "processes": False, "protocol": "tcp"}
    with LocalCluster(**in_process, **ON_LOOPBACK) as cluster:
        with workers_for(1, cluster.scheduler_address) as (executor, _):
            cluster.scale(0)
            cluster.sync(cluster._correct_state)
            with pytest.raises(OddsError, match="no workers"):
                executor.submit(int).result(timeout=60)
        assert "no workers" in odds.refusal(f"batch --scheduler {cluster.scheduler_address}", CLEAN)


def test_a_cluster_with_another_python_is_named():
    def machine(python):
        return {"packages": {"python": python, "dask": "2025.1.0", "distributed": "2025.1.0"}}

    same = {"client": machine("3.11.7"), "scheduler": machine("3.11.9")}
    with pytest.raises(
        OddsError, match=r"worker at w has python 3\.13, and this machine has 3\.11"
    ):
        dask._require_libraries(same | {"workers": {"w": machine("3.13.0")}})
