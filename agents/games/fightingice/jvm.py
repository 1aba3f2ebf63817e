"""The game's process: starting it, noticing its end, and leaving nothing behind."""

import logging
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from agents.games.fightingice import timeouts
from agents.games.fightingice.installation import GAME_JAR, Installation, Java, check_window, find_java
from agents.games.fightingice.java_log import JavaLog
from agents.games.fightingice.launch import LaunchOptions
from common.errors import GameLostError, UserError

_log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"

KILL_WITH_PARENT = Path(__file__).with_name("kill_with_parent.py")
_EXIT_SECONDS = 1.0
_LAST_LINES_SECONDS = 0.3


class Jvm:
    def __init__(
        self, launch: LaunchOptions, options: list[str], *, ready_line: str, first_jar: Path | None = None
    ) -> None:
        """Start the game, and wait for `ready_line` on its console."""
        game = launch.installation
        assert game
        self._launch = launch
        self._ready_line, self._is_ready = ready_line, threading.Event()
        self._java_log = JavaLog()
        self.address = (LOOPBACK, free_port())
        environment = {**os.environ, "SERVER_HOST": LOOPBACK}  # or 7 listens on every interface
        if not (launch.has_window and _has_sound()):
            environment["ALSOFT_DRIVERS"] = "null"  # without a sound card the game crashes even when muted
            options = [*options, "--mute"]
        elif game.has_sounds_of_7:
            options = [*options, "--enable-builtin-sound"]
        java = find_java(game)
        if launch.has_window:
            check_window(game, java)
        command = [*java_command(game, java, first_jar=first_jar), "--port", str(self.address[1]), *options]
        _log.info("Starting FightingICE %s in %s", game.rules, game.folder)
        _log.debug("%s", subprocess.list2cmdline(command))
        # Its own process group or console keeps Ctrl-C from the wrapper, which must outlive us.
        self._wrapper = subprocess.Popen(
            [sys.executable, "-I", "-S", str(KILL_WITH_PARENT), *command],  # as download/launcher.py expects
            cwd=game.folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._reader = threading.Thread(target=self._read_console, name="game console", daemon=True)
        try:
            self._reader.start()
            self._wait_until_ready()
        except BaseException:
            self.close()
            raise

    def check(self) -> None:
        """Raise if the game or its Java AI has died. Cheap enough for every frame."""
        if self._java_log.main_error or not self._reader.is_alive():
            self._reader.join(_LAST_LINES_SECONDS)  # the rest of the stack may name the AI
            raise self._cause_of_death()
        if self._java_log.ai_error and self._launch.java_ai:
            raise self._cause_of_death()

    def close(self) -> None:
        assert self._wrapper.stdin
        self._wrapper.stdin.close()
        try:
            self._wrapper.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            _log.debug("The game is slow to exit; its wrapper will kill it.")

    def _wait_until_ready(self) -> None:
        complaint = "FightingICE did not open in time. Check that it runs by its own start script."
        for _ in timeouts.tries(timeouts.START_SECONDS, self.check, complaint):
            if self._is_ready.wait(timeouts.POLL_SECONDS):
                return

    def _cause_of_death(self) -> UserError:
        if self._java_log.ai_error and self._launch.java_ai:
            return self._launch.dead_ai_error(self._java_log.ai_error)
        if error := self._java_log.main_error:
            return GameLostError(
                f"FightingICE crashed ({error}). Check that it runs by its own start script."
            )
        return GameLostError(
            f"FightingICE has exited (its last line: {self._java_log.last_line or 'none'}). "
            "Leave its window open, and check that it runs by its own start script."
        )

    def _read_console(self) -> None:
        assert self._wrapper.stdout
        with self._wrapper.stdout as output:
            for data in output:
                line = data.decode(errors="replace").rstrip()
                _log.debug("game: %a", line)
                self._java_log.read(line)
                if self._ready_line in line:
                    self._is_ready.set()


def java_command(
    game: Installation, java: Java, platform: str = sys.platform, *, first_jar: Path | None = None
) -> list[str]:
    """To be run in the game's folder. Java expands the stars itself."""
    system = {"win32": "windows", "darwin": "macos"}.get(platform, "linux")
    natives = f"lib/natives/{system}" if game.rules == "4.5" else f"lib/lwjgl/natives/{system}/{java.arch}"
    class_path = [
        *([str(first_jar)] if first_jar else []),
        GAME_JAR,
        "lib/*",
        "lib/lwjgl/*",
        f"{natives}/*",
        "lib/grpc/*",
    ]
    return [
        str(java.path),
        *(["-XstartOnFirstThread"] if system == "macos" else []),
        "-XX:-UsePerfData",  # a killed JVM would leave that file behind
        # 4.5 takes a 1.8 MB screenshot every frame, and frees none until it reaches this limit.
        *(["-XX:MaxDirectMemorySize=256m"] if game.rules == "4.5" else []),
        "-cp",
        (";" if system == "windows" else ":").join(class_path),
        "Main",
    ]


def _has_sound() -> bool:
    return sys.platform != "linux" or Path("/dev/snd").exists() or "PULSE_SERVER" in os.environ


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as server:
        return int(server.getsockname()[1])
