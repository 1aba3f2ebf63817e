"""A channel's chat for the length of a show, whatever the network does."""

import asyncio
import logging
import time
from importlib import import_module

from bot.chat.events import Deliver
from bot.chat.twitch.addresses import channel_name, servers_at
from bot.chat.twitch.backlog import Backlog
from bot.chat.twitch.errors import DroppedError, LoginLostError, NoChannelError
from bot.chat.twitch.irc import listen_anonymously
from bot.chat.twitch.listener import Listener
from bot.chat.twitch.outbox import Outbox
from bot.chat.twitch.timing import Timing
from bot.chat.twitch.tokens import Login, TokenFile
from bot.event_loop import race
from overlays.health import Health

_log = logging.getLogger(__name__)


class TwitchChat:
    """Listens through EventSub while the saved login works, and through anonymous IRC otherwise.

    `url` is a stand-in's address, or None for Twitch. Twitch may deliver a message twice, and so may this.
    """

    def __init__(
        self, channel: str, *, url: str | None, announce: bool = False, timing: Timing | None = None
    ) -> None:
        self.channel = channel_name(channel)
        self.health = Health("starting", "connecting")
        self._servers = servers_at(url)
        self._announce = announce
        self._timing = timing or Timing()
        self._outbox = Outbox(self._timing)
        self._backlog = Backlog()
        self._tokens = TokenFile()
        self._login: Login | None = None
        self._login_lost = False
        self._joined_at: float | None = None

    @property
    def dropped(self) -> int:
        """Messages that came faster than they could be counted."""
        return self._backlog.dropped

    def say(self, text: str) -> None:
        """Queue a message for the chat, if announcing and logged in. Never blocks."""
        if self._announce and self._login:
            self._outbox.put(text)

    async def run(self, deliver: Deliver) -> None:
        """Deliver events until cancelled. Raises UserError only if the channel has never been found."""
        await race(self._stay_connected(), self._backlog.drain(deliver))

    async def _stay_connected(self) -> None:
        listener = Listener(
            channel=self.channel,
            servers=self._servers,
            timing=self._timing,
            backlog=self._backlog,
            joined=self._joined,
        )
        delay = self._timing.first_retry
        while True:
            began = time.monotonic()
            try:
                await self._listen(listener)
                continue
            except NoChannelError:
                if self._joined_at is None:
                    raise
                self._lost("Twitch cannot find the channel")
            except DroppedError as error:
                self._lost(str(error))
            if self._held_steady_since(began):
                delay = self._timing.first_retry
            await asyncio.sleep(delay)
            delay = min(2 * delay, self._timing.longest_retry)

    async def _listen(self, listener: Listener) -> None:
        """One connection. Returns when the other way in should be tried."""
        if not self._login_lost or self._tokens.changed:
            try:
                self._login, self._login_lost = self._tokens.load(), False
                if self._login:
                    await self._listen_logged_in(listener, self._login)
            except LoginLostError as error:
                _log.warning("%s Until then chat is read anonymously.", error)
                self._login, self._login_lost = None, True
                if self.health.state == "ok":
                    self.health = Health("lost", "reconnecting without the login")
                return
        await race(listen_anonymously(listener), self._new_login())

    async def _listen_logged_in(self, listener: Listener, login: Login) -> None:
        # twitchio is slow to import, and the pages must not stand still for it.
        eventsub = await asyncio.to_thread(import_module, "bot.chat.twitch.eventsub")
        await eventsub.listen_logged_in(listener, login, self._tokens, self._outbox)

    async def _new_login(self) -> None:
        while True:
            await asyncio.sleep(self._timing.tick)
            if self._tokens.changed:
                return

    def _joined(self) -> None:
        if self._login:
            self.health = Health("ok", f"logged in as {self._login.name}")
        elif self._login_lost:
            self.health = Health("degraded", "login lost, reading anonymously: run `crowdfight login`")
        else:
            self.health = Health("ok", "anonymous")
            if self._announce and self._joined_at is None:
                _log.warning("Announcing needs a login. Run `crowdfight login`; the show can keep running.")
        _log.info("Reading the chat of %s (%s).", self.channel, self.health.detail)
        self._joined_at = time.monotonic()

    def _lost(self, cause: str) -> None:
        lost = Health("lost", cause)
        if lost != self.health:
            _log.warning("%s. Trying again.", cause)
        self.health = lost

    def _held_steady_since(self, began: float) -> bool:
        """A server that accepts and hangs up at once must not be hammered."""
        joined = self._joined_at
        return joined is not None and began <= joined < time.monotonic() - self._timing.longest_retry / 4
