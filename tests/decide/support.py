"""Labelled statements, and an mpmath oracle that shares only the parsed statement with the search.

tuning.tsv, harder.tsv and held_out.tsv are model-written and model-labelled. The first and the last were one list,
split at random before the search was written; no result on held_out.tsv has been used to change the search.
"""

import csv
import random
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from pacproofs.claims.evaluation import Evaluator
from pacproofs.claims.special import Unresolved
from pacproofs.decide.reading import read
from pacproofs.kernel.syntax import And
from pacproofs.kernel.terms import INT, as_term, substitute

VERDICTS = {"true": "proved", "false": "refuted", "undefined": "undefined"}


class Case(NamedTuple):
    statement: str
    where: str
    integer: str
    verdict: str

    def __str__(self):
        return self.statement


def cases(name):
    with (Path(__file__).parent / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [Case(r["statement"], r["where"] or "", r["integer"] or "", VERDICTS[r["truth"]]) for r in rows]


def holds(formula, point, digits=15):
    """None, if mpmath cannot tell."""
    try:
        return Evaluator(digits).holds(substitute(formula, point))
    except Unresolved:
        return None


def point_of(problem, values):
    """A point of an answer, read back from its text."""
    return {x: read(f"{values[x.data[0]]} == 0").claims[0].args[0] for x in problem.variables}


def numeric_counterexample(problem, wanted=12):
    generator, met = random.Random(1), 0
    for _ in range(20 * wanted if problem.variables else 1):
        point = {}
        for x in problem.variables:
            denominator = 1 if x.sort == INT else generator.choice((1, 2, 7, 16, 40))
            point[x] = as_term(Fraction(generator.randint(-6, 14), denominator))
        if holds(And(*problem.conditions), point):
            if holds(problem.conclusion, point) is False:
                return point
            met += 1
        if met == wanted:
            break
    return None
