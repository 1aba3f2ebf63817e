"""python -m benchmarks.rooms [ROOM...] [--rounds N] [--seed N]

A show with its defaults, a stream's usual delay and no real time, before simulated rooms.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import median

from agents.engine.constants import FRAMES_PER_SECOND
from bot.crowd.events import Vote
from bot.records.journal.entries import Entry
from bot.records.standings.points import Tally
from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.events import RoundStarted, ShowEvent, UltimateThrown
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.model import TEAMS, PlayedRound, Second
from tests.bot.show.shows import flags
from tests.standins.audience import Audience, LateViewers, Room

ROOMS = {
    **{
        f"retyper-against-{calm}": partial(Room, jeers=1, calm=calm, every=5, is_steady=True)
        for calm in (2, 3, 4)
    },
    "lone": partial(Room, cheers=1),
    "55-to-45": partial(Room, cheers=55, jeers=45),
    "unanimous": partial(Room, cheers=3),
    "tricks": partial(Room, cheers=30, jeers=10),
    **{f"late-by-{delay}": partial(LateViewers, delay) for delay in (0, 5, 10, 15)},
}


class Tricksters:
    """Five more viewers, who each try another way to earn points. Their side changes each round."""

    def __init__(self, show: Show) -> None:
        self.points = Counter[str]()
        self._show, self._tally, self._own, self._other = show, Tally(), *TEAMS

    def listen(self, event: ShowEvent) -> None:
        show = self._show
        if isinstance(event, Entry):
            self._tally.note(event)
        if isinstance(event, RoundStarted):
            self._own, self._other = self._other, self._own
            self._vote(**{"second account": self._other}, baits=self._own, loyal=self._own, flips=self._own)
            self._vote(retypes=self._own)
        elif isinstance(event, Second) and event.fighting and event.time % 5 == 0:
            self._vote(retypes=self._own, **{"second account": self._own})
            if show.board.poll.is_final_push:
                leader = max(TEAMS, key=show.crowd.round_votes.count)
                self._vote(flips=leader, **{"joins late": leader})
        elif isinstance(event, PlayedRound):
            self.points.update({each.vote.viewer: each.points for each in self._tally.awards(event)})

    def _vote(self, **teams: str) -> None:
        for viewer, team in teams.items():
            self._show.apply(Vote(self._show.time, viewer, "", team))


def figures(name: str, audience: Audience, rounds: int, seed: int) -> Iterator[str]:
    kind = "tournament" if isinstance(audience, LateViewers) else "duel"
    options = ShowOptions.of(Choices(flags(rounds=rounds, seed=seed, show=kind)), speed=math.inf)
    audience.join(show := Show(ShowConfig("replay", "", options, replay=audience)))
    thrown, tricksters = Counter[int](), Tricksters(show)
    show.listeners.append(
        lambda event: thrown.update([show.board.number] * isinstance(event, UltimateThrown))
    )
    show.listeners += [tricksters.listen] * (name == "tricks")
    FastForward(show, lambda _: None).run()
    played = show.rounds.played
    leads = [2 * each.voters[each.winner.team] - sum(each.voters.values()) for each in played if each.winner]
    yield f"won by the larger side: {sum(lead > 0 for lead in leads)} of {len(played)}"
    yield f"won by the smaller side: {sum(lead < 0 for lead in leads)}"
    yield f"ultimates a round: {thrown.total() / len(played):.2f}"
    yield f"rounds with 1 to 3: {sum(1 <= count <= 3 for count in thrown.values())}"
    yield f"knock-outs: {sum(each.result.knockout for each in played)}"
    yield f"median length: {median(each.result.frames for each in played) / FRAMES_PER_SECOND:.1f} s"
    if isinstance(audience, LateViewers):
        yield f"votes lost or given to another fighter: {audience.wronged} of {audience.invited}"
    for viewer in ("loyal", "retypes", "joins late", "flips", "baits") if tricksters.points else ():
        yield f"points a round, {viewer}: {tricksters.points[viewer] / len(played):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rooms", nargs="*", metavar="ROOM", help=", ".join(ROOMS))
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.rooms) - set(ROOMS):
        parser.error(f"there is no room {unknown.pop()}.")
    for name in options.rooms or ROOMS:
        lines = figures(name, ROOMS[name](options.seed), options.rounds, options.seed)
        print(name, *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
