"""How long big logs take to read and how much memory, and how quickly a gzip bomb is refused.

    python benchmarks/read_logs.py

Needs 1 GB of temporary disk space, 5 GB of memory for json.load, and Linux or macOS for the memory figures.
The logs are synthetic.
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

VIEWERS = 100_000
MEMORY_CAP = 10**9


def write_download(path: Path, messages: int, vote_every: int) -> None:
    """A TwitchDownloader file on one line, with comments of a real one's size."""
    with path.open("w", encoding="utf-8") as file:
        file.write('{"FileInfo":{},"video":{"start":0},"comments":[')
        for number in range(messages):
            viewer = number * 7919 % VIEWERS
            text = (
                f"word{number} is what I say" if number % vote_every else ("!cheer", "!jeer")[viewer % 3 % 2]
            )
            comment = {
                "_id": str(uuid.UUID(int=number)),
                "created_at": "2026-01-14T18:03:43.624Z",
                "content_offset_seconds": number // 25,
                "commenter": {
                    "display_name": f"Viewer{viewer}",
                    "_id": str(10**7 + viewer),
                    "name": f"viewer{viewer}",
                    "bio": "about me " * 20,
                    "created_at": "2015-01-01T00:00:00.123456Z",
                    "logo": "https://example.com/" + "logo" * 25,
                },
                "message": {
                    "body": text,
                    "bits_spent": 0,
                    "fragments": [{"text": text, "emoticon": None}],
                    "user_badges": [
                        {"_id": "subscriber", "version": "6"},
                        {"_id": "premium", "version": "1"},
                    ],
                    "user_color": "#8A2BE2",
                    "emoticons": [],
                },
            }
            file.write(("," if number else "") + json.dumps(comment, separators=(",", ":")))
        file.write('],"embeddedData":null}')


def write_bomb(path: Path, start: bytes) -> None:
    path.write_bytes(gzip.compress(start) + gzip.compress(b"a" * 10**8) * 100)


def measure(label: str, path: Path) -> float:
    """Runs `crowdfight rates --json` in a process under the memory cap. Returns its CPU seconds."""
    began = time.monotonic()
    done = subprocess.run([sys.executable, __file__, path], capture_output=True, text=True, check=True)
    *result, usage = done.stdout.splitlines()
    cpu, megabytes = json.loads(usage)
    outcome = (
        f"{json.loads(''.join(result))['messages']:,} messages" if result else " ".join(done.stderr.split())
    )
    print(
        f"{label:40} {time.monotonic() - began:6.1f} s {cpu:6.1f} CPU s {megabytes:5.0f} MB  {outcome}",
        flush=True,
    )
    return cpu


def parse_only(path: Path) -> float:
    """The CPU seconds that Python's own parser takes for the whole file, in a process of its own."""
    script = "import json, sys, time; kept = json.load(open(sys.argv[1], 'rb')); print(time.process_time())"
    return float(subprocess.check_output([sys.executable, "-c", script, path]))


def read(path: str) -> None:
    from bot.cli import main

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    sys.argv = ["crowdfight", "rates", path, "--json"]
    try:
        main()
    except SystemExit:
        usage = resource.getrusage(resource.RUSAGE_SELF)
        peak = usage.ru_maxrss * (1024 if sys.platform == "linux" else 1)
        print(json.dumps([usage.ru_utime + usage.ru_stime, peak / 1e6]))


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log"
        for vote_every, votes in ((10, "a tenth votes"), (1, "all votes")):
            seconds = []
            for messages in (100_000, 1_000_000):
                write_download(path, messages, vote_every)
                seconds.append(measure(f"{path.stat().st_size / 1e6:.0f} MB, {votes}", path))
                parsing = parse_only(path)
                print(f"That is {seconds[-1] / parsing:.2f} times json.load's {parsing:.1f} s.")
            print(f"Ten times the messages took {seconds[1] / seconds[0]:.1f} times the CPU time.")
        for label, start in (("text", b""), ("JSON", b'{"comments":[{"message":{"body":"')):
            write_bomb(path, start)
            measure(f"gzip of a 10 GB line of {label}", path)


if __name__ == "__main__":
    read(sys.argv[1]) if len(sys.argv) > 1 else run()
