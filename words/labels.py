"""Reads the model-labelled files in labels/: entries parted by white space, # comments."""

import re
from pathlib import Path

import inflections

FOLDER = Path(__file__).resolve().parent / "labels"


def exact(name):
    """The entries of one file."""
    lines = (FOLDER / f"{name}.txt").read_text(encoding="ascii").splitlines()
    return {entry for line in lines for entry in line.partition("#")[0].split()}


def covered(name, words):
    """Those of `words` that one file covers, by inflection or by a * pattern."""
    entries = exact(name)
    patterns = sorted(entry for entry in entries if "*" in entry)
    found = {form for entry in entries.difference(patterns) for form in inflections.family(entry)}
    if patterns:
        pattern = re.compile("|".join(patterns).replace("*", ".*"))
        found.update(filter(pattern.fullmatch, words))
    return (found & words) - exact("innocent")
