"""Real processes, really killed."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from agents.lab import workers
from agents.lab.study import run_study
from common.errors import UserError
from tests.agents.lab.made_up import design, study_in
from tests.running_show import has_ended

ROUNDS = 6  # 60 in all
ON_LOOPBACK = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
WORKER_OPTIONS = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --nthreads 1 --no-nanny"


@pytest.fixture(scope="module")
def local_rows(tmp_path_factory):
    return (study_in(tmp_path_factory.mktemp("local"), rounds=ROUNDS).folder / "rounds.csv").read_bytes()


@contextmanager
def python(*words):
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    while not condition():  # the test's time-out ends a wait in vain
        time.sleep(0.01)


def test_a_cluster_that_loses_a_worker_gives_the_rows_of_a_local_run(local_rows):
    with LocalCluster(n_workers=0, **ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        command = f"-m distributed.cli.dask_worker {address} {WORKER_OPTIONS}"
        with python(*command.split(), "--name", "doomed") as doomed, python(*command.split()):
            cluster.wait_for_workers(2)
            (state,) = (each for each in cluster.scheduler.workers.values() if each.name == "doomed")

            def kill_one_at_work(done):
                if done >= 5 and state.processing and doomed.poll() is None:
                    doomed.kill()
                    doomed.wait()

            run_study(
                design(rounds=ROUNDS), Path("study"), workers.cluster_workers(address), kill_one_at_work
            )
            assert doomed.poll() is not None
    assert Path("study/rounds.csv").read_bytes() == local_rows


def test_a_killed_study_leaves_no_workers_and_resumes_to_the_same_rows(crowdfight, local_rows):
    words = (
        f"study --agents gbeai,rsfai --opponents random --rounds {ROUNDS} --round-seconds 4 "
        "--playouts 10 --opponent-playouts 10 --workers 2"
    ).split()
    rows = Path("study/rounds.csv")
    with python("-m", "bot", *words) as study:
        wait_until(lambda: study.poll() is not None or (rows.exists() and rows.read_bytes().count(b"\n") > 3))
        children = psutil.Process(study.pid).children(recursive=True)
    assert len(children) >= 2
    assert len(rows.read_bytes()) < len(local_rows)
    wait_until(lambda: all(map(has_ended, children)))

    assert crowdfight(*words).status == 0
    assert rows.read_bytes() == local_rows


def test_a_scheduler_that_goes_away_ends_the_study_and_keeps_its_rounds(monkeypatch, local_rows):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 2)
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **ON_LOOPBACK) as cluster:
        started = workers.cluster_workers(cluster.scheduler_address)
        with pytest.raises(UserError, match="was lost"):
            run_study(
                design(rounds=ROUNDS), Path("study"), started, lambda done: done == 3 and cluster.close()
            )
    kept = Path("study/rounds.csv").read_bytes()
    assert kept.count(b"\n") > 3
    assert local_rows.startswith(kept)


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UserError, match=f"No Dask scheduler answers at {address}"):
            run_study(design(), Path("study"), workers.cluster_workers(address))
