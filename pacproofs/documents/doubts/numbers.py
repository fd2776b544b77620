"""Whether each symbol that a proof treats as a number is one."""

import re
from collections.abc import Iterator

from pacproofs.documents.context.facts import USER, keys_of, stem_of
from pacproofs.documents.doubts.notation import formulas_of, shown_names
from pacproofs.documents.obligations import (
    Obligation,
)
from pacproofs.documents.steps import Step
from pacproofs.elaborate import types
from pacproofs.elaborate.types import COUNTING, DECLARED, NUMBERS, OBJECTS, USE, VALUE
from pacproofs.kernel.terms import INT
from pacproofs.notation.doubts import PROOF, Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import BINDERS, RELATIONS, UNINTERPRETED, Node, flat_name, symbols_in, walk

_ONE_VALUE = re.compile(
    r"norm|inner|transpose|mean|moment|probability|size|object (vector|matrix|set$)|extremum m"
    r"|uninterpreted (member|(semi)?definite form|number element|indicator$|sign|sgn|[Tt]r|det)"
)


class _Evidence:
    """Which symbols are known to be numbers."""

    def __init__(self, step: Step, posed: Obligation) -> None:
        self.table = dict(step.types.table)
        for fact in sorted(step.facts, key=lambda fact: fact.mood == USER):
            known = self.table.get(fact.name)
            if fact.type and (
                known is None or known.kind == "value" or fact.type.evidence > known.evidence or fact.mood == USER
            ):
                self.table[fact.name] = fact.type
        self.lets = posed.builder.definitions
        self.least = DECLARED if step.topics & {"letters", "complex"} else USE
        self.counts = {x.data[0] for x in posed.problem.variables if x.sort == INT}
        equations = (fact.node for fact in step.facts if fact.node and fact.node.kind == "eq" and not fact.doubt)
        for name, other in (pair for node in equations for pair in (node.parts, node.parts[::-1])):
            if name.kind == "name" and other.kind == "mean" and not self.lacking(other):
                self.table[name.text] = types.Type("real")

    def lacking(self, node: Node, bound: frozenset[str] = frozenset()) -> set[str]:
        """The symbols in it that may be no numbers."""
        kind, flat = node.kind, flat_name(node)
        if kind in ("object", "transpose", "norm", "inner", "probability", "order"):
            return set()
        if kind == "use" and node.text in ("lambda_max", "lambda_min") and any(map(types.object_type, node.parts)):
            return set()
        if kind in ("name", "entry", "use", "derivative"):
            names = [name for name in (flat, node.text) if name]
            if let := next((self.lets[name] for name in names if name in self.lets and name not in bound), None):
                inner = self.lacking(let.body, bound | {let.name, *let.parameters})
                return inner.union(*(self.lacking(part, bound) for part in node.parts if kind != "entry"))
            keys = [name + VALUE for name in names] if kind in ("use", "derivative") else names
            found = next(
                (self.table[key] for key in keys if key in self.table and self.table[key].kind != "value"), None
            )
            is_entry = kind == "entry" and getattr(self.table.get(node.text[:-1]), "kind", "") in ("vector", "matrix")
            is_number = (
                (is_entry and self.least == USE)
                or found is not None
                and found.kind in NUMBERS
                and found.evidence >= self.least
            )
            return (
                set()
                if is_number or node.text in (*bound, *self.counts) or (node.text in ("e", "pi") and not found)
                else {keys[-1]}
            )
        inner_bound = bound | {node.text} if kind in BINDERS else bound
        parts = (
            node.parts[:1] if kind in ("choice", "mean", "extremum") else () if kind in UNINTERPRETED else node.parts
        )
        return set[str]().union(*(self.lacking(part, inner_bound) for part in parts))

    def needed(self, node: Node, bound: frozenset[str] = frozenset()) -> set[str]:
        """Those that matter. Vectors, matrices and functions too may be added, and scaled from the left."""
        kind, parts = node.kind, node.parts
        inner_bound = bound | {node.text} if kind in BINDERS else bound
        if kind in ("eq", "add", "sub", "neg", "sum", "choice"):
            return set[str]().union(
                *(self.needed(part, inner_bound) for part in parts[: 1 if kind in ("sum", "choice") else 2])
            )
        if kind in ("mul", "div"):
            scalar, other = parts[:: 1 if kind == "mul" else -1]
            return (
                self.lacking(scalar, bound)
                | self.needed(other, bound)
                | (self.lacking(other, bound) if self.lacking(scalar, bound) else set())
            )
        is_atom = kind in UNINTERPRETED or (
            kind in ("name", "entry", "use", "derivative") and not {flat_name(node), node.text} & self.lets.keys()
        )
        if (
            kind in ("name", "entry")
            and not is_atom
            and (let := self.lets.get(flat_name(node) or "") or self.lets.get(node.text))
            and let.name not in bound
        ):
            return self.needed(let.body, bound | {let.name, *let.parameters})
        if is_atom or kind not in RELATIONS:
            return set() if is_atom else self.lacking(node, bound)
        return set[str]().union(*(self.needed(part, bound) for part in parts))


def about_types(step: Step, posed: Obligation) -> Iterator[Doubt]:
    assert step.claim
    evidence = _Evidence(step, posed)
    if names := evidence.needed(step.claim):
        yield Doubt(
            "type",
            f"Nothing shows that {shown_names(names)} {'are numbers' if len(names) > 1 else 'is a number'}",
            subject=shown_names(names),
        )
    bounded = {f.name for f in step.facts if f.type and f.type.kind == "real" and f.name[0].isupper()}
    bounded &= keys_of(step.claim) - {f.name for f in step.facts if f.is_explicit and f.depth >= 0}
    if len(bounded) > 1 and "matrices" in step.topics:
        yield Doubt(
            "type", f"{shown_names(bounded)} may be matrices, which are ordered too", subject=shown_names(bounded)
        )
    said = {f.name for f in step.facts if f.type and f.type[:2] == ("integer", DECLARED)} | COUNTING | {*"rst"}
    for name in sorted(evidence.counts & symbols_in(step.claim) - symbols_in(step.claim, False) - said):
        yield Doubt("integer", f"The subscript {name} is read as an index, and may be a label", subject=name)
    integers = {f.name for f in step.facts if f.type and f.type.kind == "integer" and f.name.endswith("_")}
    for fact in (f for f in step.facts if f.type and f.type.kind != "integer" and stem_of(f.name) in integers):
        if any(x.data[0] == stem_of(fact.name) for x in posed.problem.variables):
            yield Doubt("integer", f"{fact.name} is read as an integer, like the rest of its sequence", fact.line)
    # A definition may have been read before its letters were declared.
    families = {x for x, sizes in (posed.problem.shapes or {}).items() if x.data[0][-1] == "_" and not sizes[1:]}
    for name in sorted(x.data[0] for x in posed.problem.variables if x not in families):
        if (
            name in evidence.table
            and evidence.table[name].kind in OBJECTS
            and any(_is_bare(name, node) for node in formulas_of(step, posed))
        ):
            yield Doubt("type", f"{shown_names([name])} is treated as a number, and is none", evidence.table[name].line)


def about_unknowns(step: Step, posed: Obligation) -> Iterator[Doubt]:
    """Only a norm, a mean or the like surely has one value. "const", N(0, 1) and a limit may not."""
    declared = {fact.name for fact in step.facts if fact.type and fact.type.evidence == DECLARED or fact.let}
    declared |= {name.text for x in walk(*formulas_of(step, posed)) if x.kind == "size" for name in x.parts}
    for part in walk(*formulas_of(step, posed)):
        is_word = part.kind in ("name", "use") and part.text not in declared and _is_word(part.text)
        is_word |= part.kind == "use" and part.text in ("N", "U") and part.text not in declared  # a random draw
        is_complex = "complex" in step.topics and part.kind in ("inner", "uninterpreted", "mean")
        if is_word or is_complex or (part.kind in UNINTERPRETED and not _ONE_VALUE.match(f"{part.kind} {part.text}")):
            yield Doubt("type", f"Nothing shows that {part.source or part.text} is one real number"[:160], only=PROOF)


def _is_word(name: str) -> bool:
    stem = name.partition("_")[0]
    return name.endswith("_script") or (len(stem) > 2 and stem not in symbols.LETTERS.values() and stem[:3] != "var")


def _is_bare(name: str, node: Node) -> bool:
    return (
        node.kind not in UNINTERPRETED
        and node.kind != "use"
        and (node.text == name and node.kind not in BINDERS or any(_is_bare(name, part) for part in node.parts))
    )
