-- The tables may change in any release. The views at the end are for people's own queries.

CREATE TABLE players (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key  TEXT NOT NULL UNIQUE -- the name, case-folded
);

-- Former names, so that imported games follow a rename or a merge.
CREATE TABLE aliases (
    key    TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) WITHOUT ROWID;

-- What many games have in common, stored once.
CREATE TABLE setups (
    id          INTEGER PRIMARY KEY,
    game        TEXT NOT NULL,
    list        TEXT NOT NULL,
    list_digest TEXT,
    rules       TEXT NOT NULL -- a JSON object
);
CREATE INDEX setups_by_content ON setups (game, list, rules, list_digest);

-- Users' own lists, so that resuming and reviewing never depend on a file.
CREATE TABLE word_lists (
    digest TEXT PRIMARY KEY,
    words  TEXT NOT NULL
);

-- A game is one row, seats included, so that reading a million of them needs no join.
CREATE TABLE games (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          BLOB NOT NULL UNIQUE,
    at          INTEGER NOT NULL, -- finished_at, else started_at, in nanoseconds since 1970
    setup       INTEGER NOT NULL REFERENCES setups,
    seats       TEXT NOT NULL,    -- JSON: [[player, result, place, incorrect], ...]
    finished_at TEXT,
    started_at  TEXT NOT NULL,
    word        TEXT NOT NULL,
    moves       TEXT NOT NULL,
    clue        TEXT
);
CREATE INDEX games_in_order ON games (at, id);
CREATE INDEX games_unfinished ON games (at, id) WHERE finished_at IS NULL;

-- Games that stay out of later imports.
CREATE TABLE removed_games (id BLOB PRIMARY KEY) WITHOUT ROWID;

-- The latest game of each kind that was played here, not imported.
CREATE TABLE last_played (
    game   TEXT PRIMARY KEY,
    number INTEGER NOT NULL
) WITHOUT ROWID;

-- Everything below is derived from games, and `wordplay db check --repair` rebuilds it.

CREATE TABLE player_games (
    player INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (player, at, number)
) WITHOUT ROWID;

CREATE TABLE standings (
    game        TEXT NOT NULL,
    player      INTEGER NOT NULL,
    played      INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    lost        INTEGER NOT NULL,
    incorrect   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    mu          REAL NOT NULL,
    sigma       REAL NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;

CREATE TABLE lists_played (
    game TEXT NOT NULL,
    list TEXT NOT NULL,
    PRIMARY KEY (game, list)
) WITHOUT ROWID;

-- One row. While the two differ, standings and lists_played are behind, and readers recount.
CREATE TABLE revisions (
    changed INTEGER NOT NULL,
    counted INTEGER NOT NULL
);
INSERT INTO revisions VALUES (0, 0);

CREATE VIEW finished_games AS
SELECT number,
       lower(printf('%s-%s-%s-%s-%s', substr(hex(g.id), 1, 8), substr(hex(g.id), 9, 4),
                    substr(hex(g.id), 13, 4), substr(hex(g.id), 17, 4), substr(hex(g.id), 21))) AS id,
       game, substr(finished_at, 1, 10) AS day, started_at, finished_at, list, rules, word, moves
FROM games g JOIN setups s ON s.id = g.setup
WHERE finished_at IS NOT NULL;

CREATE VIEW results AS
SELECT number, game, substr(finished_at, 1, 10) AS day, list, word,
       seat.key + 1 AS seat,
       (SELECT name FROM players p WHERE p.id = json_extract(seat.value, '$[0]')) AS player,
       json_extract(seat.value, '$[1]') AS result,
       json_extract(seat.value, '$[2]') AS place,
       json_extract(seat.value, '$[3]') AS incorrect
FROM games g JOIN setups s ON s.id = g.setup, json_each(g.seats) seat
WHERE finished_at IS NOT NULL;
