"""Cards and tables as SVG: `scene` says what a table shows, `table` lays it out, and `cards` has the art."""
