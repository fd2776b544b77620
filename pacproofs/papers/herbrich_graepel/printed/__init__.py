"""Every line that the paper displays, from top to bottom."""

from pacproofs.claims.lines import numbered
from pacproofs.papers.herbrich_graepel.printed import bollmann, geometry, main_text, volume

PASSAGES = numbered([*main_text.PASSAGES, *geometry.PASSAGES, *volume.PASSAGES, *bollmann.PASSAGES])
