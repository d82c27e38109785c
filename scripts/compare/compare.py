"""Times oddsmith beside what an analyst would use instead. Run it with scripts/compare.sh.

Everything runs on one thread. oddsmith is timed as a whole process. The peers are timed on their
main loop alone: starting Python, compiling, and building the score tables are not counted.
"""

import csv
import subprocess
import sys
import time
from collections.abc import Callable
from math import hypot
from pathlib import Path
from statistics import median
from typing import TypeVar

import crowd_with_numba
import numpy as np
import with_icepool
import with_numba
import with_numpy
from numpy.typing import NDArray
from scores import SIDES, Showdowns, score_table

T = TypeVar("T")

ROLLS = SIDES**7
PEER_ROUNDS = 50_000_000
OUR_ROUNDS = 500_000_000
TRIALS = 10_000
TAVERN = Path(__file__).parents[2] / "examples" / "tavern-crowd.csv"


def timed(work: Callable[[], T], repeats: int) -> tuple[float, T]:
    """The median time in seconds, and the result."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return median(seconds), result


def oddsmith(arguments: str) -> list[dict[str, str]]:
    command = [sys.argv[1], *arguments.split(), "--threads", "1", "--quiet", "--format", "csv"]
    return list(csv.DictReader(subprocess.check_output(command, text=True).splitlines()))


def ways(chance: str) -> int:
    """The numerator over 12^7, which twelve digits are more than enough to pin down."""
    scaled = float(chance) * ROLLS
    if abs(scaled - round(scaled)) > 1e-3:
        sys.exit(f"{chance} is not a whole number of rolls")
    return round(scaled)


def compare_takings(
    scores: NDArray[np.int32], showdowns: Showdowns, state: NDArray[np.uint64]
) -> None:
    """Each plays the tavern's nights twice over: as its guests play, and were all to play best."""
    tables = crowd_with_numba.tables(scores)
    crowds = {
        prefix: crowd_with_numba.read_crowd(TAVERN, showdowns, all_play_best=bool(prefix))
        for prefix in ["", "best_play_"]
    }

    def takings(trials: int) -> dict[str, crowd_with_numba.Figure]:
        return {
            prefix + name: figure
            for prefix, crowd in crowds.items()
            for name, figure in crowd_with_numba.takings(tables, crowd, trials, state).items()
        }

    takings(1)
    seconds, theirs = timed(lambda: takings(TRIALS), 3)
    arguments = f"takings hand --set ties=dealer --seed 1 --trials {TRIALS}"
    our_seconds, rows = timed(lambda: oddsmith(arguments), 3)
    print(f"takings hand: oddsmith takes {our_seconds:.2f} s")
    print(f"  numba takes {seconds:.2f} s, {seconds / our_seconds:.1f} times as long")
    ours = {row["metric"]: row for row in rows}
    for name, figure in theirs.items():
        estimate, error = float(ours[name]["estimate"]), float(ours[name]["std_error"])
        apart = abs(figure.estimate - estimate) / hypot(figure.std_error, error)
        if not apart <= 5:
            sys.exit(f"numba's {name} is more than five standard errors from oddsmith's")
        print(f"  {name}: {estimate:.4g} and {figure.estimate:.4g}, {apart:.1f} errors apart")


def main() -> None:
    scores = score_table()

    our_seconds, rows = timed(lambda: oddsmith("exact hand --table starting-hands"), 21)
    ours: Showdowns = {
        (int(row["low"]) - 1, int(row["high"]) - 1): (ways(row["win"]), ways(row["tie"]))
        for row in rows
    }
    print(f"exact hand: oddsmith takes {our_seconds * 1000:.1f} ms")
    for name, (seconds, theirs) in [
        ("NumPy", timed(lambda: with_numpy.count(scores), 7)),
        ("icepool", timed(lambda: with_icepool.count(scores), 3)),
    ]:
        if theirs != ours:
            sys.exit(f"{name} and oddsmith disagree")
        print(
            f"  {name} takes {seconds:.3f} s, {seconds / our_seconds:.1f} times as long;"
            f" all {len(ours)} hands' win and tie fractions are equal"
        )

    state = np.random.default_rng(1).integers(2**64, size=4, dtype=np.uint64)
    with_numba.play(scores.ravel(), 1, state)
    seconds, (wins, _) = timed(lambda: with_numba.play(scores.ravel(), PEER_ROUNDS, state), 5)
    our_seconds, _ = timed(lambda: oddsmith(f"simulate hand --seed 1 --rounds {OUR_ROUNDS}"), 5)
    exact = sum(float(row["chance"]) * float(row["win"]) for row in rows)
    if abs(wins / PEER_ROUNDS - exact) > 5 * (exact * (1 - exact) / PEER_ROUNDS) ** 0.5:
        sys.exit("numba's win rate is more than five standard errors from the exact one")
    our_rate, rate = OUR_ROUNDS / our_seconds, PEER_ROUNDS / seconds
    print(f"simulate hand: oddsmith plays {our_rate / 1e6:.0f}M rounds a second")
    print(f"  numba plays {rate / 1e6:.0f}M, so takes {our_rate / rate:.1f} times as long")

    compare_takings(scores, ours, state)


if __name__ == "__main__":
    main()
