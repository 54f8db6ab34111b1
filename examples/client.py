#!/usr/bin/env python3
"""Plays a whole night of Drowword through `sporran play --json`. Usage: client.py [PATH_TO_SPORRAN]"""

import itertools
import json
import subprocess
import sys
from typing import Any

Reply = dict[str, Any]


class Game:
    def __init__(self, sporran: str, *args: str) -> None:
        self.process = subprocess.Popen(
            [sporran, "play", "--json", *args], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.read()

    def read(self) -> Reply:
        assert self.process.stdout
        reply: Reply = json.loads(self.process.stdout.readline())
        if not reply["ok"]:
            sys.exit(reply["error"]["message"])
        for event in reply["events"]:
            print(event["text"])
        return reply

    def send(self, command: str) -> Reply:
        print(f"> {command}")
        print(json.dumps({"command": command}), file=self.process.stdin, flush=True)
        return self.read()


def answer(sporran: str, reply: Reply) -> str:
    """Spells the longest word that the draw holds, and takes the first option otherwise."""
    if reply["question"]["id"] != "word":
        return str(reply["question"]["options"][0]["id"])
    draw = next(event for event in reply["events"] if event["type"] == "draw")
    rack = "".join(piece["id"] for piece in draw["pieces"])
    word = subprocess.check_output([sporran, "words", rack, "--longest", "--polite"], encoding="utf-8")
    return word.strip() or "/skip"


def main() -> None:
    sporran = sys.argv[1] if len(sys.argv) > 1 else "sporran"
    game = Game(sporran, "drowword", "--seed", "7", "--set", "narrator=off", "--set", "dawn_at=70")
    game.send("join Ash stealer")
    reply = game.send("join Bryn charmer")
    turns = itertools.cycle(["Ash steal", "Bryn charm"])
    while reply["ending"] is None:
        reply = game.send(answer(sporran, reply) if reply["question"] else next(turns))
    print(f"The night ended in {reply['ending']}, with {len(reply['view']['bag'])} tiles left.")
    game.process.communicate()


if __name__ == "__main__":
    main()
