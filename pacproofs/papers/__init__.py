"""The statements and their proofs, a folder for each paper and a file for each section.

Each part lists its `TOPICS` and `SECTIONS` in reading order. Claims are listed by topic, and within one by section.
"""

from importlib import import_module

_NAMES = "papers.herbrich_graepel", "papers.cristianini", "papers.beyond", "papers.experiments", "library"
PARTS = [import_module(f"pacproofs.{name}") for name in _NAMES]
TOPICS: dict[str, str] = {topic: title for part in PARTS for topic, title in part.TOPICS.items()}
SOURCES: dict[str, str] = {part.PREFIX: part.TITLE for part in PARTS if hasattr(part, "PREFIX")}
