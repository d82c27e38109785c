"""Exact dice algebra, with the dealer's die built once for each board."""

from itertools import combinations
from typing import cast

import icepool
import numpy as np
from numpy.typing import NDArray
from scores import HANDS, SIDES, Showdowns


def sorted_rolls(dice: int) -> list[tuple[tuple[int, ...], int]]:
    """Each distinct roll, with its ways."""
    die: icepool.Die[int] = icepool.Die(range(SIDES))
    return list(cast("icepool.Die[tuple[int, ...]]", die.pool(dice).expand()).items())


def count(scores: NDArray[np.int32]) -> Showdowns:
    table = scores.tolist()
    hand_ways = sorted_rolls(2)
    wins, ties = dict.fromkeys(HANDS, 0), dict.fromkeys(HANDS, 0)
    for board, board_ways in sorted_rolls(5):
        triples = [table[a][b][c] for a, b, c in set(combinations(board, 3))]
        best = {(low, high): max(row[low][high] for row in triples) for low, high in HANDS}
        dealer: icepool.Die[int] = icepool.Die(
            [best[hand[0], hand[1]] for hand, _ in hand_ways], times=[ways for _, ways in hand_ways]
        )
        no_stronger = dict(zip(dealer.outcomes(), dealer.quantities("<="), strict=True))
        for hand, score in best.items():
            equal = dealer.quantity(score)
            wins[hand] += board_ways * (no_stronger[score] - equal)
            ties[hand] += board_ways * equal
    return {hand: (wins[hand], ties[hand]) for hand in HANDS}
