#!/usr/bin/env python3
"""Measures how often the simulated guesser wins each secret, and writes strengths.txt."""

import argparse
import sys
from pathlib import Path

# Keeps __pycache__ out of the repository, so it must come before the imports below.
sys.dont_write_bytecode = True

import levels
from lexicon import Lexicon

FOLDER = Path(__file__).resolve().parent
TARGET = FOLDER / "strengths.txt"
# src/games/hangman/strength.rs has the same number.
GAMES = 200


def words_of(level: str) -> list[str]:
    return (FOLDER / f"{level}.txt").read_text(encoding="ascii").split()


def contents() -> bytes:
    """A line for each secret: the word, a tab, and its wins on a seed that sorted no level."""
    guesser = levels.guesser_for(Lexicon())
    secrets = sorted(word for level in levels.NAMES for word in words_of(level))
    lines = (f"{word}\t{guesser.wins(word, 'strength', GAMES)}\n" for word in secrets)
    return "".join(lines).encode("ascii")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is out of date")
    if not parser.parse_args().check:
        TARGET.write_bytes(contents())
    elif TARGET.read_bytes() != contents():
        sys.exit(f"{TARGET.name} is out of date; run {sys.argv[0]} to remake it")


if __name__ == "__main__":
    main()
