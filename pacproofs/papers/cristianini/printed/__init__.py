"""Every line that the paper displays, from top to bottom."""

from pacproofs.claims.lines import numbered
from pacproofs.papers.cristianini.printed import best_c, margin, prior

PASSAGES = numbered([*margin.PASSAGES, *prior.PASSAGES, *best_c.PASSAGES])
