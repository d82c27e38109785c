"""A compiled loop over the score table, with an inlined generator and a round from one word."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scores import SIDES


@njit(inline="always")
def rotate(word: np.uint64, by: int) -> np.uint64:
    return (word << np.uint64(by)) | (word >> np.uint64(64 - by))


@njit()
def play(scores: NDArray[np.int32], rounds: int, state: NDArray[np.uint64]) -> tuple[int, int]:
    """Counts one player's wins and ties. `state` seeds xoshiro256++."""
    s0, s1, s2, s3 = state[0], state[1], state[2], state[3]
    pairs = np.uint64(SIDES * SIDES)
    board = np.empty(5, np.uint64)
    wins = ties = 0
    for _ in range(rounds):
        # Taking nine dice from 64 bits without rejection leaves a bias under one in a billion.
        word = rotate(s0 + s3, 23) + s0
        shifted = s1 << np.uint64(17)
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        s2 ^= shifted
        s3 = rotate(s3, 45)

        player, word = word % pairs, word // pairs
        dealer, word = word % pairs, word // pairs
        for die in range(5):
            board[die], word = word % np.uint64(SIDES), word // np.uint64(SIDES)
        ours = theirs = np.int32(0)
        for a in range(3):
            for b in range(a + 1, 4):
                for c in range(b + 1, 5):
                    triple = board[a] * pairs + board[b] * np.uint64(SIDES) + board[c]
                    ours = max(ours, scores[triple * pairs + player])
                    theirs = max(theirs, scores[triple * pairs + dealer])
        wins += int(ours > theirs)
        ties += int(ours == theirs)
    return wins, ties
