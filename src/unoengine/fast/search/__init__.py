"""The expert's search: `hunches` reads the other hands, `position` sets the table, and `race` tries the moves."""
