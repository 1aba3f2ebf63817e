"""Serves the three pages from one show to the next, feeds them, and takes the control page's commands."""

import asyncio
import contextlib
import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web

from common.errors import UserError
from common.model import Pair, Second
from overlays.snapshot import Snapshot, as_state, history_of, present_of
from overlays.web.api_routes import api_routes
from overlays.web.assets import load_assets
from overlays.web.guarded_server import LOOPBACK, WebServer, asset_routes, is_from_this_computer
from overlays.web.mailbox import Mailbox, Message, Publisher
from overlays.web.words import load_words

# Entered for each control page. It gives a function that carries out a command, or refuses with a UserError.
Controls = Callable[[], AbstractContextManager[Callable[[str | bytes], None]]]

PAGES = {"/": "control", "/overlay": "overlay", "/arena": "arena"}

# Most urgent first. A `snapshot` is the `present` and the `history` in one, and so is too big for our pages.
KINDS = ("hello", "idle", "refusal", "speaker", "sheets", "history", "snapshot", "present", "frame")
# What a socket is sent unless it asks, as in `?kinds=hello,present`. `preview` is the control page's overlay.
FEEDS = {
    "overlay": "hello,idle,snapshot",
    "preview": "hello,idle,snapshot",
    "arena": "hello,idle,sheets,snapshot,frame",
    "control": "hello,idle,refusal,sheets,snapshot",
}
HEARTBEAT_SECONDS = 20
LONGEST_COMMAND = 8192


class PageServer:
    """Call it from the event loop. Publishing never waits, and keeps the value, so do not change it."""

    def __init__(
        self,
        controls: Controls,
        *,
        host: str = LOOPBACK,
        port: int = 0,
        words_file: Path | None = None,
        app_routes: Sequence[web.RouteDef] = (),
        api: Sequence[Callable[..., Any]] = (),
    ) -> None:
        self._controls = controls
        self._has_app = bool(app_routes)
        self._publisher = Publisher()
        self._why_no_state = "The show is starting."
        self._last_second: tuple[Second, ...] | None = None  # of the history that was last sent
        self._visits: dict[Mailbox, web.Request] = {}
        self._unheard: set[Mailbox] = set()  # a page that waits for a click, or an OBS source off air
        assets = load_assets(load_words(words_file))
        # An open page reloads itself when the bot comes back with other files or words.
        self._assets_hash = zlib.crc32(b"".join(asset.body for asset in assets.values()))
        assets |= {path: assets[f"/static/{page}/index.html"] for path, page in PAGES.items()}
        routes = [web.get("/state.json", self._send_state), web.get("/ws/{page}", self._serve_socket)]
        self._web = WebServer(
            [*routes, *api_routes(api), *app_routes, *asset_routes(assets)], host=host, port=port
        )
        if self._has_app:
            self.publish_idle("")

    @property
    def url(self) -> str:
        return self._web.url

    @property
    def open_pages(self) -> set[str]:
        """The control page's own previews do not count."""
        return {each.match_info["page"] for each in self._visits.values() if "preview" not in each.query}

    async def start(self) -> None:
        await self._web.start()

    async def stop(self) -> None:
        for request in self._visits.values():
            _hang_up(request)
        await self._web.stop()

    def publish(self, snapshot: Snapshot) -> None:
        self._publisher.withdraw("idle")
        if snapshot.history[-1:] != self._last_second:
            self._last_second = snapshot.history[-1:]
            self._publisher.publish(Message("history", snapshot, history_of))
        self._publisher.publish(Message("snapshot", snapshot, as_state))
        self._publisher.publish(Message("present", snapshot, present_of))

    def publish_sheets(self, sheets: Pair[dict[str, Any]]) -> None:
        self._publisher.publish(Message("sheets", sheets))

    def publish_frame(self, frame: dict[str, Any]) -> None:
        self._publisher.publish(Message("frame", frame))

    def publish_idle(self, error: str) -> None:
        """The show has ended, with this error unless it is empty. No page is sent any more of it."""
        for kind in ("snapshot", "present", "history", "sheets", "frame"):
            self._publisher.withdraw(kind)
        self._last_second = None
        self._publisher.publish(Message("idle", {"error": error}))
        self._why_no_state = error or "No show is running."

    async def _send_state(self, _request: web.Request) -> web.Response:
        if (message := self._publisher.newest.get("snapshot")) is None:
            return web.json_response({"error": self._why_no_state}, status=503)
        return web.json_response(text=message.json)

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        page = request.match_info["page"]
        if page not in FEEDS:
            raise web.HTTPNotFound
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=LONGEST_COMMAND
        )
        await socket.prepare(request)
        may_command = page == "control" and is_from_this_computer(request)
        wanted = request.query.get("kinds", FEEDS[page]).split(",")
        with self._publisher.subscribe([kind for kind in KINDS if kind in wanted]) as mailbox:
            hello = {"edition": self._assets_hash, "may_command": may_command, "has_app": self._has_app}
            mailbox.put(Message("hello", hello))
            self._visits[mailbox] = request
            self._choose_speaker()
            sender = asyncio.create_task(_deliver(mailbox, socket))
            try:
                await self._take_commands(socket, mailbox, may_command=may_command)
            finally:
                del self._visits[mailbox]
                self._unheard.discard(mailbox)
                self._choose_speaker()
                sender.cancel()
        return socket

    def _choose_speaker(self) -> None:
        """One page alone plays the sound, and the oldest among equals."""

        def rank(mailbox: Mailbox) -> tuple[bool, ...]:
            request = self._visits[mailbox]
            return (
                "obs" in request.query,
                mailbox not in self._unheard,
                is_from_this_computer(request),
                request.match_info["page"] == "preview",
            )

        overlays = [each for each, request in self._visits.items() if request.match_info["page"] != "control"]
        speaker = max((each for each in overlays if each.takes("speaker")), key=rank, default=None)
        is_obs = speaker is not None and "obs" in self._visits[speaker].query
        for mailbox in self._visits:
            mailbox.put(Message("speaker", {"is_you": mailbox is speaker, "is_obs": is_obs}))

    async def _take_commands(
        self, socket: web.WebSocketResponse, mailbox: Mailbox, *, may_command: bool
    ) -> None:
        with self._controls() as handle:
            async for message in socket:
                if message.type is WSMsgType.ERROR:
                    return
                if message.data in ("audible", "inaudible"):
                    (self._unheard.discard if message.data == "audible" else self._unheard.add)(mailbox)
                    self._choose_speaker()
                    continue
                try:
                    if not may_command:
                        raise UserError("Only the computer that runs crowdfight can control it.")
                    handle(message.data)
                except UserError as refusal:
                    mailbox.put(Message("refusal", str(refusal)))


async def _deliver(mailbox: Mailbox, socket: web.WebSocketResponse) -> None:
    """Sending waits while the socket's buffer is full. Meanwhile newer messages replace unsent ones."""
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_str((await mailbox.take()).text)


def _hang_up(request: web.Request) -> None:
    """A polite close would wait for pages that have stopped reading."""
    if request.transport is not None:
        request.transport.abort()
