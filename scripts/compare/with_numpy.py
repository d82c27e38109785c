"""A vectorised count over the 4,368 distinct boards."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray
from scores import HANDS, SIDES, TRIPLES, Showdowns


def count(scores: NDArray[np.int32]) -> Showdowns:
    boards = np.array(list(combinations_with_replacement(range(SIDES), 5)))
    # The product of each die's place in its run of equal faces is the product of the factorials.
    places = np.tril(boards[:, :, None] == boards[:, None, :]).sum(axis=2)
    board_ways = 120 // places.prod(axis=1)
    low, high = np.array(HANDS).T
    hand_ways = np.where(low == high, 1, 2).astype(np.uint8)

    with_triple = scores[..., low, high]
    best = with_triple[tuple(boards[:, TRIPLES].transpose(2, 0, 1))].max(axis=1)
    ours, theirs = best[:, :, None], best[:, None, :]
    wins, ties = (
        board_ways @ np.einsum("bhd,d->bh", result.view(np.uint8), hand_ways)
        for result in (ours > theirs, ours == theirs)
    )
    return {hand: (int(wins[at]), int(ties[at])) for at, hand in enumerate(HANDS)}
