"""English's regular endings. The forms are spelled blindly, so many are not words."""


def with_ending(word, ending):
    """The ways to spell `word` with an ending that starts with a vowel."""
    if word.endswith("ie") and ending == "ing":
        return {word[:-2] + "ying"}
    if word.endswith("e"):
        return {word[:-1] + ending} | ({word + ending} if ending == "ing" else set())
    if word.endswith("y") and word[-2] not in "aeiou" and ending != "ing":
        return {word[:-1] + "i" + ending}
    # Whether the last letter doubles depends on stress, which the spelling hides.
    forms = {word + ending, word + word[-1] + ending}
    if word.endswith("c"):
        forms.add(word + "k" + ending)
    return forms


def plurals(word):
    if word.endswith("y") and word[-2] not in "aeiou":
        return {word[:-1] + "ies", word + "s"}
    if word.endswith(("s", "x", "z", "sh")):
        return {word + "es", word + word[-1] + "es"}
    if word.endswith(("o", "ch")):
        return {word + "s", word + "es"}
    return {word + "s"}


def verb_forms(word):
    return with_ending(word, "ed") | with_ending(word, "ing")


def comparisons(word):
    return with_ending(word, "er") | with_ending(word, "est")


def adverbs(word):
    forms = {word + "ly"}
    if word.endswith("y"):
        forms.add(word[:-1] + "ily")
    if word.endswith(("le", "ll", "ue")):
        forms.add(word[:-1] + ("ly" if word.endswith("ue") else "y"))
    if word.endswith("ic"):
        forms.add(word + "ally")
    return forms


def family(word):
    """The word, its inflections and its plainest derivatives (-er, -ly, -ness), with plurals."""
    stem = word[:-1] + "i" if word.endswith("y") else word
    forms = {word, stem + "ness"} | verb_forms(word) | comparisons(word)
    forms |= {adverb for form in forms for adverb in adverbs(form)}
    return forms | {plural for form in forms for plural in plurals(form)}
