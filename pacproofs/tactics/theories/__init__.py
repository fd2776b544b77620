"""Rules for vectors, matrices, means and convex functions. They join the search only for a statement that has these.

operators     a finite sum and a mean, as the positive linear operators that both are
normal_form   rewriting by the simp set "standard", and what the facts in scope say of an atom
existence     when a sum, a mean or a function's value is defined
linearity     the laws that sums and means share
indicators    events as polynomials in elementary ones
tensors       sums inside one another, in one order
independence  means of products, and of variables with a known law
extrema       suprema and maxima, by their defining bounds
gradients     derivatives of what has sums in it
products      finite products, and their means
matrices      inverses and determinants
conditioning  the tower rule
lemmas        what is proved once, mostly by induction
facts         signs, Cauchy-Schwarz, and instances of the general conditions
plausibility  subgoals that a small model shows to be false
reduction     the backward rules, which end in real arithmetic
events        Markov, Chebyshev, and the intersections of a few events
quadratic_forms  the vectors that a matrix is applied to, and Cauchy-Schwarz for a semidefinite one
smoothness    a step along the gradient, which gives co-coercivity
optima        points to set against a best one
combinations  multiples of a function's properties, and a sum of squares
recursions    induction along a recursion, with a potential
norms         the triangle inequality, for the Euclidean norm or any
"""
