"""One anonymous connection to a channel's chat, through IRC over a WebSocket."""

import asyncio
import random
import re
from typing import NoReturn

import aiohttp
from aiohttp import WSMsgType

from bot.chat.irc_lines import chat_event, parse_line
from bot.chat.twitch.backlog import RECEIVE_BATCH
from bot.chat.twitch.connection import (
    ConnectionContext,
    DroppedError,
    NoChannelError,
    Silence,
    close_briefly,
    unreachable,
)
from common.event_loop import race

_LINE_START = re.compile(r"@[\w-]+=|:\S*tmi\.twitch\.tv |(?:PING|RECONNECT)(?: :|\r)")
_TAGS_ALONE = re.compile(r"@\S* ")  # what follows these looks like the start of a line
_LONGEST_STUB = 16_384


async def listen_anonymously(context: ConnectionContext) -> None:
    """Fill the backlog until the connection fails, then raise the reason."""
    try:
        async with aiohttp.ClientSession() as session:
            async with asyncio.timeout(context.timing.connect):
                socket = await session.ws_connect(context.servers.irc, autoping=False)
            try:
                connection = _Connection(context, socket)
                await race(connection.read(), connection.watch())
            finally:
                await close_briefly(socket.close())
    except (aiohttp.ClientError, OSError) as error:
        raise unreachable(error) from None


class LineJoiner:
    """Frames to whole lines.

    A line without its end waits for the next frame. If that starts a line of its own, the stub is
    dropped: half of "!cheerful" is no vote.
    """

    def __init__(self) -> None:
        self._stub = ""

    def feed(self, frame: str) -> list[str]:
        cut_off = _LINE_START.match(frame) and not (frame[0] == ":" and _TAGS_ALONE.fullmatch(self._stub))
        if cut_off or len(self._stub) > _LONGEST_STUB:
            self._stub = ""
        *lines, self._stub = (self._stub + frame).split("\n")
        return [line.removesuffix("\r") for line in lines]


class _Connection:
    def __init__(self, context: ConnectionContext, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._context, self._socket = context, socket
        self._silence = Silence(context.timing)
        self._joined = asyncio.Event()
        self._socket_answered = asyncio.Event()

    async def read(self) -> NoReturn:
        joiner, count = LineJoiner(), 0
        async for frame in self._socket:
            if frame.type is WSMsgType.PING:
                await self._socket.pong(frame.data)
            elif frame.type is WSMsgType.PONG:
                self._socket_answered.set()
            elif frame.type is WSMsgType.TEXT:
                self._silence.end()
                for line in joiner.feed(frame.data):
                    if " PRIVMSG #" in line:
                        self._note_joined()
                        self._context.backlog.put(line)
                    else:
                        await self._hear(line)
                    count += 1
                    if count % RECEIVE_BATCH == 0:
                        await asyncio.sleep(0)
        raise DroppedError("Twitch closed the connection")

    async def watch(self) -> NoReturn:
        await self._join()
        timing, pinged = self._context.timing, False
        while (quiet := self._silence.seconds) <= timing.silence:
            overdue = quiet > timing.silence / 2
            if overdue and not pinged:
                await self._send("PING :tmi.twitch.tv")
            pinged = overdue
            await asyncio.sleep(timing.tick)
        raise DroppedError("Twitch went silent")

    async def _join(self) -> None:
        await self._send("CAP REQ :twitch.tv/tags twitch.tv/commands")
        await self._send(f"NICK justinfan{random.randrange(10_000, 100_000)}")
        await self._send(f"JOIN #{self._context.channel}")
        seconds = self._context.timing.join
        await race(self._joined.wait(), asyncio.sleep(seconds))
        if self._joined.is_set():
            return
        # A misspelt channel and a dead network are equally silent, but only the first answers a ping.
        await self._socket.ping()
        await race(self._socket_answered.wait(), asyncio.sleep(seconds))
        if self._joined.is_set():
            return
        if self._socket_answered.is_set():
            raise NoChannelError(self._context.channel, is_certain=False)  # Twitch also loses JOINs
        raise DroppedError("Twitch went silent")

    async def _hear(self, text: str) -> None:
        line = parse_line(text)
        if line is None:
            return
        if event := chat_event(line):
            self._context.backlog.put(event)
        elif line.command == "ROOMSTATE":
            self._note_joined((line.tags or {}).get("room-id", ""))
        elif line.command == "PING":
            await self._send(f"PONG :{' '.join(line.params)}")
        elif line.command == "RECONNECT":
            raise DroppedError("Twitch asked for a new connection")
        elif line.command == "NOTICE" and (line.tags or {}).get("msg-id") == "msg_channel_suspended":
            raise NoChannelError(self._context.channel)

    def _note_joined(self, channel_id: str = "") -> None:
        if not self._joined.is_set():
            self._joined.set()
            self._context.joined(channel_id)

    async def _send(self, line: str) -> None:
        await self._socket.send_str(f"{line}\r\n")
