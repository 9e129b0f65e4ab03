"""Reads the word files of Debian's scowl package."""

import re
import unicodedata
from pathlib import Path

FOLDER = Path("/usr/share/dict/scowl")

# SCOWL files each word under a size: the smaller, the more common the word.
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)

# Spellings that every country shares.
SHARED = ("english",)
# British comes with -ise and with -ize. Variants 1 and 2 are the ones that
# dictionaries accept (adviser, advisor); variant 3 is seldom seen.
REGIONAL = (
    "american",
    "british",
    "british_z",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
)


def fold(entry):
    """The entry without its accents."""
    parts = unicodedata.normalize("NFD", entry)
    return "".join(part for part in parts if not unicodedata.combining(part))


def read(spellings):
    """Maps each plain word of the given spellings to its smallest size."""
    sizes = {}
    for size in SIZES:
        for spelling in spellings:
            path = FOLDER / f"{spelling}-words.{size}"
            for entry in path.read_text(encoding="utf-8").split():
                word = fold(entry)
                if re.fullmatch("[a-z]{2,}", word):
                    sizes.setdefault(word, size)
    return sizes
