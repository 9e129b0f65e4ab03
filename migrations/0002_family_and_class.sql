-- The name as the eye sees it: case-folded, with no invisible characters. Not unique, since
-- version 1 let look-alikes in.
ALTER TABLE players ADD COLUMN look TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_look ON players (look);

-- A former name that an imported game had to keep, since it met its new name there. Other games
-- under that name still follow the alias.
ALTER TABLE players ADD COLUMN is_stand_in INTEGER NOT NULL DEFAULT FALSE;

-- What the player last chose for Hangman, if not the usual level.
ALTER TABLE players ADD COLUMN last_words TEXT;

-- Whether --seed chose the word.
ALTER TABLE setups ADD COLUMN is_seeded INTEGER NOT NULL DEFAULT FALSE;

-- For a round of a Ghost match: the match's id, the round from 1, and each player's lives.
ALTER TABLE games ADD COLUMN match_id BLOB;
ALTER TABLE games ADD COLUMN match_round INTEGER;
ALTER TABLE games ADD COLUMN match_lives INTEGER;
CREATE INDEX games_by_match ON games (match_id, match_round) WHERE match_id IS NOT NULL;

-- Matches that were played here and have no winner yet.
CREATE TABLE open_matches (id BLOB PRIMARY KEY) WITHOUT ROWID;

-- The latest contents of each of the user's lists.
CREATE TABLE lists (
    label         TEXT PRIMARY KEY,
    digest        TEXT NOT NULL REFERENCES word_lists,
    words         INTEGER NOT NULL,
    is_turkish    INTEGER NOT NULL,
    exact_accents INTEGER NOT NULL,
    saved_at      INTEGER NOT NULL, -- in nanoseconds since 1970
    clues         TEXT NOT NULL     -- sorted lines of a word, a tab and its clue
);
-- Version 1 kept the words of every list that was played, but no clues.
REPLACE INTO lists (label, digest, words, is_turkish, exact_accents, saved_at, clues)
SELECT list, digest, length(words) - length(replace(words, char(10), '')), instr(words, 'ı') > 0, FALSE, setups.id, ''
FROM setups JOIN word_lists ON digest = list_digest
WHERE list GLOB 'file:*' ORDER BY setups.id;

-- Every rename, merge, reassignment and removal of a player or a list, from any machine.
CREATE TABLE mends (
    at   INTEGER NOT NULL, -- in nanoseconds since 1970, and after every mend that was known then
    mend TEXT NOT NULL,    -- JSON
    PRIMARY KEY (at, mend)
) WITHOUT ROWID;
-- Version 1 kept only where each former name leads, and ignored one that had a player again.
INSERT INTO mends (at, mend)
SELECT 0, json_object('kind', 'merge', 'from', json_array(aliases.key, 0), 'to', json_array(name, 0))
FROM aliases JOIN players ON id = player WHERE aliases.key NOT IN (SELECT key FROM players);
DROP TABLE aliases;

-- Who sat down at a game that a mend has touched, as JSON: [[name, earlier holders] or null, ...].
-- Without it, they are the present holders of the seats' names.
ALTER TABLE games ADD COLUMN origins TEXT;

-- One row.
CREATE TABLE settings (
    salt        INTEGER NOT NULL, -- orders each player's unseen words, so starting again deals the same one
    revision    INTEGER NOT NULL, -- random, and new with each change
    sync_folder TEXT
);
INSERT INTO settings (salt, revision) VALUES (random(), random());

-- The revisions that this database has written to a shared folder, by which it knows its own file.
CREATE TABLE published (revision INTEGER PRIMARY KEY);

-- The files of a shared folder, as they were when all in them was last here too.
CREATE TABLE synced_files (name TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;

-- Everything below is derived from games, and `wordplay db check --repair` rebuilds it.

ALTER TABLE standings ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN matches_won INTEGER NOT NULL DEFAULT 0;

-- Each player's first and latest finished game alone at each word of each list. Under the list '',
-- the same of the games that could be rated, of which only the first is.
CREATE TABLE word_results (
    list       TEXT NOT NULL,
    player     INTEGER NOT NULL,
    word       TEXT NOT NULL,
    first_game INTEGER NOT NULL,
    last_game  INTEGER NOT NULL,
    PRIMARY KEY (list, player, word)
) WITHOUT ROWID;
