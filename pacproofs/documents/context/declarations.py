"""The types and ranges that a sentence gives by its words, or by a signature."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pacproofs.documents.context import lexicon
from pacproofs.documents.context.definitions import Definer
from pacproofs.documents.context.descriptions import described, matrix_properties
from pacproofs.documents.context.facts import Fact, is_about, is_law
from pacproofs.documents.context.grammar import GIVEN, Clause
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.written import Written, subjects_of
from pacproofs.elaborate import information
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.dots import progression
from pacproofs.elaborate.names import name_of
from pacproofs.elaborate.probability import covariance_matrix
from pacproofs.elaborate.relations import natural, type_of_members
from pacproofs.elaborate.resolution import listed
from pacproofs.elaborate.theories.roles import JOINT, LAWS, key_of
from pacproofs.elaborate.types import (
    COUNTING,
    DECLARED,
    HABIT,
    NUMBERS,
    OBJECTS,
    USE,
    VALUE,
    Type,
)
from pacproofs.notation.latex import name_latex
from pacproofs.notation.tex.cursor import letters_in
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import Item, source_of, split
from pacproofs.notation.tex.symbols import RELATIONS
from pacproofs.notation.tree import (
    Node,
    Unreadable,
    declared_names,
    first_reading,
    flat_name,
    number,
    symbols_in,
    untyped,
    variable,
)

_SPACE = r"\\mathbb ?\{?R\}?(\^\{?\w\}?)?"
_SIGNS = re.compile(r"(\\\{)?(\\pm1|-1,\+?1|\+?1,-1)(\\\})?")
_SYMBOLS = {"eq": "=", "ne": r"\ne", "lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge"}


def _arguments_in(written: Written) -> list[list[Item]]:
    """The two of m × n, and the one that 0 < p < 1 bounds."""
    if written.kind == "B":
        return [side for side in split(written.items, RELATIONS) if letters_in(side)][:1]
    return split(written.items, [r"\times"] * (written.kind == "X"))


def _typed(value: Node, kind: str) -> Node:
    return Node("object", (value,), kind, source=name_latex(value.text)) if value.kind == "name" else value


def _types_in(value: Node) -> Iterator[Fact]:
    if untyped(value) is not value and untyped(value).kind == "name":
        yield Fact("type", key_of(value), type=Type(value.text), is_explicit=True)


class Declarer(Definer):
    def signature(self, scope: Scope, clause: Clause) -> bool:
        """f: A -> B, X ~ P and A ⪰ 0 declare their left sides."""
        items, twins = self.formulas[clause.place].items, self.conventions.twins
        at = next(
            (
                at
                for at, item in enumerate(items)
                if item.text in (":", r"\sim", r"\succeq", r"\succ", r"\subset", r"\subseteq")
            ),
            0,
        )
        left = Written(items[:at], 0).tree
        if left is None or (items[at].text == ":" and all(item.text != r"\to" for item in items)):
            return False
        with suppress(Unreadable):
            return not self.nodes(scope, clause)[0]  # A formula that has a meaning is recorded as any other.
        names = [each.keys(twins)[-1] for part in listed(Node("bracket", (left,))) if (each := name_of(part, twins))]
        kind = {":": "function", r"\sim": "random", r"\subset": "set", r"\subseteq": "set"}.get(
            items[at].text, "matrix"
        )
        values = source_of(split(items, [r"\to"])[-1])
        result = (
            "real" if re.fullmatch(r"\\mathbb ?\{?[RNZ]\}?(_.*)?|[\[(][^^]*[\])]", values) else type_of_members(values)
        )
        is_whole = re.fullmatch(r":\\mathbb ?\{?R\}?(\^\{?[\w\\].*)?", source_of(split(items[at:], [r"\to"])[0]))
        if clause.mood == "let" and not clause.adds and kind == "function":
            scope.change(lambda f: f.carried() if f.sentence < self.serial and not f.keys.isdisjoint(names) else f)
        first = name_of(listed(Node("bracket", (left,)))[0], twins)
        is_family = kind == "function" and first and len(first.indices) == 1 and len(set(names)) == 1
        index = first.indices[0].text if first and is_family else ""
        index = "i" if is_family and r"\dots" in source_of(items[:at]) else index if index.isalpha() else ""
        for name in dict.fromkeys(names):
            subject = Node("entry", (variable(index),), name) if index else variable(name)
            for marker in ["random"] if kind == "random" else ["partial"] * (kind == "function" and not is_whole):
                self.add(scope, Fact("condition", node=Node("property", (variable(name),), marker)), clause)
            if kind == "random":
                scope.change(lambda f, x=name: None if is_law(f) and is_about(f, x) else f)  # type: ignore[misc]
            is_known = kind == "random" and name in scope.types and scope.types[name].kind in OBJECTS
            if not is_known:
                self.add(
                    scope,
                    Fact("type", name, type=Type(kind, DECLARED - 2 * (kind == "random")), is_explicit=True),
                    clause,
                )
            if kind == "function" and result != "member":
                self.add(scope, Fact("type", name + VALUE, type=Type(result), is_explicit=True), clause)
            for fact in self.described(scope, subject, clause, False) if kind in ("function", "set") else ():
                self.add(
                    scope,
                    fact if is_whole or kind == "set" else fact.doubted("carried", "is given on a part of the space"),
                    clause,
                )
        is_convex = "convex set" in dict(described(clause.words).says)
        if names and not (
            is_convex and re.fullmatch(_SPACE, source_of(items[at + 1 :]))
        ):  # U(a, b) and [a, b] say that a is below b.
            is_free = kind == "function" and re.fullmatch(r"\\mathbb ?\{?R\}?(\^\{?\w\}?)?", values)
            right = Written(split(items[at + 1 :], [r"\to"])[0], 0)
            letters = {name for name in self.names(right) if name[0].islower()} - CONSTANTS.keys()
            letters = letters - set(re.findall(r"R\}?\^\{?(\w)", values)) if kind == "function" else self.names(right)
            self.remark(scope, letters - CONSTANTS.keys() | set(() if is_free else names), clause)
        return bool(names)

    def of_expression(self, scope: Scope, clause: Clause) -> bool:
        """What is said of a matrix that has no name, as in "X^T X is invertible"."""
        written = self.formulas[clause.place]
        if written.kind != "T" or not written.tree or not (names := matrix_properties(clause.words)):
            return False
        with suppress(Unreadable):
            matrix = self.resolver(scope, written.tree).side(written.tree)
            for name in names:
                latex = f"{name}({source_of(written.items)})"
                self.add(scope, Fact("condition", node=Node("property", (matrix,), name), latex=latex), clause)
            return True
        return False

    def _size(self, scope: Scope, subject: Node, clause: Clause, ends: Sequence[int | str]) -> Node:
        """Of the set that a distribution is on, or of the space that it is in."""
        if ends and isinstance(ends[0], int) and (tree := self.formulas[clause.arguments[ends[0]]].tree):
            limits = progression(tree, self.resolver(scope, tree).term)
            if limits is None or limits[0] != number(1):
                raise Unreadable("the set is not 1 to n")
            return limits[1]
        shapes = (node for node in self.nodes(scope, clause)[0] if node.text == "shape" and len(node.parts) == 2)
        return next((node.parts[1] for node in shapes), Node("size", source=r"N_{\mathrm{all}}"))

    def _of_entries(
        self, scope: Scope, subject: Node, clause: Clause, name: str, ends: Sequence[int | str]
    ) -> list[Node]:
        if untyped(subject).kind != "name":
            raise Unreadable("a family of distributions has no meaning here")
        points = dict(described(clause.words).says).get("distribution", ())
        letter, size = key_of(subject), self._size(scope, subject, clause, ends or points)
        if name.endswith("entries"):
            return [information.for_each_entry(letter, "gt" if name[0] == "p" else "ge", number(0), size)]
        return [Node("property", (subject, size), name), *information.conditions_of(letter, size)]

    def _property(
        self, scope: Scope, subject: Node, clause: Clause, name: str, ends: Sequence[int | str]
    ) -> Node | None:
        """A joint one is given once, with the last of its subjects to get the words."""
        subjects = [subject]
        if name in LAWS and self.formulas[clause.place].kind != "N":
            raise Unreadable("its range may change its law")
        if name in JOINT and not ends:
            places = (clause.place, *clause.fellows)
            found = [self.nodes(scope, replace(clause, place=place, ends=()))[0] for place in sorted(places)]
            subjects = [each for nodes in found for each in subjects_of(nodes, True)]
            if len(subjects) < 2 and subject.kind != "entry":
                if not any(clause.place in other.fellows for other in self.parse.clauses) and not clause.is_plural:
                    raise Unreadable("it does not say of what else this holds")
                return None
        if name in ("mean", "variance", "deviation") and ends[1:]:
            ends = [ends[self._place_in_a_pair(clause)]]
        written = [self.formulas[clause.arguments[end]] for end in ends if isinstance(end, int)]
        if name == "uniform" and _SIGNS.fullmatch(re.sub(r"\s", "", source_of(written[0].items))):
            return Node("property", (subject,), "rademacher")
        parts = (part for each in written for part in _arguments_in(each))
        trees = [parse_latex(part) for part in parts]
        if (
            name == "uniform"
            and len(trees := [end for tree in trees if tree.text[:1] in "([" for end in listed(tree)]) != 2
        ):
            raise Unreadable("the set is no interval")
        read = [self.resolver(scope, tree).side(tree) for tree in trees]
        ends_read = (
            read
            if name in ("shape", "uniform")
            else [read.pop(0) if isinstance(end, int) else number(int(end)) for end in ends]
        )
        if name == "normal" and "deviation" in clause.words:
            ends_read[-1] = Node("pow", (ends_read[-1], number(2)))
        return Node("property", (*subjects, *ends_read), name)

    def _place_in_a_pair(self, clause: Clause) -> int:
        """As of Y, in "X and Y with means a and b"."""
        sharing = [other.place for other in self.parse.clauses if other.arguments == clause.arguments]
        if len(sharing) != 2 or any(len(self.names(self.formulas[place])) != 1 for place in sharing):
            raise Unreadable("it is not clear which value is whose")
        return sorted(sharing).index(clause.place)

    def _said(self, scope: Scope, subject: Node, clause: Clause) -> Iterator[Fact]:
        shown = flat_name(subject) or subject.text
        for name, ends in described(clause.words).says:
            if name in _SYMBOLS or name == "natural":
                (link,) = natural(subject).links() if name == "natural" else [Node(name, (subject, number(0)))]
                yield Fact(
                    "condition",
                    node=self._over_its_list(link, subject, clause),
                    latex=f"{shown} {_SYMBOLS[link.kind]} {first_reading(link.parts[1]).text}",
                )
            elif name in ("distribution", "positive entries", "nonnegative entries"):
                nodes = self._of_entries(scope, subject, clause, name, ends)
                yield from (Fact("condition", node=node, latex=f"{name}({shown})") for node in nodes)
            elif name == "least":
                node = Node("property", (self._function_meant(scope, clause), subject), "minimizer")
                yield Fact("condition", node=node, latex=f"minimizer({node.parts[0].text}, {shown})")
            elif name == "projection":  # That is what this notation is read as.
                if source_of(self.formulas[clause.arguments[0]].items) != source_of(self.items(clause)).partition("_")[
                    2
                ].strip("{}"):
                    raise Unreadable("the projection is not named by its set")
                yield Fact("condition", node=Node("property", (variable(subject.text),), name), latex=name)
                yield Fact("type", subject.text, type=Type("function"), is_explicit=True)
                yield Fact("type", subject.text + VALUE, type=Type("vector"), is_explicit=True)
            elif name == "sigma algebra":  # To condition on one is to condition on a variable that generates it.
                yield Fact("condition", node=Node("property", (untyped(subject),), "random"), latex=f"random({shown})")
            elif name == "identity" and not shown.startswith("I"):
                self.unread(self.line)
                raise Unreadable("only I is read as the identity")
            elif name in ("total", "deviation", "subgradient", "covariance"):
                nodes = self._as_formulas(scope, subject, clause, name, ends)
                yield from (Fact("condition", node=node, latex=f"{name}({shown})") for node in nodes)
                yield from _types_in(nodes[0].parts[1]) if name == "covariance" else ()
            elif name in ("copy", "eigenvector") or (name in JOINT and ends):
                yield from self._of_another(scope, subject, clause, name, ends)
            elif name == "subgaussian" and "proxy" in clause.words and "^" not in self._argument(clause, ends):
                raise Unreadable("the variance proxy is no square")
            elif name == "domain":
                continue
            elif found := self._property(scope, subject, clause, name, ends := () if name == "convex set" else ends):
                is_vector = name == "mean" and described(clause.words).type == "vector"
                found = found.of(subject, _typed(found.parts[1], "vector")) if is_vector else found
                ranged = self._over_its_list(found, subject, clause)
                yield Fact("condition", node=ranged, latex=f"{name}({shown})")
                yield from _types_in(found.parts[1]) if is_vector else ()
                for parameter in found.parts[1:] if ends and name != "minimizer" and not is_vector else ():
                    yield from (Fact("type", x, type=Type("real", USE)) for x in sorted(symbols_in(parameter)))

    def _of_another(
        self, scope: Scope, subject: Node, clause: Clause, name: str, ends: Sequence[int | str]
    ) -> Iterator[Fact]:
        """Such as an independent copy of X, and an eigenvector of A with its eigenvalue."""
        node = self._property(scope, subject, clause, name, ends)
        if node is None or any(untyped(part).kind != "name" for part in node.parts):
            raise Unreadable("a family has no meaning here")
        last, kind = key_of(node.parts[-1]), {"eigenvector": "real", "perpendicular": "vector"}.get(name, "random")
        known = scope.types[last].kind if last in scope.types and scope.types[last].evidence == DECLARED else ""
        # A constant, too, may be independent of n.
        is_fixed = name == "independent" and not known and not {last[0], key_of(subject)[0]} <= set("UVWXYZ")
        said = (fact.node for fact in scope.about(key_of(node.parts[1])) if fact.node and not fact.doubt)
        may_be_complex = name == "eigenvector" and not any(each.text in ("symmetric", "psd", "pd") for each in said)
        if known not in ("", kind) or is_fixed or may_be_complex:
            self.unread(self.line)
        if known not in ("", kind) or is_fixed:
            raise Unreadable("it is of another type")
        yield Fact("type", last, type=Type(kind), is_explicit=True)
        for relation in ("independent", "identical") if name == "copy" else (name,):
            yield Fact(
                "condition", node=Node("property", node.parts, relation), latex=f"{relation}({key_of(subject)}, {last})"
            )

    def _as_formulas(
        self, scope: Scope, subject: Node, clause: Clause, name: str, ends: Sequence[int | str]
    ) -> list[Node]:
        node = self._property(scope, subject, clause, name, ends)
        assert node
        last = node.parts[-1]
        if name == "deviation":
            variance = Node("property", (subject, Node("pow", (last, number(2)))), "variance")
            return [self._over_its_list(variance, subject, clause), Node("ge", (last, number(0)))]
        if (
            name == "covariance"
            and subject.kind == "name"
            and ("matrix" in clause.words or not clause.is_plural or "vector" in clause.words)
        ):
            vector = _typed(subject, "vector")
            matrix = covariance_matrix(vector, vector, rf"\mathrm{{Cov}}({vector.source})")
            return [Node("eq", (matrix, _typed(last, "matrix")))]
        if name == "subgradient" and untyped(node.parts[1]).kind == "name":
            function = key_of(node.parts[1])
            return [node.of(subject, Node("use", (last,), function, source=f"{function}(#1)"))]
        each = self._over_its_list(Node("eq", (subject, last)), subject, clause)
        if name != "total" or each.kind != "each":
            raise Unreadable("it is not clear what is meant")
        return [Node("eq", (Node("sum", (each.parts[0].parts[0], *each.parts[1:]), each.text), last))]

    def _argument(self, clause: Clause, ends: Sequence[int | str]) -> str:
        return source_of(self.formulas[clause.arguments[int(ends[0])]].items)

    def _function_meant(self, scope: Scope, clause: Clause) -> Node:
        """By "a minimizer of f", or by "its minimizer" where there is only one."""
        names = {fact.name for fact in scope.facts if fact.type and fact.type.kind == "function" and fact.depth >= 0}
        names &= self.names(self.formulas[clause.arguments[0]]) if clause.arguments else names
        if len(names) != 1 or (clause.arguments and self.formulas[clause.arguments[0]].kind != "N"):
            raise Unreadable("it is not clear which function is meant")
        return variable(min(names))

    def _over_its_list(self, link: Node, subject: Node, clause: Clause) -> Node:
        """What is said of x_1, ..., x_n is said of those entries alone."""
        written = self.formulas[clause.place]
        tree = Written(split(written.items, [":"])[0], 0).tree if written.is_signature else written.tree
        parts = listed(Node("bracket", (tree,))) if tree else ()
        after = [last for dots, last in pairwise(parts) if dots.is_symbol(r"\dots")] or parts[-1:]
        ends = [name_of(part.parts[0] if part.kind == "chain" else part) for part in (*parts[:1], *after[-1:])]
        if subject.kind != "entry" or not any(part.is_symbol(r"\dots") for part in parts) or not ends[0]:
            return link
        resolver = self.resolver(Scope(), *parts[:1])
        limits = [resolver.side(end.indices[0]) if end and end.indices else Node("infinity") for end in ends]
        index = "j" if "i" in symbols_in(link.of(*limits, *link.parts[1:])) else "i"
        entry = subject.of(variable(index))
        return Node("each", (link.of(*(entry if part == subject else part for part in link.parts)), *limits), index)

    def described(self, scope: Scope, subject: Node, clause: Clause, has_two_ends: bool) -> Iterator[Fact]:
        """The type, the conditions and the role that its words give a variable."""
        found, is_ranged = described(clause.words), self.formulas[clause.place].kind == "B"
        kind, evidence = found.type, DECLARED if found.is_declared else USE
        is_numeric = any(name not in ("least", "projection") for name, _ in found.says)
        if clause.effect == "counting" or clause.effect == "counting?" and subject.text.rstrip("_") in COUNTING:
            kind, evidence = "integer", DECLARED
        elif not kind and (found.is_named or is_numeric or {"scalar", "scalars"} & set(clause.words)):
            kind, evidence = "real", HABIT if found.is_named else USE
        said, domain = self._said(scope, subject, clause), dict(found.says).get("domain")
        if domain and found.says[1:] and not re.fullmatch(_SPACE, self._argument(clause, domain)):
            yield Fact("role", subject.text, mood="unknown")
            said = (
                fact._replace(line=self.line).doubted("carried", "is given on a part of the space") for fact in said
            )
        yield from said
        is_whole = found.is_declared and kind in NUMBERS and not any(name in _SYMBOLS for name, _ in found.says)
        is_plain = has_two_ends or is_ranged and lexicon.UNRESTRICTED.issuperset(clause.words)
        for name in sorted(declared_names([Node("real", (subject,))], "real")):
            end = VALUE * (subject.kind == "use" and kind != "function")
            if kind:
                yield Fact(
                    "type", name + end, type=Type(kind, evidence), latex=name * is_whole, is_explicit=found.is_declared
                )
            if kind == "function" and (found.says or {"real", "real-valued"} & set(clause.words)):
                yield Fact("type", name + VALUE, type=Type("real"), is_explicit=True)
            is_chosen = (
                {"constant", "constants"} & set(clause.words)
                and (name[0] in "cCK" or clause.mood in ("for", "where"))
                and "real" not in clause.words
            )
            # As a is, in "let a > 0 and b > 0 be integers".
            may_be_integer = clause.effect == "counting?" and kind != "integer"
            if (
                found.is_open
                or may_be_integer
                or (is_chosen and (not found.is_declared or clause.mood == "for"))
                or found.is_named
                and clause.effect == "such"
                and clause.place
            ):
                yield Fact("role", name, mood="unknown")
            elif has_two_ends and not lexicon.CHOSEN.isdisjoint(clause.words):
                continue
            elif found.is_named or is_chosen or clause.effect == "picking":
                yield Fact("role", name, mood="ranged" if is_plain and found.is_named else "named")

    def declare_objects(self, scope: Scope, clause: Clause) -> None:
        """A name that is now said to be a number must not be read with its old type."""
        written, twins = self.formulas[clause.place], self.conventions.twins
        # Matrices and vectors are ordered too, so a bound alone undoes no declaration.
        is_bound = written.kind == "B" and not {r"\in", "=", ":=", r"\ne"} & {item.text for item in written.items}
        is_number = bool(re.search(r"\\in ?([\[(]|\\mathbb ?\{?[RNZ]\}?(?!\^))[^^]*$", source_of(written.items)))
        is_number |= (
            written.kind == "N" and described(clause.words).is_declared and described(clause.words).type in NUMBERS
        )
        if (is_number or is_bound) and written.tree and clause.mood in GIVEN and not self.doubt:
            sides = [
                side
                for part in listed(Node("bracket", (written.tree,)))
                for side in (part.parts[::2] if part.kind == "chain" else [part])
            ]
            names = {key for side in sides if (name := name_of(side, twins)) for key in name.keys(twins)}
            scope.change(
                lambda f: (
                    None
                    if f.type
                    and f.name in names
                    and f.type.kind not in NUMBERS
                    and f.sentence != self.serial
                    and (f.depth < 0 or f.type.evidence < DECLARED or is_number and clause.mood in ("let", "all"))
                    else f
                )
            )
