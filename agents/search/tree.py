"""The open-loop tree: a node is a sequence of the agent's own actions, and holds no game state."""

from math import inf, log, sqrt
from typing import Annotated

from agents.compiling import inlined
from agents.records import Byte, Record
from agents.search.menus import MAX_MENU, Menu
from agents.search.rng import Rng, roll

ROOT = 0
MAX_DEPTH = 3
_MAX_NODES = sum(MAX_MENU**depth for depth in range(MAX_DEPTH + 1))


class Node(Record):
    mean_score: float
    doubt: float  # 1 / sqrt(visits), kept so that selection needs no root or division
    visits: int
    parent: int
    first_child: int  # 0 for a leaf
    tried_children: int
    choice: Byte  # the action's place in the menu


class Tree(Record):
    count: int
    menu: Menu  # every node has the same children
    nodes: Annotated[list[Node], _MAX_NODES]


@inlined
def clear(tree: Tree) -> None:
    tree.count = 0
    _add_node(tree, ROOT)


@inlined
def expand(tree: Tree, parent: int, rng: Rng) -> None:
    """Children are stored shuffled, which is the order in which they are first tried."""
    first = tree.nodes[parent].first_child = tree.count
    for choice in range(tree.menu.count):
        _add_node(tree, parent)
        swapped = tree.nodes[first + roll(rng, choice + 1)]
        tree.nodes[first + choice].choice = swapped.choice
        swapped.choice = choice


@inlined
def select_child(tree: Tree, parent: int, exploration: float, normalised: bool) -> int:
    """An untried child, else the best by UCB1: mean + C sqrt(2 ln N / n).

    `normalised` is BEAI's variant: siblings' means are rescaled to 0..1, and N counts the whole search.
    """
    node = tree.nodes[parent]
    if node.tried_children < tree.menu.count:
        node.tried_children += 1
        return node.first_child + node.tried_children - 1
    bonus = exploration * sqrt(2 * log(tree.nodes[ROOT].visits if normalised else node.visits))
    if normalised:
        # Stretching the bonus ranks the children as shrinking their means would.
        bonus *= _spread_of_means(tree, node.first_child)
    best, best_bound = 0, -inf
    for child in range(node.first_child, node.first_child + tree.menu.count):
        bound = tree.nodes[child].mean_score + bonus * tree.nodes[child].doubt
        if bound > best_bound:
            best, best_bound = child, bound
    return best


@inlined
def back_up(tree: Tree, leaf: int, score: float) -> None:
    index = leaf
    while True:
        node = tree.nodes[index]
        node.visits += 1
        node.mean_score += (score - node.mean_score) / node.visits
        node.doubt = 1 / sqrt(node.visits)
        if index == ROOT:
            return
        index = node.parent


@inlined
def most_visited_action(tree: Tree) -> int:
    """Ties go to the earliest in the menu."""
    first = tree.nodes[ROOT].first_child
    best = tree.nodes[first]
    for child in range(first + 1, first + tree.menu.count):
        node = tree.nodes[child]
        if node.visits > best.visits or (node.visits == best.visits and node.choice < best.choice):
            best = node
    return tree.menu.actions[best.choice]


@inlined
def _add_node(tree: Tree, parent: int) -> None:
    node = tree.nodes[tree.count]
    node.mean_score = node.doubt = 0.0
    node.visits = node.first_child = node.tried_children = 0
    node.parent = parent
    tree.count += 1


@inlined
def _spread_of_means(tree: Tree, first_child: int) -> float:
    """1 when all are equal, which leaves the choice to the bonus."""
    lowest, highest = inf, -inf
    for child in range(first_child, first_child + tree.menu.count):
        lowest = min(lowest, tree.nodes[child].mean_score)
        highest = max(highest, tree.nodes[child].mean_score)
    return highest - lowest if highest - lowest > 1e-9 else 1.0
