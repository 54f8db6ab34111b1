"""The engine beside its last release, and what refusals, odds and copies of a state cost.

It builds that release, unless SPORRAN_BEFORE names a binary of it.
"""

import os
import subprocess
from pathlib import Path
from statistics import median

from harness import BENCHES, SPORRAN, Client, print_header, print_row, run, scratch, verdict

RELEASE = "2430360"
ROUNDS = 5
QUIET = "drowword --bot plain --set narrator=off --set dawn_at=50"
REFUSING = """require("drowword"):on("before_move", function()
  if math.random(20) == 1 and {refuses} then refuse("Not now.") end
end)"""


def last_release() -> str:
    if "SPORRAN_BEFORE" in os.environ:
        return os.environ["SPORRAN_BEFORE"]
    folder = BENCHES / "target" / RELEASE
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=BENCHES.parent, capture_output=True, check=True)
    subprocess.run(["tar", "-x", "--skip-old-files"], cwd=folder, input=archive.stdout, check=True)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked"], cwd=folder, check=True)
    return str(folder / "target/release/sporran")


def best_rates(games: int, *plays: tuple[str, str]) -> list[float]:
    """Games a CPU second for each binary with its arguments. They take turns, and the best round counts."""
    flags = f"--games {games} --seed 1 --jobs 1 --json".split()
    rounds = [[run(binary, "simulate", *play.split(), *flags).cpu for binary, play in plays] for _ in range(ROUNDS)]
    return [games / min(seconds) for seconds in zip(*rounds, strict=True)]


def print_playtests(before: str) -> None:
    print_header(["Games a CPU second", "Now", "Against", "Theirs", "Ratio", "Target", "Met"])
    for name, play, games, target in (("Narrated Drowword", "drowword", 3_000, 1.5), ("Orcstabber", "orcstabber", 10_000, 1)):
        ours, theirs = best_rates(games, (SPORRAN, play), (before, play))
        ratio = ours / theirs
        print_row(name, f"{ours:,.0f}", "the last release", f"{theirs:,.0f}", f"{ratio:.2f}x", f"{target}x", verdict(ratio >= target))
    for refuses in ("true", "false"):
        Path(f"{refuses}.lua").write_text(REFUSING.format(refuses=refuses))
    ours, theirs = best_rates(3_000, *((SPORRAN, f"{QUIET} --mod {it}.lua") for it in ("true", "false")))
    slower = theirs / ours
    work = "Drowword, one Move in twenty refused"
    print_row(work, f"{ours:,.0f}", "none refused", f"{theirs:,.0f}", f"{slower:.2f}x slower", "under 3x", verdict(slower < 3))


def print_odds() -> None:
    print_header(["Over JSON lines", "Median", "Target", "Met"])
    for game, opening, line in (("drowword", "join Ash stealer", "odds charm"), ("orcstabber", "join Ash 1 1", "odds stab")):
        with Client(game) as client:
            client.send(opening)
            while client.reply["view"].get("orcs") == []:
                client.send("go")
            seconds = median(client.send(line) for _ in range(101))
        print_row(f"`{line}`", f"{seconds * 1000:.2f} ms", "1 ms", verdict(seconds <= 0.001))


def main() -> None:
    before = last_release()
    with scratch():
        print_playtests(before)
        print()
        print_odds()
    print(flush=True)
    subprocess.run(["cargo", "bench", "--quiet", "--profile", "profiling", "--bench", "copy"], cwd=BENCHES.parent, check=True)


if __name__ == "__main__":
    main()
