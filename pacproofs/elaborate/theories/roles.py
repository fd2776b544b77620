"""Which names are vectors, matrices, events or random variables, and on what evidence.

A proof for random variables holds for constants too, so a name that is only guessed to be random casts doubt on a
counterexample alone, and one that is guessed to be constant on a proof alone.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pacproofs.elaborate.types import COUNTING
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.tree import BINDERS, Let, Node, flat_name, is_by_spelling, symbols_in, untyped, walk
from pacproofs.terms.theories.functions import POINTS

MEANS = ("mean", "probability", "moment")
DENSITIES = ("uniform", "normal", "exponential", "gamma", "beta")
LAWS = ("bernoulli", "rademacher", "binomial", "poisson", *DENSITIES)
OF_RANDOM = (
    "random",
    "event",
    "independent",
    "identical",
    "uncorrelated",
    "disjoint",
    "mean",
    "variance",
    "variance bound",
    "subgaussian",
    *LAWS,
)
OF_MATRICES = ("symmetric", "orthogonal", "invertible", "psd", "pd", "skew", "idempotent")
JOINT = (
    "independent",
    "identical",
    "uncorrelated",
    "disjoint",
    "perpendicular",
    "eigenvector",
    "subset",
)  # properties of several things together
DUALS = ("*", r"\ast", r"\star")
MOST_NESTED = 12


def key_of(node: Node) -> str:
    node = untyped(node)
    return node.text if node.kind in ("name", "entry", "use", "derivative") else node.source


def subjects_of(fact: Node) -> Sequence[Node]:
    return fact.parts if fact.text in JOINT else fact.parts[:1]


def wholes_of(names: Collection[str], objects: Iterable[str]) -> set[str]:
    """Those of the vectors and matrices of which these names are entries."""
    return {name for name in objects if name.removesuffix("_bold") + "_" in names}


def wholes_among(names: Collection[str], conditions: Sequence[Node]) -> set[str]:
    shaped = (key_of(node.parts[0]) for node in conditions if node.kind == "property" and node.text == "shape")
    return wholes_of(names, shaped)


class Occurrence(NamedTuple):
    key: str
    node: Node
    means: tuple[Node, ...]  # those around it, the outermost first


def _occurrences(
    node: Node, lets: Mapping[str, Let], means: tuple[Node, ...], bound: frozenset[str], depth: int = 0
) -> Iterator[Occurrence]:
    """With the definitions written out."""
    kind, parts = node.kind, node.parts
    if kind in ("name", "entry", "use", "derivative"):
        let = lets.get(flat_name(node) or "") or lets.get(node.text)
        if let and node.text not in bound and depth < MOST_NESTED:
            yield from _occurrences(let.body, lets, means, bound | {let.name, *let.parameters}, depth + 1)
        elif node.text not in (*bound, "e", "pi"):
            yield Occurrence(node.text, node, means)
        parts = () if kind == "entry" else parts
    elif is_by_spelling(node):
        yield Occurrence(node.source, node, means)
        parts = ()
    elif kind == "uninterpreted" and node.text.startswith("member "):  # The set that it lists is taken to be fixed.
        parts = ()
    elif kind in MEANS:
        means, parts = (*means, node), parts[: 1 + (node.text == "covariance")]
    for place, part in enumerate(parts[:1] if kind in ("choice", "each") else parts):
        inner = bound | {node.text} if kind in BINDERS and kind != "diff" and not place else bound
        yield from _occurrences(part, lets, means, inner, depth)


def subscript_of(mean: Node) -> Node:
    return next((part for part in mean.parts if part.kind == "sampled"), Node("sampled"))


class Roles:
    """`declared` are the names whose type the text gives, or None where the letters' own habits decide."""

    def __init__(
        self,
        claims: Sequence[Node],
        conditions: Sequence[Node],
        lets: Mapping[str, Let],
        integers: Collection[str],
        declared: Collection[str] | None,
    ) -> None:
        self.declared, self.doubts = declared, list[Doubt]()
        self.facts = [node for node in walk(*conditions) if node.kind == "property"]
        formulas = [node for node in conditions if not any(p.kind == "property" for p in walk(node))]
        everything = list(walk(*claims, *conditions, *(let.body for let in lets.values())))
        self.kinds = {key_of(node): node.text for node in everything if untyped(node) is not node}
        self.kinds = {key: kind for key, kind in self.kinds.items() if kind in ("vector", "matrix")}
        members = (untyped(node) for node in everything if untyped(node) is not node)
        self.subscripts_of = {  # how many a family has
            node.text: len(node.parts) for node in sorted(members, key=lambda node: -len(node.parts))
        }
        typed = [untyped(node) for node in everything if node.text == "vector" and untyped(node) is not node]
        self.columns = {node.text for node in typed} - {node.text for node in typed if node.kind == "use"}
        self.optima = {node.parts[0].text for node in everything if node.text.partition(" ")[2] in POINTS}
        self.has_dual = any(node.kind == "norm" and node.text.strip("{}") in DUALS for node in everything)
        orders = (node for node in conditions if node.kind in ("lt", "le", "gt", "ge"))
        self.compared = {side.text for node in orders for side in node.parts}
        self.bounded = set(self.compared)
        self.constants = self.having("constant")
        self.events = self.having("event", "disjoint")
        self.random = self.having(*OF_RANDOM) - self.constants
        parameters = (part for fact in self.facts for part in fact.parts[len(subjects_of(fact)) :])
        self.stated = {*self.random, *self.constants}.union(*map(symbols_in, parameters))
        self.bounded |= self.stated
        convex = self.having("convex set")
        sets = {node.text for node in everything if node.kind in ("size", "row")}
        within = (fact.parts for fact in self.facts if fact.text == "in")
        self.stated |= self.having("subgradient")
        self.stated |= {key_of(member) for member, of in within if key_of(of) in convex or of.source in sets}
        stated = [found for node in claims for found in _occurrences(node, lets, (), frozenset())]
        given = [list(_occurrences(node, lets, (), frozenset())) for node in formulas]
        self.names = {found.key for found in stated}
        self.outside = {found.key for found in stated if not found.means}
        wholes = wholes_among(self.names - self.kinds.keys(), conditions)
        self.linked = self.names | wholes  # with those that the conditions tie to them
        for group in 2 * [{found.key for found in group} for group in given]:
            self.linked |= group if group & self.linked else set()
        seen = [*stated, *(found for group in given if any(found.means for found in group) for found in group)]
        self.sampled: dict[str, set[str]] = {}  # for a name in the subscript of a mean, those subscripts
        self.subscripts = list(dict.fromkeys(subscript_of(mean).text for found in seen for mean in found.means))
        # What a condition ties to a random variable may be random too.
        bare_ones = [{found.key for found in group if not found.means} for group in given]
        described = self.having(*OF_RANDOM[2:]) & self.names
        over = (subscript_of(mean) for found in stated for mean in found.means)
        if described and any(set(re.findall(r"[^\s,{}]+", each.text)) - {*described} for each in over):
            self.doubts.append(Doubt("random", "A mean with a subscript is read as the one that the text describes"))
        with_laws = self.having(*LAWS) & self.names
        is_family = any(key.endswith("_") for key in with_laws)
        if (is_family or len(with_laws) > 1) and not with_laws <= self.having("independent"):
            self.doubts.append(
                Doubt("random", "Variables with their own laws may be meant as independent", only=REFUTATION)
            )
        for key in sorted(self.constants & self.having(*OF_RANDOM) & self.names):
            self.doubts.append(Doubt("random", f"{key.rstrip('_')} is called both fixed and random"))
        for found in (found for found in stated if found.means and found.key in self.random):
            around = [subscript_of(mean) for mean in found.means]
            if any(r"\sim" in each.text for each in around):
                self.doubts.append(Doubt("random", "The law in the subscript of a mean is not used", only=REFUTATION))
            names = {key_of(part) for each in around for part in each.parts}
            if found.key not in names and all(each.text for each in around) and names & self.random:
                self.doubts.append(Doubt("random", f"A mean with a subscript is read as being over {found.key} too"))
        self.ties = [group for group in bare_ones if len(group) > 1]
        self._guess(seen, {*integers, *COUNTING})

    def having(self, *properties: str) -> set[str]:
        return {key_of(subject) for fact in self.facts if fact.text in properties for subject in subjects_of(fact)}

    def is_capital(self, node: Node) -> bool:
        """In plain text, one that multiplies a vector is a matrix, unless it has a bound or is random."""
        is_letter = node.kind == "name" and node.text[0].isupper() and node.text not in self.random
        return is_letter and node.text not in self.bounded

    def is_declared(self, *keys: str) -> bool:
        names = {name for key in keys for name in (key, key.rstrip("_"))}
        return self.declared is None or any(name in self.declared or name in self.stated for name in names)

    def _guess(self, seen: Sequence[Occurrence], counts: Collection[str]) -> None:
        outside = {found.key for found in seen if not found.means}
        means: dict[Node, dict[str, Node]] = {}
        for found in (found for found in seen if found.key not in self.constants):
            for mean in found.means:
                means.setdefault(mean, {})[found.key] = found.node
                if found.key in map(key_of, subscript_of(mean).parts) and found.key not in {*COUNTING, *"st"} & {
                    *counts
                }:
                    self.sampled.setdefault(found.key, set()).add(subscript_of(mean).text)
        self.random |= self.sampled.keys() - outside
        fixed = sorted(self.sampled.keys() - self.random)
        self.doubts += [Doubt("random", f"{key} is read as a constant, though a mean is over it") for key in fixed]
        self.sampled = {key: texts for key, texts in self.sampled.items() if key in self.random}
        firm = set(self.random)
        for inside in means.values():
            names = {key for key, node in inside.items() if node.kind in ("name", "entry") and key not in counts}
            self.random |= {key for key in names - outside if key[0].isupper() and len(key.partition("_")[0]) == 1}
        conditions = (part.parts[1] for mean in means for part in mean.parts if part.kind == "given")
        self.random |= {key_of(part.parts[0]) for part in walk(*conditions) if part.kind == "event"} - self.constants
        for inside in sorted(means.values(), key=len):
            names = {key for key, node in inside.items() if node.kind in ("name", "entry") and key not in counts}
            capitals, unknown = (
                {key for key in names if key[0].isupper()},
                {k for k in names if not self.is_declared(k)},
            )
            if self.random.isdisjoint(inside) and names <= outside:  # N and T are random where nothing else can be.
                self.random |= {key for key in inside.keys() - outside if key in counts and key.isupper()}
            names -= self.compared if inside.keys() - names - outside else set()  # such as the level of a tail
            others = {key for key, node in inside.items() if node.kind not in ("name", "entry") or key in counts}
            if self.random.isdisjoint(inside) and (others <= outside or names - outside):
                self.random |= (names - outside) or capitals or unknown or (inside.keys() - outside)
        shaped = self.having("convex", "concave", "increasing", "decreasing", "lipschitz")
        for key, node in (pair for inside in means.values() for pair in inside.items()):
            # A function of random variables is itself fixed. Any other unknown part may be random.
            has_random = any(key_of(part) in self.random for part in walk(*node.parts))
            if (is_by_spelling(node) and has_random) or (
                node.kind not in ("name", "entry", "size") and not has_random and key not in {*outside, *shaped}
            ):
                self.random.add(key)
        for mean, inside in means.items():
            self.doubts += self._doubts_on(inside, firm, counts)
            self.doubts += self._doubts_on_indices(mean, inside)

    def _doubts_on_indices(self, mean: Node, inside: Mapping[str, Node]) -> Iterator[Doubt]:
        """A mean may be over the subscript of an entry that is read as a constant."""
        over = set(map(key_of, subscript_of(mean).parts))
        for key, entry in ((key, node) for key, node in inside.items() if node.kind == "entry"):
            is_of_a_constant = key[:-1] in (self.having("shape") | self.kinds.keys()) - self.random
            is_named = key not in self.random and not over.isdisjoint(map(key_of, entry.parts))
            if is_named or (is_of_a_constant and self.random.isdisjoint(inside.keys() - {key})):
                yield Doubt("random", f"The mean may be over the subscript of {key[:-1][:40]}", only=PROOF)

    def _doubts_on(self, inside: Mapping[str, Node], firm: Collection[str], counts: Collection[str]) -> Iterator[Doubt]:
        is_told_apart = not inside.keys().isdisjoint(firm if self.declared is not None else self.random)
        for key in inside:
            name = key.rstrip("_")[:40]
            if key in self.random:
                if key not in firm and (self.declared is not None or not key[0].isupper()):
                    yield Doubt("random", f"{name} is read as a random variable", subject=name, only=REFUTATION)
            elif self._may_be_random(key, key in counts, is_told_apart, inside):
                yield Doubt("random", f"{name} is read as a constant under a mean", only=PROOF)

    def _may_be_random(self, key: str, is_count: bool, is_told_apart: bool, inside: Mapping[str, Node]) -> bool:
        if key not in self.stated and any(key in group and group & self.random for group in self.ties):
            return True
        if self.random.isdisjoint(inside) and inside[key].kind == "entry":  # The mean may be over its subscript.
            return True
        if any(key_of(index) in self.random for index in inside[key].parts if inside[key].kind == "entry"):
            return True
        if key + "_" in self.random:  # Its entries are.
            return True
        if is_count:
            return self.random.isdisjoint(inside) and key not in (self.declared or ())
        is_guessed = any(other.islower() and other in self.random - self.stated for other in inside)
        is_told_apart &= not is_guessed or self.declared is not None
        return not (self.is_declared(key) and (is_told_apart or (key in "abc" and not is_guessed)))
