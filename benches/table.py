"""The table: how soon a Move reaches twelve players, beside boardgame.io's server, and how soon one can rejoin."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from harness import BENCHES, SPORRAN, Client, print_header, print_row, run, scratch, verdict

MOVES = int(os.environ.get("MOVES", "1000"))
COMMANDS = int(os.environ.get("COMMANDS", "10000"))
MOST_MILLISECONDS = 20
NODE = BENCHES / "boardgame"
DROWWORD = "drowword --set narrator=off --set dawn_at=50"


@contextmanager
def server(*command: str | Path) -> Iterator[str]:
    """Gives the first line that it prints."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@contextmanager
def table(save: str) -> Iterator[str]:
    with server(SPORRAN, "serve", *DROWWORD.split(), "--seed", "1", "--save", save, "--port", "0", "--json") as line:
        yield json.loads(line)["url"]


def time_moves(kind: str, url: str) -> tuple[float, float]:
    """The median and the 99th percentile."""
    times = run("node", NODE / "players.js", kind, url, MOVES).report["times"]
    return median(times), quantiles(times, n=100, method="inclusive")[-1]


def print_moves() -> None:
    with table("night.json") as url:
        ours, our_worst = time_moves("sporran", url)
    with server("node", NODE / "server.js", "storage") as port:
        theirs, their_worst = time_moves("boardgame", f"http://127.0.0.1:{port}/")
    print_header(["A Move reaches 12 players", "sporran", "boardgame.io", "Ratio", "Target", "Met"])
    print_row("Median", f"{ours:.2f} ms", f"{theirs:.2f} ms", f"{theirs / ours:.2f}x", "2x", verdict(theirs >= 2 * ours))
    cells = f"{our_worst:.2f} ms", f"{their_worst:.2f} ms", f"{their_worst / our_worst:.2f}x"
    print_row("99 times in 100", *cells, f"{MOST_MILLISECONDS} ms", verdict(our_worst <= MOST_MILLISECONDS))


def print_rejoining() -> None:
    with Client(f"{DROWWORD} --save long.json") as client:
        client.send("join Ash stealer")
        for _ in range(COMMANDS):
            client.send("/skip" if client.reply["question"] else "nightfall" if client.reply["ending"] else "steal")
    start = perf_counter()
    with table("long.json") as url:
        restart = (perf_counter() - start) * 1000
        rejoined = run("node", NODE / "rejoin.js", url).report
    assert rejoined["is_whole"]
    print_header([f"After {COMMANDS:,} commands", "Time", "Within a second"])
    for what, milliseconds in (("The server starts again", restart), ("A player rejoins", rejoined["time"])):
        print_row(what, f"{milliseconds:.0f} ms", verdict(milliseconds < 1000))


def main() -> None:
    with scratch():
        print_moves()
        print()
        print_rejoining()


if __name__ == "__main__":
    main()
