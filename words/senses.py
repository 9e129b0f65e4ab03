"""Chooses the senses of a word that a child may be shown, the likeliest first."""

import re
from functools import cache
from pathlib import Path

import labels
import wordnet
from wordnet import Sense, Synset

FOLDER = Path(__file__).resolve().parent
MOST_SENSES = 3
LONGEST_TEXT = 90
SHORTEST_CUT = 40

THINGS = {wordnet.ANIMAL, wordnet.ARTIFACT, wordnet.FOOD, wordnet.PLANT}
# The sample is small and old, so a sense that it met once or twice yields to a plain thing.
HEAD_START = {wordnet.ANIMAL: 2.5, wordnet.FOOD: 2.2, wordnet.BODY: 0.4, wordnet.ARTIFACT: 0.6}

BY_PRODUCT = re.compile(r"^([\w-]+ ){0,4}(flesh|meat|fur|wood) of ")

RUDE_WORDS = set((FOLDER / "unsuitable.txt").read_text(encoding="ascii").split())
RUDE_WORDS |= labels.exact("slurs")
RUDE_ENTRIES = labels.exact("rude-senses")
RUDE_KINDS = {entry.removeprefix("@") for entry in RUDE_ENTRIES if entry.startswith("@")}
RUDE_PATTERNS = [entry.replace("*", r"\w*").replace("_", " ") for entry in sorted(RUDE_ENTRIES)]
RUDE_TEXT = re.compile(rf"\b({'|'.join(RUDE_PATTERNS)})\b")


@cache
def is_rude(synset: Synset) -> bool:
    text = synset.definition.lower()
    usages = [usage.words[0] for usage in synset.related(";u")]
    kinds = [kind.words[0] for kind in synset.kinds()]
    return bool(
        RUDE_TEXT.search(text)
        or RUDE_WORDS.intersection(re.findall("[a-z]+", text))
        or RUDE_KINDS.intersection(usages + kinds)
        or (synset.file == wordnet.PERSON and RUDE_WORDS.intersection(synset.words))
        or (synset.file == wordnet.PERSON and {"slang", "colloquialism"}.intersection(usages))
    )


def weight(sense: Sense) -> tuple[float, int]:
    synset = sense.synset
    is_jargon = bool(synset.related(";c", ";r", ";u"))
    start = HEAD_START.get(synset.file, 0) if synset.part == "n" else 0
    score = sense.count + start / (1 + (sense.number > 2) * 4) - 0.3 * sense.number - is_jargon / 2
    # An animal or a tree comes before its meat, fur or wood.
    score -= 3 * bool(BY_PRODUCT.search(synset.definition))
    return -score, "navr".index(synset.part)


def chosen(senses: list[Sense]) -> list[Sense]:
    """A few clean senses, with one for each part of speech so that every form finds its own."""
    ranked = sorted((sense for sense in senses if not is_rude(sense.synset)), key=weight)
    # To call a person an animal or a thing is mostly to insult them.
    if any(sense.synset.file in THINGS for sense in ranked):
        ranked[1:] = [sense for sense in ranked[1:] if sense.synset.file != wordnet.PERSON]
    parts = [sense.synset.part for sense in ranked]
    return [
        sense
        for place, sense in enumerate(ranked)
        if place < MOST_SENSES or parts.index(parts[place]) == place
    ]


def shortened(definition: str) -> str:
    """The definition's first clause, without its asides."""
    text = re.sub(r"\s*\([^()]*\)", "", definition).replace("`", "'")
    clauses = [clause.strip(" ,:") for clause in text.split(";") if clause.strip(" ,:")]
    text = clauses[0] if clauses else definition.strip("()")
    joints = re.finditer(r",? (especially|usually|typically|often|such as|having|with|that) ", text)
    cuts = [joint.start() for joint in joints if SHORTEST_CUT <= joint.start() <= LONGEST_TEXT]
    if len(text) > LONGEST_TEXT and cuts:
        text = re.sub(r"( (and|or|but|so|is|are))+$", "", text[: cuts[-1]])
    return " ".join(text.split())
