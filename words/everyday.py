"""Chooses the everyday list: the words of the dictionary that a family knows."""

from collections.abc import Iterable
from pathlib import Path

import inflections
import labels
from lexicon import Lexicon

THEMES = Path(__file__).resolve().parent / "themes"
# Most words of SCOWL's larger sizes are rare, so those are labelled in rather than out.
LARGEST_SIZE = 35


def plurals(words: Iterable[str]) -> set[str]:
    # `pas` and `hos` are nobody's plurals.
    return {form for word in words if len(word) > 2 for form in inflections.plurals(word)}


def forms(words: set[str]) -> set[str]:
    verbs = {form for word in words if len(word) > 2 for form in inflections.verb_forms(word)}
    return plurals(words) | verbs


def theme_words() -> set[str]:
    lines = [line for path in THEMES.glob("*.txt") for line in path.read_text("ascii").splitlines()]
    return {line.split("\t")[0] for line in lines}


def choose(lexicon: Lexicon, secrets: set[str]) -> set[str]:
    familiar: set[str] = lexicon.familiar()
    rare: set[str] = labels.exact("rare")
    usual: set[str] = (lexicon.up_to(LARGEST_SIZE) | familiar) - rare
    # `spared` is spelled like a form of the rare `spar`, but belongs to `spare`.
    usual -= forms(rare) - forms(usual) - familiar
    known: set[str] = labels.exact("known")
    # Whatever Hangman may ask for is a word in Ghost too, however it is labelled.
    asked = secrets | theme_words()
    words = usual | known | asked | (plurals(known | asked | (familiar & usual)) - rare)
    clean: set[str] = lexicon.english - lexicon.unsuitable
    return words & clean
