#!/usr/bin/env python3
"""Rates simulated players with a wordplay binary, to see whether Hangman's rating is fair."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from statistics import mean, stdev

# Keeps __pycache__ out of the repository, so it must come before the imports below.
sys.dont_write_bytecode = True

import levels
from guesser import Guesser, Random
from lexicon import Lexicon
from strengths import words_of

# Weakest first. Above 0, the chances in 100 each turn of seeing a right letter; below 0, of trying
# a wrong one. The words were measured at 0.
KNACKS = (-25, -12, 0, 15, 35)
GAMES = 100
START = datetime(2020, 1, 1, tzinfo=timezone.utc)


class Player(Guesser):
    """The guesser, made stronger or weaker."""

    def has_won(self, word: str, knack: int, seed: str) -> bool:
        self.word, self.knack = word, knack
        return bool(self.wins(word, seed, 1))

    def choose(self, letters: list[str], words: list[str], random: Random) -> str:
        if random.below(100) < abs(self.knack):
            letters, words = (
                [each for each in letters if (each in self.word) == (self.knack > 0)],
                [],
            )
        return str(super().choose(letters, words, random))


def player(knack: int, level: str, run: int) -> str:
    return f"{knack} {level} {run}"


def record(name: str, level: str, word: str, is_won: bool, minute: int) -> str:
    """Only the result counts for a rating, so the moves are the shortest that give it."""
    time = (START + timedelta(minutes=minute)).isoformat()
    game = {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name} {word}")),
        "game": "hangman",
        "started_at": time,
        "finished_at": time,
        "list": level,
        "word": word,
        "moves": "".join(dict.fromkeys(word)) if is_won else "#",
        "players": [{"name": name, "result": "won" if is_won else "lost", "incorrect": 0}],
    }
    return json.dumps(game)


def records(runs: int) -> Iterator[str]:
    lexicon = Lexicon()
    simulated = Player(lexicon.familiar(), lexicon.everyday)
    for knack in KNACKS:
        for level in levels.NAMES:
            secrets = words_of(level)
            for run in range(runs):
                name = player(knack, level, run)
                for minute, word in enumerate(random.Random(name).sample(secrets, GAMES)):
                    yield record(name, level, word, simulated.has_won(word, knack, name), minute)


def board(program: str, runs: int) -> dict[str, dict[str, float]]:
    """Each player's row of the Hangman board."""
    with tempfile.TemporaryDirectory() as folder:
        wordplay = [program, "--db", f"{folder}/games.db"]
        games = "\n".join(records(runs)).encode()
        subprocess.run([*wordplay, "import", "-"], input=games, capture_output=True, check=True)
        rows = json.loads(subprocess.check_output([*wordplay, "stats", "--format", "json"]))
    return {row["player"]: row for row in rows["hangman"]}


def print_levels(rows: dict[str, dict[str, float]], runs: int) -> None:
    print(f"| Knack | {' | '.join(levels.NAMES)} |\n|---|---:|---:|---:|")
    for knack in KNACKS:
        cells = []
        for level in levels.NAMES:
            own = [rows[player(knack, level, run)] for run in range(runs)]
            skills, won = [row["skill"] for row in own], mean(row["win_rate"] for row in own)
            cells.append(f"{mean(skills):.0f} ± {stdev(skills):.0f}, wins {won:.0%}")
        print(f"| {knack:+}% | {' | '.join(cells)} |")


def print_orders(rows: dict[str, dict[str, float]], runs: int) -> None:
    """Seats the five players on random levels, ten times a run."""
    choose = random.Random(1).choice
    tables = [
        [rows[player(knack, choose(levels.NAMES), run)] for knack in KNACKS]
        for run in range(runs)
        for _ in range(10)
    ]
    for field in ("skill", "win_rate"):
        right = mean(all(a[field] < b[field] for a, b in zip(table, table[1:])) for table in tables)
        print(f"\nBy {field}, all five stand in the right order on {right:.0%} of the boards.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the wordplay binary")
    parser.add_argument("--runs", type=int, default=100, help="players of each strength and level")
    args = parser.parse_args()
    rows = board(args.program, args.runs)
    print_levels(rows, args.runs)
    print_orders(rows, args.runs)


if __name__ == "__main__":
    main()
