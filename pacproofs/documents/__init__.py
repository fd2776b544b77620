"""A LaTeX or Markdown file in, steps and a report out.

files       a file's text, and those that it includes
markdown    Markdown, to the tokens of LaTeX
outline     tokens, to sentences and the marks between them
cues        the English that says what a formula is for
prose       what a sentence says of its variables, as facts
scope       the facts in force at one place
reading     where each fact begins and ends; `directives` reads those that the user adds
steps       each displayed relation, with the facts that bear on it
posing      a step, to a problem
fairness    reasons for which a counterexample may not refute what the author meant
judging     a step, to a finding
running     all the steps, on all cores
reviewing   all of it, from start to end
findings    the results, as text and as JSON
page        the results, as a page; `plots` draws a refuted step, and `typesetting` a formula
"""
