"""Verdicts on statements about vectors, matrices, means and convex functions. It loads only for such a statement.

assembly      the problem, with its types and dimensions settled
models        small instances: vectors in the plane, 2 by 2 matrices, one or two coins, parabolas
sequences     those that can meet a recursion for ever
optima        the best point of an instance
confirmation  the kernel's proof that such an instance meets the conditions
proofs        the general proof, and the statement with just the conditions that it used
"""
