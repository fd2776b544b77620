"""Kernel terms for formulas about vectors, matrices, means and convex functions. It loads only for such a formula.

roles       which names are vectors, matrices, events or random variables, and on what evidence
tensors     arithmetic on vectors and matrices, with their dimensions
builder     the builder that knows these theories
moments     E, Var, Cov and Pr
optima      maxima over a space or a ball, and the members of a set
properties  what "independent", "symmetric", "convex" and the like say
"""
