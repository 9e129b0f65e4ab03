"""Sorts Hangman's secrets into levels by how often the simulated guesser wins."""

from guesser import Guesser

NAMES = ("easy", "normal", "hard")

SORTING_GAMES = 40
# The least wins in those games.
EASY_FROM = 32
NORMAL_FROM = 20
# Below this a word is a lottery rather than a puzzle, so it is in no level.
HARD_FROM = 4

MEASURING_GAMES = 20


def guesser_for(lexicon):
    return Guesser(lexicon.familiar(), lexicon.everyday)


def sort(lexicon):
    """Maps each level's name to its words."""
    guesser = guesser_for(lexicon)
    levels = {name: set() for name in NAMES}
    for word in lexicon.secrets():
        wins = guesser.wins(word, "sort", SORTING_GAMES)
        # Only the best-known words are easy, however readily the letters of others fall.
        if wins >= EASY_FROM and word in lexicon.everyday:
            levels["easy"].add(word)
        elif wins >= NORMAL_FROM:
            levels["normal"].add(word)
        elif wins >= HARD_FROM:
            levels["hard"].add(word)
    return levels


def win_rate(guesser, words):
    """The share of games won, on a new seed: the sorting games would exaggerate the gaps."""
    wins = sum(guesser.wins(word, "measure", MEASURING_GAMES) for word in words)
    return wins / (MEASURING_GAMES * len(words))
