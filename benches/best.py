"""The best play: solving and rollouts beside OpenSpiel, what the search bot wins, and how long a hint takes.

Our time is the whole process, with its start-up and its report. OpenSpiel times only its own loop.
"""

import sys
from pathlib import Path

from harness import BENCHES, Client, print_header, print_row, run, scratch, sporran, verdict

PIG = BENCHES.parent / "examples/pig.lua"
PEER = (BENCHES / "target/open_spiel/bin/python", BENCHES / "scripts/open_spiel_pig.py")
PIG_STATES, PIG_VALUE = 43_776, 0.465443
CHAMPIONS = 400
HINTS = [("Pig", f"{PIG}", [], "hint won"), ("Orcstabber", "orcstabber", ["auto", "go"], "/hint")]
HINTS += [("Drowword", "drowword", ["muster"], "hint")]


def print_ratio(work: str, ours: float, theirs: float) -> None:
    print_row(work, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}x", "5x", verdict(ours >= 5 * theirs))


def main() -> bool:
    solved = min((sporran(f"solve {PIG} --goal won --seed 1 --json") for _ in range(3)), key=lambda each: each.cpu)
    # Without its bot, Pig's rollouts are random, as the peer's are. It does not fit in 1 MB, and so is searched.
    Path("no_bot.lua").write_text('require("pig"):remove("bots", "twenty")')
    searched = sporran(f"simulate {PIG} --mod no_bot.lua --bot best --goal won --memory 1 --games 5 --jobs 1 --json")
    print_header(["Work", "sporran", "OpenSpiel", "Ratio", "Target", "Met"])
    print_ratio("States solved a CPU second", solved.report["states"] / solved.cpu, run(*PEER, "solve").report["rate"])
    rollouts = searched.report["best"]["rollouts"]
    print_ratio("Rollouts a CPU second", rollouts / searched.cpu, run(*PEER, "search").report["rate"])

    print()
    print_header(["Work", "sporran", "Target", "Met"])
    print_row("Pig solved, with its strategy", f"{solved.wall:.2f} s", "3 s", verdict(solved.wall <= 3))
    for name, game, before, line in HINTS:
        with Client(game) as client:
            for command in before:
                client.send(command)
            seconds = client.send(line)
        print_row(f"The first `hint` in {name}", f"{seconds:.2f} s", "1 s", verdict(seconds <= 1))
    best, greedy = (sporran(f"simulate orcstabber --bot {bot} --games {CHAMPIONS} --seed 1 --json") for bot in ("best", "greedy"))
    princes = [100 * each.report["metrics"]["prince"]["mean"] for each in (best, greedy)]
    gain, seconds = princes[0] - princes[1], best.cpu / CHAMPIONS
    figure = f"{princes[0]:.1f}% against {princes[1]:.1f}%"
    print_row(f"Princes in {CHAMPIONS} games, `best` against `greedy`", figure, "18 points more", verdict(gain >= 18))
    print_row("CPU time for one of those games", f"{seconds:.2f} s", "1 s", verdict(seconds <= 1))
    return bool(solved.report["states"] == PIG_STATES and abs(solved.report["value"] - PIG_VALUE) < 1e-6)


if __name__ == "__main__":
    with scratch():
        sys.exit(None if main() else "Pig's solution is wrong.")
