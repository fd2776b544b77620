"""E, Var, Cov and Pr. A variable whose law is named, and which is alone in its problem, gives a sum or an integral."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations

from pacproofs.elaborate.builder import Bound, Builder
from pacproofs.elaborate.dots import DOTS
from pacproofs.elaborate.probability import TURNED
from pacproofs.elaborate.theories.builder import TensorBuilder
from pacproofs.elaborate.theories.roles import LAWS, MEANS, key_of, subscript_of
from pacproofs.elaborate.theories.tensors import NoMeaning
from pacproofs.elaborate.types import COUNTING
from pacproofs.kernel.syntax import And, Indicator, Max, Min, Not, Or, Sum, Variable, binomial, exp, factorial, pi, sqrt
from pacproofs.kernel.terms import INT, Term, as_term, bind
from pacproofs.notation import to_text
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.functions import FUNCTIONS
from pacproofs.notation.tree import RELATIONS, Node, first_reading, number, symbols_in, variable, walk
from pacproofs.terms import special
from pacproofs.terms.forms import constant_of
from pacproofs.terms.theories import means
from pacproofs.terms.traversal import applied

_CONNECTIVES = {"and": And, "or": Or, "not": Not}
_CONTRARIES = {"gt": "le", "ge": "lt", "ne": "eq"}
_READINGS = {"integral": "a multiple of a mean"}
Body = Callable[[Term], Term]


def _ranging(kind: str, x: Term, body: Term, *ends: Term | int) -> Term:
    found = special.endless(kind, bind(x, body), *ends)
    assert found is not None
    return found


def _by_law(name: str, parameters: Sequence[Term], x: Term, f: Body) -> Term:
    """The mean of f(X)."""
    zero, (a, *rest) = as_term(0), parameters or [as_term(0)]
    if name == "bernoulli":
        return (1 - a) * f(zero) + a * f(as_term(1))
    if name == "rademacher":
        return (f(as_term(-1)) + f(as_term(1))) / 2
    if name == "binomial":
        return Sum(f(x) * binomial(a, x) * rest[0] ** x * (1 - rest[0]) ** (a - x), x, 0, a)
    if name == "poisson":
        return exp(-a) * _ranging("sum", x, f(x) * a**x / factorial(x), zero, 1)
    if name == "uniform":
        return _ranging("integral", x, f(x), a, rest[0]) / (rest[0] - a)
    if name == "gamma":
        density = rest[0] ** a / special.Gamma(a) * x ** (a - 1) * exp(-rest[0] * x)
        return _ranging("integral", x, f(x) * density, zero, 1)
    if name == "beta":
        scale = special.Gamma(a + rest[0]) / (special.Gamma(a) * special.Gamma(rest[0]))
        return _ranging("integral", x, f(x) * scale * x ** (a - 1) * (1 - x) ** (rest[0] - 1), zero, as_term(1))
    if name == "exponential":
        return _ranging("integral", x, f(x) * a * exp(-a * x), zero, 1)
    return _ranging("integral", x, f(x) * exp(-((x - a) ** 2) / (2 * rest[0])) / sqrt(2 * pi * rest[0]), -1, 1)


def _chance(name: str, parameters: Sequence[Term], x: Term, relation: str, level: Term) -> Term:
    """The probability that X stands in this relation to a level."""
    if relation in _CONTRARIES:
        return 1 - _chance(name, parameters, x, _CONTRARIES[relation], level)
    a, *rest = parameters
    if name in ("binomial", "poisson"):
        if level.sort != INT:
            raise NoMeaning("a count is compared with integers only")
        ends = (level, level) if relation == "eq" else (as_term(0), level - 1 if relation == "lt" else level)
        mass = binomial(a, x) * rest[0] ** x * (1 - rest[0]) ** (a - x) if rest else exp(-a) * a**x / factorial(x)
        return bind(x, mass).at(level) if relation == "eq" else Sum(mass, x, *ends)
    if relation == "eq":
        return as_term(0)
    if name in ("gamma", "beta"):
        raise NoMeaning(f"the distribution function of the {name} law has no meaning here")
    if name == "normal":
        return (1 + FUNCTIONS["erf"].build((level - a) / sqrt(2 * rest[0]))) / 2
    return (Min(Max(level, a), rest[0]) - a) / (rest[0] - a) if rest else 1 - exp(-a * Max(level, 0))


def _is_simple(node: Node, name: str) -> bool:
    """Whether it is the probability that a variable stands in some relation to a constant."""
    event = node.parts[0]
    is_relation = node.kind == "probability" and event.kind in RELATIONS
    return is_relation and event.parts[0] == variable(name) and name not in symbols_in(event.parts[1])


def _isolated(event: Node, name: str) -> Node | None:
    """A bound on X - a, a - X or |X|, as one or two on X itself. None, if the event is of another form."""
    if event.kind in ("and", "or", "given"):
        first, second = (_isolated(part, name) for part in event.parts)
        return event.of(first, second) if first and second and {first.kind, second.kind} <= TURNED.keys() else None
    if event.kind not in TURNED or sum(name in symbols_in(side) for side in event.parts) != 1:
        return None
    if name in symbols_in(event.parts[1]):
        return _isolated(Node(TURNED[event.kind], event.parts[::-1]), name)
    (side, level), turned = (first_reading(event.parts[0]), event.parts[1]), TURNED[event.kind]
    if side == variable(name):
        return event.of(side, level)
    if side.kind == "neg":
        return _isolated(Node(turned, (side.parts[0], Node("neg", (level,)))), name)
    if side.text == "abs":
        both = event.of(side.parts[0], level), Node(turned, (side.parts[0], Node("neg", (level,))))
        return _isolated(Node("and" if turned[0] == "g" else "or", both), name)
    if side.kind not in ("add", "sub") or all(name in symbols_in(part) for part in side.parts):
        return None
    first, second = side.parts if side.kind == "add" else (side.parts[0], Node("neg", side.parts[1:]))
    own, rest = (first, second) if name in symbols_in(first) else (second, first)
    return _isolated(event.of(own, Node("sub", (level, rest))), name)


def _of_two_half_lines(event: Node, first: Term, second: Term) -> Term:
    """They are nested if they point the same way. If not, they are disjoint or cover the line."""
    if len({part.kind[0] for part in event.parts}) == 1:
        return (Min if event.kind == "and" else Max)(first, second)
    return Max(first + second - 1, 0) if event.kind == "and" else Min(first + second, 1)


def _spine(condition: Node) -> list[Node]:
    return [x for part in condition.parts for x in _spine(part)] if condition.kind == "and" else [condition]


def _is_within(first: Sequence[Term | None], second: Sequence[Term | None]) -> bool:
    """As X is within X, Y; and X_1, ..., X_i within X_1, ..., X_{i+1}."""
    if None not in first:
        return set(first) <= set(second)
    if len(first) != len(second) or first[:-1] != second[:-1] or first[-2] is not None:
        return False
    (head, early), (other, late) = (applied(x) if x is not None else (None, []) for x in (first[-1], second[-1]))
    return head == other and len(early) == 2 and (constant_of(late[0] - early[0]) or 0) > 0


class MomentBuilder(TensorBuilder):
    def __init__(self, plain: Builder, claims: Sequence[Node], conditions: Sequence[Node]) -> None:
        super().__init__(plain, claims, conditions)
        random = self.roles.random & self.roles.names
        laws = [fact for fact in self.roles.facts if fact.text in LAWS and {key_of(fact.parts[0])} == random]
        is_alone = len(laws) == 1 and laws[0].parts[0].kind == "name" and random.isdisjoint(self.roles.outside)
        events = (
            node
            for node in walk(*claims)
            if node.kind == "probability"
            or node.text == "indicator"
            or (node.kind in MEANS and node.parts[0].kind == "given")
        )
        # An inequality about a compound event mostly follows from two moments alone.
        name, is_exact = min(random, default=""), all(claim.kind == "eq" for claim in claims)
        is_exact = is_exact and is_alone and laws[0].text in ("normal", "uniform", "exponential")
        is_count = is_alone and laws[0].text in ("binomial", "poisson")
        has_events = not all(
            (_is_simple(node, name) and (not is_count or self._is_whole(node.parts[0].parts[1])))
            or (is_exact and node.kind == "probability" and _isolated(node.parts[0], name))
            for node in events
        )
        is_discrete = is_alone and laws[0].text in ("bernoulli", "rademacher")
        self.law = (
            laws[0] if is_alone and not random & self.roles.kinds.keys() and (is_discrete or not has_events) else None
        )

    def _is_whole(self, node: Node) -> bool:
        """Whether it may be an integer, as a count's level must be for its law to serve."""
        if node.kind in ("add", "sub", "mul", "neg"):
            return all(map(self._is_whole, node.parts))
        return node.text.isdigit() or node.text in (*self.integers, *COUNTING, "floor", "ceil")

    def mean_for(self, text: str) -> Term:
        place = list(self.outcomes).index(text)
        mean = Variable(f"E{place or ''}" + "'" * ("E" in self.roles.names), means.MEAN)
        self.setting[means.is_mean(mean)] = None
        if len(self.outcomes) > 1:
            self.doubts.append(
                Doubt("random", "What each of the means with different subscripts averages over is a guess")
            )
        return mean

    def fixed(self, node: Node, bound: Bound) -> Term:
        """A law's parameter, or a level."""
        term = self.term(node, bound)
        if any(map(means.is_outcome, term.free)):
            raise NoMeaning("a law with a random parameter or level has no meaning here", node.column)
        return term

    def _lawful(self, node: Node, bound: Bound) -> Term:
        assert self.law
        (subject, *given), name = self.law.parts, self.law.text
        if subject.text in self.roles.compared:
            self.doubts.append(Doubt("random", f"The conditions on {subject.text} are not used beside its law"))
        parameters = [self.fixed(part, {}) for part in given]
        parameters[:1] = [
            self._integer(x, "a number of trials", node) if name == "binomial" else x for x in parameters[:1]
        ]
        x = self._fresh(subject.text.lower() + "'", INT if name in ("binomial", "poisson") else "real", bound)
        is_discrete = name in ("bernoulli", "rademacher")
        if _is_simple(node, subject.text) and not is_discrete:
            return _chance(name, parameters, x, node.parts[0].kind, self.fixed(node.parts[0].parts[1], bound))
        if node.kind == "probability" and not is_discrete and (event := _isolated(node.parts[0], subject.text)):
            bounds = [event] if event.kind in RELATIONS else event.parts
            first, *rest = (_chance(name, parameters, x, b.kind, self.fixed(b.parts[1], bound)) for b in bounds)
            return _of_two_half_lines(event, first, *rest) if rest else first
        parts = (
            [Node("indicator", node.parts[:1])]
            if node.kind == "probability"
            else node.parts[: 1 + (node.text == "covariance")]
        )

        def value(part: Node, at: Term) -> Term:
            found = self.term(part, {**bound, subject.text: at})
            if self.tensors.rank(found):
                raise NoMeaning("this mean needs a number", node.column)
            return found

        def mean(*factors: Node) -> Term:
            return _by_law(
                name, parameters, x, lambda at: value(factors[0] if len(factors) == 1 else Node("mul", factors), at)
            )

        if node.kind != "moment":
            return mean(parts[0])
        if node.text == "variance":
            return mean(Node("pow", (parts[0], number(2)))) - mean(parts[0]) ** 2
        return mean(*parts) - mean(parts[0]) * mean(parts[1])

    def _conditional(self, node: Node, bound: Bound) -> Term | None:
        """Given an event, a mean is a quotient."""
        value, condition = node.parts[0].parts
        names = [part.parts[0] for part in walk(condition) if part.kind == "event"]
        variables = self.roles.having("random", *LAWS)
        is_list = all(part.kind in ("and", "event") for part in _spine(condition)) and names[0] != DOTS
        if is_list and all(
            name.kind in ("name", "entry")
            and (key := key_of(name)) not in self.roles.events
            and (node.kind != "probability" or key[0] in "XYZ" or key in variables)
            for name in names
            if name != DOTS
        ):
            return self._under(node.of(value, *node.parts[1:]), bound, names) if len(self.outcomes) == 1 else None
        if (
            node.kind == "moment"
            or DOTS in names
            or not all(
                key_of(name) in self.roles.events or (node.kind == "probability" and key_of(name) not in variables)
                for name in names
            )
        ):
            return None
        both = (
            Node("and", (value, condition))
            if node.kind == "probability"
            else Node("mul", (value, Node("indicator", (condition,))))
        )
        top = self.term(node.of(both, *node.parts[1:]), bound)
        bottom = self.term(
            Node("probability", (condition, *node.parts[1:]), "", node.column, source=node.source), bound
        )
        return self.operation(Node("div"), [top, bottom], bound)

    def _has_meaning(self, node: Node, bound: Bound) -> bool:
        """P(x) is a density, and E_t a mean of its own for each t."""
        event = node.parts[0].parts[0] if node.parts[0].kind == "given" else node.parts[0]
        names = [part.parts[0] for part in walk(event) if part.kind == "event" and node.kind == "probability"]
        letters = [key_of(name) for name in names if name.kind in ("name", "entry")]
        are_events = all(key in self.roles.events or (key[0].isupper() and key[0] not in "XYZ") for key in letters)
        is_indexed = any(
            not symbols_in(part).isdisjoint(bound)
            for part in node.parts[1 + (node.text == "covariance") :]
            if part.kind != "sampled" and part not in subscript_of(node).parts
        )
        is_indexed |= any(part.text in bound for part in subscript_of(node).parts)
        return are_events and not is_indexed and subscript_of(node).text in self.outcomes

    def _mean(self, node: Node, bound: Bound) -> Term | None:
        if not self._has_meaning(node, bound):
            return None
        if node.parts[0].kind == "number" and node.source[-1:].isdigit():
            self.doubts.append(Doubt("notation", f"{node.source[:60]} is read as the whole mean"))
        is_random = any(key_of(part) in self.roles.stated - self.roles.constants for part in walk(node))
        is_letter = re.match(r"[EPV]\(", node.source) and self.declared is not None and not is_random
        if (node.kind == "mean" and node.text) or is_letter or re.match(r"\\\w+\{Exp\}|\\mathcal", node.source):
            self.doubts.append(Doubt("notation", f"{node.source[:60]} is read as {_READINGS.get(node.text, 'a mean')}"))
        if node.parts[0].kind == "given":
            return self._conditional(node, bound)
        if self.law:
            return self._lawful(node, bound)
        return self._under(node, bound)

    def restart(self) -> None:
        super().restart()
        self.conditionals: dict[tuple[Term | None, ...], tuple[Term, Term]] = {}  # by what is given, with None for dots

    def _given(self, known: Sequence[Node], mean: Term, bound: Bound) -> Term:
        """The mean that is conditional on random numbers. Several are coded by one."""
        listed = tuple(None if name == DOTS else self.term(name, bound) for name in known)
        values, w = [value for value in listed if value is not None], means.OUTCOME
        if any(self.tensors.rank(x) or w not in x.free or not self.running.isdisjoint(x.free) for x in values):
            raise NoMeaning("a mean can be conditional on an event or on random numbers", known[0].column)
        name = "_".join("to" if x is None else re.sub(r"\W+", "", to_text(x).replace("ω", "")) for x in listed)
        name += "_again" * sum(
            code.data[0].startswith(f"{mean.data[0]}_given_{name}") for code, _ in self.conditionals.values()
        )
        code = bind(w, Variable(f"given_{name}", means.RANDOM)(w) if listed[1:] else values[0])
        conditional = Variable(f"{mean.data[0]}_given_{name}", means.GIVEN)
        conditional, code = self.conditionals.setdefault(listed, (conditional, code))
        self.setting[means.is_conditional(mean, conditional, code)] = None
        if listed[1:]:
            self.setting |= {means.is_known(mean, conditional, code, bind(w, value)): None for value in values}
            self.doubts.append(Doubt("random", "Not all that a list of variables determines is used", only=REFUTATION))
        for (first, coarse), (second, fine) in permutations(self.conditionals.items(), 2):
            if _is_within(first, second):
                self.setting[means.is_coarser(*coarse, *fine)] = None
        return conditional(code(w))

    def _under(self, node: Node, bound: Bound, known: Sequence[Node] = ()) -> Term | None:
        text, outer = subscript_of(node).text, self.enclosing
        self.enclosing = (*outer, text)
        parts = [self.term(part, bound) for part in node.parts[: 1 + (node.text == "covariance")]]
        self.enclosing, mean, outcome = outer, self.mean_for(text), self.outcomes[text]
        mean = self._given(known, mean, bound) if known else mean
        functions = [bind(outcome, Indicator(part) if node.kind == "probability" else part) for part in parts]
        rank = max(map(self.tensors.rank, parts))
        if node.kind == "moment":
            return None if rank else (means.variance if node.text == "variance" else means.covariance)(mean, *functions)
        if not rank:
            return mean(*functions)
        whole = (means.vector_mean if rank == 1 else means.matrix_mean)(mean, *functions)
        return self.tensors.shaped(whole, self.tensors.shape(parts[0]))

    def _event(self, node: Node, bound: Bound) -> Term:
        (named,) = node.parts
        if named.kind not in ("name", "entry"):
            self.roles.random.add(named.source)
        elif named.text in self.definitions or named.text in self.roles.kinds:
            raise NoMeaning(f"{named.text} is not known to be an event", named.column)
        return means.occurs(self.term(named, bound))

    def _object(self, node: Node, bound: Bound) -> Term | None:
        if node.kind in MEANS:
            return self._mean(node, bound)
        if node.text == "indicator" and node.kind == "uninterpreted":
            return Indicator(self.term(node.parts[0], bound))
        return super()._object(node, bound)

    def operation(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        return _CONNECTIVES[node.kind](*parts) if node.kind in _CONNECTIVES else super().operation(node, parts, bound)

    def term(self, node: Node, bound: Bound) -> Term:
        return self._event(node, bound) if node.kind == "event" else super().term(node, bound)
