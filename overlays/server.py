"""Serves the show's three pages, feeds them over a WebSocket, and takes the control page's commands."""

import asyncio
import contextlib
import zlib
from pathlib import Path

from aiohttp import WSMsgType, web

from overlays.assets import load_assets
from overlays.commands import Commander
from overlays.controls import Controls
from overlays.feed import Feed, Mailbox, Message
from overlays.snapshot import CharacterSheet, Frame, Snapshot
from overlays.web import LOOPBACK, WebServer, asset_routes, is_from_this_computer
from overlays.words import load_words

PAGES = {"/": "control", "/overlay": "overlay", "/arena": "arena"}

# What each page is sent, most urgent first. `preview` is the overlay inside the control page.
FEEDS = {
    "overlay": ("hello", "snapshot"),
    "preview": ("hello", "snapshot"),
    "arena": ("hello", "sheets", "snapshot", "frame"),
    "control": ("hello", "refusal", "sheets", "snapshot"),
}
HEARTBEAT_SECONDS = 20
LONGEST_COMMAND = 8192


class PageServer:
    """Call it from the event loop. Publishing never waits, and keeps the value, so do not change it."""

    def __init__(
        self, controls: Controls, *, host: str = LOOPBACK, port: int = 0, words_file: Path | None = None
    ) -> None:
        self._controls = controls
        self._feed = Feed()
        self._visits: dict[Mailbox, web.Request] = {}
        assets = load_assets(load_words(words_file))
        # An open page reloads itself when the bot comes back with other files or words.
        self._edition = zlib.crc32(b"".join(asset.body for asset in assets.values()))
        assets |= {path: assets[f"/static/{page}/index.html"] for path, page in PAGES.items()}
        routes = [web.get("/state.json", self._send_state), web.get("/ws/{page}", self._serve_socket)]
        self._web = WebServer([*routes, *asset_routes(assets)], host=host, port=port)

    @property
    def url(self) -> str:
        return self._web.url

    @property
    def overlay_connected(self) -> bool:
        """The control page's own preview does not count."""
        return any(request.match_info["page"] == "overlay" for request in self._visits.values())

    async def start(self) -> None:
        await self._web.start()

    async def stop(self) -> None:
        for request in self._visits.values():
            _hang_up(request)
        await self._web.stop()

    def publish(self, snapshot: Snapshot) -> None:
        self._feed.publish("snapshot", snapshot)

    def publish_sheets(self, sheets: tuple[CharacterSheet, CharacterSheet]) -> None:
        self._feed.publish("sheets", sheets)

    def publish_frame(self, frame: Frame) -> None:
        self._feed.publish("frame", frame)

    async def _send_state(self, _request: web.Request) -> web.Response:
        if (message := self._feed.newest.get("snapshot")) is None:
            return web.json_response({"error": "The show is starting."}, status=503)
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
        with self._feed.subscribe(FEEDS[page]) as mailbox:
            mailbox.put(Message("hello", {"edition": self._edition, "may_command": may_command}))
            self._visits[mailbox] = request
            sender = asyncio.create_task(_deliver(mailbox, socket))
            try:
                await self._take_commands(socket, mailbox, may_command=may_command)
            finally:
                del self._visits[mailbox]
                sender.cancel()
        return socket

    async def _take_commands(
        self, socket: web.WebSocketResponse, mailbox: Mailbox, *, may_command: bool
    ) -> None:
        commander = Commander(self._controls)
        try:
            async for message in socket:
                if message.type is WSMsgType.ERROR:
                    return
                if not may_command:
                    mailbox.put(Message("refusal", "Only the computer that runs crowdfight can control it."))
                    continue
                try:
                    commander.obey(message.data)
                except ValueError as refusal:
                    mailbox.put(Message("refusal", str(refusal)))
        finally:
            commander.leave()


async def _deliver(mailbox: Mailbox, socket: web.WebSocketResponse) -> None:
    """Sending waits while the socket's buffer is full. Meanwhile newer messages replace unsent ones."""
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_str((await mailbox.take()).text)


def _hang_up(request: web.Request) -> None:
    """A polite close would wait for pages that have stopped reading."""
    if request.transport is not None:
        request.transport.abort()
