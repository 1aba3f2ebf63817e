"""Running a survey until it is cancelled."""

import asyncio
import logging
from collections.abc import Callable

from bot.chat.events import ChatSource
from bot.survey.answers import Answers
from bot.survey.desks import ChatDesk, PageDesk
from bot.survey.pairs import Pairs
from overlays.survey import survey_routes
from overlays.web import WebServer

_log = logging.getLogger(__name__)


async def serve(
    pairs: Pairs,
    answers: Answers,
    chat: ChatSource | None,
    *,
    host: str,
    port: int,
    ready: Callable[[str], None],
) -> None:
    """`ready` is given the page's address. Without `chat`, people answer on that page."""
    chat_desk = ChatDesk(pairs, answers, chat) if chat else None
    server = WebServer(survey_routes(chat_desk or PageDesk(pairs, answers)), host=host, port=port)
    await server.start()
    try:
        _log.info("The survey is at %s . Ctrl-C ends it and prints the result.", server.url)
        ready(server.url)
        await (chat.run(chat_desk.hear) if chat and chat_desk else asyncio.Event().wait())
    finally:
        await server.stop()
