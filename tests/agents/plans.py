from agents.plan import FightPlan
from common.model import P1, paired


def one_steered(*, agent, opponent, agent_side=P1, **details):
    """The plan of a fight in which only the agent follows F."""
    return FightPlan(
        entrants=paired(agent_side, agent, opponent), steering=paired(agent_side, 1, 0), **details
    )
