"""Prints the licences of all that is compiled into a program. Of a choice of licences, it takes MIT."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TERMS = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# A name, and the text of its licence.
Entry = tuple[str, str]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip()


def mit_terms() -> str:
    text = read(ROOT / "LICENSE-MIT")
    return text[text.index("Permission is hereby") :]


def crate_terms(package: dict) -> str:
    folder, licence = Path(package["manifest_path"]).parent, package["license"] or ""
    files = sorted(path for path in folder.iterdir() if path.is_file() and TERMS.match(path.name))
    if "MIT" in licence and "AND" not in licence:
        files = [path for path in files if "MIT" in path.name.upper()] or files
        if not files:
            authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
            return f"Copyright (c) {authors}\n\n{mit_terms()}"
    if not files and licence == "BSL-1.0":
        return "Under the Boost Software License 1.0, which asks for no notice in a compiled program."
    if not files:
        sys.exit(f"{package['name']} is under {licence}, and has no file with its terms.")
    return "\n\n".join(map(read, files))


def lua_terms(package: dict) -> str:
    header = read(max(Path(package["manifest_path"]).parent.glob("lua-5.4*/lua.h")))
    notice = header[header.rindex("* Copyright") : header.rindex("\n*****")]
    return re.sub(r"^\* ?", "", notice, flags=re.MULTILINE)


def entries(crates: set[str], emscripten: Path | None) -> Iterator[Entry]:
    command = ["cargo", "metadata", "--locked", "--all-features", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    for package in sorted(packages, key=lambda package: (package["name"] != "sporran", package["name"])):
        if f"{package['name']} v{package['version']}" in crates:
            yield package["name"], crate_terms(package)
        elif package["name"] == "lua-src":
            yield "Lua", lua_terms(package)
    yield "Rust's standard library", f"Copyright (c) The Rust Project Contributors\n\n{mit_terms()}"
    if emscripten:
        yield "Emscripten", read(emscripten / "LICENSE")
        yield "musl", read(emscripten / "system/lib/libc/musl/COPYRIGHT")
        yield "LLVM's libc++abi, libunwind and compiler-rt", read(emscripten / "system/lib/libcxxabi/LICENSE.TXT")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crates", type=Path, help="a file with a line for each crate, such as `serde v1.0.0`")
    parser.add_argument("--emscripten", type=Path, help="its folder, if its libraries are linked in")
    args = parser.parse_args()
    names: dict[str, list[str]] = {}
    # Most are under the MIT licence, whose terms stand once.
    mit = re.compile(r"\s+".join(map(re.escape, mit_terms().split())))
    for name, terms in entries(set(read(args.crates).splitlines()), args.emscripten):
        names.setdefault(mit.sub("Under the MIT licence, whose terms are at the end.", terms), []).append(name)
    names[mit_terms()] = ["The MIT licence"]
    for terms, holders in names.items():
        print(f"======== {', '.join(holders)} ========\n\n{terms}\n")


if __name__ == "__main__":
    main()
