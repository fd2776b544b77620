"""LaTeX as people write it, read to the trees of `notation.tree`. TeX is never run.

tokens      characters and commands, with their places
macros      a file's own commands, written out
groups      brackets matched up, and what only affects the layout taken out
symbols     the commands that have a meaning
formulas    one side of a comparison
operators   sums, integrals, derivatives and named functions
dots        a sum or product written with dots
displays    rows, cut into chains of relations and the remarks beside them
relations   comparisons, lists of variables and membership of a set
statements  one formula typed by itself
"""
