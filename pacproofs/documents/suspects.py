"""Whether a step that fails as read is likely a slip.

A misreading seldom lies one small edit from a theorem, and a slip nearly always does. A step with no variables, and a
link of a chain that fails everywhere, are weaker signs.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from pacproofs.decide import confidence
from pacproofs.decide.problem import Problem
from pacproofs.documents.context.facts import EARLIER
from pacproofs.documents.context.sentences import APPEAL
from pacproofs.documents.doubts import SETS_OR_SOLVES, granted, is_rounded, sets_or_solves
from pacproofs.documents.doubts.assertion import HAS_SOLUTIONS, UNTIED
from pacproofs.documents.edits import NEGATING, difference, in_first_reading
from pacproofs.documents.given import used_by
from pacproofs.documents.obligations import Obligation
from pacproofs.documents.readings import Reading
from pacproofs.documents.repairs import Candidate, lone_variables, size_of
from pacproofs.documents.steps import Step
from pacproofs.documents.trials import Trials
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.names import Name, name_of, names_in, unbraced
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.elaborate.types import DECLARED
from pacproofs.kernel.syntax import Eq, Le
from pacproofs.kernel.terms import Arrow, Term, as_term
from pacproofs.notation.doubts import MORE_UNKNOWNS, REFUTATION, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex.symbols import INFIX
from pacproofs.notation.tree import Node, first_reading, flat_name, number, symbols_in, walk
from pacproofs.terms.forms import ZERO, heads_in, is_algebraic

SMALLEST = 3  # symbols of a step; a smaller one is near some theorem by chance
SHORT = 5  # symbols, from which an inequality may be the wrong way round
PLAIN = 7  # symbols, from which a weaker kind of repair counts too
LONG = 11  # symbols, from which an added name or an unproved reversal counts too
ONE = as_term(1)
EVERYWHERE = 0.85  # of the points tried
OFTEN = 0.5  # of them. An inequality that fails at fewer may only lack a range.


def _gives_a_value(step: Step, problem: Problem) -> bool:
    """That a mean or a sum of unknowns is 0 or 1 mostly rests on something that was said in words."""
    assert step.syntax
    return not problem.is_scalar and any(side.kind == "number" for side in step.syntax.parts[::2])


def _restricts_a_name(step: Step) -> bool:
    """Whether it bounds a lone variable by others, as a sample size is bounded, or gives it a value."""
    assert step.claim
    for side, other in permutations(map(first_reading, step.claim.parts)):
        if flat_name(side) not in (None, *CONSTANTS):
            is_its_own = symbols_in(other) - CONSTANTS.keys() == symbols_in(side)
            if other.kind == "number" if step.claim.kind == "eq" else not is_its_own:
                return True
    return False


def is_no_condition(step: Step, problem: Problem) -> bool:
    """Nobody supposes a sum in numerals, or a long link of a chain, whatever words come before it."""
    assert step.syntax
    return not problem.claims[0].free or (step.is_chained and size_of(step.syntax) >= LONG)


def is_undetermined(step: Step, problem: Problem) -> bool:
    """Whether it gives a mean of some variable that nothing else bears on. That may be all that is known of it."""
    assert step.claim
    means = [side for side in map(first_reading, step.claim.parts) if side.kind in MEANS]
    if step.claim.kind != "eq" or problem.shapes is None or not means:
        return False
    left, right = (side.free for side in problem.claims[0].args)
    alone = (left ^ right).difference(*(condition.free for condition in problem.conditions))
    unread = {fact.name for fact in step.facts if fact.kind == "remark"}
    return any(x.data[0] in unread & symbols_in(mean) for x in alone for mean in means)


def may_be_a_slip(step: Step, posed: Obligation, doubts: Sequence[Doubt]) -> bool:
    """Not if another reading may save it, or it is there to be solved."""
    problem = posed.problem
    constants = {"e", "pi"} & {fact.name for fact in step.facts if fact.kind == "remark" and not problem.claims[0].free}
    names = problem.claims[0].free.difference(problem.notation)
    is_saved = any(doubt.code == "reading" and doubt.subject != MORE_UNKNOWNS and not doubt.only for doubt in doubts)
    is_modular = (
        "rings" in step.topics and problem.is_scalar and not problem.notation and is_algebraic(problem.claims[0])
    )
    is_unreal = is_modular or any(doubt.code == "notation" and "complex" in doubt.text for doubt in doubts)
    return not (
        is_saved
        or any(x.data[0].partition("_")[0] == "I" for x in names)  # an identity matrix
        or constants
        or _restricts_a_name(step)
        or is_unreal
        or any(doubt.subject == "d" and "one name" in doubt.text for doubt in doubts)  # a differential
        or problem.claims[0].op == "ne"
        or (step.mood == "setting" and not is_no_condition(step, problem))
        or any(form.startswith(r"|\mathbb") for form in problem.notation.values())  # It is no finite set.
        or (problem.claims[0].op != "eq" and _is_an_example(posed))
        or (_gives_a_value(step, problem) and not step.is_chained and not _is_wholly_declared(step, problem, doubts))
        or (step.claim is not None and is_rounded(step.claim, problem))
    )


def _names(tree: Node) -> Counter[Name]:
    return Counter(name._replace(power=None) for name in names_in(tree, ()))


def _mends_a_letter(step: Step, candidate: Candidate) -> bool:
    """Whether it changes one name for another, where no equation between the two can be meant.

    Whoever puts one name for another does so all over a side, and uses that name elsewhere too.
    """
    assert step.syntax and candidate.tree
    tree = in_first_reading(step.syntax)
    at = 2 if tree.parts[0] == candidate.tree.parts[0] else 0
    before, after = _names(tree.parts[at]), _names(candidate.tree.parts[at])
    lost, gained = list((before - after).elements()), list((after - before).elements())
    if len(lost) != 1 or len(gained) != 1:
        return False
    old, new = (not step.unattested.isdisjoint(name.keys(step.types.twins)) for name in (*lost, *gained))
    return (old and not new) or (gained[0] in before and lost[0].stem[0] != gained[0].stem[0])


def _puts_in_a_value(step: Step, claim: Term, candidate: Candidate) -> bool:
    """To drop a name, or to put another for it, may only do what a definition that was not read does."""
    assert step.syntax and candidate.tree
    old, new = difference(in_first_reading(step.syntax), candidate.tree)
    is_letter = name_of(old) and name_of(new) and old.kind == new.kind == "symbol"
    if is_letter and old.text.lower() == new.text.lower():  # x is mostly a value of X
        return True
    if name_of(old) and old.text.isupper() and new.kind == "number":
        return True
    if _mends_a_letter(step, candidate):
        return False
    are_alike = claim.args[0].free == claim.args[1].free
    if len(_names(candidate.tree)) != len(_names(step.syntax)) or (
        is_letter and (are_alike or not candidate.is_trivial)
    ):
        return len(_names(candidate.tree)) < len(_names(step.syntax))
    before, after = _names(old), _names(new)
    return bool(before - after and (after - before or not _names(candidate.tree).keys() >= before.keys()))


def _is_solved_for(step: Step) -> bool:
    """As a derivative that is set to zero is."""
    assert step.syntax
    return step.syntax.parts[0].text == "0" or (not step.is_chained and step.syntax.parts[2].text == "0")


def is_worth_refuting(step: Step, problem: Problem) -> bool:
    """An equation may have lost or gained one uninterpreted part, if its sides share most of what they hold."""
    left, right = (side.free for side in problem.claims[0].args)
    return confidence.is_algebra(problem) or (
        problem.claims[0].op == "eq"
        and len((left ^ right).intersection(problem.notation)) == 1
        and len(left & right) > 1
    )


def is_reversed(step: Step, reading: Reading) -> bool:
    """Whether numbers bear out the opposite inequality. A term at most 0 is mostly a step to its being 0."""
    assert step.syntax
    claim = reading.posed.problem.claims[0]
    if claim.op not in ("lt", "le") or size_of(step.syntax) < SHORT or not all(side.free for side in claim.args):
        return False
    if _rests_on_guesses(step, reading.posed):
        return False
    return reading.fails and reading.trials.holds_throughout(Le(*claim.args[::-1]))


def reverses(step: Step, candidate: Candidate) -> bool:
    assert step.syntax
    return candidate.tree is not None and candidate.tree.parts[::2] == in_first_reading(step.syntax).parts[::2]


def may_be_corroborated(step: Step, problem: Problem) -> bool:
    """By some repair. One edit keeps the uninterpreted parts, and mends at most one variable of an equation."""
    assert step.syntax
    claim, lone = problem.claims[0], lone_variables(problem)
    if _is_solved_for(step) or size_of(step.syntax) < SMALLEST or (claim.op == "eq" and len(lone) > 2):
        return False
    return lone.isdisjoint(problem.notation) or is_worth_refuting(step, problem)


def _cancellations(tree: Node) -> int:
    """How often a part is taken from itself or divided by itself, or is multiplied by 0."""
    count = 0
    for part in walk(tree):
        operands = [unbraced(each) for each in part.parts if each.text not in INFIX]
        is_difference = part.kind == "fraction" or (part.kind == "terms" and "-" in (x.text for x in part.parts))
        count += (len(operands) - len(set(operands))) * is_difference
        count += part.kind in ("factors", "fraction") and number(0) in operands
    return count


def _summands(term: Term, weight: Term = ONE) -> Iterator[Term]:
    if term.op in ("add", "sub"):
        yield from _summands(term.args[0], weight)
        yield from _summands(term.args[1], weight if term.op == "add" else -weight)
    elif term.op == "mul" and term.args[1].op in ("add", "sub"):
        yield from _summands(term.args[1], weight * term.args[0])
    else:
        yield weight * term


def _unshared(claim: Term) -> list[Term]:
    """Its sides, without the summands that both have."""
    left, right = (list(_summands(side)) for side in claim.args)
    return [sum((x for x in own if x not in other), ZERO) for own, other in ((left, right), (right, left))]


def _rests_on_guesses(step: Step, posed: Obligation) -> bool:
    """A definition or a result from elsewhere may use its letters otherwise. A link with variables is let through."""
    if step.is_chained and posed.problem.claims[0].free:
        return False
    return any(fact.doubt and (fact.kind != "condition" or fact.mood == EARLIER) for fact in used_by(posed))


def _undoes(step: Step, problem: Problem, candidate: Candidate) -> bool:
    """Whether an edit takes back what the step does. That may be to use a fact, such as that an integral is 1."""
    assert step.syntax and candidate.tree
    old, new = difference(in_first_reading(step.syntax), tree := candidate.tree)
    lost, gained = _names(old) - _names(new), _names(new) - _names(old)
    is_algebra = problem.shapes is None and not problem.notation and not any(x.stem[0].isupper() for x in lost)
    is_emptied = new == number(0) and new not in tree.parts and (bool(lost) or "+0" in _bare(tree))
    return (
        (candidate.is_trivial and _bare(tree.parts[0]) == _bare(tree.parts[2]))
        or is_emptied
        or bool(lost and not gained and not is_algebra)
    )


def _bare(tree: Node) -> str:
    return re.sub(r"[ ()]", "", unparse(tree))


def _keeps_the_form(step: Step, problem: Problem, candidate: Candidate) -> bool:
    """Many edits make an inequality hold. One that counts changes a numeral, a sign or a power, or mends a letter."""
    assert step.syntax and candidate.tree and candidate.claim is not None
    old, new = difference(in_first_reading(step.syntax), candidate.tree)
    left, right = (side.free for side in candidate.claim.args)
    if (before := _names(old)) != (after := _names(new)):
        is_closer = len(left ^ right) < len(problem.claims[0].args[0].free ^ problem.claims[0].args[1].free)
        return is_closer and before.total() == after.total()
    return {old.kind, new.kind} != {"terms", "factors"}


def _is_an_example(posed: Obligation) -> bool:
    """Numbers that were put for its names may be those of a base case."""
    return any(fact.let and not fact.let.parameters and not symbols_in(fact.let.body) for fact in posed.definitions)


def _is_carried_over(step: Step, tree: Node) -> bool:
    """Whether an edit gives the right side a part with a superscript, such as a transpose, that the left has."""
    assert step.syntax
    left, old = (Counter(walk(side)) for side in in_first_reading(step.syntax).parts[::2])
    return any(x.kind == "superscript" and x in left for x in Counter(walk(tree.parts[2])) - old)


def corroborates(step: Step, reading: Reading, candidate: Candidate) -> bool:
    """Any step can be made to hold by an edit that takes its content away, so such an edit shows nothing."""
    assert step.syntax
    problem, tree, size = reading.posed.problem, candidate.tree, size_of(step.syntax)
    claim, is_loose = problem.claims[0], step.may_be_denied or not (step.is_chained or step.is_stated)
    if tree is None or candidate.claim is None or _puts_in_a_value(step, claim, candidate):
        return False
    if _cancellations(tree) > _cancellations(in_first_reading(step.syntax)) or _undoes(step, problem, candidate):
        return False
    if _rests_on_guesses(step, reading.posed) and (claim.op != "eq" or candidate.is_trivial):
        return False
    is_closed = step.claim is not None and symbols_in(step.claim) <= CONSTANTS.keys() and not claim.free
    if claim.op != "eq":
        if candidate.is_trivial or candidate.cost >= NEGATING or (is_loose and size < PLAIN and not is_closed):
            return False
        if not _keeps_the_form(step, problem, candidate) or reading.trials.share_failing(claim) < OFTEN:
            return False
        if not is_closed and not reading.trials.fails(Eq(*candidate.claim.args)):  # Its sides have become the same.
            return False
        return is_closed or (size >= SHORT and not reading.trials.are_apart(*_unshared(candidate.claim)))
    if tree.parts[1].text != step.syntax.parts[1].text:
        return False
    if _names(tree).total() > _names(step.syntax).total():  # What it adds may be 1 here, or an idle operator.
        is_plain = problem.is_scalar or _is_carried_over(step, tree)
        return is_plain and not problem.notation and (step.is_chained or size >= LONG)
    if candidate.is_trivial:
        return size >= PLAIN
    # A short equation between polynomials is mostly a condition, and one about a mean is mostly a model.
    is_transcendental = problem.shapes is None and not is_algebraic(claim)
    return size >= (PLAIN if step.may_be_denied else SHORT) or is_closed or is_transcendental


def is_telling(step: Step, reading: Reading, edit: Candidate) -> bool:
    """Whether an edit marks a slip even though its result is beyond the prover: one token that makes it exact."""
    assert step.syntax
    posed, is_long = reading.posed, size_of(step.syntax) >= LONG
    is_guessed = posed.problem.notation or any(fact.doubt for fact in posed.definitions)
    if is_guessed or edit.claim is None or edit.cost > 1.3 or not reading.trials.holds_throughout(edit.claim):
        return False
    # Many edits make an inequality hold, and two probabilities are often equal in a small model.
    is_sharp = reverses(step, edit) and is_long and step.is_chained and "indicator" not in heads_in(edit.claim)
    return edit.claim.op == "eq" or is_sharp


def _is_wholly_declared(step: Step, problem: Problem, doubts: Sequence[Doubt]) -> bool:
    """Whether the text was read and gives each symbol its type, so that only the form of the step leaves a doubt."""
    functions = {fact.name for fact in step.facts if fact.type and fact.type[:2] == ("function", DECLARED)}
    are_known = all(
        form[0] in "#|N" or form.partition("(")[0] in functions or "(" not in form and len(form) < 3
        for form in problem.notation.values()
    )
    slight = (
        doubt.text in (APPEAL, SETS_OR_SOLVES, HAS_SOLUTIONS, UNTIED)
        or (doubt.code, doubt.only) == ("notation", REFUTATION)
        or (doubt.code == "uninterpreted" and are_known)
        for doubt in doubts
    )
    return not problem.is_scalar and step.mood == "claim" and not step.is_inline and all(slight)


def has_weaker_sign(step: Step, posed: Obligation, doubts: Sequence[Doubt]) -> bool:
    assert step.syntax
    problem, claim = posed.problem, posed.problem.claims[0]
    if any(fact.doubt for fact in posed.definitions):
        return False
    if _is_wholly_declared(step, problem, doubts):
        return True
    if problem.notation or step.may_be_denied:
        return False
    if not claim.free:
        return True
    # A letter with an accent is mostly worked out from others.
    is_derived = any(re.search(r"_(bar|hat|star|tilde)", x.data[0]) for x in claim.free)
    are_compound = all(size_of(side) > 2 for side in step.syntax.parts[::2])
    is_identity = claim.op == "eq" and are_compound and not is_derived and not sets_or_solves(step, problem)
    # Vectors and random variables mostly obey relations that were not read.
    is_identity &= problem.shapes is None and not any(
        isinstance(x.sort, Arrow) for x in claim.args[0].free ^ claim.args[1].free
    )
    # How far a product sign reaches is a guess.
    has_one_reading = not confidence.readings(problem, granted(step, "proved")) and "product" not in heads_in(claim)
    return is_identity and has_one_reading and Trials(problem).share_failing(claim) >= EVERYWHERE
