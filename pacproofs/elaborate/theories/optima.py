"""A maximum over a space or a ball, as the value at a best point. And what the members of a set say of its extrema."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pacproofs.elaborate.builder import Bound, function_sort
from pacproofs.elaborate.optima import APPROACHED, ATTAINED, BEST
from pacproofs.elaborate.theories.moments import MomentBuilder
from pacproofs.elaborate.theories.tensors import NoMeaning, Shape
from pacproofs.kernel.syntax import Eq, ForAll, Le, Variable
from pacproofs.kernel.terms import REAL, SEQUENCE, Term, substitute
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.tree import Node, number, symbols_in, walk
from pacproofs.terms.forms import variables_of
from pacproofs.terms.theories import extrema, means, vectors
from pacproofs.terms.traversal import conjuncts

_NORMS = (vectors.norm_1, vectors.norm_2, vectors.norm_inf, vectors.norm_squared)
_EIGENVALUES = {each.name: each for each in (vectors.lambda_max, vectors.lambda_min)}


def _degree(term: Term, x: Term) -> float | None:
    """Infinite if it is continuous in x, and no polynomial. None, if it is not evidently continuous."""
    if x not in term.free or term == x:
        return int(term == x)
    degrees = [_degree(part, x) for part in term.args]
    known = [degree for degree in degrees if degree is not None]
    if len(known) < len(degrees):
        return None
    if term.op in ("add", "sub", "neg", "sum", "lambda", "mul"):
        return sum(known) if term.op == "mul" else max(known)
    if term.op in ("apply", "div") and not known[1]:
        return known[0]
    if term.op == "pow" and term.args[1].op == "number" and term.args[1].data > 0:
        return known[0] * int(term.args[1].data)
    is_maximum = term.op == "apply" and term.args[0].sort == extrema.EXTREMUM and term.args[1].op == "lambda"
    return math.inf if term.op in ("abs", "max", "min", "exp", "sqrt") or is_maximum else None


def _is_attained(body: Term, conditions: Sequence[Term], x: Term) -> bool:
    """A continuous function on a compact set is, and so is a quadratic that is bounded on a polyhedron."""
    degrees = [_degree(side, x) for c in conditions for side in c.args] if conditions else []
    if (degree := _degree(body, x)) is None or None in degrees or any(c.op not in ("le", "eq") for c in conditions):
        return False
    bounded = [c.args[0] for c in conditions if x not in c.args[1].free]
    is_ball = any(side.label and side.label[0] in _NORMS and side.label[1][1] == x for side in bounded)
    is_interval = x in bounded and any(c.args[1] == x and x not in c.args[0].free for c in conditions)
    return is_ball or is_interval or (degree <= 2 and all(each in (0, 1) for each in degrees))


class _Extremum(NamedTuple):
    over: str  # the set, as it is written
    is_least: bool
    value: Term
    at: Callable[[Term], Term]


class OptimumBuilder(MomentBuilder):
    def restart(self) -> None:
        super().restart()
        self.optima: dict[tuple[Term, ...], Term] = {}  # the best points, by what they are best for
        self.over_sets: dict[tuple[str, Term], _Extremum] = {}
        self.best_members: dict[Term, _Extremum] = {}

    def _at_a_best_point(self, node: Node, bound: Bound) -> Term:
        (binder, *sizes), is_least = node.parts, node.text.startswith("min")
        x = Variable(binder.text + "'", SEQUENCE if sizes else REAL)
        if sizes:
            size = self.tensors.dimensions.of(node, 0)
            if sizes[0] != number(0):
                self.tensors.fit(size, self._integer(self.term(sizes[0], bound), "a size", node))
            self.tensors.shaped(x, Shape(size))
        body, *given = (self.term(part, {**bound, binder.text: x}) for part in binder.parts[0].parts)
        conditions = [c for each in given for c in conjuncts(each)]
        around = set(variables_of(*bound.values()))
        free = [y for y in variables_of(body, *conditions) if y != x]
        if self.tensors.rank(body) or not around.isdisjoint(free):
            raise NoMeaning("an extremum that varies with an index has no meaning here", node.column)
        outcomes = list(filter(means.is_outcome, free))
        name = f"{extrema.BEST}{binder.text}{len(self.optima) or ''}"
        sort = function_sort(REAL, len(outcomes), vectors.VECTOR if sizes else REAL)
        point = self.optima.setdefault((-body if is_least else body, *conditions), Variable(name, sort))
        self.shapes |= {point: (size,)} if sizes else {}
        value, guards = substitute(body, {x: point(*outcomes)}), [vectors.has_entries(x, size)] if sizes else []
        facts = [substitute(c, {x: point(*outcomes)}) for c in conditions]
        facts.append(ForAll([x], [*guards, *conditions], Le(value, body) if is_least else Le(body, value)))
        self.setting |= dict.fromkeys(ForAll(outcomes, [], fact) for fact in facts)
        if any(part.kind == "entry" and symbols_in(part.parts[0]) - {binder.text} for part in walk(node)):
            self.doubts.append(Doubt("range", f"{node.source[:80]} is taken at one subscript", only=REFUTATION))
        if node.text.endswith(APPROACHED) and not _is_attained(body, conditions, x):
            self.doubts.append(Doubt("notation", f"{node.source[:80]} is read as attained", only=PROOF))
        return value

    def _extreme(self, matrix: Term, law: Callable[[Term, Term], Term], which: str, node: Node) -> Term:
        """A unit vector that meets this law against every other vector."""
        if any(means.is_outcome(x) or x in self.running for x in matrix.free):
            raise NoMeaning("the spectrum of a matrix that varies has no meaning here", node.column)
        name, size = f"{extrema.BEST}{which}{len(self.optima) or ''}", self.tensors.shape(matrix).sizes[1]
        point = self.optima.setdefault((matrix, Variable(which)), Variable(name, vectors.VECTOR))
        self.shapes[point], x = (size,), Variable("x'", SEQUENCE)
        self.setting[Eq(vectors.norm_squared(size, point), 1)] = None
        self.setting[ForAll([x], [vectors.has_entries(x, size)], law(point, x))] = None
        self.conventions.add("norms")
        return point

    def operator_norm(self, node: Node, matrix: Term, which: str) -> Term | None:
        if which not in ("", "2", "op") or self.has_any_norm:
            return None
        if which != "op":  # With a 2, some mean the norm of the list of entries.
            only = REFUTATION * (which == "2")
            self.doubts.append(Doubt("notation", f"{node.source[:60]} is read as the operator norm", only=only))
        rows, columns = self.tensors.shape(matrix).sizes
        image = partial(vectors.matrix_column, columns, matrix)

        def law(point: Term, x: Term) -> Term:
            return vectors.norm_2(rows, image(x)) <= vectors.operator_norm(rows, image(point)) * vectors.norm_2(
                columns, x
            )

        return vectors.operator_norm(rows, image(self._extreme(matrix, law, "op", node)))

    def _use(self, node: Node, arguments: list[Term], bound: Bound) -> Term:
        is_spectral = node.text in _EIGENVALUES and node.text not in self.definitions
        if not is_spectral or list(map(self.tensors.rank, arguments)) != [2]:
            return super()._use(node, arguments, bound)
        (matrix,), size, value = arguments, self.tensors.side(arguments[0]), _EIGENVALUES[node.text]
        image = partial(vectors.matrix_column, size, matrix)

        def law(point: Term, x: Term) -> Term:
            sides = vectors.inner(size, x, image(x)), value(size, point, image(point)) * vectors.norm_squared(size, x)
            return Le(*sides[:: 1 if value is vectors.lambda_max else -1])

        if not self.is_symmetric(matrix):
            self.doubts.append(Doubt("type", f"The matrix in {node.text} is not known to be symmetric"))
        point = self._extreme(matrix, law, node.text[-3:], node)
        return value(size, point, image(point))

    def beside(self, over: str, member: Term) -> list[Term]:
        """That no member of a set is beyond an extremum over it."""
        found = (each for each in list(self.over_sets.values()) if each.over == over)
        return [Le(*(each.value, each.at(member))[:: 1 if each.is_least else -1]) for each in found]

    def _note(self, extremum: _Extremum, member: Term | None = None) -> None:
        """Each arg min is a member of its set, and the minimum is the value there."""
        key = extremum.over, extremum.value
        if key in self.over_sets or not self.running.isdisjoint(extremum.value.free) or len(self.outcomes) > 1:
            return
        self.over_sets[key] = extremum
        if member is not None:
            self.best_members[member] = extremum
        for point, own in list(self.best_members.items()):
            facts = self.beside(own.over, point)
            other = self.tensors.shaped(Variable("#", point.sort), self.tensors.shape(point))
            alike = (each for each in list(self.over_sets.values()) if each[:2] == own[:2])
            facts += [Eq(each.value, own.value) for each in alike if each.at(other) == own.at(other)]
            for fact in (fact for fact in facts if fact.args[0] != fact.args[1]):
                self.setting[ForAll(list(filter(means.is_outcome, variables_of(fact))), [], fact)] = None

    def _best_member(self, node: Node, bound: Bound) -> Term:
        (binder, group), member = node.parts, self.spelt(node, bound)

        def at(point: Term) -> Term:
            return self.term(binder.parts[0].parts[0], {**bound, binder.text: point})

        self.doubts.append(Doubt("notation", f"Little is known of {group.text[:40]}", only=REFUTATION))
        if bound.keys().isdisjoint(part.text for part in group.parts):
            self._note(_Extremum(group.text, node.text.split()[1] == "least", at(member), at), member)
        return member

    def _object(self, node: Node, bound: Bound) -> Term | None:
        detail = node.text.split()[1:2]
        if node.kind == "extremum" and detail in ([ATTAINED], [APPROACHED]):
            return self._at_a_best_point(node, bound)
        if detail and detail[0] in BEST.values() and node.parts and node.parts[0].kind == "at":
            return self._best_member(node, bound)
        found = super()._object(node, bound)
        if found is not None and node.kind == "extremum" and detail == ["range"]:
            each, _, size = node.parts[0].parts
            if each.kind == "at" and size.kind == "size" and bound.keys().isdisjoint(x.text for x in size.parts):
                at = lambda point: self.term(each.parts[0], {**bound, each.text: point})  # noqa: E731
                self._note(_Extremum(size.text, node.text.startswith("min"), found, at))
        return found
