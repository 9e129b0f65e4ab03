-- How a list was saved: 0 by playing its file, 2 by `lists add`. Version 2 did not say, which is 1.
-- Between machines the higher wins.
ALTER TABLE lists ADD COLUMN saved_by INTEGER NOT NULL DEFAULT 1;

-- Whether these contents came from another database. Playing a file never replaces those.
ALTER TABLE lists ADD COLUMN is_received INTEGER NOT NULL DEFAULT FALSE;
UPDATE lists SET is_received = TRUE WHERE (SELECT count(*) FROM synced_files) > 1;

-- The files of a shared folder, as they were when all in them was last here too.
DROP TABLE synced_files;
CREATE TABLE synced_files (
    name     TEXT PRIMARY KEY,
    state    TEXT NOT NULL,
    revision INTEGER NOT NULL
) WITHOUT ROWID;

-- Whether --clues showed the word's meaning during play.
ALTER TABLE setups ADD COLUMN is_clued INTEGER NOT NULL DEFAULT FALSE;

-- For a match in which the players' lives differ: a digit for each seat of this round.
ALTER TABLE games ADD COLUMN match_seat_lives TEXT;

-- The rating that people see, in which players of one place are not compared. It is derived.
ALTER TABLE standings ADD COLUMN shown_mu REAL NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN shown_sigma REAL NOT NULL DEFAULT 0;

-- Whether the player is on a class's register, and so stays without a game. It is derived: classes
-- are kept as their changes, in the table of mends.
ALTER TABLE players ADD COLUMN is_pupil INTEGER NOT NULL DEFAULT FALSE;

-- Each player's first game at each word, of those that could be rated. It is derived, and replaces
-- the rows of word_results under the list ''.
CREATE TABLE rated_games (
    player INTEGER NOT NULL,
    word   TEXT NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (player, word)
) WITHOUT ROWID;
