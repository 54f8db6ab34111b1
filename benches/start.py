"""Start-up: the time from launching sporran to its first prompt, reply or result, and its peak memory."""

import os
import pty
import re
import subprocess
import termios
from collections.abc import Callable
from statistics import median
from time import perf_counter

from harness import (
    SPORRAN,
    Client,
    peak_megabytes,
    peak_megabytes_so_far,
    print_header,
    print_row,
    scratch,
    sporran,
    verdict,
)

RUNS = 21
MOST_MILLISECONDS = 10
MOST_MEGABYTES = 20
# The line editor turns on bracketed paste, and then draws the prompt.
PROMPT = re.compile(rb"\x1b\[\?2004h.*> ", re.DOTALL)
# Takes sporran's arguments, and returns seconds and megabytes.
Launch = Callable[[str], tuple[float, float]]


def to_prompt(arguments: str) -> tuple[float, float]:
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command, environment = [SPORRAN, *arguments.split()], {**os.environ, "TERM": "xterm-256color"}
    start = perf_counter()
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment) as process:
        os.close(terminal)
        try:
            shown = b""
            while not PROMPT.search(shown):
                shown += os.read(screen, 1 << 16)
            return perf_counter() - start, peak_megabytes_so_far(process)
        finally:
            process.kill()
            os.close(screen)


def to_reply(game: str) -> tuple[float, float]:
    with Client(game) as client:
        return client.seconds, peak_megabytes_so_far(client.process)


def to_exit(arguments: str) -> tuple[float, float]:
    return sporran(arguments).wall, peak_megabytes(arguments)


def print_start(what: str, launch: Launch, arguments: str) -> None:
    samples = []
    for _ in range(RUNS):
        with scratch():
            samples.append(launch(arguments))
    milliseconds = [seconds * 1000 for seconds, _ in samples]
    peak = max(megabytes for _, megabytes in samples)
    is_met = median(milliseconds) <= MOST_MILLISECONDS and peak <= MOST_MEGABYTES
    print_row(what, f"{median(milliseconds):.1f} ms", f"{min(milliseconds):.1f} ms", f"{peak:.1f} MB", verdict(is_met))


def main() -> None:
    print_header(["Start", "Median", "Best", "Peak memory", f"Within {MOST_MILLISECONDS} ms and {MOST_MEGABYTES} MB"])
    print_start("`sporran`, to the prompt", to_prompt, "")
    for game in ("drowword", "orcstabber"):
        print_start(f"`play {game}`, to the prompt", to_prompt, f"play {game}")
        print_start(f"`play {game} --json`, to the first reply", to_reply, game)
    for arguments in ("roll 4d6kh3", "words RETAINS?"):
        print_start(f"`{arguments}`", to_exit, arguments)


if __name__ == "__main__":
    main()
