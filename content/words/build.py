#!/usr/bin/env python3
"""Writes english.txt and never-suggest.txt beside this script. README.md says how to get the sources."""

import argparse
import re
import unicodedata
from pathlib import Path

HERE = Path(__file__).parent
LARGEST_SIZE = 80
# Every other category is a regional or rare variant, which no ordinary vocabulary is assumed to hold.
STANDARD = {"english", "american", "british", "british_z"}
VARIANT_SIZE = 60
ADDED = {
    50: "admin admins intro maths morph prelim stat tech vocab wifi",
    80: "drowie dtrow dtrows magick magicks",
}
# Any word that contains one of these is rude, unless harmless.txt has it.
RUDE_PARTS = re.compile("fuck|shit|cunt|^nigg[ae]r|whore|^slut|^wank|bitch|fagg|cocksuck|masturbat|sodomi|porno")


def read_scowl(folder: Path) -> dict[str, int]:
    """Each word with the smallest size of list that holds it."""
    sizes = {word: size for size, words in ADDED.items() for word in words.split()}
    for path in folder.glob("*-words.*"):
        size = int(path.suffix[1:])
        if size > LARGEST_SIZE:
            continue
        if path.stem.removesuffix("-words") not in STANDARD:
            size = max(size, VARIANT_SIZE)
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", path.read_text("utf-8")))
        for word in re.findall("^[a-z]{2,15}$", bare, re.MULTILINE):
            sizes[word] = min(size, sizes.get(word, size))
    return sizes


def read_cuss(path: Path) -> set[str]:
    """The words that cuss rates as maybe (1) or likely (2) profane."""
    return set(re.findall(r"^  ([a-z]+): [12],?$", path.read_text("utf-8"), re.MULTILINE))


def read_own(name: str) -> set[str]:
    return set(re.sub("#.*", "", (HERE / name).read_text("utf-8")).split())


def inflections(word: str) -> set[str]:
    """The word's regular forms. Those that are not real are never in the list, so they do no harm."""
    if word.endswith("e"):
        stem = word[:-1]
    elif re.search("[^aeiou]y$", word):
        return {word} | {word[:-1] + ending for ending in ("ies", "ied", "ier", "iest", "ying")}
    elif re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word):
        stem = word + word[-1]
    else:
        stem = word
    plural = word + ("es" if re.search("([sxzo]|[cs]h)$", word) else "s")
    return {word, word + "s", plural} | {stem + ending for ending in ("ed", "ing", "ings")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder that holds english-words.10 and the rest")
    parser.add_argument("cuss", type=Path, help="index.js of the cuss package")
    args = parser.parse_args()

    sizes = read_scowl(args.scowl)
    if "the" not in sizes:
        parser.error(f"{args.scowl} does not hold SCOWL's lists")
    harmless = read_own("harmless.txt")
    roots = (read_cuss(args.cuss) | read_own("also-rude.txt")) - harmless
    rude = {form for root in roots for form in inflections(root)} | set(filter(RUDE_PARTS.search, sizes))
    rude = (rude & sizes.keys()) - harmless

    (HERE / "english.txt").write_bytes("".join(f"{word} {sizes[word]}\n" for word in sorted(sizes)).encode())
    (HERE / "never-suggest.txt").write_bytes("".join(f"{word}\n" for word in sorted(rude)).encode())


if __name__ == "__main__":
    main()
