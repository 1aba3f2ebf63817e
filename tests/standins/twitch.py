"""A stand-in for Twitch on loopback, which misbehaves on request: IRC, EventSub, Helix and OAuth.

`python -m tests.standins.twitch` serves one whose chat is a simulated crowd.
"""

import argparse
import asyncio
import random
import ssl
import time
import uuid
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from bot.chat.twitch.tokens import Login, TokenFile
from tests.running_show import until
from tests.standins import twitch_frames as frames
from tests.standins.twitch_accounts import CLIENT_ID, Accounts, refusal

MESSAGES, NOTICES = "channel.chat.message", "channel.chat.notification"
TOPICS = {
    MESSAGES,
    NOTICES,
    "channel.chat.message_delete",
    "channel.chat.clear_user_messages",
    "channel.chat.clear",
}


@dataclass(eq=False)
class Peer:
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    session: str | None  # None on IRC
    topics: set = field(default_factory=set)
    silent: bool = False

    async def send(self, text):
        if not self.silent:
            with suppress(ConnectionError):
                await self.socket.send_str(text)


class TwitchStandIn:
    def __init__(self, channel="streamer", *, port=0, keepalive=10, authority=None):
        """With a trustme `authority`, it speaks TLS."""
        self._tls = authority and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        if authority:
            authority.issue_cert("127.0.0.1").configure_cert(self._tls)
        self.joins_to_lose = 0
        self.channel, self.port, self.keepalive = channel, port, keepalive
        self.accounts = Accounts(channel)
        self.exists = True
        self.peers = []
        self.connections = 0
        self.irc_heard = []
        self.sent = []  # what the bot said
        self.refused_topics = set()
        self.faults = defaultdict(list)  # by path, used up in turn: a status, "cut", "hang", "junk" or None

    async def __aenter__(self):
        app = web.Application(middlewares=[self._misbehave])
        app.add_routes(self.accounts.routes())
        app.router.add_get("/irc", self._irc)
        app.router.add_get("/ws", self._eventsub)
        app.router.add_get("/helix/users", self._users)
        app.router.add_post("/helix/eventsub/subscriptions", self._subscribe)
        app.router.add_post("/helix/chat/messages", self._post)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self.drop()
        await self._runner.cleanup()

    def save_login(self):
        TokenFile().save(Login(CLIENT_ID, self.accounts.login, *self.accounts.issue()))

    async def listening(self):
        wanted = TOPICS - self.refused_topics
        await until(lambda: any(peer.topics >= wanted and not peer.silent for peer in self.peers))

    async def chat(self, login, text, *, message_id=None, **details):
        message_id = message_id or str(uuid.uuid4())
        await self._publish(MESSAGES, *frames.chat_message(self.channel, login, text, message_id, **details))
        return message_id

    async def notice(self, login, kind, text="", amount=1):
        await self._publish(NOTICES, *frames.notice(self.channel, login, kind, text, amount))

    async def ban(self, login):
        line = f"@target-user-id={frames.user_id(login)} :tmi.twitch.tv CLEARCHAT #{self.channel} :{login}"
        await self._publish("channel.chat.clear_user_messages", line, frames.user("target", login))

    async def delete(self, message_id):
        line = f"@target-msg-id={message_id} :tmi.twitch.tv CLEARMSG #{self.channel} :text"
        event = {**frames.user("target", "someone"), "message_id": message_id}
        await self._publish("channel.chat.message_delete", line, event)

    async def clear(self):
        await self._publish("channel.chat.clear", f":tmi.twitch.tv CLEARCHAT #{self.channel}", {})

    async def raw(self, text):
        for peer in list(self.peers):
            await peer.send(text)

    async def drop(self, code=None):
        """Close every connection with a WebSocket code, or else cut it."""
        dropped, self.peers = self.peers, []
        for peer in dropped:
            if code:
                await peer.socket.close(code=code)
            else:
                peer.transport.abort()

    def go_silent(self):
        """The present connections stay open, and neither read nor write again."""
        for peer in self.peers:
            peer.silent = True
            peer.transport.pause_reading()

    async def move(self, *, same_session=False):
        for peer in list(self.peers):
            url = f"ws://127.0.0.1:{self.port}/ws?from={peer.session}&same={int(same_session)}"
            await peer.send(frames.session_frame("session_reconnect", peer.session, url))

    async def revoke(self, reason="authorization_revoked"):
        self.accounts.revoke()
        revoked = frames.subscription(MESSAGES, reason)
        await self.raw(frames.frame("revocation", {"subscription": revoked}))

    async def _publish(self, topic, line, event):
        event = frames.user("broadcaster", self.channel) | event
        for peer in [peer for peer in self.peers if topic in peer.topics]:
            await peer.send(frames.notification(topic, event) if peer.session else f"{line}\r\n")

    @web.middleware
    async def _misbehave(self, request, handler):
        queue = self.faults[request.path]
        match queue.pop(0) if queue else None:
            case int(status):
                return refusal(status, "Invalid OAuth token" if status == 401 else "provoked")
            case "junk":
                return web.json_response({"echo": str(request.url)})
            case "cut":
                request.transport.abort()
                return web.Response()
            case "hang":
                await asyncio.Event().wait()
        if request.path.startswith("/helix/") and not self.accounts.accepts(request):
            return refusal(401, "Invalid OAuth token")
        return await handler(request)

    async def _accept(self, request, session):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self.connections += 1
        self.peers.append(peer := Peer(socket, request.transport, session))
        return peer

    def _forget(self, peer):
        if peer in self.peers:
            self.peers.remove(peer)

    async def _irc(self, request):
        peer = await self._accept(request, None)
        try:
            async for message in peer.socket:
                self.irc_heard.append(line := message.data.removesuffix("\r\n"))
                if line.startswith("NICK justinfan"):
                    await peer.send(f":tmi.twitch.tv 001 {line[5:]} :Welcome, GLHF!\r\n")
                elif line.startswith("JOIN") and self.joins_to_lose:
                    self.joins_to_lose -= 1
                elif line == f"JOIN #{self.channel}" and self.exists:
                    await peer.send(f"@room-id=1 :tmi.twitch.tv ROOMSTATE #{self.channel}\r\n")
                    peer.topics = set(TOPICS)
                elif line.startswith("PING"):
                    await peer.send(":tmi.twitch.tv PONG tmi.twitch.tv :tmi.twitch.tv\r\n")
        finally:
            self._forget(peer)
        return peer.socket

    async def _eventsub(self, request):
        earlier = self._peer(request.query.get("from"))
        same = earlier and request.query["same"] == "1"
        peer = await self._accept(request, earlier.session if same else str(uuid.uuid4()))
        if earlier:
            peer.topics, earlier.topics = earlier.topics, set()
        await peer.send(frames.session_frame("session_welcome", peer.session))
        keeper = asyncio.create_task(self._keep_alive(peer))
        try:
            await peer.socket.receive()
        finally:
            keeper.cancel()
            self._forget(peer)
        return peer.socket

    async def _keep_alive(self, peer):
        while True:
            await asyncio.sleep(self.keepalive)
            await peer.send(frames.frame("session_keepalive", {}))

    def _peer(self, session):
        return next((peer for peer in self.peers if session and peer.session == session), None)

    async def _users(self, request):
        known = self.exists and request.query.get("login") == self.channel
        return web.json_response({"data": [frames.helix_user(self.channel)] if known else []})

    async def _subscribe(self, request):
        wanted = await request.json()
        peer = self._peer(wanted["transport"]["session_id"])
        if peer is None or wanted["type"] in self.refused_topics:
            return refusal(400, "no such session or subscription type")
        peer.topics.add(wanted["type"])
        return web.json_response({"data": [frames.subscription(wanted["type"])]}, status=202)

    async def _post(self, request):
        text = (await request.json())["message"]
        message_id = await self.chat(self.accounts.login, text)
        self.sent.append(text)
        return web.json_response({"data": [{"message_id": message_id, "is_sent": True, "drop_reason": None}]})


async def _serve_a_crowd(options):
    chance = random.Random(0)
    async with TwitchStandIn(options.channel, port=options.port) as twitch:
        print(twitch.url, flush=True)
        began, typed = time.monotonic(), 0
        while True:
            await asyncio.sleep(0.02)
            while typed < (time.monotonic() - began) * options.rate:
                text = chance.choices(["!cheer", "!jeer", "nice one"], [5, 3, 2])[0]
                await twitch.chat(f"viewer{chance.randrange(options.viewers)}", text)
                typed += 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--channel", default="streamer")
    parser.add_argument("--rate", type=float, default=5, help="messages a second")
    parser.add_argument("--viewers", type=int, default=30)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve_a_crowd(parser.parse_args()))
