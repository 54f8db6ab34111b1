"""Writes mods and tables of any size under ./mods, or beside it. The same size gives the same files."""

from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

ROWS_IN_A_MOD = 100
QUALITIES = ["A dented", "A gilded", "A damp", "Somebody's", "A très chic", "Half a", "A rusty, humming"]
THINGS = ["helmet", "ladle", "map of the sewers", "lute", "reliquary", "boot", "cheese"]


def write(path: str, lines: list[str]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")


def loot(count: int, seed: int = 0) -> list[tuple[str, int, int]]:
    """Rows of text, weight and wealth. No two have the same text."""
    random = Random(seed)
    names = (f"{random.choice(QUALITIES)} {random.choice(THINGS)} no. {seed}-{row}" for row in range(count))
    return [(name, random.randint(1, 9), random.randint(0, 6)) for name in names]


def write_csv(path: str, rows: int) -> None:
    write(path, ["text,weight,wealth", *(f'"{text}",{weight},{wealth}' for text, weight, wealth in loot(rows))])


def write_xlsx(path: str, rows: int) -> None:
    """The rows of `write_csv` in a workbook, with its text in shared strings, as Excel keeps it."""
    items = loot(rows)
    texts = ["text", "weight", "wealth", *(text for text, _, _ in items)]
    header = "".join(f'<c r="{column}1" t="s"><v>{at}</v></c>' for at, column in enumerate("ABC"))
    body = "".join(
        f'<row r="{at}"><c r="A{at}" t="s"><v>{at + 1}</v></c>'
        f'<c r="B{at}"><v>{weight}</v></c><c r="C{at}"><v>{wealth}</v></c></row>'
        for at, (_, weight, wealth) in enumerate(items, 2)
    )
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{kinds}/{{}}" Target="{{}}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/a.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets><sheet name="Sheet1" r:id="a"/></sheets></workbook>',
        "xl/sharedStrings.xml": "<sst>" + "".join(f"<si><t>{text}</t></si>" for text in texts) + "</sst>",
        "xl/worksheets/a.xml": f'<worksheet><sheetData><row r="1">{header}</row>{body}</sheetData></worksheet>',
    }
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w", ZIP_DEFLATED) as workbook:
        for name, text in parts.items():
            workbook.writestr(name, text)


def write_table_mods(count: int) -> None:
    """Each mod brings Orcstabber a table of its own, and a row of Loot that rolls on it."""
    for mod in range(count):
        rows = loot(ROWS_IN_A_MOD, mod)
        write(
            f"mods/hoard_{mod}.lua",
            [
                'local orcstabber = require("orcstabber")',
                f'orcstabber:table({{ id = "hoard_{mod}",',
                *(f'  {{ text = "{text}", weight = {weight}, wealth = {wealth} }},' for text, weight, wealth in rows),
                "})",
                f'orcstabber:add("loot", {{ id = "chest_{mod}", text = "A chest", roll_on = "hoard_{mod}" }})',
            ],
        )


def write_hook_mods(count: int) -> None:
    """Each mod keeps a count in Drowword's state, through three hooks that fire on every Move."""
    for mod in range(count):
        tally = f"function(state) state.tally_{mod} = state.tally_{mod} + 1 end"
        write(
            f"mods/tally_{mod}.lua",
            [
                'local drowword = require("drowword")',
                f"drowword:state({{ tally_{mod} = 0 }})",
                *(f'drowword:on("{hook}", {tally})' for hook in ("before_move", "bonus", "after_move")),
            ],
        )


def write_dice_moves(count: int) -> None:
    """The Orcstabber move `tumble` rolls once for each die, so its branches are six to the power of `count`."""
    write(
        "mods/tumble.lua",
        [
            'require("orcstabber"):move({ id = "tumble", run = function()',
            "  local total = 0",
            f'  for _ = 1, {count} do total = total + roll("d6") end',
            f'  outcome(total > {count} * 3.5 and "success" or "failure")',
            "end })",
        ],
    )
