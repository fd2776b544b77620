"""The builder that knows vectors, matrices and functions of them. Means and properties are in modules of their own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pacproofs.elaborate.builder import Bound, Builder, function_sort
from pacproofs.elaborate.theories.roles import DUALS, MEANS, OF_MATRICES, Roles, key_of
from pacproofs.elaborate.theories.tensors import NoMeaning, Shape, Tensors, is_symmetric
from pacproofs.elaborate.types import FORMS, OPERATIONS, is_product
from pacproofs.kernel.syntax import Abs, Eq, Variable
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Sort, Term, as_term, bind
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.tree import RELATIONS, Node, flat_name, is_by_spelling, symbols_in, untyped, variable, walk
from pacproofs.terms.forms import constant_of
from pacproofs.terms.theories import extrema, means, norms, vectors
from pacproofs.terms.theories.functions import GRADIENT, ON_VECTORS, POINTS
from pacproofs.terms.traversal import applied

OF_FUNCTIONS = ("convex", "concave", "strongly convex", "smooth", "lipschitz", "increasing", "decreasing", *POINTS)
_VALUES: tuple[Sort, ...] = (REAL, vectors.VECTOR, vectors.MATRIX)
_ARGUMENTS: tuple[Sort, ...] = (REAL, SEQUENCE, vectors.ROWS)
_RANKS = {"vector": 1, "matrix": 2}
_PROJECTION = re.compile(r"(Pi|[Pp]roj)_")
_ZERO = re.compile(r"(\\(mathbf|boldsymbol|bm|vec) ?\{?0\}?|0(?=_))(_\{?\w( ?\\times ?\w)?\}?)?")
_IDENTITY = re.compile(r"(I|Id)(_bold|_open)?_?")


def _is_product_of(node: Node, factors: Collection[Node]) -> bool:
    """Of these, their transposes and their powers."""
    if untyped(node) in factors or node.kind == "number":
        return True
    is_closed = is_product(node) or node.kind == "transpose" or node.text.endswith((" power", " inverse"))
    return (is_closed or node.kind == "neg") and all(_is_product_of(part, factors) for part in node.parts)


def _is_opaque(node: Node) -> bool:
    return node.kind == "object" and node.text.startswith(("set", "other"))


class TensorBuilder(Builder):
    """It learns types and dimensions as it goes, so a problem is built again until `changes` stays the same."""

    def __init__(self, plain: Builder, claims: Sequence[Node], conditions: Sequence[Node]) -> None:
        super().__init__(
            plain.integers, plain.sequences, plain.definitions, plain.variables, plain.in_print, plain.second
        )
        self.declared = plain.declared
        self.roles = Roles(claims, conditions, self.definitions, self.integers, self.declared)
        self.tensors, self.promotions = Tensors(), set[str]()
        self.takes: dict[tuple[str, int], int] = {}  # the rank of a function's argument, where that is no number
        bodies = (symbols_in(let.body).difference(let.parameters) for let in self.definitions.values())
        self.taken = set[str]().union(*map(symbols_in, (*claims, *conditions)), *bodies, self.definitions)
        self.outcomes = {
            text: Variable(means.OUTCOME.data[0] + str(at or ""))
            for at, text in enumerate(self.roles.subscripts or [""])
        }
        self.enclosing: tuple[str, ...] = ()  # the subscripts of the means around
        self.functions = self.roles.having(*OF_FUNCTIONS) | self.roles.optima
        self.has_any_norm = plain.has_any_norm or self.roles.has_dual
        self.awaited = set[str]()  # the functions whose properties came before any use of them
        self.keys: dict[Term, str] = {}  # of the functions
        self.restart()

    @property
    def changes(self) -> int:
        met = self.awaited.intersection((*self.keys.values(), *self.earlier_keys.values()))
        learnt = self.promotions, self.integers, self.roles.random, self.takes, met
        return self.tensors.dimensions.changes + sum(map(len, learnt))

    def restart(self) -> None:
        self.setting: dict[Term, None] = {}  # the conditions that the notation itself brings
        self.shapes: dict[Term, tuple[Term, ...]] = {}
        self.doubts: list[Doubt] = []
        self.conventions = {OPERATIONS}
        self.indexed: dict[Term, Term] = {}  # for a subscript of a vector, its dimension
        self.running: frozenset[Term] = frozenset()  # the indices of the sums around
        self.earlier_keys, self.keys = self.keys, {}
        self.plain: dict[Term, str] = {}  # the same for the unknowns that are so far read as numbers
        self.projections: dict[str, tuple[Term, Term]] = {}  # by the set: the dimension and the function
        self.inverses: dict[Term, Term] = {}
        self.extrema: dict[tuple[str, Term, Term], Term] = {}
        self.unknowns, self.tensors.misfits, self.enclosing = {}, [], ()

    def _shape_of(self, key: object, rank: int) -> Shape:
        return Shape(*(self.tensors.dimensions.of(key, axis) for axis in range(rank)))

    def outcomes_of(self, key: str) -> list[Term]:
        """What a random variable depends on."""
        if key not in self.roles.random:
            return []
        texts = self.roles.sampled.get(key, ())
        own = [text for text in self.enclosing if text in texts][-1:] or sorted(texts)[:1]
        return [self.outcomes[text] for text in own or self.outcomes]

    def _variable(self, name: str, key: str, rank: int, values: Sort, indices: Sequence[Term]) -> Term:
        outcomes, shape = self.outcomes_of(key), self._shape_of(key, rank)
        sort = function_sort(INT, len(indices), function_sort(REAL, len(outcomes), _VALUES[rank] if rank else values))
        variable = Variable(name, sort)
        if rank:
            self.shapes[variable] = shape.sizes
        # The norm of a random variable may be a moment.
        is_guessed = not self.roles.is_declared(key, name) or key in self.promotions.intersection(self.declared or ())
        if is_guessed and values != INT and key in self.roles.names:
            what = ("a number", "a vector", "a matrix")[rank]
            self.doubts.append(
                Doubt("type", f"Nothing shows that {name.rstrip('_')} is {what}", subject=name * (not rank))
            )
        if rank and any(
            defined.startswith(f"{name}_") and defined[len(name) + 1 :].isdigit() for defined in self.definitions
        ):
            self.doubts.append(Doubt("range", f"The value of an entry of {name} is not used", only=REFUTATION))
        term = variable(*indices, *outcomes)
        return self.tensors.shaped(term, shape) if rank else term

    def symbol(self, name: str, values: Sort, indices: Sequence[Term], node: Node) -> Term:
        key, kinds = (node.text if node.kind == "entry" else name), self.roles.kinds
        if _IDENTITY.fullmatch(key) and key not in self.roles.random and key in kinds:
            return self._identity(node, indices)
        if key in kinds:
            if not indices or len(indices) <= self._subscripts(key):
                return self._variable(name, key, _RANKS[kinds[key]], values, indices)
            member = self._variable(name, key, _RANKS[kinds[key]], values, indices[: self._subscripts(key)])
            return self._entry_of(member, indices[self._subscripts(key) :], node)
        return self._variable(name, key, 0, values, indices)

    def _subscripts(self, key: str) -> int:
        """How many a family of vectors or matrices has. More than that pick an entry."""
        return self.roles.subscripts_of.get(key, 1)

    def _identity(self, node: Node, indices: Sequence[Term]) -> Term:
        if node.text in (self.declared or ()) and node.text not in self.roles.having("identity"):
            self.doubts.append(Doubt("notation", f"{node.text} is read as the identity matrix"))
        side = self.tensors.dimensions.of((node.text, node.column, flat_name(node)), 0)
        if node.kind == "entry" and len(node.parts) == 1:
            self.tensors.fit(side, self._integer(self.term(node.parts[0], {}), "a size", node))
        return self.tensors.shaped(vectors.identity(side), Shape(side, side))

    def _entry_of(self, whole: Term, indices: Sequence[Term], node: Node) -> Term:
        if len(indices) != self.tensors.rank(whole):
            raise NoMeaning(f"it is not clear what {node.text} with these subscripts is", node.column)
        return whole(*indices)

    def _entry(self, node: Node, bound: Bound) -> Term:
        """x_i is an entry of the vector x, unless it is a vector itself."""
        whole, kinds = node.text.removesuffix("_"), self.roles.kinds
        whole = next((name for name in (whole, whole + "_bold") if name in kinds), "")
        if not whole or node.text in (*kinds, *self.definitions) or flat_name(node) in (*bound, *self.definitions):
            return super()._entry(node, bound)
        self.pairs = {*self.pairs, *[node.text] * (kinds[whole] == "matrix")}
        indices = [self._integer(self.term(index, bound), "a subscript", node) for index in self._indices(node)]
        tensor = self._name(whole, Node("name", (), whole), bound)
        self._at_entries(tensor, indices, bound)
        return self._entry_of(tensor, indices, node)

    def _at_entries(self, tensor: Term, indices: Sequence[Term], bound: Bound) -> None:
        for index, size in zip(indices, self.tensors.shape(tensor).sizes, strict=False):
            for x in index.free:
                self.indexed.setdefault(x, size)
            if index.free.isdisjoint(x for value in bound.values() for x in value.free):
                self.setting |= dict.fromkeys([index >= 1] * bool(index.free) + [index <= size])

    def promoted(self, term: Term, rank: int) -> Term:
        """A name of unknown type that stands where a vector or a matrix must is one."""
        if self.tensors.rank(term):
            return term
        while term.op in ("mul", "div", "neg", "add", "sub", "sum") and not term.label:
            term = term.args[0].args[0] if term.op == "sum" else term.args[term.op == "mul"]
        head = applied(term)[0]
        name = head.data[0] if head.op == "variable" else ""
        key = (self.plain | self.keys).get(head) or (name if name in self.taken else name.partition("_")[0] + "_")
        is_number = self.declared is not None and key in self.declared and key not in self.roles.random
        if not name or is_number or key in self.roles.kinds or head.sort == INT:
            raise NoMeaning("a number stands where a vector or a matrix must")
        self.promotions.add(key)
        self.roles.kinds[key] = ("vector", "matrix")[rank - 1]
        raise NoMeaning(f"{name} is no number")  # The problem is now built again.

    def alike(self, first: Term, second: Term) -> tuple[Term, Term]:
        shape = max(map(self.tensors.shape, (first, second)), key=lambda each: len(each.sizes))
        found = [
            self.tensors.zero(shape) if term == as_term(0) else self.promoted(term, len(shape.sizes))
            for term in (first, second)
        ]
        self.tensors.common(*found)
        return found[0], found[1]

    def operation(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        kind, tensors = node.kind, self.tensors
        if kind == "pow" and parts[0].label and parts[0].label[0] in vectors.SQUARES and parts[1] == as_term(2):
            return vectors.SQUARES[parts[0].label[0]](*parts[0].label[1])
        if kind in ("use", "derivative") or not any(map(tensors.rank, parts)):
            return super().operation(node, parts, bound)
        if kind == "pow" and not tensors.rank(parts[1]):
            return (
                tensors.transposed(parts[0])
                if node.parts[1] == variable("T")
                else self._power(parts[0], parts[1], node)
            )
        if kind == "mul" and not self.in_print:
            parts = [
                self.promoted(x, 2) if self.roles.is_capital(p) else x for p, x in zip(node.parts, parts, strict=True)
            ]
        if kind in ("add", "sub", "eq"):
            first, second = self.alike(*parts)
            name = "plus" if kind == "add" else "minus"
            return tensors.equation(first, second) if kind == "eq" else tensors.entrywise(name, first, first, second)
        if kind == "ne":
            difference = tensors.entrywise("minus", *(pair := self.alike(*parts))[:1], *pair)
            return tensors.inner(difference, difference) > 0
        if kind == "mul":
            return tensors.product(*parts)
        if kind == "neg" or (kind == "div" and not tensors.rank(parts[1])):
            return tensors.entrywise("negative" if kind == "neg" else "over", parts[0], *parts)
        raise NoMeaning(f"this {'comparison' if kind in RELATIONS else 'operation'} needs numbers", node.column)

    def ranging(self, node: Node, x: Term, body: Term, before: int, bound: Bound) -> Term:
        if node.kind in ("sum", "product") and x in self.indexed:
            end = node.parts[2]
            if node.parts[1] == Node("number", (), "0"):
                self.doubts.append(Doubt("notation", "The entries of a vector are counted from 1"))
            if end.kind == "size":
                node = node.of(*node.parts[:2], Node("dimension", text=x.data[0]))
            elif node.parts[1] == Node("number", (), "1") and end.kind in ("name", "number"):
                sizes = (
                    size
                    for fact in self.roles.facts
                    if fact.text in ("shape", "distribution")
                    for size in fact.parts[1:]
                )
                if end not in sizes and (end.kind == "number" or end.text in (self.declared or ())):
                    self.doubts.append(Doubt("notation", f"{end.text} is read as a dimension"))
                self.tensors.dimensions.unify(self._end(end, node.kind, node, bound), self.indexed[x])  # type: ignore[arg-type]
        if isinstance(body.sort, str):
            return super().ranging(node, x, body, before, bound)
        model = super().ranging(node, x, as_term(0) * x, before, bound)
        if model.op != "sum" or model.label:
            raise NoMeaning("only a finite sum of vectors or matrices has a meaning here", node.column)
        return self.tensors.entrywise("total", body, bind(x, body), *model.args[1:])

    def claim(self, node: Node) -> Term:
        """An equation between vectors or matrices is claimed for any one entry."""
        found = Builder.whole(self, node)
        if not found.label or found.label[0] not in (vectors.equal, vectors.matrix_equal):
            return found
        *sizes, first, second = found.label[1]
        names = (name for name in (*"ijkl", "i1", "i2") if name not in self.taken)
        indices = [size if size == as_term(1) else Variable(next(names), INT) for size in sizes]
        self.setting |= dict.fromkeys(
            c for i, size in zip(indices, sizes, strict=True) for c in (1 <= i, i <= size) if i.free
        )
        return Eq(self.tensors.entry(first, indices), self.tensors.entry(second, indices))

    def function(self, key: str, form: str, arguments: Sequence[Term], rank: int, role: str = "") -> Term:
        """The value of a function that has no definition, or of its `role`: its gradient or its derivative."""
        arguments = [
            self.tensors.zero(self._shape_of((key, at), self.takes[key, at]))
            if x == as_term(0) and (key, at) in self.takes
            else x
            for at, x in enumerate(arguments)
        ]
        ranks, outcomes = [self.tensors.rank(x) for x in arguments], self.outcomes_of(key)
        for at, (value, own) in enumerate(zip(arguments, ranks, strict=True)):
            if own < self.takes.get((key, at), 0):
                self.promoted(value, self.takes[key, at])
            elif own:
                self.takes[key, at] = own
        counts = sum(x.sort == INT for x in arguments[:-1]) if key.endswith("_") else 0
        counts = len(arguments) if role == "spelt" and all(x.sort == INT for x in arguments) else counts
        sorts = [INT if at < counts else _ARGUMENTS[each] for at, each in enumerate(ranks)]
        sorts[counts:counts] = [REAL] * len(outcomes)
        sort = _ARGUMENTS[rank] if any(ranks) else _VALUES[rank]
        for at, argument in reversed(list(enumerate(sorts))):
            sort = Arrow(argument, sort, total=at < len(sorts) - 1 or not any(ranks))
        for at, value in enumerate(arguments):
            for axis, size in enumerate(self.tensors.shape(value).sizes):
                self.tensors.fit(self.tensors.dimensions.of((key, at), axis), size)
        shape = self._shape_of((key, len(arguments) - 1) if role == "gradient" else key, rank)
        if key in self.functions:
            variable = Variable(
                {
                    "": key,
                    "gradient": f"grad_{key}",
                    "derivative": f"{key.rstrip('_')}_prime{key[-1:] * key.endswith('_')}",
                }[role],
                sort,
            )
        else:
            shifted = re.sub(r"#(\d+)", lambda at: f"#{int(at[1]) + len(outcomes) * (int(at[1]) > counts)}", form)
            entry = ",".join(f"#{len(sorts) + at + 1}" for at in range(rank))
            variable = self.named((key, role, sort), shifted + f"_{{{entry}}}" * bool(rank), sort)
        self.keys[variable] = key
        if rank:
            self.shapes[variable] = shape.sizes
        term = variable(*arguments[:counts], *outcomes, *arguments[counts:])
        return self.tensors.shaped(term, shape) if rank else term

    def _is_plain(self, key: str, arguments: Sequence[Term]) -> bool:
        is_special = key in (*self.functions, *self.roles.random, *self.roles.kinds, *(name for name, _ in self.takes))
        return not is_special and not any(map(self.tensors.rank, arguments))

    def _keyed(self, unknown: Term, key: str) -> Term:
        """So that it can be found to be a vector."""
        self.plain.setdefault(applied(unknown)[0], key)
        return unknown

    def _use(self, node: Node, arguments: list[Term], bound: Bound) -> Term:
        let = self.definitions.get(node.text)
        if let and len(let.parameters) == len(arguments):
            return super()._use(node, arguments, bound)
        if node.text in self.roles.columns and arguments and all(x.sort == INT for x in arguments):  # p_t(i)
            named = Node("entry", node.parts[:-1], node.text) if arguments[1:] else variable(node.text)
            if self.tensors.rank(whole := self.term(named, bound)) == 1:
                self._at_entries(whole, arguments[-1:], bound)
                return whole(arguments[-1])
        if self._is_plain(node.text, arguments):
            return self._keyed(super()._use(node, arguments, bound), node.text)
        rank = _RANKS.get(self.roles.kinds.get(node.text, ""), 0)
        separators = node.parts[-1].text * (node.parts[-1].kind == "separators")
        return self.function(node.text + separators, node.source or node.text, arguments, rank)

    def _derivative(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        if node.text in self.functions and parts[0] == as_term(1) and not self.tensors.rank(parts[-1]):
            return self.function(node.text, node.source, parts[1:], 0, "derivative")
        if not self._is_plain(node.text, parts[1:]):
            raise NoMeaning("this derivative has no meaning here", node.column)
        return super()._derivative(node, parts, bound)

    def _gradient(self, node: Node, bound: Bound) -> Term:
        """That of an expression has, for entries, its derivatives along the axes."""
        body, *by = node.parts
        if not by and body.text not in self.definitions:
            arguments = [self.term(part, bound) for part in body.parts]
            arguments[-1] = arguments[-1] if self._is_number(body.parts[-1]) else self.promoted(arguments[-1], 1)
            rank = self.tensors.rank(arguments[-1])
            return self.function(
                body.text, rf"\nabla {body.source}", arguments, rank, "gradient" if rank else "derivative"
            )
        point = self.promoted(self.term(by[0] if by else body.parts[-1], bound), 1)
        shape, rank = self.tensors.shape(point), self.tensors.rank(point)
        if rank == 1 and shape.columns is not None:
            raise NoMeaning("no gradient is taken by a row", node.column)
        moving, gradient = Variable("x'", _ARGUMENTS[rank]), (vectors.gradient, vectors.matrix_gradient)[rank - 1]
        inner = {**bound, (flat_name(by[0]) or "") if by else "#x": self.tensors.shaped(moving, shape)}
        value = self.term(body if by else body.of(*body.parts[:-1], Node("name", (), "#x")), inner)
        if self.tensors.rank(value) or any(x in self.keys for x in value.free) or (by and moving not in value.free):
            raise NoMeaning("this gradient has no meaning here", node.column)
        if rank == 2 and by and key_of(by[0]) in self.roles.having(*OF_MATRICES):
            self.doubts.append(Doubt("notation", f"In {node.source[:60]}, the entries are read as varying freely"))
        if any(moving in matrix.free for matrix in self.inverses):
            raise NoMeaning("the gradient of an inverse has no meaning here", node.column)
        others = (x.data[0] for x in value.free - {moving, *self.inverses.values()} if x.sort != INT)
        for name in sorted(name for name in others if not self.roles.is_declared(name)):
            self.doubts.append(Doubt("dependence", f"{name} is read as a constant under the gradient"))
        return self.tensors.shaped(gradient(bind(moving, value), point), shape)

    def _is_number(self, node: Node) -> bool:
        return self.declared is not None and untyped(node) is node and key_of(node) in self.declared

    def _inverse(self, matrix: Term, node: Node) -> Term:
        """A matrix of its own, with the condition that makes it the inverse."""
        side = self.tensors.side(matrix)
        said = {fact.parts[0] for fact in self.roles.facts if fact.text in ("invertible", "pd", "orthogonal")}
        is_said = _is_product_of(node.parts[0], {*map(untyped, said)})
        for each in (self.term(fact.parts[0], {}) for fact in self.roles.facts if fact.text == "injective"):
            is_said |= self.tensors.rank(each) == 2 and matrix == self.tensors.product(
                self.tensors.transposed(each), each
            )
        is_listed = matrix.label and "_of_" in matrix.label[0].name  # Its determinant is then seen to.
        if not (is_said or is_listed) and any(x.data[0] in (self.declared or ()) for x in matrix.free):
            name = matrix.data[0] if matrix.op == "variable" else ""
            text = f"{name or node.parts[0].source or 'The matrix'} is taken to be invertible"
            self.doubts.append(Doubt("narrowed", text, subject=name and f"invertible({name})"))
        if (size := self.tensors.dimensions.find(side)).op == "number" and size.data in vectors.INVERSES:
            return self.tensors.shaped(vectors.INVERSES[size.data](matrix), Shape(side, side))
        indices = sorted((x for x in matrix.free if means.is_outcome(x) or x in self.running), key=lambda x: x.data[0])
        if indices:
            raise NoMeaning("the inverse of a matrix that varies has no meaning here", node.column)
        if matrix not in self.inverses:
            stem = "_".join(re.findall(r"[A-Za-z]+", re.sub(r"\\(math\w+|top|left|right)", "", node.source))[:3])
            self.inverses[matrix] = Variable(f"{stem or 'M'}_inverse{len(self.inverses) or ''}", vectors.MATRIX)
        inverse = self.inverses[matrix]
        self.shapes[inverse] = side, side
        self.setting[vectors.are_inverse(side, matrix, inverse)] = None
        return self.tensors.shaped(vectors.inverse(matrix, inverse), Shape(side, side))

    def _norm(self, node: Node, inside: Term, bound: Bound) -> Term | None:
        which = re.sub(r"\\mathrm|\\text|[{} ]", "", node.text)
        if which == "abs":
            if self.tensors.rank(inside) == 2:
                self.doubts.append(
                    Doubt(
                        "notation",
                        f"{node.source[:60]} is read as a determinant",
                        only=REFUTATION * bool(flat_name(node.parts[0])),
                    )
                )
            is_number = not self.tensors.rank(inside) and (self.enclosing or key_of(node.parts[0]) in self.roles.random)
            return Abs(inside) if is_number else self._determinant(inside) if self.tensors.rank(inside) == 2 else None
        if which not in ("", "1", "2", r"\infty", "F", "op", *DUALS):
            return None
        sizes = self.tensors.shape(inside := self.promoted(inside, 1 + (which in ("F", "op")))).sizes
        if len(sizes) == 2:
            return vectors.frobenius(*sizes, inside) if which == "F" else self.operator_norm(node, inside, which)
        if self.has_any_norm and which in ("", *DUALS):
            return self._any_norm(bool(which), *sizes)(inside)
        self.conventions |= {"norms"} if not which else set()
        if which == r"\infty":
            return vectors.norm_inf(self.extremum("max", as_term(1), *sizes), inside)
        return None if which in ("F", "op") else (vectors.norm_1 if which == "1" else vectors.norm_2)(*sizes, inside)

    def operator_norm(self, node: Node, matrix: Term, which: str) -> Term | None:
        raise NotImplementedError

    def _any_norm(self, is_dual: bool, size: Term) -> Term:
        norm, dual = (Variable(name, ON_VECTORS) for name in norms.NAMES)
        size = self.tensors.fit(self.tensors.dimensions.of(norm, 0), size)
        laws = [norms.is_norm(size, norm), *[norms.is_norm(size, dual), norms.is_dual(size, dual, norm)] * is_dual]
        self.setting |= dict.fromkeys(laws)
        self.doubts.append(Doubt("notation", "The norm is read as any norm", only=REFUTATION))
        return dual if is_dual else norm

    def _projects(self, name: str) -> bool:
        return bool(_PROJECTION.fullmatch(name)) or name in self.roles.having("projection")

    def _projection(self, node: Node, bound: Bound) -> Term:
        name, point = key_of(node.parts[0]), self.promoted(self.term(node.parts[1], bound), 1)
        if (shape := self.tensors.shape(point)).columns is not None or not name.isidentifier():
            raise NoMeaning("only a column has a projection here", node.column)
        size, function = self.projections.setdefault(name, (shape.sizes[0], Variable(f"Pi_{name}", GRADIENT)))
        self.setting[norms.is_projection(self.tensors.fit(size, *shape.sizes), function)] = None
        if {node.text, node.text + name} & {*(self.declared or ())} and node.text not in self.roles.having(
            "projection"
        ):
            self.doubts.append(Doubt("notation", f"The function {node.text}{name} is read as a projection"))
        if name not in self.roles.having("convex set"):
            self.doubts.append(Doubt("notation", f"{name} is read as a closed convex set", only=PROOF))
        return self.tensors.shaped(function(point), shape)

    def extremum(self, name: str, first: Term, last: Term) -> Term:
        """The operator that takes the largest or the least of the terms from `first` to `last`."""
        if not self.running.isdisjoint(first.free | last.free):
            raise NoMeaning("the range of this maximum varies")
        variable = self.extrema.setdefault(
            (name, first, last), Variable(f"{name}_{len(self.extrema) + 1}", extrema.EXTREMUM)
        )
        self.setting[extrema.LAWS[name](variable, first, last)] = None
        return variable

    def _object(self, node: Node, bound: Bound) -> Term | None:
        """What an operation on vectors or matrices gives. None, if it has no meaning."""
        kind, detail, tensors = node.kind, node.text.partition(" ")[2], self.tensors
        if kind == "object" and untyped(node) is not node and node.text in _RANKS and node.parts[0].kind not in MEANS:
            return self.term(node.parts[0], bound)
        if node.text in FORMS:
            return self._form(node, bound)
        if detail == "gradient":
            return self._gradient(node, bound)
        if kind == "extremum" and detail == "range":
            total = self.term(node.parts[0], bound)
            if total.op != "sum" or total.label:
                return None
            return self.extremum(node.text[:3], *total.args[1:])(total.args[0])
        if detail in ("listed", "whole"):
            rows = [[self.term(cell, bound) for cell in row.parts] for row in node.parts]
            return tensors.listed(rows, may_be_vector=detail == "listed")
        if detail == "element":
            matrix, *places = (self.term(part, bound) for part in node.parts)
            for place, size in zip(places, tensors.shape(matrix).sizes, strict=True):
                self.setting |= dict.fromkeys(
                    c for c in (place >= 1, place <= size) if c.free and self.running.isdisjoint(c.free)
                )
            return tensors.entry(matrix, [self._integer(place, "a subscript", node) for place in places])
        is_operation = (
            kind in ("norm", "inner", "transpose") or is_product(node) or detail in ("power", "inverse", "/", "sqrt")
        )
        if node.text.startswith(("other", "set")) or not (is_operation or node.text in ("tr", "Tr", "trace", "det")):
            return None
        if kind == "norm" and _is_opaque(node.parts[0]):  # the size of a set
            return None
        parts = [self.term(part, bound) for part in node.parts[: 1 if kind == "norm" else None]]
        if kind == "norm":
            return self._norm(node, parts[0], bound)
        if kind == "transpose":
            is_name = node.parts[0].kind in ("name", "entry")
            return tensors.transposed(
                self.promoted(parts[0], 1 + node.parts[0].text[:1].isupper()) if is_name else parts[0]
            )
        if node.text == "angle":
            rank = max(1, *map(tensors.rank, parts))
            return tensors.inner(*(self.promoted(part, rank) for part in parts)) if len(parts) == 2 else None
        if is_product(node):
            parts = [
                self.promoted(x, 2) if p.kind in ("name", "entry") and not self._is_number(p) else x
                for p, x in zip(node.parts, parts, strict=True)
            ]
            is_dot = detail == r"\cdot" and [tensors.shape(x).columns for x in parts] == [None, None]
            return tensors.inner(*parts) if is_dot else tensors.chain(parts)
        if detail == "power":
            return None if tensors.rank(parts[0]) == 1 else self._power(parts[0], parts[1], node)
        if detail == "inverse":
            return self._inverse(self.promoted(parts[0], 2), node)
        if detail in ("/", "sqrt"):
            plain = Node("div") if detail == "/" else Node("call", (), "sqrt")
            return None if tensors.rank(parts[-1]) else self.operation(plain, parts, bound)
        matrix = parts[0] if parts[0].label else self.promoted(parts[0], 2)
        return self._determinant(matrix) if node.text == "det" else tensors.trace(matrix)

    def is_symmetric(self, matrix: Term) -> bool:
        said = (fact.parts[0] for fact in self.roles.facts if fact.text in ("symmetric", "psd", "pd"))
        return is_symmetric(matrix, {self.term(each, {}) for each in said if symbols_in(each) <= self.taken})

    def _form(self, node: Node, bound: Bound) -> Term:
        """A side of A ⪰ B, at a vector that stands for any."""
        matrix = self.term(node.parts[0], bound)
        if matrix == as_term(0):
            return matrix
        if self.tensors.rank(matrix := self.promoted(matrix, 2)) != 2:
            raise NoMeaning("only matrices are ordered in this way", node.column)
        size = self.tensors.fit(self.tensors.dimensions.of(FORMS, 0), self.tensors.side(matrix))
        x = Variable(next(name for name in (*"vuzx", "v1", "v2") if name not in self.taken), vectors.VECTOR)
        self.shapes[self.tensors.shaped(x, Shape(size))] = (size,)
        self.setting |= {vectors.norm_squared(size, x) > 0: None} if node.text == FORMS[1] else {}
        self.conventions.add("order")
        if not self.is_symmetric(matrix):
            self.doubts.append(Doubt("notation", f"{node.source[:60]} is not known to be symmetric", only=PROOF))
        return self.tensors.chain([self.tensors.transposed(x), matrix, x])

    def _power(self, base: Term, exponent: Term, node: Node) -> Term:
        if not self.tensors.rank(base):
            return base**exponent
        if self.tensors.rank(base) == 1 or (times := constant_of(exponent)) not in (-1, 1, 2, 3, 4):
            raise NoMeaning("a matrix may have the exponents -1 to 4, and a vector none", node.column)
        return self._inverse(base, node) if times == -1 else self.tensors.chain([base] * int(times or 1))

    def _determinant(self, matrix: Term) -> Term:
        """By expansion where its size is a small number, and else a variable that obeys the determinant's laws."""
        side = self.tensors.dimensions.find(self.tensors.side(matrix))
        if side.op == "number" and side.data in vectors.DETERMINANTS:
            return vectors.DETERMINANTS[side.data](matrix)
        variable = self.extrema.setdefault(
            ("det", side, side), Variable(f"det_{len(self.extrema) + 1}", vectors.OF_A_MATRIX)
        )
        self.setting[vectors.is_determinant(variable, side)] = None
        return variable(matrix)

    def _zero(self, node: Node) -> Term | None:
        """0_n, and a bold 0, are zeros of whatever size fits."""
        return as_term(0) if _ZERO.fullmatch(node.source) else None

    def _uninterpreted(self, node: Node, bound: Bound) -> Term:
        found = self._zero(node) if is_by_spelling(node) else self._object(node, bound)
        return self.spelt(node, bound) if found is None else found

    def spelt(self, node: Node, bound: Bound) -> Term:
        """A part that is known only by how it is written."""
        kind, key = node.text.partition(" ")[0] * (node.kind in ("object", "transpose")), node.source
        if kind in ("set", "other") or node.text in FORMS:
            raise NoMeaning(f"{node.source[:60]} is no number, vector or matrix", node.column)
        if self.enclosing and any(key_of(part) in self.roles.random for part in walk(*node.parts)):
            self.roles.random.add(key)
        (arguments, form, _), kind = self.arguments_of(node, bound), kind or self.roles.kinds.get(key, "")
        if not kind and self._is_plain(key, arguments):
            return self._keyed(super()._uninterpreted(node, bound), key)
        return self.function(key, form, arguments, _RANKS.get(kind, 0), "spelt")

    def term(self, node: Node, bound: Bound) -> Term:
        if node.kind == "code":
            is_named = (inner := untyped(node.parts[0])).kind in ("name", "entry")
            return (
                self.term(inner, bound) if is_named else self.spelt(replace(node.parts[0], kind="uninterpreted"), bound)
            )
        if node.kind == "use" and len(node.parts) == 2 and self._projects(node.text):
            return self._projection(node, bound)
        if node.kind == "use" and (node.text not in self.definitions or node.text in bound):
            # To a function with no definition, a number can stand for an example or a class.
            node = node.of(*(Node("code", (x,)) if _is_opaque(x) else x for x in node.parts))
        if node.kind == "dimension":
            return self.indexed[Variable(node.text, INT)]
        outer, self.running = (
            self.running,
            frozenset(x for value in bound.values() for x in value.free if x.sort == INT),
        )
        try:
            return super().term(node, bound)
        finally:
            self.running = outer
