"""From a show to what its views are shown."""

from agents.plan import HUMAN
from bot.show.show import Show
from overlays.snapshot import NamedVote, RoundState, Snapshot

_NAMED_VOTERS = 12


def snapshot_of(show: Show) -> Snapshot:
    now, board, fight = show.time, show.board, show.config.schedule.fight
    reading, recent = show.crowd.reading(now), show.crowd.recent(now, _NAMED_VOTERS)
    has_person = any(corner.player == HUMAN for corner in board.corners)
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
        override=show.crowd.override,
        voters=tuple(NamedVote(vote.name, vote.team, now - vote.time) for vote in recent),
        removals=show.removals,
        votes=show.crowd.votes,
        dropped_messages=sum(source.dropped for source in show.config.sources),
        last_message_age=None if show.last_message is None else now - show.last_message,
        rehearsal_crowd=show.simulated_room,
        corners=board.corners,
        hp=board.hp,
        round=RoundState(board.number, board.phase, board.frame, fight.round_frames, fight.start_hp),
        last_round=board.played[-1] if board.phase == "break" else None,
        backers=tuple(vote.name for vote in board.backers),
        score=board.score,
        history=tuple(show.history),
        frames=board.frames,
        late_frames=board.late_frames,
        real_game=not fight.is_built_in,
        keyboard=fight.is_built_in and has_person and board.frames > 0,
        difficulty=board.difficulty,
        next_agent=show.next_players["agent"],
        agents=tuple(show.choices["agent"]),
        next_opponent=show.next_players["opponent"],
        opponents=tuple(show.choices["opponent"]),
        ghost=show.ghost,
        refusal=show.refusal,
    )
