"""Decides a reader's own identity or inequality. Every verdict but `unknown` is a theorem of the kernel.

problem     the statement as read
points      exact points that may be counterexamples
undefined   proofs that a term has no value
meaning     where the kernel's meaning is not everybody's
deadline    the time limit
verdicts    the order of the searches, and the comparison of each theorem with the statement
answer      the result, with its proof as steps
"""

from pacproofs.decide.answer import Answer
from pacproofs.decide.verdicts import decide

__all__ = ["Answer", "decide"]
