#!/usr/bin/env python3
"""Remakes meanings.txt from WordNet and labels/meanings.txt."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

# Keeps __pycache__ out of the repository, so it must come before the imports below.
sys.dont_write_bytecode = True

import inflections
import senses
import wordnet

FOLDER = Path(__file__).resolve().parent
OUTPUT = FOLDER / "meanings.txt"


def word_list(*names: str) -> set[str]:
    return {word for name in names for word in (FOLDER / f"{name}.txt").read_text("ascii").split()}


def labelled() -> dict[str, list[str]]:
    """Each word's fields from labels/meanings.txt, else from its theme."""
    found = defaultdict(list)
    for line in (FOLDER / "labels/meanings.txt").read_text("ascii").splitlines():
        if line and not line.startswith("#"):
            word, field = line.split(" ", 1)
            found[word].append(field)
    for theme in sorted(FOLDER.glob("themes/*.txt")):
        for line in theme.read_text("ascii").splitlines():
            word, text = line.split("\t")
            found.setdefault(word, [f"{'v' if text.startswith('to ') else 'n'} {text}"])
    return dict(found)


class Meanings:
    def __init__(self) -> None:
        self.words = word_list("english") - word_list("unsuitable")
        self.secrets = word_list("easy", "normal", "hard")
        self.familiar = word_list("familiar")
        self.labelled = labelled()
        self.all_senses = wordnet.senses()
        self.own = {word: self.own_fields(word) for word in self.words}
        self.bases = defaultdict(list, wordnet.irregular_forms())
        for word in sorted(self.words):
            for form, part in self.regular_forms(word):
                self.bases[form].append((word, part))

    def own_fields(self, word: str) -> list[str]:
        """Each is a part of speech, a space and a text. A capital marks a sense only for forms."""
        written = [field for field in self.labelled.get(word, []) if not field.startswith(">")]
        chosen = senses.chosen(self.all_senses.get(word, []))
        main_part = next(iter([*written, *(sense.synset.part for sense in chosen)]), " ")[0]
        found = []
        for sense in chosen:
            part = sense.synset.part
            # Nobody asks about `tongue` as a verb, but `tongued` needs it.
            is_for_forms = part != main_part and sense.count == 0 and word in self.familiar
            text = senses.shortened(sense.synset.definition)
            found.append(f"{part.upper() if is_for_forms else part} {text}")
        # WordNet's senses of the same part would say it again, or be the ones that were wrong.
        for part in {field[0] for field in written}:
            found = [field for field in found if field[0].lower() != part]
        return list(dict.fromkeys(written + found))

    def regular_forms(self, word: str) -> list[tuple[str, str]]:
        plurals = inflections.plurals(word)
        if word.endswith("man"):
            plurals = {word.removesuffix("man") + "men"} | plurals
        forms = {
            "n": plurals,
            "v": inflections.plurals(word) | inflections.verb_forms(word),
            "a": inflections.comparisons(word),
        }
        parts = sorted({field[0].lower() for field in self.own[word]} & set(forms))
        if len(word) < 3:
            # `bed` is no form of `be`.
            forms["v"] = {word + "es", word + "ing"}
        return [(form, part) for part in parts for form in forms[part]]

    def count(self, word: str, parts: str) -> int:
        found = self.all_senses.get(word, [])
        return sum(sense.count for sense in found if sense.synset.part in parts)

    def base(self, word: str) -> tuple[str, str] | None:
        """The likeliest word of which this is a form, and the parts of speech that allow it."""
        parts: dict[str, set[str]] = defaultdict(set)
        for base, part in self.bases[word]:
            if any(field[0].lower() == part for field in self.own.get(base, [])):
                parts[base].add(part)
        bases = [(base, "".join(sorted(allowed))) for base, allowed in sorted(parts.items())]

        def likelihood(base: tuple[str, str]) -> tuple[bool, int]:
            # A short word doubles its last letter, so `hoped` is from `hope` and not from `hop`.
            return base[0] in (word[:-1], word.removesuffix("ing") + "e"), self.count(*base)

        return max(bases, key=likelihood, default=None)

    def loose_plural(self, word: str) -> list[str]:
        """For a plural of what WordNet knows as no noun, such as `ifs` or `visuals`."""
        stems = [word[:-1], word[:-2], word[:-3] + "y"]
        stems = [stem for stem in stems if self.own.get(stem) and word in inflections.plurals(stem)]
        return [f"> {stem} nvarw" for stem in stems[:1]]

    def fields(self, word: str) -> list[str]:
        own, base = self.own[word], self.base(word)
        if word in self.labelled:
            return [field for field in self.labelled[word] if field.startswith(">")] or own
        if not base or (own and word in self.secrets):
            return own or self.loose_plural(word)
        own_count, base_count = self.count(word, "nvar"), self.count(*base)
        # `eyes` has a sense of its own that nobody means, unlike `building`.
        is_own = own_count > base_count if word.endswith("s") else 4 * own_count >= base_count
        return own if own and is_own else [f"> {base[0]} {base[1]}"]

    def contents(self) -> bytes:
        entries = {word: self.fields(word) for word in self.words}
        # A base word needs its own senses, even if it is also a form of another.
        for fields in list(entries.values()):
            if fields and fields[0].startswith(">"):
                base = fields[0].split()[1]
                if entries[base][0].startswith(">"):
                    entries[base] = entries[base] + self.own[base]
        lines = ["\t".join([word, *fields]) for word, fields in sorted(entries.items()) if fields]
        return "".join(f"{line}\n" for line in lines).encode("ascii")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is out of date")
    args = parser.parse_args()
    if not (wordnet.FOLDER / "index.sense").is_file():
        sys.exit("WordNet is missing: install Debian's wordnet-base and wordnet-sense-index")
    contents = Meanings().contents()
    if not args.check:
        OUTPUT.write_bytes(contents)
    elif OUTPUT.read_bytes() != contents:
        sys.exit(f"{OUTPUT.name} is out of date; run {sys.argv[0]} to remake it")
    defined, words = contents.count(b"\n"), len(word_list("english"))
    print(f"{defined:,} of {words:,} words have a meaning ({defined / words:.1%})")


if __name__ == "__main__":
    main()
