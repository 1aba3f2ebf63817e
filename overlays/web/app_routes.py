"""The app's commands over HTTP. Unlike a show's, they touch files and start programs, so they need a key."""

import json
import secrets
from collections.abc import AsyncIterable, Awaitable, Callable
from typing import Any

from aiohttp import web

from common.errors import UserError
from overlays.web.guarded_server import is_from_this_computer

# It is given a command's name, its arguments, and any file that was sent. It refuses with a UserError.
Handler = Callable[[str, dict[str, Any], AsyncIterable[bytes]], Awaitable[Any]]

_CHUNK_BYTES = 1 << 20


def app_routes(key: str, handle: Handler) -> list[web.RouteDef]:
    """The arguments are the body's JSON or, where the body is a file, the address's query."""

    async def answer(request: web.Request) -> web.Response:
        shown = request.headers.get("Authorization", "").removeprefix("Bearer ").encode(errors="replace")
        if not (secrets.compare_digest(shown, key.encode()) and is_from_this_computer(request)):
            return web.json_response({"locked": True}, status=403)
        try:
            arguments = await _arguments_of(request)
            content = request.content.iter_chunked(_CHUNK_BYTES)
            return web.json_response(
                {"answer": await handle(request.match_info["command"], arguments, content)}
            )
        except UserError as error:
            return web.json_response({"refusal": str(error)})

    return [web.post("/app/{command}", answer)]


async def _arguments_of(request: web.Request) -> dict[str, Any]:
    if request.content_type != "application/json":
        return dict(request.query)
    try:
        return dict(json.loads(await request.read()))
    except (ValueError, TypeError, RecursionError):
        raise UserError("That command is not understood. Reload the page.") from None
