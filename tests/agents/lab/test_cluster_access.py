"""The manual's recipe is really run, on loopback. No other address is ever dialled."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import dask
import distributed
import pytest
import trustme

from agents.games.fightingice.jvm import free_port
from agents.lab import workers
from common.errors import UserError

MANUAL = Path(__file__).parents[3] / "docs" / "papers.md"
SMALL = "--agents gbeai --opponents random --schedules 0 --rounds 2 --round-seconds 2 --playouts 10"


def line_of_recipe(start, port=0):
    line = re.search(rf"^    ({start}.*)", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)[1]
    return line.replace("SCHEDULER:8786", f"127.0.0.1:{port}").replace(":8787", ":0").split()


def write_key(name):
    authority = trustme.CA()
    chain = authority.issue_cert("anyone").private_key_and_cert_chain_pem
    Path(name).write_bytes(chain.bytes() + authority.cert_pem.bytes())
    return Path(name)


@pytest.fixture
def recipes_port():
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    subprocess.run(line_of_recipe("openssl"), check=True, capture_output=True)
    port = free_port()
    scheduler = [*line_of_recipe("dask scheduler"), "--port", str(port)]
    worker = [*line_of_recipe("dask worker", port), "--nworkers", "1", "--no-nanny"]
    with ExitStack() as stack:
        for command in (scheduler, worker):
            process = subprocess.Popen([sys.executable, "-m", *command, "--host", "127.0.0.1"])
            stack.enter_context(process)
            stack.callback(process.kill)
            while process.poll() is None and not is_open(port):  # the test's time-out ends a wait in vain
                time.sleep(0.05)
        yield port


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_the_manuals_cluster_plays_a_study_and_lets_no_stranger_in(recipes_port, crowdfight, monkeypatch):
    words = [*line_of_recipe("crowdfight study.*--cluster", recipes_port)[1:], *SMALL.split()]
    assert crowdfight(*words).status == 0
    assert crowdfight("study", *SMALL.split(), "--workers", 1, "--out", "local").status == 0
    assert Path("study/rounds.csv").read_bytes() == Path("local/rounds.csv").read_bytes()

    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 1)
    trusting = write_key("trusting.pem")  # accepts the scheduler, so that only the scheduler can refuse
    certificate = re.search("-+BEGIN CERT.*END CERTIFICATE-+", Path("cluster.pem").read_text(), re.DOTALL)[0]
    trusting.write_text(f"{trusting.read_text()}{certificate}\n")
    for scheme, key in (("tls", write_key("other.pem")), ("tls", trusting), ("tcp", None)):
        with (
            pytest.raises(UserError, match="the same key" if key else "No Dask scheduler answers"),
            workers.cluster_workers(f"{scheme}://127.0.0.1:{recipes_port}", key),
        ):
            pass


@pytest.fixture
def study_on(crowdfight, monkeypatch):
    """Gives the command's result, with the addresses that it would have dialled."""

    def run(address, *flags):
        def dial(address, **_):
            dialled.append(address)
            raise OSError

        dialled = []
        monkeypatch.setattr(distributed, "Client", dial)
        return crowdfight("study", *SMALL.split(), "--cluster", address, *flags), dialled

    return run


@pytest.mark.parametrize(
    "address", ["tcp://far.invalid:8786", "far.invalid:8786", "ws://far.invalid", "127.0.0.1.invalid:8786"]
)
def test_an_open_scheduler_elsewhere_needs_an_explicit_choice(study_on, address):
    result, dialled = study_on(address, "--cluster-key", write_key("cluster.pem"))
    assert (result.status, dialled) == (2, [])
    assert re.search(r"no\s+TLS.*--cluster-key.*--open-cluster", result.err, re.DOTALL)
    assert study_on(address, "--open-cluster")[1] == [address]


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:8786", "LocalHost:8786", "tcp://[::1]:8786"])
def test_a_scheduler_on_loopback_needs_nothing(study_on, address):
    assert study_on(address)[1] == [address]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "needs the cluster's key"),
        (["--cluster-key", "absent.pem"], "absent.pem: No such file"),
        (["--cluster-key", "half.pem"], "both a certificate and its key"),
    ],
)
def test_a_missing_or_useless_key_is_explained(study_on, flags, cause):
    trustme.CA().cert_pem.write_to_path("half.pem")
    result, dialled = study_on("tls://127.0.0.1:8786", *flags)
    assert (result.status, dialled) == (2, [])
    assert cause in " ".join(result.err.split())


def test_the_tls_files_of_dasks_own_configuration_serve_as_well(study_on):
    key = str(write_key("own.pem"))
    with dask.config.set({"distributed.comm.tls.ca-file": key, "distributed.comm.tls.client.cert": key}):
        assert study_on("tls://far.invalid:8786")[1] == ["tls://far.invalid:8786"]
