"""Whole games: sporran and its peers take turns, and the best of three counts.

Our time is the whole process, with its start-up and its report. A peer times only its own loop.
"""

import sys
from math import sqrt

from harness import BENCHES, Json, Run, print_header, print_row, run, scratch, sporran, verdict

ROUNDS = 3
DAWN_AT = 50
NIGHTS = 10_000
BOARDGAME_NIGHTS = 1_000
DELVES = 10_000
DROWWORD = f"simulate drowword --bot plain --set narrator=off --set dawn_at={DAWN_AT} --games {NIGHTS}"
ORCSTABBER = f"simulate orcstabber --bot greedy --games {DELVES}"
STANDARD_ERRORS_ALLOWED = 4


def play_round() -> dict[str, Run]:
    return {
        "drowword": sporran(f"{DROWWORD} --seed 1 --json --jobs 1"),
        "drowword on two": sporran(f"{DROWWORD} --seed 1 --json --jobs 2"),
        "drowword.py": run(sys.executable, BENCHES / "scripts/drowword.py", NIGHTS, DAWN_AT),
        "boardgame.io": run("node", BENCHES / "boardgame/drowword.js", BOARDGAME_NIGHTS, DAWN_AT),
        "orcstabber": sporran(f"{ORCSTABBER} --seed 1 --json --jobs 1"),
        "orcstabber on two": sporran(f"{ORCSTABBER} --seed 1 --json --jobs 2"),
        "orcstabber.py": run(sys.executable, BENCHES / "scripts/orcstabber.py", DELVES),
    }


def print_speed(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    ratio = ours / theirs
    print_row(work, f"{ours:,.0f}", peer, f"{theirs:,.0f}", f"{ratio:.2f}x", f"{target}x", verdict(ratio >= target))


def print_speeds(runs: dict[str, list[Run]]) -> None:
    print_header(["Work", "sporran", "Against", "Theirs", "Ratio", "Target", "Met"])
    moves = max(each.report["moves"] / each.cpu for each in runs["drowword"])
    for peer, target in (("drowword.py", 2), ("boardgame.io", 40)):
        theirs = max(each.report["moves_per_second"] for each in runs[peer])
        print_speed("Drowword Moves a CPU second", moves, peer, theirs, target)
    games = max(DELVES / each.cpu for each in runs["orcstabber"])
    theirs = max(each.report["games_per_second"] for each in runs["orcstabber.py"])
    print_row("Orcstabber games a CPU second", f"{games:,.0f}", "orcstabber.py", f"{theirs:,.0f}", f"{games / theirs:.2f}x", "", "")
    for game, count in (("drowword", NIGHTS), ("orcstabber", DELVES)):
        one, two = (max(count / each.wall for each in runs[name]) for name in (game, f"{game} on two"))
        print_speed(f"{game.title()} games a second on two cores", two, "our one core", one, 1.8)


def print_agreement(what: str, ours: Json, peer: str, theirs: float, their_games: int) -> bool:
    """Returns whether the means differ by no more than chance explains. If not, the rules differ."""
    our_error = (ours["interval"][1] - ours["mean"]) / 1.96
    error = our_error * sqrt(1 + ours["count"] / their_games)
    agrees: bool = abs(ours["mean"] - theirs) <= STANDARD_ERRORS_ALLOWED * error
    print_row(what, f"{ours['mean']:.2f}", peer, f"{theirs:.2f}", verdict(agrees))
    return agrees


def print_agreements(reports: dict[str, Json]) -> bool:
    print_header(["Mean", "sporran", "Peer", "Theirs", "Agree"])
    night, delve = reports["drowword"]["metrics"], reports["orcstabber"]["metrics"]
    agreements = [
        print_agreement("Drowword Moves", night["moves"], peer, reports[peer]["mean"], games)
        for peer, games in (("drowword.py", NIGHTS), ("boardgame.io", BOARDGAME_NIGHTS))
    ]
    for metric in ("moves", "wealth", "lifespan"):
        theirs = reports["orcstabber.py"][f"mean_{metric}"]
        ours = delve[metric]
        agreements.append(print_agreement(f"Orcstabber {metric}", ours, "orcstabber.py", theirs, ours["count"]))
    return all(agreements)


def main() -> None:
    with scratch():
        rounds = [play_round() for _ in range(ROUNDS)]
    print_speeds({name: [each[name] for each in rounds] for name in rounds[0]})
    print()
    if not print_agreements({name: each.report for name, each in rounds[0].items()}):
        sys.exit("A peer plays by other rules than ours, so its ratio means nothing.")


if __name__ == "__main__":
    main()
