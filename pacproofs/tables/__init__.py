"""Read a table of labelled examples as people save it. What cannot be read with certainty is refused, by row."""
