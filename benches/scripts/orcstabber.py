#!/usr/bin/env python3
"""Orcstabber as a designer would script it: the `greedy` bot, no engine and no text.

Usage: orcstabber.py GAMES. Prints games per CPU second, the endings and the means, to set beside
`sporran simulate orcstabber`. The two tables repeat the numbers in content/orcstabber/tables.
"""

import json
import sys
import time
from collections import Counter
from dataclasses import dataclass
from random import random, seed

# Rations, Arrows, Armor, Wealth.
BACKGROUNDS = [(2, 0, 0, 0), (1, 0, 0, 0), (0, 3, 0, 0), (0, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 20)]
STAB_BY_MOTIVE = [0, 1, 1, 2, 2, 3]
# Harm, extra Rations, extra Loot.
ORCS = [(0, 1, 0), (1, 0, 0), (1, 0, 0), (1, 0, 0), (1, 0, 0), (2, 0, 1)]
LOOT_ON_BODY = [0, 0, 0, 1, 1, 2]
# Wealth, or an effect. The bot never uses an item, so those count for their Wealth alone.
LOOT: list[int | str] = [
    *(1, 0, 0, 0, 0, 0),
    *(1, 1, 1, 1, 1, 1),
    *(2, 2, 2, 2, 2, 2),
    *(3, 3, 3, 3, 3, 4),
    *(4, 5, 5, 8, 12, 1),
    *("lunch", "biscuit", "helmet", "bow", "box", "review"),
]
# The only chambers that do anything on entry, counted from 0.
SKYLIGHT, DAMP = 33, 34
DEADLY_HARM = 7


@dataclass(slots=True)
class Champion:
    stab: int
    rations: int
    arrows: int
    armor: int
    wealth: int
    harm: int = 0
    forward: int = 0
    unfed: int = 0
    is_hungry: bool = False
    moves: int = 0


def d6() -> int:
    return int(random() * 6) + 1


def gain_loot(champion: Champion, count: int) -> None:
    for _ in range(count):
        item = LOOT[int(random() * 36)]
        if isinstance(item, int):
            champion.wealth += item
        elif item == "lunch":
            champion.rations += 1
        elif item == "biscuit":
            champion.rations += 2
        elif item == "helmet":
            champion.armor += 1
        elif item == "bow":
            champion.arrows += 2
        elif item == "review":
            champion.forward = 1
        else:
            champion.harm += 1
            if champion.harm >= DEADLY_HARM:
                return


def fight(champion: Champion, orc: tuple[int, int, int]) -> None:
    orc_harm, rations, loot = orc
    while True:
        harm = orc_harm
        if champion.arrows:
            champion.arrows -= 1
            harm = 0
        total = d6() + d6() + champion.stab + champion.forward - champion.is_hungry
        champion.forward = 0
        champion.moves += 1
        if total >= 7:
            harm -= 1
        if harm > 0:
            absorbed = min(harm, champion.armor)
            champion.armor -= absorbed
            champion.harm += harm - absorbed
            if champion.harm >= DEADLY_HARM:
                return
        if total >= 7:
            champion.rations += rations
            gain_loot(champion, LOOT_ON_BODY[d6() - 1] + loot + (total >= 10))
            return


def enter_chamber(champion: Champion) -> None:
    chamber = int(random() * 36)
    if chamber == SKYLIGHT:
        champion.forward = 1
    elif chamber == DAMP and champion.rations:
        champion.rations -= 1
    if d6() + d6() + champion.unfed >= 10:
        champion.harm += champion.is_hungry
        champion.is_hungry = True
        if champion.harm >= DEADLY_HARM:
            return
    champion.unfed += 1
    total = d6() + d6()
    if total >= 7:
        for _ in range(2 if total >= 10 else 1):
            if champion.harm < DEADLY_HARM:
                fight(champion, ORCS[d6() - 1])
    elif d6() >= 5:
        gain_loot(champion, 1)


def play_game() -> Champion:
    rations, arrows, armor, wealth = BACKGROUNDS[d6() - 1]
    champion = Champion(STAB_BY_MOTIVE[d6() - 1], rations + d6() - 1, arrows, armor, wealth)
    while champion.wealth < 30 and champion.harm < 5:
        if champion.is_hungry and champion.rations:
            champion.rations -= 1
            champion.is_hungry, champion.unfed = False, 0
        enter_chamber(champion)
    return champion


def main() -> None:
    games = int(sys.argv[1])
    seed(1)
    living: Counter[int] = Counter()
    wealth = moves = lifespan = 0
    start = time.process_time()
    for _ in range(games):
        champion = play_game()
        wealth += champion.wealth
        moves += champion.moves
        if champion.harm < DEADLY_HARM:
            lifespan += champion.harm + 1
            living[min(champion.wealth // 10, 3) + 1] += 1
    seconds = time.process_time() - start
    left = living.total()
    report = {
        "games_per_second": games / seconds,
        "endings": {"killed": games - left, "left": left},
        "mean_wealth": wealth / games,
        "mean_moves": moves / games,
        "mean_lifespan": lifespan / left if left else None,
        "living": dict(sorted(living.items())),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
