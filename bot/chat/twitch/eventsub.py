"""One logged-in connection to a channel's chat, through twitchio and EventSub.

twitchio's own reconnecting can stop for good without a word: after a failed resubscription, for one.
So it is switched off, and any trouble ends the connection for the caller to make anew.
"""

import asyncio
import logging
from typing import Any, NoReturn

import twitchio
from twitchio import eventsub
from twitchio.eventsub.websockets import Websocket

from bot.chat.events import ChatMessage, Removal
from bot.chat.twitch.account import Account, logged_in, plain_errors
from bot.chat.twitch.backlog import RECEIVE_BATCH
from bot.chat.twitch.errors import DroppedError, LoginLostError, NoChannelError
from bot.chat.twitch.listener import Listener
from bot.chat.twitch.outbox import Outbox
from bot.chat.twitch.timing import Silence, say_goodbye
from bot.chat.twitch.tokens import Login, TokenFile
from bot.event_loop import race

_log = logging.getLogger(__name__)

_MODERATION = (
    eventsub.ChatMessageDeleteSubscription,
    eventsub.ChatClearUserMessagesSubscription,
    eventsub.ChatClearSubscription,
)


async def listen_logged_in(listener: Listener, login: Login, tokens: TokenFile, outbox: Outbox) -> None:
    """Fill the backlog and send the outbox until the connection fails, then raise the reason."""
    async with logged_in(login, tokens, listener.servers, listener.timing) as account:
        connection = _Connection(listener, account, outbox)
        try:
            async with asyncio.timeout(listener.timing.connect):
                channel = await connection.join()
            listener.joined()
            await race(connection.watch(), connection.speak(channel))
        finally:
            await connection.close()


class _Socket(Websocket):
    """twitchio's socket, reduced to reading."""

    def __init__(self, account: Account) -> None:
        super().__init__(client=account, token_for=account.user_id, http=account.http)
        self.moving_to: str | None = None
        self._notifications = 0

    @property
    def reading(self) -> bool:
        return self._listen_task is not None and not self._listen_task.done()

    @property
    def last_frame(self) -> object:
        """A new object with each frame, keepalives included."""
        return self._last_keepalive

    async def shut(self) -> None:
        if reader := self._listen_task:
            reader.cancel()
            await asyncio.gather(reader, return_exceptions=True)
        await self.close()

    async def _create_connection_task(self) -> None:
        """No reconnecting."""

    async def _process_keepalive(self) -> None:
        """The connection times silence."""

    async def _process_reconnect(self, data: Any) -> None:
        self.moving_to = data["payload"]["session"]["reconnect_url"]

    async def _process_notification(self, data: Any) -> None:
        self._notifications += 1
        if self._notifications % RECEIVE_BATCH == 0:
            await asyncio.sleep(0)
        await super()._process_notification(data)


class _Connection:
    def __init__(self, listener: Listener, account: Account, outbox: Outbox) -> None:
        self._listener, self._account, self._outbox = listener, account, outbox
        self._sockets = [_Socket(account)]  # two while Twitch moves us to another server, the newer last
        self._revoked = False
        account.on_event = self._hear

    async def join(self) -> twitchio.User:
        account, socket = self._account, self._sockets[0]
        channel = await account.fetch_user(login=self._listener.channel, token_for=account.user_id)
        if channel is None:
            raise NoChannelError(self._listener.channel)
        await socket.connect(fail_once=True)
        await self._subscribe(eventsub.ChatMessageSubscription, channel)
        for kind in _MODERATION:
            try:
                await self._subscribe(kind, channel)
            except twitchio.HTTPException as error:
                if error.status not in (400, 403) or not socket.reading:
                    raise
                _log.warning("Twitch refuses to report %s, so such removals will be missed.", kind.type)
        return channel

    async def watch(self) -> NoReturn:
        timing = self._listener.timing
        silence, last_frame = Silence(timing), None
        while True:
            await asyncio.sleep(timing.tick)
            socket = self._sockets[-1]
            if socket.last_frame is not last_frame:
                last_frame = socket.last_frame
                silence.end()
            if self._revoked:
                raise LoginLostError("The login was withdrawn on Twitch")
            if self._account.user_id not in self._account.tokens:  # its hourly check drops them quietly
                raise DroppedError("The login could not be refreshed")
            if socket.moving_to:
                await self._move(socket.moving_to)
            elif not socket.reading:
                raise DroppedError("Twitch closed the connection")
            elif silence.seconds > timing.silence:
                raise DroppedError("Twitch went silent")

    async def speak(self, channel: twitchio.User) -> NoReturn:
        me = self._account.user_id
        while True:
            text = await self._outbox.take()
            try:
                with plain_errors():
                    async with asyncio.timeout(self._listener.timing.connect):
                        await self._send(channel, text, me)
            except (DroppedError, LoginLostError):
                _log.warning("An announcement could not be sent to Twitch.")

    async def close(self) -> None:
        self._account.on_event = None
        await say_goodbye(*(socket.shut() for socket in self._sockets))

    async def _subscribe(self, kind: type[eventsub.SubscriptionPayload], channel: twitchio.User) -> None:
        me, socket = self._account.user_id, self._sockets[0]
        self._account._websockets[me] = {str(socket): socket}  # or twitchio opens one of its own
        wanted = kind(broadcaster_user_id=channel.id, user_id=me)
        await self._account.subscribe_websocket(wanted, as_bot=False, token_for=me)

    async def _move(self, url: str) -> None:
        """Subscriptions move along. The old socket is read until the new one works, so nothing is lost."""
        self._sockets.append(_Socket(self._account))
        async with asyncio.timeout(self._listener.timing.connect):
            await self._sockets[-1].connect(url=url, fail_once=True)
        await asyncio.sleep(self._listener.timing.tick)
        await say_goodbye(self._sockets[0].shut())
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
        deliver = self._listener.backlog.put
        match event:
            case twitchio.ChatMessage():
                # An announcement can start with a vote word, and comes from an account that may vote.
                if not (event.chatter.id == self._account.user_id and self._outbox.said(event.text)):
                    deliver(_chat_message(event))
            case twitchio.ChatMessageDelete():
                deliver(Removal(message_id=event.message_id))
            case twitchio.ChannelChatClearUserMessages():
                deliver(Removal(viewer=event.user.id))
            case twitchio.ChannelChatClear():
                deliver(Removal())
            case twitchio.SubscriptionRevoked():
                self._revoked = True


def _chat_message(event: twitchio.ChatMessage) -> ChatMessage:
    chatter, source = event.chatter, event.source_broadcaster
    login = chatter.name or ""
    return ChatMessage(
        viewer=chatter.id,
        name=chatter.display_name or login,
        text=event.text,
        login=login,
        message_id=event.id,
        moderator=chatter.moderator or chatter.id == event.broadcaster.id,
        shared=source is not None and source.id != event.broadcaster.id,
    )
