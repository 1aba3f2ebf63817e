from agents.engine.constants import Key
from agents.lab.action_logs import read_action_logs
from agents.lab.game_logs import Moment
from agents.lab.tells import TellCounts, Tells


def moment(action, hp=400, keys=None):
    return Moment("STAND", action, hp, 0, 0, 0, True, keys)


def tells(own, other):
    counts = TellCounts()
    counts.add_round(own, other)
    return counts.tells()


def test_an_attack_hits_once_at_most_and_not_through_a_guard():
    actions = [
        "STAND",
        "STAND_A",
        "STAND_A",
        "STAND_A",
        "STAND_B",
        "STAND_B",
        "CROUCH",
        "STAND_D_DF_FA",
        "DASH",
        "THROW_A",
    ]
    keys = [0, Key.A, Key.A, Key.A, Key.B, Key.B | Key.D, Key.D, Key.D, Key.D, Key.D]
    hp = [400, 400, 395, 390, 390, 388, 388, 388, 380, 380]
    other = [moment("STAND_GUARD_RECOV" if each == 388 else "STAND_RECOV", each) for each in hp]
    own = [moment(action, keys=held) for action, held in zip(actions, keys, strict=True)]
    assert tells(own, other) == Tells(idle=20, hits=50, specials=25, key_hold=3)


def test_what_cannot_be_counted_is_unknown():
    assert tells([moment("STAND")], [moment("STAND")]) == Tells(100, None, None, None)


def test_a_real_person_and_a_real_ai_are_far_apart(shared):
    person, ai = TellCounts(), TellCounts()
    for log in read_action_logs([shared / "fightingice/human/lesi-nedo-7.0beta/mcts"]):
        if log.characters == ("ZEN", "ZEN"):
            person.add_round(*log.moments)
            ai.add_round(*reversed(log.moments))
    rounded = [[round(value) for value in vars(each.tells()).values()] for each in (person, ai)]
    assert rounded == [[12, 34, 8, 6], [4, 26, 77, 1]]
