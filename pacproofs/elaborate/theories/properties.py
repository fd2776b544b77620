"""What "independent", "symmetric", "convex" and the like say, and the builder with all the theories."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import combinations, starmap
from math import inf

from pacproofs.elaborate.builder import Bound, Builder
from pacproofs.elaborate.theories.builder import OF_FUNCTIONS
from pacproofs.elaborate.theories.optima import OptimumBuilder
from pacproofs.elaborate.theories.roles import LAWS, OF_MATRICES, OF_RANDOM, key_of, subjects_of
from pacproofs.elaborate.theories.tensors import NoMeaning, Shape
from pacproofs.kernel.syntax import TRUE, And, Eq, ForAll, Indicator, Le, Ne, Sum, Variable
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Term, as_term, bind
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tree import RELATIONS, Node, number, symbols_in, untyped, walk
from pacproofs.terms.forms import variables_of
from pacproofs.terms.theories import functions, means, norms, vectors
from pacproofs.terms.theories.functions import POINTS
from pacproofs.terms.traversal import applied

_WITH_A_NORM = ("strongly convex", "smooth", "lipschitz")
# For each law: the conditions on its parameters, its mean, its variance, and the bounds on its values.
_MOMENTS: dict[str, Callable[..., tuple[list[Term], Term, Term, list[Term]]]] = {
    "bernoulli": lambda p: ([p >= 0, p <= 1], p, p * (1 - p), []),
    "rademacher": lambda: ([], as_term(0), as_term(1), []),
    "binomial": lambda n, p: ([n >= 0, p >= 0, p <= 1], n * p, n * p * (1 - p), [as_term(0), n]),
    "uniform": lambda a, b: ([a < b], (a + b) / 2, (b - a) ** 2 / 12, [a, b]),
    "normal": lambda mean, variance: ([variance > 0], mean, variance, []),
    "exponential": lambda rate: ([rate > 0], 1 / rate, 1 / rate**2, [as_term(0)]),
    "poisson": lambda rate: ([rate > 0], rate, rate, [as_term(0)]),
    "gamma": lambda a, rate: ([a > 0, rate > 0], a / rate, a / rate**2, [as_term(0)]),
    "beta": lambda a, b: ([a > 0, b > 0], a / (a + b), a * b / ((a + b) ** 2 * (a + b + 1)), [as_term(0), as_term(1)]),
}


class TheoryBuilder(OptimumBuilder):
    def __init__(self, plain: Builder, claims: Sequence[Node], conditions: Sequence[Node]) -> None:
        super().__init__(plain, claims, conditions)
        self.claims = claims
        parts = walk(*claims, *conditions, *(let.body for let in self.definitions.values()))
        self.slopes = {key_of(x if x.kind == "derivative" else x.parts[0]) for x in parts if _is_slope(x)}
        for fact in self.roles.facts:
            if fact.text in (*OF_MATRICES, "isometry", "injective", "unit") and untyped(fact.parts[0]).kind in (
                "name",
                "entry",
            ):
                self.roles.kinds.setdefault(key_of(fact.parts[0]), "vector" if fact.text == "unit" else "matrix")
        for fact in (fact for fact in self.roles.facts if fact.text in ("shape", "vector", "matrix")):
            self.roles.kinds[key_of(fact.parts[0])] = "matrix" if fact.parts[2:] or fact.text == "matrix" else "vector"

    def whole(self, node: Node) -> Term:
        """What a condition says of a random variable holds surely."""
        found = super().whole(node)
        outcomes = [x for x in variables_of(found) if means.is_outcome(x)]
        return ForAll(outcomes, [], found)

    def _shape(self, node: Node, bound: Bound) -> Term:
        key, given = key_of(node.parts[0]), [self._integer(self.term(n, bound), "a size", node) for n in node.parts[1:]]
        for axis, size in enumerate(given):
            self.tensors.fit(self.tensors.dimensions.of(key, axis), size)
        return TRUE

    def _member(self, node: Node, bound: Bound) -> Term:
        fact = node.parts[0] if node.kind == "each" else node
        if key_of(fact.parts[0]) in self.roles.linked:
            self.doubts.append(Doubt("notation", f"Little is known of {fact.parts[1].text}", only=REFUTATION))
        if node.kind == "each":
            return TRUE
        if (name := key_of(node.parts[1])) not in self.projections:
            is_seen = key_of(node.parts[0]) in self.roles.names and any(
                x == node.parts[1].source for x, _ in self.over_sets
            )
            return And(*self.beside(node.parts[1].source, self.term(node.parts[0], bound))) if is_seen else TRUE
        size, point = self.projections[name][0], self.promoted(self.term(node.parts[0], bound), 1)
        return norms.is_projected(
            self.tensors.fit(size, *self.tensors.shape(point).sizes[:1]), self.projections[name][1], point
        )

    def _of_entries(self, node: Node, bound: Bound) -> Term:
        vector, k = self.promoted(self.term(node.parts[0], bound), 1), Variable("k'", INT)
        (size,) = self.tensors.shape(vector).sizes
        low, high = [self.term(end, bound) for end in node.parts[1:]] or (as_term(0), as_term(1))
        bounds = [vectors.for_entries([size], [k], c) for c in (low <= vector(k), vector(k) <= high)]
        return And(*bounds, *[Eq(Sum(vector(k), k, 1, size), 1)] * (node.text == "simplex"))

    def _of_columns(self, node: Node, bound: Bound) -> Term:
        """That they are orthonormal, or independent. The second only lets A^T A have an inverse."""
        matrix = self.promoted(self.term(node.parts[0], bound), 2)
        gram = self.tensors.product(self.tensors.transposed(matrix), matrix)
        if node.text == "isometry":
            side = self.tensors.side(gram)
            return self.tensors.equation(gram, self.tensors.shaped(vectors.identity(side), Shape(side, side)))
        self.doubts += [] if gram in self.inverses else [Doubt("range", "The rank is not used", only=REFUTATION)]
        return TRUE

    def _subgradient(self, node: Node, bound: Bound) -> Term:
        slope, value = (self.term(part, bound) for part in node.parts)
        if value.op != "apply" or applied(value)[0] not in self.keys or value.args[0].sort != functions.ON_VECTORS:
            raise NoMeaning("only a function of a vector has a subgradient here", node.column)
        slope, point = self.alike(slope, self.term(node.parts[1].parts[-1], bound))
        if key_of(node.parts[1]) in self.roles.having("partial"):
            self.doubts.append(Doubt("notation", "The subgradient is read as one on the whole space"))
        return functions.is_subgradient(*self.tensors.shape(point).sizes, value.args[0], point, slope)

    def _eigenvector(self, node: Node, bound: Bound) -> Term:
        x, matrix, value = (self.term(part, bound) for part in node.parts)
        x, matrix, tensors = self.promoted(x, 1), self.promoted(matrix, 2), self.tensors
        return And(tensors.equation(tensors.product(matrix, x), tensors.product(value, x)), tensors.inner(x, x) > 0)

    def _of_matrix(self, node: Node, bound: Bound) -> Term:
        matrix = self.promoted(self.term(node.parts[0], bound), 2)
        side = self.tensors.side(matrix)
        if node.text == "orthogonal":
            return vectors.are_inverse(side, matrix, self.tensors.transposed(matrix))
        if node.text == "skew":
            return self.tensors.equation(
                self.tensors.transposed(matrix), self.tensors.entrywise("negative", matrix, matrix)
            )
        if node.text == "idempotent":
            return self.tensors.equation(self.tensors.product(matrix, matrix), matrix)
        if node.text == "invertible" and matrix not in self.inverses and ("det", side, side) in self.extrema:
            return Ne(self._determinant(matrix), 0)
        if node.text == "invertible":  # Where its inverse is written, that has this condition.
            self.doubts += (
                [] if matrix in self.inverses else [Doubt("range", "Invertibility is not used", only=REFUTATION)]
            )
            return TRUE
        definite = {"psd": vectors.is_semidefinite, "pd": vectors.is_definite}.get(node.text)
        return And(vectors.is_symmetric(side, matrix), *([definite(side, matrix)] if definite else []))

    def _of_function(self, node: Node, bound: Bound) -> Term:
        subject, *given = node.parts
        subject, key = untyped(subject), key_of(subject)
        uses = [x for x, name in self.keys.items() if name == key]
        uses = uses or [x for x, name in self.earlier_keys.items() if name == key]  # A later condition has it.
        self.awaited |= set() if uses else {key}
        if key in self.definitions or not uses:
            return TRUE
        indices = [self.term(part, bound) for part in subject.parts] if subject.kind == "entry" else []
        sort = uses[0].sort
        for _ in (*indices, *self.outcomes_of(key)):
            sort = sort.result if isinstance(sort, Arrow) else sort
        if not isinstance(sort, Arrow) or sort.argument not in (REAL, SEQUENCE) or key in self.roles.kinds:
            raise NoMeaning(f"{key} is not a function of one number or one vector", node.column)
        rank = int(sort.argument != REAL)
        values = [self.term(c, bound) for c in given]
        if node.text in POINTS and rank:
            values = [self.promoted(values[0], 1)]
            self.tensors.fit(
                self.tensors.dimensions.of((key, len(indices)), 0), *self.tensors.shape(values[0]).sizes[:1]
            )
        return self._having(node, key, indices, not rank, values)

    def _object(self, node: Node, bound: Bound) -> Term | None:
        if (name := node.text.partition(" ")[2]) not in POINTS or node.parts[0].text in self.definitions:
            return super()._object(node, bound)
        key = node.parts[0].text
        point, size = Variable(f"arg{name[:3]}_{key}", vectors.VECTOR), self.tensors.dimensions.of((key, 0), 0)
        self.shapes[point] = (size,)
        self.setting[self._having(Node("property", (), name), key, [], False, [point])] = None
        return self.tensors.shaped(point, Shape(size))

    def _having(self, node: Node, key: str, indices: Sequence[Term], is_line: bool, constants: list[Term]) -> Term:
        x = Variable("#x", REAL if is_line else SEQUENCE)
        size = [] if is_line else [self.tensors.dimensions.of((key, len(indices)), 0)]
        point = x if is_line else self.tensors.shaped(x, Shape(*size))
        f = self.function(key, key, [*indices, point], 0).args[0]
        g = self.function(key, key, [*indices, point], len(size), "derivative" if is_line else "gradient").args[0]
        if node.text in POINTS and key in self.roles.having("partial"):
            self.doubts.append(Doubt("notation", f"The {node.text} of {key} is read as one over the whole space"))
        table = functions.OF_A_NUMBER if is_line else functions.OF_A_VECTOR
        if node.text not in table or len(constants) != (node.text in (*_WITH_A_NORM, *POINTS)):
            raise NoMeaning(f"it is not clear what it means for {key} to be {node.text}", node.column)
        self.conventions |= {"norms"} if node.text in _WITH_A_NORM and not is_line else set()
        if self.has_any_norm and node.text in _WITH_A_NORM and not is_line:
            raise NoMeaning(f"“{node.text}” has a meaning for the Euclidean norm only", node.column)
        if node.text in ("increasing", "decreasing") and key in self.slopes:
            self.doubts.append(Doubt("range", f"The sign of the derivative of {key} is not used", only=REFUTATION))
        if node.text == "lipschitz":
            has_slope = key in self.slopes or key in self.roles.having("convex", "concave")
            slope = [table["bounded gradient"](*size, g, *constants)] if has_slope else []
            return And(table["lipschitz"](*size, f, *constants), *slope)
        return table[node.text](*size, f, *([g] if node.text not in ("increasing", "decreasing") else []), *constants)

    def _random(self, subject: Node, bound: Bound) -> Term:
        if len(self.outcomes) > 1 and len(self.outcomes_of(key_of(subject))) > 1:
            raise NoMeaning("it is not clear under which mean this holds", subject.column)
        plain = untyped(subject)
        return bind(self.outcomes_of(key_of(subject))[0], self.term(plain, bound))

    def _mean_over(self, subject: Node) -> Term:
        outcome = self.outcomes_of(key_of(subject))[0]
        return self.mean_for(next(text for text, each in self.outcomes.items() if each == outcome))

    def _family(self, node: Node, index: str, ends: Sequence[Node], bound: Bound) -> Term:
        i, subject = Variable(index, INT), node.parts[0]
        member = self._random(subject, {**bound, index: i})
        first, last = (self._integer(self.term(end, bound), "a limit of a range", node) for end in ends)
        if node.text == "disjoint":
            j, other = Variable(index + "'", INT), bind(i, member)
            both = [Indicator(means.occurs(other(k, means.OUTCOME))) for k in (i, j)]
            limits = [first <= i, i <= last, first <= j, j <= last, Ne(i, j)]
            return ForAll([i, j, means.OUTCOME], limits, Eq(both[0] * both[1], 0))
        if node.text == "uncorrelated":
            raise NoMeaning("a family that is uncorrelated has no meaning here", node.column)
        if len(self.roles.random & self.roles.names) > 1:
            self.doubts.append(Doubt("random", "Independence is used within one family alone", only=REFUTATION))
        table = means.is_independent if node.text == "independent" else means.is_identical
        return table[_values(member)](self._mean_over(subject), bind(i, member), first, last)

    def _together(self, node: Node, bound: Bound) -> Term:
        subjects = [part for part in node.parts if key_of(part) in self.roles.names]
        if len(node.parts) == 1 and untyped(node.parts[0]).kind == "entry":
            return self._of_the_sum(node, bound)
        if len(subjects) < 2:
            return TRUE
        variables, mean = [self._random(part, bound) for part in subjects], self._mean_over(subjects[0])
        pairs = [(a, b) for at, a in enumerate(variables) for b in variables[at + 1 :]]
        if node.text == "disjoint":
            both = ([Indicator(means.occurs(x(means.OUTCOME))) for x in pair] for pair in pairs)
            return And(*(means.surely(Eq(a * b, 0)) for a, b in both))
        if node.text == "uncorrelated":
            return And(*(Eq(means.covariance(mean, a, b), 0) for a, b in pairs))
        if node.text == "identical":
            return And(*(means.are_identical[_values(x)](mean, variables[0], x) for x in variables[1:]))
        if len(variables) > 2:
            self.doubts.append(Doubt("random", "Only the independence of each two is used", only=REFUTATION))
        given = [pair for pair in self.conditionals.values() if pair[1] in variables]
        others = [(mean, *pair, x) for pair in given for x in variables if x != pair[1] and _values(x) == REAL]
        independent = (means.are_independent[_values(a), _values(b)](mean, a, b) for a, b in pairs)
        return And(*independent, *starmap(means.is_unaffected, others))

    def _of_the_sum(self, node: Node, bound: Bound) -> Term:
        """A family with no range has that of the sum in which it stands."""
        member = untyped(node.parts[0])
        bodies = (*self.claims, *(let.body for let in self.used.values()))
        sums = [part for part in walk(*bodies) if part.kind in ("sum", "product")]
        sums = [part for part in sums if any(key_of(x) == member.text for x in walk(part.parts[0]))]
        if len({part.parts[1:] for part in sums}) != 1 or [part.kind for part in member.parts] != ["name"]:
            raise NoMeaning("it is not clear which members of the family this is about", node.column)
        if any(x.kind == "entry" and x.text == member.text and x.parts[0].kind != "name" for x in walk(*bodies)):
            self.doubts.append(Doubt("random", "The family is read as ending with its sum", only=REFUTATION))
        return self._family(node, member.parts[0].text, sums[0].parts[1:], bound)

    def _distributed(self, node: Node, bound: Bound) -> Term:
        """Beside other variables, a law with many values gives its range and two moments alone."""
        subject, *given = node.parts
        parameters = [self.fixed(part, bound) for part in given]
        if any(map(self.tensors.rank, parameters)) or key_of(subject) in self.roles.kinds:
            if node.text != "mean":
                raise NoMeaning("this distribution of vectors has no meaning here", node.column)
            return self.term(Node("eq", (Node("mean", (subject,)), *given)), bound)
        if self.law:
            return And(*_MOMENTS[node.text](*parameters)[0]) if node is self.law else TRUE
        X, mean, w = self._random(subject, bound), self._mean_over(subject), means.OUTCOME
        if node.text in ("mean", "variance"):
            return Eq(mean(X) if node.text == "mean" else means.variance(mean, X), *parameters)
        if node.text == "variance bound":
            return means.variance(mean, X) <= parameters[0]
        if node.text == "subgaussian":
            self.doubts.append(Doubt("notation", "Texts differ on what is sub-Gaussian", only=REFUTATION))
            return means.is_subgaussian(mean, X, self._proxy(given[0], parameters[0]))
        if node.text in ("bernoulli", "rademacher"):
            low, chance = (0, parameters[0]) if parameters else (-1, as_term(1) / 2)
            return means.has_two_values(mean, X, low, 1, chance)
        needs, first, second, ends = _MOMENTS[node.text](*parameters)
        ranges = [means.surely(X(w) <= end if is_upper else X(w) >= end) for is_upper, end in enumerate(ends)]
        is_enough = all(_degree(claim, self.roles.random, self.definitions) <= 2 for claim in self.claims)
        text = f"Only two moments of the {node.text} law are used"
        self.doubts.append(Doubt("notation" if is_enough else "random", text, only=REFUTATION))
        return And(*needs, *ranges, Eq(mean(X), first), Eq(means.variance(mean, X), second))

    def _proxy(self, written: Node, parameter: Term) -> Term:
        """One that is written as a square is the variance proxy, and any other its root."""
        if written.kind == "pow" and written.parts[1] == number(2):
            return parameter
        if written != number(1) and not re.match("sigma|tau|R", written.text):
            self.doubts.append(
                Doubt("notation", "The sub-Gaussian parameter is read as the root of the variance proxy")
            )
        return parameter**2

    def _property(self, node: Node, bound: Bound) -> Term:
        name, subjects = node.text, subjects_of(node)
        is_named = all(untyped(part).kind in ("name", "entry") for part in subjects)
        if name in (
            "random",
            "constant",
            "event",
            "differentiable",
            "convex set",
            "distribution",
            "partial",
            "projection",
            "identity",
            "vector",
            "matrix",
        ):
            return TRUE
        if is_named and self.roles.linked.isdisjoint(map(key_of, subjects)):
            return TRUE
        if name in OF_FUNCTIONS:
            return self._of_function(node, bound)
        if name in OF_MATRICES:
            return self._of_matrix(node, bound)
        if name in ("simplex", "cube"):
            return self._of_entries(node, bound)
        if name in ("isometry", "injective"):
            return self._of_columns(node, bound)
        if name == "subgradient":
            return self._subgradient(node, bound)
        if name == "norm bound":
            return self.term(Node("le", (Node("norm", node.parts[:1]), node.parts[1])), bound)
        if name == "eigenvector":
            return self._eigenvector(node, bound)
        if name == "perpendicular" and len(subjects) > 1:
            found = [self.promoted(self.term(subject, bound), 1) for subject in subjects]
            return And(*(Eq(self.tensors.inner(*pair), 0) for pair in combinations(found, 2)))
        if name == "subset" and self.roles.events.issuperset(map(key_of, subjects)):
            return Le(*(Indicator(means.occurs(self.term(untyped(subject), bound))) for subject in subjects))
        if name == "unit" and not self.has_any_norm:
            vector = self.promoted(self.term(subjects[0], bound), 1)
            self.conventions.add("norms")
            return Eq(vectors.norm_squared(*self.tensors.shape(vector).sizes, vector), 1)
        if name not in OF_RANDOM or not is_named or any(key_of(part) in self.definitions for part in subjects):
            raise NoMeaning(f"“{name}” has no meaning here", node.column)
        return (
            self._distributed(node, bound)
            if name in (*LAWS, "mean", "variance", "variance bound", "subgaussian")
            else self._together(node, bound)
        )

    def _of_each(self, node: Node, bound: Bound) -> Term:
        inner = node.parts[0]
        if inner.text in ("random", "constant", "event") or key_of(inner.parts[0]) not in self.roles.linked:
            return TRUE
        if inner.text not in ("independent", "identical", "uncorrelated", "disjoint"):
            is_shared = inner.text in _MOMENTS and all(node.text not in symbols_in(x) for x in inner.parts[1:])
            needs = _MOMENTS[inner.text](*(self.fixed(x, bound) for x in inner.parts[1:]))[0] if is_shared else []
            return And(*needs, super().term(node, bound))
        if any(part.kind == "infinity" for part in walk(*node.parts[1:])):
            return self._of_the_sum(inner, bound)
        return self._family(inner, node.text, node.parts[1:], bound)

    def term(self, node: Node, bound: Bound) -> Term:
        fact = node.parts[0] if node.kind == "each" else node
        if fact.kind != "property":
            return super().term(node, bound)
        if fact.text in ("shape", "in"):
            return self._shape(fact, bound) if fact.text == "shape" else self._member(node, bound)
        found = self._property(node, bound) if fact is node else self._of_each(node, bound)
        if found == TRUE and any(symbols_in(part) & self.roles.linked for part in fact.parts[len(subjects_of(fact)) :]):
            raise NoMeaning(f"“{fact.text}” may restrict its parameters in a way that is not known", node.column)
        return found


def _degree(node: Node, random: Collection[str], definitions: Collection[str]) -> float:
    """As a polynomial in the random variables. For a mean it is that of what stands under it."""
    inner = [_degree(part, random, definitions) for part in node.parts]
    if node.kind in ("name", "entry", "use"):
        return inf if node.text in definitions or any(inner) else key_of(node) in random
    if node.kind == "pow" and node.parts[1].text.isdigit():
        return inner[0] * int(node.parts[1].text)
    if node.kind in ("mul", "moment"):
        return sum(inner) * (1 + (node.text == "variance"))
    is_linear = node.kind in ("add", "sub", "neg", "mean", "sum", *RELATIONS) or (node.kind == "div" and not inner[1])
    return max(inner) if is_linear else inf if any(inner) else 0


def _is_slope(node: Node) -> bool:
    return node.kind == "derivative" or node.text == "vector gradient"


def _values(variable: Term) -> str | Arrow:
    assert isinstance(variable.sort, Arrow)
    if variable.sort.result == vectors.MATRIX:
        raise NoMeaning("the independence of matrices has no meaning here")
    return REAL if variable.sort.result == INT else variable.sort.result
