"""Runs and times programs in a scratch folder, and prints Markdown tables."""

import json
import os
import resource
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any, Self

BENCHES = Path(__file__).resolve().parent
SPORRAN = str(Path(os.environ["SPORRAN"]).resolve())
Json = dict[str, Any]


@contextmanager
def scratch() -> Iterator[None]:
    """Works in an empty folder with no mods or saves. It avoids /tmp, which may be in memory and flatter saving."""
    target = BENCHES / "target"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target) as folder, chdir(folder):
        # Relative, so that a nested scratch folder has a home of its own.
        os.environ["SPORRAN_HOME"] = "home"
        yield


@dataclass(frozen=True)
class Run:
    """A finished process: its seconds on the clock and on the processor, and what it printed."""

    wall: float
    cpu: float
    output: str

    @property
    def report(self) -> Json:
        report: Json = json.loads(self.output)
        return report


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str | int | Path) -> Run:
    words = [str(word) for word in command]
    cpu, start = children_cpu(), perf_counter()
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    wall = perf_counter() - start
    if done.returncode:
        raise RuntimeError(f"`{' '.join(words)}` failed: {done.stderr or done.stdout}")
    return Run(wall, children_cpu() - cpu, done.stdout)


def sporran(arguments: str) -> Run:
    return run(SPORRAN, *arguments.split())


def peak_megabytes(arguments: str) -> float:
    """Asks GNU time, because the ru_maxrss of Python's own child starts at Python's size."""
    run("/usr/bin/time", "--format=%M", "--output=peak", SPORRAN, *arguments.split())
    return int(Path("peak").read_text()) * 1024 / 1e6


def peak_megabytes_so_far(process: subprocess.Popen[bytes]) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


class Client:
    """A game over JSON lines. `reply` is the latest, and `seconds` is how long it took to come."""

    def __init__(self, arguments: str) -> None:
        command = [SPORRAN, "play", *arguments.split(), "--json", "--seed", "1"]
        start = perf_counter()
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._receive(start, f"play {arguments}")

    def send(self, command: str) -> float:
        """Returns the seconds for the round trip. A refusal is an error, so that it is never timed as work."""
        assert self.process.stdin
        request = json.dumps({"command": command}).encode() + b"\n"
        start = perf_counter()
        self.process.stdin.write(request)
        self.process.stdin.flush()
        self._receive(start, command)
        return self.seconds

    def _receive(self, start: float, command: str) -> None:
        assert self.process.stdout
        line = self.process.stdout.readline()
        self.seconds = perf_counter() - start
        self.reply: Json = json.loads(line) if line else {"ok": False, "error": "sporran stopped"}
        if not self.reply["ok"]:
            raise RuntimeError(f"`{command}` failed: {self.reply['error']}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()


def verdict(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(names: Sequence[str]) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")
