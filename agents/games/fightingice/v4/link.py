"""The py4j gateway, from connecting to leaving, on a thread of its own.

The fight loop's thread never calls Java, because py4j turns a Ctrl-C during a call into another error.
"""

import logging
import secrets
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import py4j
from py4j.java_gateway import CallbackServerParameters, GatewayParameters, JavaGateway
from py4j.protocol import Py4JError

from agents.games.fightingice import timeouts
from agents.games.fightingice.launch import LaunchOptions
from agents.games.fightingice.v4.callbacks import Exchange, PythonAi
from agents.games.fightingice.v4.fields import java_field
from agents.games.fightingice.v4.frames import FrameReader
from agents.games.fightingice.v4.gateway_lock import lock_gateway
from agents.games.fightingice.v4.threads import GameThreads
from common.errors import GameLostError
from common.model import P1, P2

_ROUNDS = "setting.GameSetting.ROUND_MAX"
# One endless match, because the game restarts its gateway after each, which voids every Java reference.
_ENDLESS = 2**31 - 1
_KEYBOARD = "\0"
_WATCH_SECONDS = 0.01
_LOOKS_PER_ROLL_CALL = 25
_LEAVE_SECONDS = 0.8

# py4j logs each failure with a traceback, partly on the root logger, and then raises it as well.
logging.getLogger("py4j").setLevel(logging.CRITICAL)
logging.getLogger().addFilter(lambda record: Path(record.pathname).parent != Path(py4j.__file__).parent)


class Link(threading.Thread):
    """It tells of any failure through the exchange."""

    def __init__(
        self, launch: LaunchOptions, address: tuple[str, int], exchange: Exchange, *, locks: bool
    ) -> None:
        super().__init__(name="game link", daemon=True)
        self._launch, self._address, self._exchange = launch, address, exchange
        self._token = secrets.token_hex() if locks else None
        self._gateway: Any = None
        self._settings_before: dict[str, Any] = {}
        self.is_ready = threading.Event()

    def run(self) -> None:
        with self._exchange.reporting_errors():
            self._connect()
            self._host_match()
        if self._gateway:
            with suppress(Exception):
                self._gateway.shutdown_callback_server()
                self._gateway.close()

    def _host_match(self) -> None:
        launch, gateway, exchange = self._launch, self._gateway, self._exchange
        reader = FrameReader(gateway)
        ais = [
            PythonAi(gateway, reader, exchange, side, leads=side == launch.our_sides[0])
            for side in launch.our_sides
        ]
        threads = GameThreads(gateway, [side for side in (P1, P2) if side != launch.human_side])
        for side, ai in zip(launch.our_sides, ais, strict=True):
            gateway.entry_point.registerAI(launch.players[side], ai)
        self.is_ready.set()
        exchange.round_wanted.acquire()
        if exchange.closing.is_set():
            return
        self._start_match()
        with exchange.reporting_errors():
            self._watch(threads)
        exchange.closing.wait()
        if launch.address:
            self._end_match(threads, ais)

    def _connect(self) -> None:
        host, port = self._address
        try:
            self._wait_for_port()
            if self._token:
                lock_gateway(self._address, self._token)
            self._gateway = JavaGateway(
                # Java objects are released by hand: py4j would do it on whichever thread collects garbage.
                gateway_parameters=GatewayParameters(
                    host,
                    port,
                    read_timeout=timeouts.FRAME_SECONDS,
                    enable_memory_management=False,
                    auth_token=self._token,
                ),
                callback_server_parameters=CallbackServerParameters(
                    port=0,
                    daemonize=True,
                    daemonize_connections=True,
                    accept_timeout=0.1,
                    auth_token=self._token,
                ),
            )
            server = self._gateway.java_gateway_server
            own_port = self._gateway.get_callback_server().get_listening_port()
            server.resetCallbackClient(server.getCallbackClient().getAddress(), own_port)
        except (OSError, Py4JError):
            raise GameLostError(
                f"No FightingICE 4.5 answers at {host}:{port}. Start it with --py4j, and check the port."
            ) from None

    def _wait_for_port(self) -> None:
        """A game of our own opens it just after its last line on the console."""
        deadline = time.monotonic() + (0 if self._launch.address else timeouts.FRAME_SECONDS)
        while True:
            try:
                return socket.create_connection(self._address, timeouts.FRAME_SECONDS).close()
            except ConnectionRefusedError:
                if time.monotonic() >= deadline or self._exchange.closing.wait(_WATCH_SECONDS):
                    raise

    def _start_match(self) -> None:
        launch, jvm = self._launch, self._gateway.jvm
        start_hps = [int(hp) for hp in launch.setup.matchup.start_hps]
        settings = {
            _ROUNDS: _ENDLESS,
            "setting.GameSetting.ROUND_FRAME_NUMBER": int(launch.setup.matchup.round_frames),
            "setting.FlagSetting.limitHpFlag": any(start_hps),
            "setting.FlagSetting.fastModeFlag": not launch.real_time,
        }
        if any(start_hps):
            settings["setting.LaunchSetting.maxHp"] = max_hp = self._gateway.new_array(jvm.int, 2)
            max_hp[P1], max_hp[P2] = start_hps
        self._settings_before = {path: java_field(self._gateway, path).get(None) for path in settings}
        self._apply(settings)
        controller = jvm.aiinterface.ThreadController.getInstance()
        for flag in ("processedAI1", "processedAI2"):  # an earlier match can leave one set
            java_field(self._gateway, f"aiinterface.ThreadController.{flag}").set(controller, False)
        match = self._gateway.entry_point.createGame(*launch.setup.characters, *launch.players, 1)
        if launch.human_side is not None:
            jvm.setting.LaunchSetting.deviceTypes[launch.human_side] = _KEYBOARD
        jvm.python.PyManager.python.runGame(match)  # unlike the entry point's, this one does not block

    def _watch(self, threads: GameThreads) -> None:
        exchange, looks, calls = self._exchange, 0, 0
        while not exchange.closing.wait(_WATCH_SECONDS):
            if not threads.find_ais(has_called=exchange.calls > 0):
                continue
            looks += 1
            if looks % _LOOKS_PER_ROLL_CALL == 0 and set(threads.dead_sides()) - set(self._launch.our_sides):
                raise self._launch.dead_ai_error("its thread has ended")
            if calls != (calls := exchange.calls):
                threads.note_progress()
            elif not self._launch.real_time:
                threads.wake_stuck_ais()

    def _end_match(self, threads: GameThreads, ais: list[PythonAi]) -> None:
        """Stay until a joined game has dismissed our AIs: calling one that is gone would kill it."""
        self._apply({_ROUNDS: 0})
        deadline = time.monotonic() + _LEAVE_SECONDS
        while not ais[-1].is_dismissed.wait(_WATCH_SECONDS) and time.monotonic() < deadline:
            if not self._launch.real_time:
                threads.wake_stuck_ais()
        self._apply(self._settings_before)

    def _apply(self, settings: dict[str, Any]) -> None:
        for path, value in settings.items():
            java_field(self._gateway, path).set(None, value)
