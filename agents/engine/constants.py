"""The game's own numbers. Enum values are those of its wire protocol and log files."""

from enum import IntEnum

STAGE_WIDTH = 960
FLOOR = 640  # y grows downwards
START_X = (100, 460)
START_Y = 335
MAX_ENERGY = 300
FRAMES_PER_SECOND = 60
KEY_MEMORY = 30  # frames of keys that a gesture is read from
UNSEEN_FRAMES = 14  # a player is shown frame n - 14, and answers with the keys of frame n + 1
COMBO_GAP = 30  # frames without a touch that end a combo
LEFT_CORNER, RIGHT_CORNER = -180, 720  # sprite x, in 7.1

# The game sets no limit. Its own characters cannot keep more than about 20 in the air.
MAX_PROJECTILES = 64


class Key(IntEnum):
    """Bits of one frame's keys. L and R are stage directions."""

    A = 1
    B = 2
    C = 4
    D = 8
    L = 16
    R = 32
    U = 64


class State(IntEnum):
    STAND = 0
    CROUCH = 1
    AIR = 2
    DOWN = 3


class AttackType(IntEnum):
    NONE = 0
    HIGH = 1
    MIDDLE = 2
    LOW = 3
    THROW = 4


class Action(IntEnum):
    """In the order of Motion.csv's rows. Each B attack directly follows its A attack."""

    NEUTRAL = 0
    STAND = 1
    FORWARD_WALK = 2
    DASH = 3
    BACK_STEP = 4
    CROUCH = 5
    JUMP = 6
    FOR_JUMP = 7
    BACK_JUMP = 8
    AIR = 9
    STAND_GUARD = 10
    CROUCH_GUARD = 11
    AIR_GUARD = 12
    STAND_GUARD_RECOV = 13
    CROUCH_GUARD_RECOV = 14
    AIR_GUARD_RECOV = 15
    STAND_RECOV = 16
    CROUCH_RECOV = 17
    AIR_RECOV = 18
    CHANGE_DOWN = 19
    DOWN = 20
    RISE = 21
    LANDING = 22
    THROW_A = 23
    THROW_B = 24
    THROW_HIT = 25
    THROW_SUFFER = 26
    STAND_A = 27
    STAND_B = 28
    CROUCH_A = 29
    CROUCH_B = 30
    AIR_A = 31
    AIR_B = 32
    AIR_DA = 33
    AIR_DB = 34
    STAND_FA = 35
    STAND_FB = 36
    CROUCH_FA = 37
    CROUCH_FB = 38
    AIR_FA = 39
    AIR_FB = 40
    AIR_UA = 41
    AIR_UB = 42
    STAND_D_DF_FA = 43
    STAND_D_DF_FB = 44
    STAND_F_D_DFA = 45
    STAND_F_D_DFB = 46
    STAND_D_DB_BA = 47
    STAND_D_DB_BB = 48
    AIR_D_DF_FA = 49
    AIR_D_DF_FB = 50
    AIR_F_D_DFA = 51
    AIR_F_D_DFB = 52
    AIR_D_DB_BA = 53
    AIR_D_DB_BB = 54
    STAND_D_DF_FC = 55
