"""Every other feature, at a usual size and at a larger one. Each figure comes from a fresh scratch folder."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from statistics import median

import inputs
from harness import Client, peak_megabytes, print_header, print_row, scratch, sporran, verdict

SAMPLES = 21
QUIET_DROWWORD = "drowword --set narrator=off"
LOOT_MOD = "mods/orcstabber/loot.csv"
MOVES = ["steal", "charm", "vanish", "deceive", "mischief"]
# Takes a size, and returns a figure for each of its rows.
Measure = Callable[[int], list[float]]


@dataclass(frozen=True)
class Row:
    """`limit` is in `unit`, and holds at every size up to `up_to`."""

    name: str
    limit: float | None = None
    up_to: float = float("inf")
    unit: str = "ms"


def make_moves(client: Client, count: int) -> list[float]:
    """Plays Drowword night after night, and returns the seconds for each Move's own command."""
    times: list[float] = []
    moves = cycle(MOVES)
    while True:
        if question := client.reply["question"]:
            client.send("/skip" if question["optional"] else "1")
        elif client.reply["ending"]:
            client.send("nightfall")
        elif not client.reply["view"]["drow"]:
            client.send("join Ash stealer")
        elif len(times) < count:
            times.append(client.send(next(moves)))
        else:
            return times


def repeat(client: Client, command: str, times: int = SAMPLES) -> float:
    return median(client.send(command) for _ in range(times))


def simulate(arguments: str, games: int) -> list[float]:
    return [sporran(f"simulate {arguments} --games {games} --seed 1 --jobs 1 --json").wall]


def simulate_memory(games: int) -> list[float]:
    return [peak_megabytes(f"simulate orcstabber --games {games} --seed 1 --json")]


def hooks(mods: int) -> list[float]:
    inputs.write_hook_mods(mods)
    with Client(QUIET_DROWWORD) as client:
        move = median(make_moves(client, 100))
    return [move, *simulate(f"{QUIET_DROWWORD} --bot plain", 200)]


def round_trips(moves: int) -> list[float]:
    with Client("drowword") as client:
        return [median(make_moves(client, moves))]


def saving(moves: int) -> list[float]:
    arguments = "drowword --save evening.json"
    with Client(arguments) as client:
        make_moves(client, moves)
        move = median(make_moves(client, SAMPLES))
    with Client(arguments) as client:
        return [move, client.seconds, repeat(client, "recap"), repeat(client, "undo")]


def table_mods(mods: int) -> list[float]:
    inputs.write_table_mods(mods)
    with Client("orcstabber") as client:
        load = client.seconds
        client.send("join Ash 1 1")
        return [load, client.send("reload"), repeat(client, "roll d6")]


def check(mods: int) -> list[float]:
    inputs.write_table_mods(mods)
    return [sporran("check mods").wall]


def csv_file(rows: int) -> list[float]:
    inputs.write_csv("loot.csv", rows)
    return [sporran("table loot.csv --seed 1").wall]


def xlsx_file(rows: int) -> list[float]:
    inputs.write_xlsx("loot.xlsx", rows)
    return [sporran("table loot.xlsx --seed 1").wall]


def xlsx_mod(rows: int) -> list[float]:
    inputs.write_xlsx("mods/orcstabber/loot.xlsx", rows)
    with Client("orcstabber") as client:
        return [client.seconds]


def csv_mod(rows: int) -> list[float]:
    inputs.write_csv(LOOT_MOD, rows)
    with Client("orcstabber") as client:
        return [client.seconds, repeat(client, "table loot")]


def odds(client: Client, command: str, *, exact: bool = True, times: int = 5) -> float:
    seconds = repeat(client, command, times)
    if {event["exact"] for event in client.reply["events"] if event["type"] == "odds"} != {exact}:
        raise RuntimeError(f"`{command}` was not {'exact' if exact else 'sampled'}")
    return seconds


def drowword_odds(mods: int) -> list[float]:
    inputs.write_hook_mods(mods)
    with Client("drowword") as client:
        client.send("join Ash stealer")
        return [odds(client, "odds charm"), odds(client, "odds", times=1)]


def orcstabber_odds(rows: int) -> list[float]:
    inputs.write_csv(LOOT_MOD, rows)
    with Client("orcstabber") as client:
        client.send("join Ash 1 1")
        while not client.reply["view"]["orcs"]:
            client.send("go")
        return [odds(client, "odds stab"), odds(client, "odds")]


def sampled_odds(dice: int) -> list[float]:
    inputs.write_dice_moves(dice)
    with Client("orcstabber") as client:
        client.send("join Ash 1 1")
        return [odds(client, "odds tumble", exact=False, times=1)]


# What is measured, what its sizes count, the two sizes, and its rows.
FEATURES: list[tuple[Measure, str, tuple[int, int], list[Row]]] = [
    (partial(simulate, "drowword --bot plain"), "games", (200, 2_000), [Row("`simulate`, narrated")]),
    (partial(simulate, f"{QUIET_DROWWORD} --bot speller"), "games", (200, 2_000), [Row("`simulate`, `speller`")]),
    (simulate_memory, "games", (2_000, 20_000), [Row("`simulate`, peak memory", unit="MB")]),
    (hooks, "mods", (10, 100), [Row("A Move, with 3 hooks a mod"), Row("`simulate` of 200 games, with those hooks")]),
    (round_trips, "Moves", (100, 1_000), [Row("A narrated Move over JSON")]),
    (
        saving,
        "Moves",
        (10, 10_000),
        [
            Row("A narrated Move with `--save`", 5),
            Row("Resuming that save"),
            Row("`recap` in it"),
            Row("`undo` in it", 5),
        ],
    ),
    (
        table_mods,
        "mods",
        (200, 2_000),
        [Row("Loading mods of 100 rows each", 500, up_to=200), Row("`reload` of them"), Row("A command with them", 5)],
    ),
    (check, "mods", (20, 200), [Row("`check` of such mods")]),
    (csv_file, "rows", (10_000, 100_000), [Row("`table FILE` on a CSV", 500)]),
    (csv_mod, "rows", (10_000, 100_000), [Row("Loading that CSV as a mod", 500), Row("A roll on it in play")]),
    (xlsx_file, "rows", (10_000, 100_000), [Row("`table FILE` on an `.xlsx`", 1000)]),
    (xlsx_mod, "rows", (10_000, 100_000), [Row("Loading that `.xlsx` as a mod", 1000)]),
    (drowword_odds, "mods with hooks", (1, 10), [Row("`odds charm`", 20), Row("Bare `odds` in Drowword")]),
    (orcstabber_odds, "rows of Loot", (100, 1_000), [Row("`odds stab`", 20), Row("Bare `odds` in Orcstabber")]),
    (sampled_odds, "dice", (12, 120), [Row("Sampled `odds MOVE`", 1_000)]),
]


def print_feature(row: Row, counted: str, sizes: tuple[int, int], raw: tuple[float, ...]) -> None:
    figures = [figure * 1000 if row.unit == "ms" else figure for figure in raw]
    shown = [f"{figure:,.{2 if figure < 10 else 0}f} {row.unit}" for figure in figures]
    limit = met = ""
    if row.limit:
        limit = f"{row.limit:,} {row.unit}" + (f" at {row.up_to:,}" if row.up_to < sizes[1] else "")
        met = verdict(all(figure <= row.limit for size, figure in zip(sizes, figures) if size <= row.up_to))
    print_row(
        row.name, f"{sizes[0]:,} and {sizes[1]:,} {counted}", *shown, f"{figures[1] / figures[0]:.1f}x", limit, met
    )


def main() -> None:
    print_header(["Feature", "Sizes", "Smaller", "Larger", "Growth", "Limit", "Met"])
    failures = []
    for measure, counted, sizes, rows in FEATURES:
        figures = []
        for size in sizes:
            try:
                with scratch():
                    figures.append(measure(size))
            except RuntimeError as error:
                failures.append(f"{rows[0].name}, at {size:,} {counted}: {error}")
        if len(figures) == len(sizes):
            for row, pair in zip(rows, zip(*figures), strict=True):
                print_feature(row, counted, sizes, pair)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
