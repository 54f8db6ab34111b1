"""How much of a solo Drowword campaign's third night has been read before, and whether each Move fits a terminal.

Story is every `text` event with no Drow's name, number or command in it. `canny` plays. Arguments are passed on to
`sporran play`.
"""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from collections import Counter
from collections.abc import Callable
from statistics import mean

from harness import SPORRAN, print_header, print_row, scratch, verdict

CAMPAIGNS, CAMPAIGNS_ON_SCREEN, NIGHTS = 100, 20, 3
NAME = "Wystan"
MOST_READ_BEFORE, MOST_REPEATS = 0.25, 4
COLUMNS, ROWS = 80, 24
PLAY = [SPORRAN, "play", "drowword", *sys.argv[1:]]
CAMPAIGN = [f"join {NAME} charmer", *["auto all canny", "nightfall"] * NIGHTS][:-1]
Night = list[str]


def story_of(seed: int) -> list[Night]:
    requests = "".join(json.dumps({"command": command}) + "\n" for command in CAMPAIGN)
    done = subprocess.run([*PLAY, "--json", f"--seed={seed}"], input=requests, capture_output=True, text=True, check=True)
    nights: list[Night] = [[]]
    for command, line in zip(["", *CAMPAIGN], done.stdout.splitlines(), strict=True):
        reply = json.loads(line)
        if not reply["ok"]:
            sys.exit(f"Seed {seed}, `{command}`: {reply['error']['message']}")
        if command == "nightfall":
            nights.append([])
        texts = (event["text"] for event in reply["events"] if event["type"] == "text")
        nights[-1] += [text for text in texts if not re.search(rf"{NAME}|\d|`", text)]
    return nights


def as_events(night: Night) -> list[str]:
    return night


def as_sentences(night: Night) -> list[str]:
    return [sentence for text in night for sentence in re.split(r"(?<=[.!?]) +", text)]


def share_read_before(nights: list[Night], split: Callable[[Night], list[str]]) -> float:
    """By length. What came earlier in the last night counts as read too."""
    seen = {piece for night in nights[:-1] for piece in split(night)}
    old = total = 0
    for piece in split(nights[-1]):
        old, total = old + len(piece) * (piece in seen), total + len(piece)
        seen.add(piece)
    return old / total


def rows_on_screen(seed: int) -> list[int]:
    """For each Move that leaves the night going: the rows from its tiles to the prompt, in a real terminal.

    A question that asks for a word shows the tiles again, and is counted from.
    """
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    commands = [f"join {NAME} charmer", *[*["auto 1 canny"] * 80, "nightfall"] * NIGHTS]
    with subprocess.Popen([*PLAY, f"--seed={seed}"], stdin=subprocess.PIPE, stdout=theirs, stderr=subprocess.DEVNULL) as game:
        os.close(theirs)
        assert game.stdin
        game.stdin.write("\n".join(commands).encode())
        game.stdin.close()
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # Linux reports the end of a terminal's output as an error.
            os.close(ours)
    moves = [reply for reply in shown.decode().split("auto 1 canny") if "┌" in reply and "═" not in reply]
    return [move[max(move.find("┌"), move.rfind("Spell a")) :].count("\n") + 1 for move in moves]


def main() -> None:
    with scratch():
        campaigns = [story_of(seed) for seed in range(1, CAMPAIGNS + 1)]
        rows = [count for seed in range(1, CAMPAIGNS_ON_SCREEN + 1) for count in rows_on_screen(seed)]
    print_header(["Measure", "Mean", "Worst", "Target", "Met"])
    for unit, split in (("event", as_events), ("sentence", as_sentences)):
        shares = [share_read_before(nights, split) for nights in campaigns]
        is_met = verdict(max(shares) < MOST_READ_BEFORE)
        print_row(f"Third night read before, by {unit}", f"{mean(shares):.1%}", f"{max(shares):.1%}", "under 25%", is_met)
    repeats = [max(Counter(night).values()) for nights in campaigns for night in nights]
    is_met = verdict(max(repeats) <= MOST_REPEATS)
    print_row("Times that a night's commonest line comes", f"{mean(repeats):.1f}", str(max(repeats)), "4", is_met)
    fitting = f"{mean(count <= ROWS for count in rows):.1%} of {len(rows):,}"
    print_row("Rows from a Move's tiles to the prompt", f"{mean(rows):.1f}", str(max(rows)), str(ROWS), fitting)


if __name__ == "__main__":
    main()
