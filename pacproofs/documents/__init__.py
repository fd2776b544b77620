"""A LaTeX or Markdown file in, steps and a report out. `reviewing` does all of it.

Reading
files         a file's text, and those that it includes; `markdown` turns Markdown into the tokens of LaTeX
outline       tokens, to sentences and the marks between them
clauses       the mood of each formula in a sentence, from the English in `cues`
recording     clauses, to `facts`; `descriptions` reads "positive integers", and `directives` what the user adds
scope         the facts in force at one place; `superseding` decides which of them new ones replace
links         one display, to `steps`
reading       where each scope begins and ends

Judging
posing        a step, to a problem; `relevance` keeps the conditions that bear on it
fairness      reasons for which a counterexample may not refute what the author meant
judging       a step, to one of the `findings`
running       all the steps, on all cores

Reporting
page          the findings as a page; `plots` draws a refuted step, and `typesetting` sets a formula
"""
