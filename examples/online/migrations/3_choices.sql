-- What the maker picked in the menu, what is left of a time cap, and why each lost seat was lost.
ALTER TABLE rooms ADD COLUMN choice TEXT DEFAULT '{}';
ALTER TABLE rooms ADD COLUMN seconds_left REAL;
ALTER TABLE rooms ADD COLUMN lost TEXT DEFAULT '{}';
