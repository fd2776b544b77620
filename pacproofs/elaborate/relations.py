"""Comparisons with commas between them, lists of variables, and membership of a set."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pacproofs.elaborate.dots import DOTS, progression, run_of
from pacproofs.elaborate.lists import Chain, links_of
from pacproofs.elaborate.names import name_of, unbraced
from pacproofs.elaborate.operators import Operators
from pacproofs.elaborate.resolution import Resolver, choice, listed
from pacproofs.elaborate.types import COUNTING, MATRIX_ORDERS, NATURALS, POSITIVE_REALS, object_type
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.syntax import plain
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import WORDS, Item, bare, first_token, word_of
from pacproofs.notation.tree import Node, Unreadable, first_reading, flat_name, number, variable, walk

_SETS = r"\\(?:mathbb|mathbf|mathds|mathrm|Bbb)"
_NUMBERS = re.compile(rf"{_SETS}([NZRQ])(?:[_^]([^\\]*|\\ge\d{{1,9}}))??(\\setminus\\0\\)?")
_POSITIVE, _NOT_NEGATIVE = ("+", "++", ">0"), (r"\ge0", "0^+", "+_0")
_COMPARISONS = symbols.COMPARISONS | plain.COMPARISONS
# Texts differ on the second parameter of a normal law and on that of an exponential one, but not in these forms.
_LAWS = {
    "bernoulli": r"Ber(n|noulli)?\([^,]+\)",
    "rademacher": r"Rad(emacher)?",
    "binomial": r"Bin(om|omial)?\([^;]+\)",
    "uniform": r"U(nif|niform)?(\(\[[^;]+\]\)|\[[^;]+\]|\([^;\[]+\))",
    "normal": r"(N|Normal)\([^;,]+,(1|[^,]*\^2(/\w)?)\)",
    "exponential": r"Exp(onential)?\((lambda|1)\)",
    "poisson": r"Poi(s|ss|sson)?\([^,]+\)",
    "gamma": r"Gam(ma)?\([^;]+\)",
    "beta": r"Beta?\([^;]+\)",
}
_SIMPLEX = re.compile(r"\\Delta(?:_([a-zA-Z])|\(\[?([a-zA-Z])\]?\)|\^([a-zA-Z])(?:-1)?)")
_INDEX = "#i"  # no name of the user's


def _of_numbers(member: Node, text: str) -> list[Chain] | None:
    found = _NUMBERS.fullmatch(re.sub(r"[{} ]", "", text))
    if found is None:
        return None
    letter, mark, zero = found[1], found[2], number(0)
    kind = [Chain([member], ["integer" if letter in "NZ" else "real"])]
    if found[3] and mark:
        return (
            [*kind, Chain([member, zero], ["gt"])]
            if mark in (*_POSITIVE, *_NOT_NEGATIVE)
            else _of_unknown(member, text)
        )
    if found[3] or mark == "*":
        return [*kind, Chain([member, zero], ["gt" if letter == "N" else "ne"])]
    if mark in _NOT_NEGATIVE or (letter, mark) == ("N", "0"):
        return [*kind, Chain([member, zero], ["ge"])]
    if mark and (least := re.fullmatch(r"(\\ge|>)([1-9]\d{0,8})", mark)):
        return [*kind, Chain([member, number(int(least[2]))], ["gt" if least[1] == ">" else "ge"])]
    if letter == "N" and not mark:
        return [*kind, natural(member)]
    if mark in _POSITIVE and letter in "RQ":
        return [*kind, Chain([member, zero], ["plus" if mark == "+" else "gt"])]
    if mark in _POSITIVE:
        may_have_zero = (letter, mark) == ("Z", "+")
        return [*kind, Chain([member, choice(number(1), zero, POSITIVE_REALS) if may_have_zero else number(1)], ["ge"])]
    return _of_unknown(member, text) if mark else kind


def _of_unknown(member: Node, text: str) -> list[Chain]:
    """Its type, and that the set may restrict it in a way that is not known."""
    return [Chain([member], [kind]) for kind in dict.fromkeys((type_of_members(text), "member"))]


def natural(member: Node) -> Chain:
    return Chain([member, choice(number(1), number(0), NATURALS)], ["ge"])


def type_of_members(text: str) -> str:
    """Of a set of which nothing else is known."""
    if re.search(r"\^\{.*\\times", text):
        return "matrix"
    # The norms of a sequence may be infinite, and a space may hold functions or matrices, or have another field.
    if re.search(r"\^\{?\\(infty|mathbb)|\^\{\w+ ?[x,] ?\w+\}|\^\S+?[\[(]\d|\{[FS]\}.*_", text):
        return "other"
    is_a_space = re.search(r"\\times|\\math(bb|frak)|\\math(cal|scr).*\(", text)
    return "vector" if "^" in text else "other" if is_a_space else "member"


def _dimensions(resolver: Resolver, group: Node) -> list[Node]:
    """Those of R^d and of R^{m x n}."""
    base = re.sub(r"[{} ]", "", resolver.source(group.parts[0])) if group.kind == "superscript" else ""
    if not re.fullmatch(rf"{_SETS}R" if resolver.is_latex else "R", base):
        return []
    size = unbraced(group.parts[1])
    size = size.parts[0] if size.kind == "bracket" and not resolver.is_latex else size
    is_matrix = size.kind == "factors" and len(size.parts) == 3 and size.parts[1].is_symbol(r"\times", "*")
    sizes = size.parts[::2] if is_matrix else [size]
    if any(
        part.kind in ("marked", "list", "chain") or part.is_symbol(r"\times", r"\infty", "+", "x")
        for part in walk(*sizes)
        if part.text != "+" or part is size
    ):
        return []
    return [resolver.term(part) for part in sizes]


def _of_vectors(resolver: Resolver, member: Node, group: Node) -> list[Chain]:
    """The simplex, and a cube such as [0, 1]^n."""
    text, base = resolver.source(group), group.parts[0] if group.kind == "superscript" else group
    if simplex := _SIMPLEX.fullmatch(re.sub("[{} ]", "", text)):
        size, bounds = variable(next(filter(None, simplex.groups()))), Chain.having(member, "simplex")
        resolver.doubts.append(Doubt("notation", f"{text} is read as the probability vectors with {size.text} entries"))
    elif re.fullmatch(r"\[[^,]+,[^,]+\]\^\{?[a-zA-Z]\}?", text) and base.kind == "bracket" and "infty" not in text:
        size, bounds = resolver.term(group.parts[1]), Chain.having(member, "cube", *map(resolver.term, listed(base)))
    else:
        return []
    return [Chain([member], ["vector"]), Chain.having(member, "shape", size), bounds]


def _membership(resolver: Resolver, member: Node, group: Node) -> list[Chain]:
    """Of a set that is not known, nothing is kept but that it restricts the member."""
    group, text = first_reading(group), resolver.source(group)
    if sizes := _dimensions(resolver, group):
        kind = "matrix" if sizes[1:] else "vector"
        typed = [] if resolver.is_latex else [Chain.having(member, kind)]
        return [Chain([member], [kind]), Chain.having(member, "shape", *sizes), *typed]
    if resolver.is_latex and (numbers := _of_numbers(member, text)) is not None:
        return numbers
    parts = [part for part in listed(group) if not part.is_symbol(";")] if group.kind == "bracket" else []
    if len(parts) == 2 and group.text[0] in "([":
        low, high = map(resolver.term, parts)
        interval = Chain.interval(member, low, high, group.text[0] == "[", group.text[-1] == "]")
        closed = [end for end, mark in ((low, group.text[0]), (high, group.text[-1])) if mark in "[]"]
        if resolver.is_latex and any(part.kind == "infinity" for part in walk(*closed)):
            return [Chain([member], ["other"])]  # an extended real
        return [interval, Chain([member], ["real"])] if resolver.is_latex else [interval]
    if not resolver.is_latex:
        resolver.fail("expected an interval, such as (0, 1]", group)
    if re.sub(r"[+ ]", "", text) in (r"\{-1,1\}", r"\{1,-1\}", r"\{\pm1\}"):
        ends = Chain([number(-1), member, number(1)], ["le", "le"], 1)
        return [Chain([member], ["integer"]), ends, Chain([member, number(0)], ["ne"])]
    if run := progression(group, resolver.term):
        return [Chain([member], ["integer"]), Chain.interval(member, *run, True, True)]
    if found := _of_vectors(resolver, member, group):
        return found
    name = name_of(group)
    within = [Chain.having(member, "in", Node("name", (), name.primed, source=text))] if name and not name.power else []
    return [*_of_unknown(member, text), *within]


def _law(resolver: Resolver, sign: str, side: Node) -> tuple[Any, ...] | None:
    """The name and the parameters of a law, as in X ~ N(0, 1)."""
    text = re.sub(r"\\(?:math\w+?|text\w*?|operatorname)(?=\W)|[{}\\ ]", "", resolver.source(side))
    name = next((name for name, form in _LAWS.items() if re.fullmatch(form, text)), None) if sign == r"\sim" else None
    brackets = [part for part in walk(side) if part.kind == "bracket" and part.text in ("( )", "[ ]")]
    if name is None or name == "rademacher":
        return (name,) if name else None
    if brackets[0].end < side.end:  # More follows, as in Bin(n, p)/n.
        return None
    inside = brackets[1] if name == "uniform" and listed(brackets[0]) == tuple(brackets[1:2]) else brackets[0]
    parameters = [resolver.term(part) for part in listed(inside)]
    is_whole = len(parameters) == 1 + (name in ("binomial", "uniform", "normal", "gamma", "beta"))
    if is_whole and name == "gamma":
        scale = Node("div", (number(1), parameters[1]))
        parameters[1] = choice(parameters[1], scale, "the second parameter is read as a rate", resolver.source(side))
    if is_whole and name == "uniform" and not COUNTING.isdisjoint(map(flat_name, parameters)):
        resolver.doubts.append(Doubt("notation", f"{resolver.source(side)[:80]} is not read as being on the integers"))
    return (name, *parameters) if is_whole and not any(map(object_type, parameters)) else None


def _property(resolver: Operators, left: Node, sign: str, right: Node) -> Chain | None:
    """What a sign other than a comparison says: X ~ N(0, 1), A ⪰ B, A ⊆ B for events, or x ∈ argmin f."""
    if law := _law(resolver, sign, right):
        return Chain.having(resolver.side(left), *law)
    if sign.startswith((r"\succ", r"\prec")):
        larger, smaller = map(resolver.side, (left, right)[:: 1 if sign.startswith(r"\succ") else -1])
        gap = larger if smaller == number(0) else Node("sub", (larger, smaller))
        return Chain.having(gap, "psd" if sign.endswith("eq") else "pd")
    if sign in (r"\subseteq", r"\subset") and all(name_of(x) and resolver.is_event(x) for x in (left, right)):
        return Chain.having(resolver.side(left), "subset", resolver.side(right))
    if sign == r"\in" and right.kind == "operator" and right.parts[0].is_symbol(r"\partial"):
        value = resolver.side(right.parts[1])
        return Chain.having(resolver.side(left), "subgradient", value) if value.kind == "use" else None
    if sign == r"\in" and (optimum := resolver.optimum(right)):
        if optimum.parts[1:]:  # There may be several, so each member is one of its own.
            own = replace(optimum, text=f"{optimum.text} {resolver.source(left)} of", source=resolver.source(left))
            return Chain([resolver.side(left), own], ["eq"])
        return Chain.having(variable(optimum.parts[0].text), optimum.text.split()[1], resolver.side(left))
    return None


def _chain(resolver: Resolver, node: Node) -> list[Chain]:
    """Several chains, for a set that says several things. They have one subject."""
    if node.kind != "chain":
        return [Chain([resolver.side(node)], [])]
    sides, signs = list(node.parts[::2]), list(node.parts[1::2])
    if isinstance(resolver, Operators) and signs[1:] and all(sign.text in MATRIX_ORDERS for sign in signs):
        links = (_property(resolver, sides[at], sign.text, sides[at + 1]) for at, sign in enumerate(signs))
        return list(filter(None, links))
    if (
        isinstance(resolver, Operators)
        and not signs[1:]
        and (found := _property(resolver, sides[0], signs[0].text, sides[1]))
    ):
        return [found]
    if signs[-1].text in (r"\in", "in"):
        before = _chain(resolver, node.of(*node.parts[:-2]) if signs[1:] else sides[0])[0]
        names = [side for side in before.sides if flat_name(side)]
        if names[1:] and before.relations != ["eq"]:
            text = f"Only {flat_name(names[-1])} is read as being in {resolver.source(sides[-1])[:40]}"
            resolver.doubts.append(Doubt("notation", text, only=REFUTATION))
        member = names[-1] if names and before.relations != ["eq"] else before.sides[0]
        return [before] * bool(before.relations) + _membership(resolver, member, sides[-1])
    for sign in signs:
        if sign.text not in _COMPARISONS:
            resolver.fail(f"{sign.text} is not a comparison that can be checked", sign)
    relations = [_COMPARISONS[sign.text] for sign in signs]
    if relations[-1] == "lt" and resolver.source(sides[-1]).lstrip("+") == r"\infty":
        sides, relations = sides[:-1], relations[:-1]
    if relations[:1] == ["lt"] and resolver.source(sides[0]) == r"-\infty":
        sides, relations = sides[1:], relations[1:]
    nodes = [resolver.side(side) for side in sides][:: -1 if [sign.text for sign in signs] == ["=:"] else 1]
    if len(relations) > 1 and "ne" in relations:
        resolver.fail(
            f"{'≠' if resolver.is_latex else '!='} cannot be part of a chain: give each comparison by itself", node
        )
    return [Chain(nodes, relations or ["real"])]


def _replaced(node: Node, old: Node, new: Node) -> Node:
    return new if node is old else node.of(*(_replaced(part, old, new) for part in node.parts))


def _entry(node: Node) -> Node:
    return node.parts[0] if node.kind == "object" and flat_name(node) else node


def _without_dots(chains: list[list[Chain]]) -> tuple[list[list[Chain]], list[tuple[Node, Node, Node]]]:
    """x_1, ..., x_n becomes one entry with a running index. It is returned too, with the index's limits."""
    ranges = []
    while (
        at := next((k for k, found in enumerate(chains) if found[0].sides[found[0].subject] is DOTS), None)
    ) is not None:
        start = at - 1
        is_last = at + 1 == len(chains) or bool(chains[at][0].relations)
        last = None if is_last else _entry(chains[at + 1][0].sides[chains[at + 1][0].subject])
        while start > 0 and not chains[start][0].relations:
            if _entry(chains[start - 1][0].sides[-1]).text != _entry(chains[start][0].sides[0]).text:
                break
            start -= 1
        first = _entry(chains[start][0].sides[-1]) if at else DOTS
        if first.kind != "entry" or len(first.parts) != 1 or (last and (last.text, len(last.parts)) != (first.text, 1)):
            raise Unreadable("dots stand for terms that are not written out")
        heads = [_entry(found[0].sides[-1]).parts[:1] for found in chains[start:at]]
        numerals = [int(head[0].text) for head in heads if head and head[0].text.isdigit()]
        if any(b != a + 1 for a, b in pairwise(numerals)):
            raise Unreadable("the subscripts before the dots do not go up by one")
        running = first.of(variable(_INDEX))
        ranges.append((running, first.parts[0], last.parts[0] if last else Node("infinity")))
        lead, tail = chains[start][0], chains[at + bool(last)]
        before = len(lead.relations)
        merged = [
            c._replace(
                sides=lead.sides[:-1] + c.about(c.subject, running).sides,
                relations=lead.relations + c.relations,
                subject=before + c.subject,
            )
            for c in tail
        ]
        chains[start : at + 1 + bool(last)] = [merged]
    return chains, ranges


def _ranged(link: Node, ranges: Sequence[tuple[Node, Node, Node]]) -> Node:
    if link.kind == "plus":
        return (
            choice(Node("gt", link.parts), Node("ge", link.parts), POSITIVE_REALS)
            if not ranges
            else _ranged(Node("gt", link.parts), ranges)
        )
    for entry, low, high in ranges:
        if any(part is entry for part in walk(link)):
            taken = {part.text for part in walk(link, low, high)}
            index = next(letter for letter in ("i", "j", "k", "l", "i0") if letter not in taken)
            link = _replaced(link, entry, entry.of(variable(index)))
            return Node("each", (link, low, high), index) if link.parts[1:] or link.kind == "property" else link
    return link


def _conjunction(resolver: Resolver, parts: Sequence[Node], column: int) -> list[Node]:
    head = parts[0]
    is_counting = head.kind == "chain" and [sign.text for sign in head.parts[1::2]] == ["="]
    is_counting &= all(part.kind != "chain" for part in parts[1:])
    if is_counting and (ends := run_of([head.parts[2], *parts[1:]], resolver.side)):
        member = resolver.side(head.parts[0])
        return [Node("integer", (member,)), *Chain.interval(member, *ends, True, True).links()]
    found, ranges = _without_dots([_chain(resolver, part) for part in parts])
    are_names = all(
        flat_name(c[0].sides[0]) or c[0].sides[0].kind in ("use", "entry") for c in found if not c[0].relations
    )
    if resolver.is_latex and not found[-1][0].relations and are_names:
        found[-1] = [found[-1][0]._replace(relations=["listed"])]
        if before := next((chains[0].relations for chains in found[:-1] if chains[0].relations), None):
            text = f"{resolver.source(parts[-1])[:40]} is read as having no part in the relation before it"
            resolver.doubts.append(Doubt("notation", text, only=REFUTATION * (before != ["eq"])))
    # Each of the things that a set says is said of the whole list before it.
    lists = ([chains[min(place, len(chains) - 1)] for chains in found] for place in range(max(map(len, found))))
    links = (link for chains in lists for link in links_of(chains, resolver.doubts, column, resolver.is_latex))
    return [_ranged(link, ranges) for link in links]


def conjunction(resolver: Resolver, tree: Node) -> list[Node]:
    """Comparisons and declarations. Names that are only listed are declared "listed"."""
    runs: list[list[Node]] = [[]]
    declared = list[Node]()
    for part in tree.parts if tree.kind == "list" else [tree]:
        if found := resolver.declaration(part):
            declared += found
            continue
        if part.is_symbol(*symbols.SEPARATORS) and part.text not in ",;":
            resolver.fail(f"{part.text} has no meaning here", part)
        runs += [[]] * part.is_symbol("and")
        runs[-1] += [] if part.is_symbol("and", ",", ";") else [part]
    links = (link for run in runs if run for link in _conjunction(resolver, run, tree.end + 1))
    return list(dict.fromkeys([*declared, *links]))


def parse_relations(items: Sequence[Item]) -> Node:
    """Without the punctuation at its end. A gap, "and" and ∧ between relations are commas."""
    items = [item for item in bare(items) if item.text not in ("&", r"\forall")]
    while items and items[-1].text in (".", ",", ";", ":", r"\quad"):
        items.pop()
    if sum(item.text in symbols.RELATIONS for item in items) > 1 and any(x.text in (r"\vee", r"\lor") for x in items):
        raise Unreadable("it may be one of several relations")
    joints = (r"\quad", r"\land", *[r"\wedge"] * (sum(item.text in symbols.RELATIONS for item in items) > 1))
    is_joint = [item.text in joints or (item.text == WORDS and word_of(item) == "and") for item in items]
    return parse_latex(
        [first_token(item)._replace(text=";") if joint else item for item, joint in zip(items, is_joint, strict=True)]
    )
