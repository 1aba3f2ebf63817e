"""One logged-in connection to a channel's chat, through twitchio and EventSub.

twitchio's own reconnecting can stop for good without a word: after a failed resubscription, for one.
So it is switched off, and any trouble ends the connection for the caller to make anew.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import aiohttp
import twitchio
from twitchio import eventsub
from twitchio.eventsub.websockets import Websocket
from twitchio.models.eventsub_ import create_event_instance

from bot.chat.twitch.account import Account, logged_in, plain_errors
from bot.chat.twitch.backlog import RECEIVE_BATCH
from bot.chat.twitch.connection import (
    ConnectionContext,
    DroppedError,
    LoginLostError,
    NoChannelError,
    Silence,
    close_briefly,
)
from bot.chat.twitch.eventsub_messages import chat_message, notice_message
from bot.chat.twitch.outbox import Outbox
from bot.chat.twitch.tokens import Login, TokenFile
from bot.crowd.messages import ChatMessage, Removal
from common.errors import UserError
from common.event_loop import race

_log = logging.getLogger(__name__)

NoteMessage = Callable[[bool], None]  # told whether each message could be read

_OPTIONAL = (
    eventsub.ChatMessageDeleteSubscription,
    eventsub.ChatClearUserMessagesSubscription,
    eventsub.ChatClearSubscription,
    eventsub.ChatNotificationSubscription,
)


async def listen_logged_in(
    context: ConnectionContext, login: Login, tokens: TokenFile, outbox: Outbox, note_message: NoteMessage
) -> None:
    """Fill the backlog and send the outbox until the connection fails, then raise the reason."""
    async with logged_in(login, tokens, context.servers, context.timing) as account:
        connection = _Connection(context, account, outbox, note_message)
        try:
            async with asyncio.timeout(context.timing.connect):
                channel = await connection.join()
            context.joined(channel.id)
            await race(connection.watch(), connection.speak(channel, tokens))
        finally:
            await connection.close()


class _Socket(Websocket):
    """twitchio's socket, reduced to reading. Its own reader passes over an unreadable frame in silence."""

    def __init__(self, account: Account, note_message: NoteMessage) -> None:
        super().__init__(client=account, token_for=account.user_id, http=account.http)
        self.moving_to: str | None = None
        self.revoked_for: str | None = None
        self.frames = 0  # keepalives included
        self._account, self._note_message = account, note_message

    @property
    def reading(self) -> bool:
        return self._listen_task is not None and not self._listen_task.done()

    async def shut(self) -> None:
        if reader := self._listen_task:
            reader.cancel()
            await asyncio.gather(reader, return_exceptions=True)
        await self.close()

    async def _listen(self) -> None:
        assert self._socket
        with suppress(aiohttp.ClientError, OSError):  # `watch` finds that the reading has ended
            async for frame in self._socket:
                self.frames += 1
                try:
                    await self._read(json.loads(frame.data))
                except Exception:  # twitchio's models fail in many ways on an event that has changed
                    self._note_message(False)
                if self.frames % RECEIVE_BATCH == 0:
                    await asyncio.sleep(0)

    async def _read(self, data: Any) -> None:
        match data["metadata"]["message_type"]:
            case "notification" if data["metadata"]["subscription_type"] == "channel.chat.notification":
                if notice := notice_message(data["payload"]["event"]):
                    self._account.dispatch("notification", notice)
            case "notification":
                event = create_event_instance(data["metadata"]["subscription_type"], data, http=self._http)
                self._account.dispatch("notification", event)
                if isinstance(event, twitchio.ChatMessage):
                    self._note_message(True)
            case "session_welcome":
                await self._process_welcome(data)
            case "session_reconnect":
                self.moving_to = data["payload"]["session"]["reconnect_url"]
            case "revocation":
                self.revoked_for = data["payload"]["subscription"]["status"]

    async def _process_keepalive(self) -> None:
        """The connection times silence."""


class _Connection:
    def __init__(
        self, context: ConnectionContext, account: Account, outbox: Outbox, note_message: NoteMessage
    ) -> None:
        self._context, self._account, self._outbox = context, account, outbox
        self._new_socket = partial(_Socket, account, note_message)
        self._sockets = [self._new_socket()]  # two while Twitch moves us to another server, the newer last
        account.on_event = self._hear

    async def join(self) -> twitchio.User:
        account, socket = self._account, self._sockets[0]
        channel = await account.fetch_user(login=self._context.channel, token_for=account.user_id)
        if channel is None:
            raise NoChannelError(self._context.channel)
        await socket.connect(fail_once=True)
        await self._subscribe(eventsub.ChatMessageSubscription, channel)
        for kind in _OPTIONAL:
            try:
                await self._subscribe(kind, channel)
            except twitchio.HTTPException as error:
                if error.status not in (400, 403) or not socket.reading:
                    raise
                _log.warning("Twitch refuses to report %s, so such events will be missed.", kind.type)
        return channel

    async def watch(self) -> NoReturn:
        timing = self._context.timing
        silence, heard = Silence(timing), None
        while True:
            await asyncio.sleep(timing.tick)
            socket = self._sockets[-1]
            if heard != (socket, socket.frames):
                heard = socket, socket.frames
                silence.end()
            if socket.revoked_for:
                raise _revocation(socket.revoked_for)
            if not self._account.is_validated_hourly:
                raise DroppedError("The login could not be checked")
            if self._account.user_id not in self._account.tokens:  # its hourly check drops them quietly
                raise DroppedError("The login could not be refreshed")
            if socket.moving_to:
                await self._move(socket.moving_to)
            elif not socket.reading:
                raise DroppedError("Twitch closed the connection")
            elif silence.seconds > timing.silence:
                raise DroppedError("Twitch went silent")

    async def speak(self, channel: twitchio.User, tokens: TokenFile) -> NoReturn:
        me = self._account.user_id
        while True:
            text = await self._outbox.take()
            if not await asyncio.to_thread(tokens.is_logged_in):
                continue
            try:
                with plain_errors():
                    async with asyncio.timeout(self._context.timing.connect):
                        await self._send(channel, text, me)
            except (DroppedError, LoginLostError):
                _log.warning("An announcement could not be sent to Twitch.")

    async def close(self) -> None:
        self._account.on_event = None
        await close_briefly(*(socket.shut() for socket in self._sockets))

    async def _subscribe(self, kind: type[eventsub.SubscriptionPayload], channel: twitchio.User) -> None:
        me, socket = self._account.user_id, self._sockets[0]
        self._account._websockets[me] = {str(socket): socket}  # or twitchio opens one of its own
        wanted = kind(broadcaster_user_id=channel.id, user_id=me)
        await self._account.subscribe_websocket(wanted, as_bot=False, token_for=me)

    async def _move(self, url: str) -> None:
        """Subscriptions move along. The old socket is read until the new one works, so nothing is lost."""
        self._sockets.append(self._new_socket())
        async with asyncio.timeout(self._context.timing.connect):
            await self._sockets[-1].connect(url=url, fail_once=True)
        await asyncio.sleep(self._context.timing.tick)
        await close_briefly(self._sockets[0].shut())
        del self._sockets[0]

    async def _send(self, channel: twitchio.User, text: str, me: str) -> None:
        try:
            await channel.send_message(text, sender=me, token_for=me)
        except twitchio.MessageRejectedError as error:
            _log.warning("Twitch held back an announcement (%r).", error.code)
        except twitchio.HTTPException as error:
            if error.status == 429:
                self._outbox.back_off()
            raise

    def _hear(self, event: object) -> None:
        deliver = self._context.backlog.put
        match event:
            case twitchio.ChatMessage():
                # An announcement can start with a vote word, and comes from an account that may vote.
                if not (event.chatter.id == self._account.user_id and self._outbox.said(event.text)):
                    deliver(chat_message(event))
            case ChatMessage():
                deliver(event)
            case twitchio.ChatMessageDelete():
                deliver(Removal(message_id=event.message_id))
            case twitchio.ChannelChatClearUserMessages():
                deliver(Removal(viewer=event.user.id))
            case twitchio.ChannelChatClear():
                deliver(Removal())


def _revocation(reason: str) -> UserError:
    if reason == "chat_user_banned":
        return LoginLostError(
            "The account that is logged in was banned from this chat", "Unban it, and log in again."
        )
    if reason in ("authorization_revoked", "user_removed"):
        return LoginLostError("The login was withdrawn on Twitch")
    return DroppedError("Twitch ended the subscription")
