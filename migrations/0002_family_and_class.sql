-- The name as the eye sees it: case-folded, with no invisible characters. Not unique, since
-- version 1 let look-alikes in.
ALTER TABLE players ADD COLUMN look TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_look ON players (look);

-- A former name that an imported game had to keep, since it met its new name there. Other games
-- under that name still follow the alias.
ALTER TABLE players ADD COLUMN is_stand_in INTEGER NOT NULL DEFAULT FALSE;
