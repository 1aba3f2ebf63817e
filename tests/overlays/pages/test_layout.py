"""Every layout, corner, phase and fighter, with the longest names: nothing overlaps, and no text is cut."""

import json
from dataclasses import replace
from itertools import cycle, groupby, product
from pathlib import Path

from agents.hits import picture_after
from bot.formats.calls import digits_of
from bot.formats.tournament import Tournament
from bot.show.show import Show
from common.leaderboard import Callout, Leaderboard, Standing
from common.model import MOVES, Fighter, Health, Override, RoundResult
from overlays.snapshot import Greeting, MatchState, Meter, NamedVote, StageState, present_of
from tests.bot.show.ladders import enter, exchange
from tests.bot.show.shows import config_of, state
from tests.browser import also_in_old_chromium, in_browser
from tests.overlays.snapshots import FIGHTERS, PLAYED, break_snapshot, corners, frame, player, sheet, snapshot

pytestmark = [in_browser, also_in_old_chromium]

CORNERS = ("top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right")
ADDRESSES = (
    "",
    "layout=compact&corner=top-right&scale=0.8",  # the manual's example
    "corner=top-left&scale=0.6",
    "layout=compact&corner=bottom-right&scale=2",
    "layout=compact&corner=top&scale=2",
    *(f"layout={layout}&corner={corner}" for layout, corner in product(("full", "compact"), CORNERS)),
)
# Twitch allows a name 25 characters.
NAMES = ("さくらんぼ大好き侍" * 2 + "魔法少女戦士団", "Щ" * 12 + "ж" * 13, "W" * 25)
WORDS = ("!がんばれがんばれがんばれ", "!освистатьнемедленно")
SMALLEST_CARD = 0.4


def area(name, left, right, top, bottom):
    return {"name": name, "left": left, "right": right, "top": top, "bottom": bottom}


ARENA, ARENA_BARS = area("", 0, 1920, 0, 1080), area("the health bars", 0, 1920, 0, 172)
REAL, REAL_BARS = area("", 150, 1770, 0, 1080), area("the health bars", 369, 1550, 126, 174)


def phases(name):
    """Each is as full as it can be."""
    names = [name[:-1] + str(number) for number in range(8)]
    top = tuple(Standing(each, 123_456, 99) for each in names[:5])
    board = Leaderboard(12, top, top, best_backer=name, callout=Callout("rank", name, 12_345, 123_456))
    entrants = tuple(Fighter(each, each, "natural") for each in names)
    cast = tuple(replace(each, fighter=replace(each.fighter, name=name)) for each in corners(words=WORDS))
    full = {
        "corners": cast,
        "leaderboard": board,
        "lasting_score": (12_345, 9_999),
        "kind": "rehearsal",
        "cheers": 28_410,
        "jeers": 19_999,
        "name_words": dict.fromkeys(("cheer", "jeer"), f"!{name}"),
        "voters": tuple(NamedVote(each, team, 1) for each, team in zip(names, cycle(("cheer", "jeer")))),
        "hype": {"cheer": Meter(0.5), "jeer": Meter(1)},
    }
    after = full | {"backers": tuple(names), "upset": "ultimate", "upset_by": name}
    trouble = {"override": Override("jeer", 100), "health": {"chat": Health("lost")}}
    ultimates = {"hype": dict.fromkeys(("cheer", "jeer"), Meter(1, "called", name)), "keyboard": True}

    def bracket(results, wins):
        its = Tournament(entrants, 2, results)
        return MatchState("tournament", 2, its.bout.prize, wins, 3, 0, its.card(wins))

    def ending(hp):
        voters = {"cheer": 28_410, "jeer": 19_999}
        return replace(PLAYED, corners=cast, voters=voters, result=RoundResult(hp, 2400, knockout=0 in hp))

    yield "lobby", snapshot(**full, stage=StageState("lobby", countdown=10, new_fighters=True))
    yield "bracket", snapshot(**full, stage=StageState("lobby", hold="away"), match=bracket((), (0, 0)))
    yield "push", snapshot(**full, stage=StageState("fight", final_push=True), for_researchers=True)
    yield "ultimate", snapshot(**full | ultimates)
    greetings = {"raid": Greeting("raid", name, 12_345, 1), "thanks": Greeting("gift", name, 100, 2)}
    yield "raid", snapshot(**full | greetings, stage=StageState("fight", final_push=True))
    yield "trouble", snapshot(**full | trouble, stage=StageState("fight", hold="order"))
    yield "left wins", break_snapshot(**after, last_round=ending((9, 0)), for_researchers=True)
    yield "right wins", break_snapshot(**after | trouble, last_round=ending((0, 9)))
    yield "draw", break_snapshot(**full | greetings, last_round=ending((9, 9)))
    final = {"match": bracket(((2, 1),) * 6, (2, 1)), "stage": StageState("champion")}
    yield (
        "champion",
        break_snapshot(**after | final, last_round=ending((9, 0))),
    )


def ladder_phases(name):
    names = [name[:-1] + str(number) for number in range(5)]
    top = tuple(Standing(each, 123_456, 99) for each in names)
    cast = tuple(replace(each, fighter=replace(each.fighter, name=name)) for each in corners(words=WORDS))
    full = {"corners": cast, "leaderboard": Leaderboard(12, top, top), "kind": "rehearsal", "hype": None}
    enter(show := Show(config_of(show="ladder")))
    for _ in range(5):
        exchange(show, ann="!attack")
    now = state(show)
    record = {"floor": 18, "date": "2026-12-31", "callers": names, "is_new": True}
    run = now["ladder"] | {
        "floor": 17,
        "bosses": names,
        "callers": names[:4],
        "record": record,
        "clue": "late",
    }
    latest = [{"name": name, "move": move} for move in MOVES]
    call = {
        "hint": "attack",
        "digits": digits_of(1),
        "counts": dict.fromkeys(MOVES, 28_410),
        "seconds_left": 10,
    }
    asking = {
        "ladder": run,
        "call": call | {"latest": latest, "role": "agent"},
        "closed_call": None,
        "exchange": None,
    }
    read = now["exchange"] | {"outcome": "won", "read_bluff": True, "callers": names}
    yield "invitation", snapshot(**full, calling=asking, stage=StageState("lobby", hold="idle"))
    yield (
        "call",
        snapshot(**full, calling=asking | {"exchange": read}, raid=Greeting("raid", name, 12_345, 1)),
    )
    for news, hp in (("floor_won", (9, 0)), ("life_lost", (0, 9))):
        played = replace(PLAYED, corners=cast, result=RoundResult(hp, 2400, knockout=True))
        after = asking | {"ladder": run | {"news": news}, "call": None}
        yield news, break_snapshot(**full, last_round=played, calling=after)
    belt = run | {
        "holder": name,
        "defences": 12,
        "queue": names,
        "by_lot": False,
        "is_boss": False,
        "news": "belt_taken",
    }
    turn = asking | {"ladder": None, "belt": belt, "call": asking["call"] | {"caller": name}}
    turn |= {"ringside": [], "joined": {"name": name, "place": 10}}
    yield "belt's lobby", snapshot(**full, calling=turn, stage=StageState("lobby", countdown=4))
    yield "turn", snapshot(**full, calling=turn, name_words=dict.fromkeys(("cheer", "jeer"), f"!{name}"))
    yield "belt taken", break_snapshot(**full, last_round=played, calling=turn | {"call": None})


def moments(names, *, real_game=False):
    for name, fighter in names:
        for phase, now in (*phases(name), *ladder_phases(name)):
            ours = player(450, action="STAND_D_DF_FC" if phase == "ultimate" else "STAND")
            yield {
                "title": f"{phase}, {fighter}, {name[:3]}",
                "sheets": [sheet(fighter)] * 2,
                "frame": picture_after(frame(99), frame(100, ours, player(510))),
                "present": present_of(replace(now, real_game=real_game)),
            }


async def open_overlay(bot, page, address):
    await page.goto(f"{bot.url}/overlay?{address}")
    await page.wait_for_function("() => isConnected()")


async def walk(bot, page, every_case, picture):
    """A case is a moment with its obstacles."""
    faults = []
    names = [list(group) for _, group in groupby(every_case, lambda case: case[0]["title"].partition(",")[2])]
    for number, address in enumerate(ADDRESSES):
        # Each address sees every phase, and the addresses share out the names and the fighters.
        cases = names[number % len(names)]
        as_json = json.dumps(cases)  # Playwright is slow to pass anything but text
        await open_overlay(bot, page, address)
        found = await page.evaluate(
            "([cases, picture]) => JSON.parse(cases).map((each) => inspectOverlay(...each, picture))",
            [as_json, picture],
        )
        for (moment, _), each in zip(cases, found, strict=True):
            small = [f"the card is at {each['cardSize']:.2f}"] if each["cardSize"] < SMALLEST_CARD else []
            faults += [f"?{address}, {moment['title']}: {fault}" for fault in each["faults"] + small]
    return faults


async def test_over_the_arena(bot, page):
    await page.add_init_script(path=Path(__file__).with_name("layout.js"))
    await open_overlay(bot, page, "")
    cases, faults = [], []
    for moment in moments(zip(cycle(NAMES), FIGHTERS)):
        arena = await page.evaluate("(moment) => inspectArena(moment)", moment)
        assert arena["things"]
        faults += [f"{moment['title']}: {fault}" for fault in arena["faults"]]
        # A panel that the streamer puts over the fight covers that part of it, cut-ins included.
        is_fight = moment["present"]["stage"]["name"] == "fight"
        cases.append((moment, [ARENA_BARS, *([] if is_fight else arena["things"])]))
    faults += await walk(bot, page, cases, ARENA)
    assert not faults, "\n".join(faults)


async def test_over_the_real_game(bot, page):
    await page.add_init_script(path=Path(__file__).with_name("layout.js"))
    cases = [(moment, [REAL_BARS]) for moment in moments(product(NAMES, ["KESTREL"]), real_game=True)]
    faults = await walk(bot, page, cases, REAL)
    assert not faults, "\n".join(faults)
