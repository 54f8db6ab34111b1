"""Prints the CPU seconds that icepool takes for COUNT dice of SIDES, keeping the highest KEPT."""

import sys
import time

import icepool


def main(count: int, sides: int, kept: int) -> None:
    sys.setrecursionlimit(100_000)  # It recurses once for each die.
    start = time.process_time()
    die = icepool.d(sides)
    odds = count @ die if kept == count else die.highest(count, kept)
    print(time.process_time() - start, odds.mean())


main(*map(int, sys.argv[1:]))
