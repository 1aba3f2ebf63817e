"""A twitchio client that is logged in, saves every new token at once, and lets no token out."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import Any

import aiohttp
import twitchio
from twitchio.authentication import OAuth, RefreshTokenPayload
from twitchio.eventsub import websockets

from bot.chat.twitch.addresses import Servers
from bot.chat.twitch.connection import DroppedError, LoginLostError, Timing, close_briefly, unreachable
from bot.chat.twitch.tokens import Login, TokenFile

READ_SCOPE, WRITE_SCOPE = "user:read:chat", "user:write:chat"
_CONFIDENTIAL = "That Twitch application is Confidential, so its login would end after three hours"
_MAKE_PUBLIC = "Register another with the client type Public, and log in with its Client ID."

# twitchio logs viewers' text, and errors that quote addresses with tokens in them.
logging.getLogger("twitchio").setLevel(logging.CRITICAL + 1)


def point_twitchio_at(servers: Servers) -> None:
    """It has no option for this."""
    twitchio.http.Route.BASE = servers.helix
    twitchio.http.Route.ID_BASE = servers.accounts
    websockets.WSS = servers.eventsub


@contextmanager
def plain_errors() -> Iterator[None]:
    """Swap the libraries' errors, whose texts can hold tokens, for ours."""
    try:
        yield
    except twitchio.HTTPException as error:
        about_tokens = error.route is not None and error.route.use_id
        if about_tokens and "secret" in str(error.extra.get("message", "")).lower():
            raise LoginLostError(_CONFIDENTIAL, _MAKE_PUBLIC) from None
        if error.status == 401 or (about_tokens and error.status in (400, 403)):
            raise LoginLostError("Twitch no longer accepts the login") from None
        if error.status == 403:
            raise LoginLostError("Twitch does not let this account read the chat") from None
        raise DroppedError(f"Twitch answered with error {error.status}") from None
    except (twitchio.TwitchioException, aiohttp.ClientError, OSError) as error:
        raise unreachable(error) from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise DroppedError("Twitch's answer could not be read") from None


class _SavingOAuth(OAuth):
    """Saves inside the refresh. twitchio tells of it one request later, when the old token is long spent."""

    def __init__(self, login: Login, tokens: TokenFile, timing: Timing) -> None:
        super().__init__(client_id=login.client_id)
        self._login, self._tokens, self._timing = login, tokens, timing
        self._turn = asyncio.Lock()
        self._refreshed = -math.inf

    async def refresh_token(self, refresh_token: str, /) -> RefreshTokenPayload:
        async with self._turn:
            if time.monotonic() - self._refreshed < self._timing.first_retry:
                raise ConnectionError  # twitchio would refresh for as long as Twitch answers 401
            saved = await asyncio.to_thread(self._tokens.load)
            if saved is None or (saved.client_id, saved.name) != (self._login.client_id, self._login.name):
                raise ConnectionError  # logged out, or in as someone else: the next connection follows suit
            try:
                fresh = await super().refresh_token(saved.refresh_token)
            except (aiohttp.ClientError, TimeoutError):
                raise ConnectionError from None  # else asyncio may log the address, with the token
            if not await asyncio.to_thread(self._tokens.is_logged_in):
                raise ConnectionError  # saving the new tokens would log in again
            login = replace(saved, access_token=fresh.access_token, refresh_token=fresh.refresh_token)
            await asyncio.to_thread(self._tokens.keep, login)
            self._refreshed = time.monotonic()
            return fresh


class Account(twitchio.Client):
    user_id: str
    on_event: Callable[[Any], None] | None = None

    @property
    def is_validated_hourly(self) -> bool:
        """Twitch demands it. twitchio's task ends without a word if one request times out."""
        task = self.http._validate_task
        return task is not None and not task.done()

    def dispatch(self, event: str, payload: Any | None = None) -> None:
        """Directly: twitchio's task for each event would pile up without bound in a flood."""
        if self.on_event:
            self.on_event(payload)


@asynccontextmanager
async def logged_in(
    login: Login, tokens: TokenFile, servers: Servers, timing: Timing
) -> AsyncIterator[Account]:
    """Raises DroppedError or LoginLostError, also for what goes wrong in the block."""
    point_twitchio_at(servers)
    account = Account(client_id=login.client_id)
    vars(account.http)["_ManagedHTTPClient__isolated"] = _SavingOAuth(login, tokens, timing)
    try:
        with plain_errors():
            async with asyncio.timeout(timing.connect):
                await account.login(token=login.access_token, load_tokens=False, save_tokens=False)
                owner = await account.add_token(login.access_token, login.refresh_token)
            if not owner.user_id:
                raise LoginLostError("The saved login belongs to no account")
            account.user_id = owner.user_id
            yield account
    finally:
        account.on_event = None
        await close_briefly(account.close())
