"""A simulated person who plays Hangman, to measure how hard a word is.

It picks letters that look likely beside the ones on the board, not always the best one. Once
half the word shows, it may think of a word that fits. It uses whole numbers and its own random
generator only, so every Python gives the same results.
"""

import zlib
from collections import Counter, defaultdict
from string import ascii_lowercase

CHANCES = 6
BLANK = "_"
EDGE = "."
# Chances in 100 of passing over the likeliest letter for the next one, again and again.
PASS_OVER = 45
# Chances in 100, each turn, that a fitting word comes to mind.
RECALL_EVERYDAY = 50
RECALL_OTHER = 25
# With more fitting words than this, none stands out.
FEW_WORDS = 8


class Random:
    """Knuth's 64-bit linear congruential generator."""

    def __init__(self, seed):
        self.state = zlib.crc32(seed.encode("ascii"))

    def below(self, limit):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % limit


class Guesser:
    def __init__(self, vocabulary, everyday):
        """It knows the words of `vocabulary`, and those of `everyday` best."""
        self.everyday = everyday
        self.with_letter_at = defaultdict(set)
        between = defaultdict(Counter)
        for word in vocabulary:
            padded = EDGE + word + EDGE
            for place, letter in enumerate(word):
                self.with_letter_at[len(word), place, letter].add(word)
                for left in (padded[place], BLANK):
                    for right in (padded[place + 2], BLANK):
                        between[left, right][letter] += 1
        # For a blank's two neighbours: each letter's chances in a million of filling it.
        self.odds = {}
        for neighbours, counts in between.items():
            total = sum(counts.values())
            self.odds[neighbours] = [counts[letter] * 10**6 // total for letter in ascii_lowercase]

    def wins(self, word, seed, games):
        """How many of `games` games it wins on `word`."""
        random = Random(f"{seed} {word}")
        # The same boards come up game after game.
        seen = {}
        return sum(self.play(word, random, seen) for _ in range(games))

    def play(self, word, random, seen):
        board = BLANK * len(word)
        tried = set()
        misses = set()
        while len(misses) < CHANCES and board != word:
            if board not in seen:
                seen[board] = self.likely_letters(board), self.fitting_words(board)
            letters, words = seen[board]
            letters = [letter for letter in letters if letter not in tried]
            words = [fit for fit in words if misses.isdisjoint(fit)]
            guess = self.choose(letters, words, random)
            tried.add(guess)
            if guess in word:
                board = "".join(letter if letter in tried else BLANK for letter in word)
            else:
                misses.add(guess)
        return board == word

    def choose(self, letters, words, random):
        if 0 < len(words) <= FEW_WORDS:
            idea = words[random.below(len(words))]
            recall = RECALL_EVERYDAY if idea in self.everyday else RECALL_OTHER
            if random.below(100) < recall:
                return next(letter for letter in letters if letter in idea)
        rank = 0
        while rank + 1 < len(letters) and random.below(100) < PASS_OVER:
            rank += 1
        return letters[rank]

    def likely_letters(self, board):
        """The alphabet, likeliest first, judged by each blank's neighbours alone."""
        padded = EDGE + board + EDGE
        rows = [
            self.odds[padded[place], padded[place + 2]]
            for place, shown in enumerate(board)
            if shown == BLANK and (padded[place], padded[place + 2]) in self.odds
        ]
        scores = map(sum, zip(self.odds[BLANK, BLANK], *rows))
        return [letter for _, letter in sorted(zip(scores, ascii_lowercase), reverse=True)]

    def fitting_words(self, board):
        """The known words that fit the board, or none while over half of it is blank."""
        blanks = [place for place, shown in enumerate(board) if shown == BLANK]
        if 2 * len(blanks) > len(board):
            return []
        groups = [
            self.with_letter_at[len(board), place, shown]
            for place, shown in enumerate(board)
            if shown != BLANK
        ]
        words = set.intersection(*sorted(groups, key=len))
        return sorted(word for word in words if all(word[place] not in board for place in blanks))
