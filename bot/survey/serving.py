"""Running a survey until it is cancelled."""

import asyncio
import logging
from collections.abc import Callable

from bot.chat.source import ChatSource
from bot.survey.answers import Answers
from bot.survey.modes import ChatSurvey, PageSurvey
from bot.survey.pairs import Pairs
from overlays.web.guarded_server import WebServer
from overlays.web.survey_routes import survey_routes

_log = logging.getLogger(__name__)


async def serve(
    pairs: Pairs,
    answers: Answers,
    chat: ChatSource | None,
    *,
    delay: float,
    host: str,
    port: int,
    ready: Callable[[str], None],
) -> None:
    """`ready` is given the page's address. Without `chat`, people answer on that page."""
    chat_survey = ChatSurvey(pairs, answers, chat, delay) if chat else None
    server = WebServer(survey_routes(chat_survey or PageSurvey(pairs, answers)), host=host, port=port)
    await server.start()
    try:
        _log.info("The survey is at %s . Ctrl-C ends it and prints the result.", server.url)
        ready(server.url)
        await (chat.run(chat_survey.hear) if chat and chat_survey else asyncio.Event().wait())
    finally:
        await server.stop()
