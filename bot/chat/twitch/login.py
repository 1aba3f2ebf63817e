"""Twitch's device-code login, which needs a client id and no secret."""

import asyncio
from collections.abc import Callable
from typing import Any

import aiohttp
import twitchio
from twitchio.authentication import OAuth

from bot.chat.twitch.account import READ_SCOPE, WRITE_SCOPE, logged_in, plain_errors, point_twitchio_at
from bot.chat.twitch.addresses import servers_at
from bot.chat.twitch.connection import LoginLostError, Timing
from bot.chat.twitch.tokens import Login, TokenFile
from common.errors import UserError

_SLOW_DOWN_SECONDS = 5  # RFC 8628, section 3.5
_EXPIRED = "The code ran out before it was confirmed"


async def log_in(
    client_id: str, prompt: Callable[[str, str], None], *, url: str | None, timing: Timing
) -> Login:
    """`prompt` gets the address to open and the code to confirm there. The login is saved."""
    point_twitchio_at(servers_at(url))
    oauth = OAuth(client_id=client_id, scopes=twitchio.Scopes([READ_SCOPE, WRITE_SCOPE]))
    try:
        with plain_errors():
            offer = await _ask_for_code(oauth, timing)
            prompt(offer["verification_uri"], offer["user_code"])
            grant = await _wait_for_consent(oauth, offer, timing)
            async with asyncio.timeout(timing.connect):
                # Only a refresh reveals a Confidential application, and that should not happen on air.
                fresh = await oauth.refresh_token(grant["refresh_token"])
                owner = await oauth.validate_token(fresh.access_token)
            login = Login(client_id, str(owner.login), fresh.access_token, fresh.refresh_token)
    finally:
        await oauth.close()
    TokenFile().save(login)
    return login


async def check_login(*, url: str | None, timing: Timing) -> Login | None:
    """The saved login, if there is one, once Twitch has accepted it."""
    tokens = TokenFile()
    login = tokens.load()
    if login is None:
        return None
    async with logged_in(login, tokens, servers_at(url), timing):
        return login


async def _ask_for_code(oauth: OAuth, timing: Timing) -> Any:
    try:
        async with asyncio.timeout(timing.connect):
            return await oauth.device_code_flow()
    except twitchio.HTTPException as error:
        if error.status not in (400, 401, 403, 404):
            raise
        raise UserError(
            "Twitch does not know that client id. Copy it from your application at "
            "https://dev.twitch.tv/console/apps, whose client type must be Public."
        ) from None


async def _wait_for_consent(oauth: OAuth, offer: Any, timing: Timing) -> Any:
    interval = offer["interval"]
    try:
        async with asyncio.timeout(offer["expires_in"]):
            while True:
                try:
                    return await oauth.device_code_authorization(
                        device_code=offer["device_code"], interval=interval
                    )
                except (twitchio.HTTPException, ValueError, aiohttp.ClientError, OSError) as error:
                    interval += _slowdown_after(error)
                await asyncio.sleep(max(interval, timing.first_retry))
    except TimeoutError:
        raise LoginLostError(_EXPIRED) from None


def _slowdown_after(error: Exception) -> int:
    """How much slower to poll from now on. Raises if the answer was final."""
    # twitchio trips over a refusal that it has no name for, and raises a ValueError while handling it.
    answer = error.__context__ if isinstance(error, ValueError) else error
    if not isinstance(answer, twitchio.HTTPException) or answer.status >= 500:
        return 0
    reason = str(answer.extra.get("message", "")).lower()
    if answer.status == 429 or reason == "slow_down":
        return _SLOW_DOWN_SECONDS
    if reason in ("expired_token", "invalid device code"):
        raise LoginLostError(_EXPIRED) from None
    raise LoginLostError("The login was declined on Twitch") from None
