"""The published ranking of five twelve-sided dice, which all three peers look up."""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

SIDES = 12

# Faces count from 0 here.
HANDS = list(combinations_with_replacement(range(SIDES), 2))
TRIPLES = np.array(list(combinations(range(5), 3)))

# For each starting hand, the ways to win and to tie among the 12^7 rolls of the other dice.
Showdowns = dict[tuple[int, ...], tuple[int, int]]


def score_table() -> NDArray[np.int32]:
    """The score of every ordered roll, indexed by its five dice. The higher score wins."""
    dice = np.indices((SIDES,) * 5).reshape(5, -1).T
    copies = (dice[:, :, None] == dice[:, None, :]).sum(axis=2)
    faces = np.sort(copies * SIDES + dice, axis=1) % SIDES
    shape = copies.sum(axis=1)
    straight = (shape == 5) & (faces[:, 4] - faces[:, 0] == 4)
    ace_high = faces[:, 4] == SIDES - 1
    best_first = [
        (shape == 25) & ace_high,
        straight & ace_high,
        shape == 25,
        shape == 17,
        shape == 13,
        straight,
        shape == 11,
        shape == 9,
        shape == 7,
    ]
    category = np.select(best_first, list(range(9, 0, -1)))
    scores: NDArray[np.int64] = category * SIDES**5 + faces @ SIDES ** np.arange(5)
    return scores.astype(np.int32).reshape((SIDES,) * 5)
