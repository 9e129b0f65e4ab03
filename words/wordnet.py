"""Reads WordNet 3.0 from Debian's wordnet-base and wordnet-sense-index packages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# A sense key gives its part as a digit, of which 5 is a kind of adjective.
PART_OF_DIGIT = dict(zip("12345", "nvara"))

# The numbers of WordNet's lexicographer files.
ANIMAL, ARTIFACT, BODY, FOOD, OBJECT, PERSON, PLANT = 5, 6, 8, 13, 17, 18, 20


@dataclass(frozen=True, eq=False)
class Synset:
    """One meaning, and the words that have it. Names keep their capitals."""

    part: str
    file: int
    words: list[str]
    definition: str
    pointers: list[tuple[str, str, str]]

    def related(self, *symbols: str) -> list["Synset"]:
        return [synsets()[part, at] for symbol, at, part in self.pointers if symbol in symbols]

    def kinds(self) -> set["Synset"]:
        """This meaning, and all that it is a kind of."""
        found, new = set(), {self}
        while new:
            found |= new
            new = {kind for synset in new for kind in synset.related("@")} - found
        return found


@dataclass(frozen=True)
class Sense:
    synset: Synset
    number: int
    # How often the sense was met in a sample of real text.
    count: int


def lines(name: str) -> list[str]:
    text = (FOLDER / name).read_text(encoding="ascii")
    return [line for line in text.splitlines() if not line.startswith(" ")]


@cache
def synsets() -> dict[tuple[str, str], Synset]:
    found = {}
    for part, name in PARTS.items():
        for line in lines(f"data.{name}"):
            head, _, gloss = line.partition(" | ")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            words = [word.partition("(")[0] for word in fields[4:end:2]]
            links = fields[end + 1 : end + 1 + 4 * int(fields[end])]
            pointers = list(zip(links[::4], links[1::4], links[2::4]))
            definition = re.split(r'[;:,]?\s*(?:e\.g\.,? )?"', gloss)[0].strip()
            found[part, fields[0]] = Synset(part, int(fields[1]), words, definition, pointers)
    return found


def senses() -> dict[str, list[Sense]]:
    """The senses of each word that is no name."""
    found = defaultdict(list)
    for line in lines("index.sense"):
        key, at, number, count = line.split()
        word, _, rest = key.partition("%")
        synset = synsets()[PART_OF_DIGIT[rest[0]], at]
        if word in synset.words:
            found[word].append(Sense(synset, int(number), int(count)))
    return dict(found)


def irregular_forms() -> dict[str, list[tuple[str, str]]]:
    """Each form's base words, with their parts."""
    found: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for part, name in PARTS.items():
        for form, *bases in map(str.split, lines(f"{name}.exc")):
            found[form] += [(base, part) for base in bases if base != form]
    return dict(found)
