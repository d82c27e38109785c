"""A crowd's nights in a compiled loop: the hand table at its default limits, ties to the dealer.

As in oddsmith, a hand is one look-up, a guest's wait is drawn in one step, and the profit comes
from each stake times its exact edge. Only the chairs that are taken get dice.
"""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scores import SIDES, TRIPLES, Showdowns
from with_numba import rotate

CHAIRS, ROUNDS, NIGHTS = 7, 120, 30
MAX_ANTE, COST, BANK = 100, 50, 5000
# A round can lose the ante and the play wager.
COVER = 2
PAIRS = SIDES * SIDES
BOARDS = SIDES**5


class Tables(NamedTuple):
    # For each ordered board, its row of `best`: the best score of each ordered pair of dice there.
    rows: NDArray[np.uint16]
    best: NDArray[np.uint16]


class Crowd(NamedTuple):
    """One entry for each kind of guest."""

    mean_wait: NDArray[np.float64]
    purse: NDArray[np.int64]
    ante: NDArray[np.int64]
    rounds: NDArray[np.int64]
    goal: NDArray[np.int64]
    doubles: NDArray[np.bool_]
    # By ordered pair of dice.
    plays: NDArray[np.bool_]
    edge: NDArray[np.float64]


class Figure(NamedTuple):
    estimate: float
    std_error: float


def tables(scores: NDArray[np.int32]) -> Tables:
    ranks = np.unique(scores, return_inverse=True)[1].astype(np.uint16).reshape(-1, PAIRS)
    ordered = np.sort(np.indices((SIDES,) * 5).reshape(5, -1).T, axis=1)
    boards, rows = np.unique(ordered, axis=0, return_inverse=True)
    triples = boards[:, TRIPLES] @ np.array([PAIRS, SIDES, 1])
    return Tables(rows.astype(np.uint16), ranks[triples].max(axis=1))


def read_crowd(path: Path, showdowns: Showdowns, *, all_play_best: bool) -> Crowd:
    """Knows the strategies and betting systems that the tavern's guests use, and no others."""
    guests = list(csv.DictReader(path.read_text().splitlines()))
    dice = np.indices((SIDES, SIDES)).reshape(2, -1).T
    wins = np.array([showdowns[min(pair), max(pair)][0] for pair in dice]) / SIDES**7
    if_played = 2 * (2 * wins - 1)

    def plays(strategy: str) -> NDArray[np.bool_]:
        if all_play_best or strategy == "optimal":
            return np.asarray(if_played > -1)
        least = 0 if strategy == "always" else int(strategy.removeprefix("sum:"))
        return np.asarray(dice.sum(axis=1) + 2 >= least)

    def whole(column: str) -> NDArray[np.int64]:
        return np.array([int(guest[column] or 2**62) for guest in guests])

    charts = np.array([plays(guest["strategy"]) for guest in guests])
    return Crowd(
        mean_wait=-1 / np.log1p([-float(guest["per_night"]) / ROUNDS for guest in guests]),
        purse=whole("purse"),
        ante=np.minimum(whole("ante"), MAX_ANTE),
        rounds=whole("rounds"),
        goal=whole("goal"),
        doubles=np.array([guest["betting"] == "martingale" for guest in guests]),
        plays=charts,
        edge=-np.where(charts, if_played, -1).mean(axis=1),
    )


@njit(inline="always")
def next_word(state: NDArray[np.uint64]) -> np.uint64:
    """One step of xoshiro256++."""
    s0, s1, s2, s3 = state[0], state[1], state[2] ^ state[0], state[3] ^ state[1]
    word: np.uint64 = rotate(s0 + state[3], 23) + s0
    state[0], state[1] = s0 ^ s3, s1 ^ s2
    state[2], state[3] = s2 ^ (s1 << np.uint64(17)), rotate(s3, 45)
    return word


@njit(inline="always")
def wait(mean: float, state: NDArray[np.uint64]) -> int:
    uniform = np.int64((next_word(state) >> np.uint64(11)) + np.uint64(1)) / 2.0**53
    return int(-np.log(uniform) * mean)


@njit(inline="always")
def pick(word: np.uint64, outcomes: int) -> int:
    """From a word's low 32 bits without rejection, which is a bias under one in 10,000."""
    return int(((word & np.uint64(0xFFFF_FFFF)) * np.uint64(outcomes)) >> np.uint64(32))


@njit(error_model="numpy")
def play_nights(
    tables: Tables, crowd: Crowd, nights: int, state: NDArray[np.uint64]
) -> NDArray[np.float64]:
    """For each night: its take, the lowest that stood, and its stakes times their edges."""
    results = np.empty((3, nights))
    comes = np.empty(len(crowd.ante), np.int64)
    # Chairs are all alike, so those who are seated are kept at the front.
    kinds, purses, antes, leaves = np.empty((4, CHAIRS), np.int64)
    for night in range(nights):
        for kind in range(len(comes)):
            comes[kind] = wait(crowd.mean_wait[kind], state)
        next_arrival = comes.min()
        seated = take = low = 0
        expected = 0.0
        for now in range(ROUNDS):
            if now == next_arrival:
                for kind in range(len(comes)):
                    if comes[kind] == now:
                        comes[kind] += 1 + wait(crowd.mean_wait[kind], state)
                        if seated < CHAIRS:
                            kinds[seated], purses[seated] = kind, crowd.purse[kind]
                            antes[seated] = crowd.ante[kind]
                            leaves[seated] = now + crowd.rounds[kind] - 1
                            seated += 1
                next_arrival = comes.min()

            word = next_word(state)
            row = tables.rows[pick(word, BOARDS)]
            dealer = tables.best[row, pick(word >> np.uint64(32), PAIRS)]
            for at in range(seated - 1, -1, -1):
                kind, ante, hand = kinds[at], antes[at], pick(next_word(state), PAIRS)
                plays = np.int64(crowd.plays[kind, hand])
                wins = plays & np.int64(tables.best[row, hand] > dealer)
                gain = ante * (4 * wins - plays - 1)
                purse = purses[at] = purses[at] + gain
                take -= gain
                expected += ante * crowd.edge[kind]
                base = crowd.ante[kind]
                if crowd.doubles[kind]:
                    antes[at] = min(base if wins else 2 * ante, MAX_ANTE, purse // COVER)
                if now == leaves[at] or purse < COVER * base or purse >= crowd.goal[kind]:
                    seated -= 1
                    kinds[at], purses[at] = kinds[seated], purses[seated]
                    antes[at], leaves[at] = antes[seated], leaves[seated]
            low = min(low, take)
        results[0, night], results[1, night], results[2, night] = take, low, expected
    return results


def takings(
    tables: Tables, crowd: Crowd, trials: int, state: NDArray[np.uint64]
) -> dict[str, Figure]:
    """The metrics of these names in `oddsmith takings`."""
    take, low, expected = play_nights(tables, crowd, trials * NIGHTS, state).reshape(3, trials, -1)
    profit = take - COST
    lowest = profit.cumsum(axis=1) - profit + np.minimum(low, profit)
    samples = {"profit_per_night": expected - COST, "house_ruin": lowest.min(axis=1) < -BANK}
    return {name: Figure(it.mean(), it.std() / it.size**0.5) for name, it in samples.items()}
