"""LaTeX or Markdown in, steps and a report out. `reviewing` does all of it.

source/       files, archives and Markdown, to sentences and the marks between them
context/      the grammar of the prose, the facts that it gives, and how far each reaches
reading       where each block begins and ends; `links` cuts one formula into `steps`, with its `remarks`
obligations   a step, to a problem; `relevance` and `definedness` choose its conditions
trials        a problem on numbers
doubts        the guesses that a verdict depends on
repairs       the nearest provable version, among the `edits`; `suspects` weighs it
judging       a step, to a finding
running       all the steps, on all cores, with the `cache`
report/       the findings as text, JSON, SARIF and a page
"""
