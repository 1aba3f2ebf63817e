"""From a show to what its views are shown."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from agents.plan import follows_f
from bot.app.calls_state import calls_state
from bot.app.ringside_state import named_corners
from bot.crowd.events import Vote
from bot.crowd.words import words_for
from bot.formats import KINDS
from bot.records.names.gate import Gate
from bot.show.show import Show
from bot.show.thanks import Thanked
from common.leaderboard import Leaderboard
from common.model import TEAMS, Corner, Hold, Override, Pair, Team, side_of
from common.words import translated_look
from overlays.snapshot import Chosen, Greeting, MatchState, Meter, NamedVote, RoundState, Snapshot, StageState

_NAMED_VOTERS = 12
_NOTICE_SECONDS = 6
_OUTCOME_SECONDS = 2.5
_HOLDS: tuple[Hold, ...] = (
    "order",
    "away",
    "off_air",
    "loading",
    "paused",
    "idle",
)  # the first that applies is given
_NO_STANDINGS, _NO_NAMES = Leaderboard(), Gate()


def snapshot_of(
    show: Show, gate: Gate = _NO_NAMES, leaderboard: Leaderboard = _NO_STANDINGS, withdrawals: int = 0
) -> Snapshot:
    now, board, fight, settings = show.time, show.board, show.board.fight, show.options.settings
    reading, recent = show.crowd.reading(now), show.crowd.recent(now, _NAMED_VOTERS)
    if callout := leaderboard.callout:
        look = translated_look(callout.look, show.options.words)
        leaderboard = replace(leaderboard, callout=callout._replace(look=look))
    person = show.rounds.challengers.among(board.corners)

    invited, last = (
        named_corners(show, gate, board.invited),
        board.last_round if board.phase == "break" else None,
    )

    def shown(vote: Vote | None) -> str:
        return gate.shown(vote.who) if vote else ""

    def greeting(each: Thanked | None) -> Greeting | None:
        return Greeting(each.kind, gate.shown(each.giver), each.amount, each.number) if each else None

    return Snapshot(
        time=now,
        kind=show.config.kind,
        health=dict(show.health),
        f=reading.f,
        pf=reading.pf,
        nf=reading.nf,
        cheers=reading.cheers,
        jeers=reading.jeers,
        tuning=show.crowd.tuning,
        reach=show.crowd.reach(now),
        name_words=_name_words(show, invited),
        hype={team: _meter(show, team, shown) for team in TEAMS} if board.has_hype else None,
        leaderboard=leaderboard,
        override=show.crowd.override,
        voters=tuple(
            NamedVote(shown(vote), vote.team, now - vote.time, vote.source) for vote in recent if shown(vote)
        ),
        removals=show.voting.removals + withdrawals,
        votes=show.crowd.votes,
        dropped_messages=sum(source.dropped for source in show.config.sources),
        last_message_age=None if show.last_message is None else now - show.last_message,
        rehearsal_crowd=show.simulated_room,
        raid=greeting(show.thanks.raid(now)),
        thanks=greeting(show.thanks.shown(now)),
        corners=named_corners(show, gate, board.corners),
        invited=invited,
        delay=board.poll.delay,
        hp=board.hp,
        round=RoundState(
            board.number, board.phase, board.frame, fight.round_frames, fight.start_hp, fight.start_hps
        ),
        last_round=last and replace(last, corners=named_corners(show, gate, last.corners)),
        backers=tuple(filter(None, map(shown, board.backers))),
        upset=board.upset,
        upset_by=shown(board.upset_by),
        added_lead=board.target_shift,
        called_lead=board.called_lead,
        calling=calls_state(show, gate, leaderboard),
        stage=_stage(show),
        match=_match(show),
        score=board.contest.score,
        happenings=[
            {**each.details, "number": each.number, "kind": each.kind} for each in show.happenings.fresh(now)
        ],
        history=tuple(show.history.seconds),
        frames=board.frames,
        late_frames=board.late_frames,
        real_game=not fight.is_built_in,
        keyboard=fight.is_built_in and board.has_person and board.frames > 0,
        difficulty=fight.difficulty,
        lasting_score=(person.wins, person.losses) if person else None,
        chosen=_chosen(show),
        ghost=show.ghost,
        sound=settings.sound,
        refusal=show.rounds.refusal,
        for_researchers=settings.research,
        follows_votes=fight.steers_skill
        or any(each.steering and follows_f(each.player) for each in board.corners),
    )


def menus_of(show: Show) -> dict[str, list[str]]:
    """What the control page offers, by setting."""
    (agent, opponent), roster = show.options.lineup.pair, show.rounds.roster
    players = [*roster.players, *filter(None, [show.ghost.player])]
    return {
        "agent": list(dict.fromkeys((*filter(follows_f, players), agent.player))),
        "opponent": list(dict.fromkeys((*players, opponent.player))),
        "character": list(roster.characters),
        "opponent_character": list(roster.characters),
    }


def _chosen(show: Show) -> Chosen:
    """Namesakes among the characters are told apart by their folders."""
    options, menus = show.options, menus_of(show)
    names = {each: options.lineup.names.get(each, each.title()) for each in menus["character"]}
    counts = Counter(names.values())
    return Chosen(
        show=options.choices.kind,
        shows={name: kind.label for name, kind in KINDS.items()},
        is_called=bool(KINDS[options.choices.kind].house),
        first_to=options.settings.first_to,
        pair=options.lineup.pair,
        agents=menus["agent"],
        opponents=menus["opponent"],
        characters={each: name if counts[name] == 1 else f"{name} ({each})" for each, name in names.items()},
    )


def _match(show: Show) -> MatchState:
    contest = show.board.contest
    number = contest.rounds + (show.board.phase != "break")
    bout, card = contest.bout, contest.format.card(contest.wins)
    return MatchState(
        contest.name, bout.first_to, bout.prize, contest.wins, number, show.board.earlier_matches, card
    )


def _stage(show: Show) -> StageState:
    stages, poll, is_fight = show.stages, show.board.poll, show.board.phase == "fight"
    return StageState(
        stages.current,
        is_ending=stages.is_ending,
        countdown=stages.countdown(show.time),
        hold=next((hold for hold in _HOLDS if hold in stages.holds), None),
        final_push=is_fight and poll.is_final_push and not show.crowd.override,
        votes_open=not (
            stages.is_ending or show.crowd.override == Override() or (is_fight and not poll.is_open)
        ),
        new_fighters=show.voting.cleared is not None and show.time - show.voting.cleared < _NOTICE_SECONDS,
    )


def _name_words(show: Show, invited: Pair[Corner]) -> dict[Team, str]:
    """A word that --cheer-words or --jeer-words has taken means what they say. One of a hidden name goes."""
    taken = show.voting.parser.words.teams
    shown = {word for corner in invited for word in words_for(corner.name)} - taken.keys()
    return {team: word for word, team in reversed(show.voting.fighter_words.items()) if word in shown}


def _meter(show: Show, team: Team, shown: Callable[[Vote], str]) -> Meter:
    board, level = show.board, round(show.voting.hype.levels[team], 3)
    theirs = [each for each in board.ultimates if each.side == side_of(board.corners, team)]
    if not theirs or board.phase != "fight":
        return Meter(level)
    if not (outcome := theirs[-1].outcome):
        return Meter(level, "called", shown(theirs[-1].vote))
    if show.time - theirs[-1].ended > _OUTCOME_SECONDS:
        return Meter(level)
    return Meter(level, "landed" if outcome.landed else "missed", shown(theirs[-1].vote))
