"""`survey`: which of two fighters is more human-like?"""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from bot.cli.parser import Argument
from bot.settings.accounts import TwitchSettings
from bot.settings.lab import STUDY_FOLDER, SurveySettings
from bot.settings.output import JsonSettings
from bot.settings.show import BrowserSettings

SourcesArgument = Annotated[
    list[Path] | None,
    Argument(
        "[SOURCE...]",
        "A study (by default ./study), or two sides: each a study, a recording or a folder.",
    ),
]


def survey(
    sources: SourcesArgument,
    settings: SurveySettings,
    browser: BrowserSettings,
    twitch: TwitchSettings,
    output: JsonSettings,
) -> None:
    """Ask people which of two fighters is more human-like.

    Ctrl-C ends it and prints the result. Run it again to add answers.

    Example: crowdfight survey study my-rounds --ask-chat mychannel
    """
    from bot.chat.twitch.source import TwitchChat
    from bot.cli.browser import open_in_browser
    from bot.cli.tables import print_table
    from bot.event_loop import run_until_interrupted
    from bot.survey.answers import open_answers, read_answers
    from bot.survey.pairs import make_pairs
    from bot.survey.results import result_rows, tally
    from bot.survey.serving import serve

    if not settings.result:
        chat = TwitchChat(settings.ask_chat, url=twitch.twitch_url) if settings.ask_chat else None
        pairs = make_pairs(
            sources or [STUDY_FOLDER], settings.agents if "agents" in settings.model_fields_set else ()
        )
        ready = (lambda url: None) if browser.no_browser else open_in_browser
        with open_answers(settings.answers, pairs) as answers, suppress(KeyboardInterrupt):
            run_until_interrupted(
                serve(pairs, answers, chat, host=settings.host, port=settings.port, ready=ready)
            )

    result = tally(read_answers(settings.answers))
    if output.json_:
        print(json.dumps(asdict(result)))
        return
    print_table(f"More human-like (people who answered: {result.people})", *result_rows(result))
    if result.reasons:
        rows = ((reason.pair, reason.chosen, reason.text) for reason in result.reasons)
        print_table("Reasons", ["Pair", "Chose", "Because"], rows, text_columns=3)
