"""LaTeX or Markdown in, steps and a report out. `reviewing` does all of it.

source/       files, archives and Markdown, to sentences and the marks between them
context/      the grammar of the prose, the facts that it gives, and how far each reaches
reading       where each block begins and ends; `links` cuts one formula into `steps`, with its `remarks`
obligations   a step, to a problem; `unfolding` chooses its definitions, `relevance` and `definedness` its conditions
pointwise     the same for what stands under its sums and integrals
readings      each such problem, with its `trials` on numbers
doubts        the guesses that a verdict depends on
repairs       the nearest provable version, among the `edits`; `suspects` weighs it
diagnosis     a reading that fails, to a finding; `explaining` does that for any answer
judging       which readings are decided, in what order and within what `budget`
running       all the steps, on all cores, with the `cache`
report/       the findings as text, JSON, SARIF and a page
"""
