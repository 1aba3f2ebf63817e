"""The control page's questions that have an answer, as `POST /api/NAME` with the arguments in JSON."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from aiohttp import web
from pydantic import validate_call

from common.errors import UserError
from overlays.web.guarded_server import is_from_this_computer


def api_routes(commands: Iterable[Callable[..., Any]]) -> list[web.RouteDef]:
    """Each command goes by its function's name, runs in a thread, and refuses with a UserError."""
    by_name = {command.__name__: validate_call(command) for command in commands}

    async def answer(request: web.Request) -> web.Response:
        if not is_from_this_computer(request):
            return web.json_response({"refusal": "Only this computer can control crowdfight."}, status=403)
        try:
            command, arguments = by_name[request.match_info["command"]], dict(await request.json())
            return web.json_response({"answer": await asyncio.to_thread(command, **arguments)})
        except (LookupError, ValueError, TypeError):
            return web.json_response({"refusal": "That is not understood. Reload the page."}, status=400)
        except UserError as error:
            return web.json_response({"refusal": str(error)}, status=409)

    return [web.post("/api/{command}", answer)]
