"""What the words beside a formula say of it. Each noun and adjective is one row, and any other word is not read."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pacproofs.documents.context import lexicon

# Of two types the earlier is meant, so a "real matrix" is a matrix.
_TYPES = ("function", "set", "matrix", "vector", "other", "random", "integer", "real")
_NUMERIC = "real integer random"


class Row(NamedTuple):
    type: str = ""  # that it gives
    says: str = ""  # comparisons with 0 and properties. Each takes the row's formulas, or the numbers after colons.
    of: str = ""  # the types that an adjective may describe, if there are others than its own
    is_open: bool = False  # whether it may restrict the value in a way that it does not spell out


def _with_a_constant(*adjectives: str) -> str:
    return "|".join(f"{each} with {noun} N" for each in adjectives for noun in ("parameter", "constant", "modulus"))


# N stands for a formula, X for a size such as m × n, and a bar parts synonyms.
NOUNS = {
    "real number|real": Row("real"),
    "number|scalar|variable|value|parameter|sequence|pair|choice": Row(),
    "constant": Row(says="constant"),
    "constant sequence|constant real sequence": Row(is_open=True),
    "integer": Row("integer"),
    "natural number": Row("integer", "natural"),
    "whole number|index|indices": Row("integer", is_open=True),
    "random variable": Row("random", "random"),
    "random vector": Row("vector", "random"),
    "independent copy of N": Row("random", "copy"),
    "N algebra|N field|sub N algebra": Row("random", "sigma_algebra", is_open=True),
    "eigenvector of N with eigenvalue N": Row("vector", "eigenvector"),
    "hypothesis class|function class|class of functions|set of hypotheses": Row("set", is_open=True),
    "event": Row("set", "event"),
    "event of positive probability|events of positive probability": Row("set", "event", is_open=True),
    "subgradient of N at N": Row("vector", "subgradient"),
    "identity matrix": Row("matrix", "identity"),
    "orthogonal projection matrix": Row("matrix", "symmetric idempotent"),
    "set|subset|interval|class|space": Row("set", is_open=True),
    "convex set|closed convex set|convex subset|convex body": Row("set", "convex_set", is_open=True),
    "convex subset of N|convex set in N": Row("set", "convex_set", is_open=True),
    "function|map|mapping": Row("function"),
    "|".join(f"{kind}minimi{z}er{of}" for kind in ("", "global ") for z in "sz" for of in ("", " of N")): Row(
        says="least"
    ),
    "|".join(f"{kind}projection onto N" for kind in ("", "euclidean ", "orthogonal ")): Row(says="projection"),
    "polynomial": Row("function", is_open=True),
    "vector": Row("vector"),
    "feature vector|input vector|parameter vector": Row("vector"),
    "weight vector|loss vector": Row("vector", is_open=True),
    "nonzero vector": Row("vector", "ne"),
    "orthogonal vector": Row("vector", "perpendicular"),
    "orthonormal vector": Row("vector", "perpendicular unit"),
    "probability vector": Row("vector", "distribution"),
    "|".join(
        f"{start}distribution{end} {word} N"
        for start in ("", "probability ")
        for end in ("", "s")
        for word in ("on", "over")
    ): Row("vector", "distribution"),
    "gradient": Row("vector", is_open=True),
    "matrix|matrices": Row("matrix"),
    "design matrix|data matrix": Row("matrix", is_open=True),
    "covariance matrix": Row("matrix", "psd"),
    "operator|hessian": Row("matrix", is_open=True),
    "permutation|tensor|element|group|ring|graph|complex|hermitian|unitary": Row("other", is_open=True),
}
ADJECTIVES = {
    "arbitrary|given|two|three|both|free|strictly": Row(of=" ".join(_TYPES)),
    "column": Row("vector"),
    "orthogonal to N|perpendicular to N": Row("vector", "perpendicular"),
    "discrete|jointly distributed": Row("random"),
    "measurable": Row("function"),
    "continuous": Row(of="function random", is_open=True),
    "integer-valued": Row(of="function random", is_open=True),
    "independent of N": Row("random", "independent"),
    "binomial": Row("random", "binomial"),
    "skew-symmetric|antisymmetric": Row("matrix", "skew"),
    "idempotent": Row("matrix", "idempotent"),
    "diagonal": Row("matrix", "symmetric", is_open=True),
    "fixed|deterministic|nonrandom|constant": Row("", "constant", " ".join(_TYPES)),
    "real|real-valued": Row("real", of=" ".join(_TYPES)),
    "integer": Row("integer"),
    "even or odd": Row("integer"),
    "even|odd|prime": Row("integer", is_open=True),
    "bounded": Row(of="function set random", is_open=True),
    "nonempty|closed|compact": Row("set", is_open=True),
    "finite": Row(of="real integer set"),
    "positive": Row("real", "gt", _NUMERIC),
    "nonnegative": Row("real", "ge", _NUMERIC),
    "negative": Row("real", "lt", _NUMERIC),
    "nonpositive": Row("real", "le", _NUMERIC),
    "nonzero": Row("real", "ne", _NUMERIC),
    "independent|mutually independent": Row("random", "independent", "random set vector"),
    "uncorrelated": Row("random", "uncorrelated"),
    "identically distributed": Row("random", "identical"),
    "iid": Row("random", "random independent identical", "random vector"),
    "disjoint|pairwise disjoint|mutually exclusive": Row("set", "disjoint"),
    "integrable|square-integrable|square integrable": Row("random", "random"),
    "zero-mean|mean-zero|centered|centred": Row("random", "mean:0", "random vector"),
    "|".join(
        form.replace("*", word)
        for word in ("subgaussian", "sub-gaussian")
        for form in ("N *", "* with parameter N", "* with variance proxy N")
    ): Row("random", "subgaussian"),
    "rademacher": Row("random", "rademacher"),
    "standard normal|standard gaussian": Row("random", "normal:0:1"),
    "normal|gaussian|normally distributed": Row("random", "normal"),
    "uniform on N|uniformly distributed on N|uniformly distributed over N": Row("random", "uniform"),
    "bernoulli|bernoulli N": Row("random", "bernoulli"),
    "poisson|poisson N": Row("random", "poisson"),
    "exponential|exponentially distributed": Row("random", "exponential"),
    "N dimensional": Row("vector", "shape"),
    "X": Row("matrix", "shape"),
    "unit": Row("vector", "unit"),
    "square": Row("matrix", is_open=True),
    "symmetric": Row("matrix", "symmetric"),
    "orthogonal": Row("matrix", "orthogonal"),
    "invertible|nonsingular": Row("matrix", "invertible"),
    "positive semidefinite|positive semi-definite|positive-semidefinite|psd": Row("matrix", "psd"),
    "positive definite|positive-definite": Row("matrix", "pd"),
    "convex": Row("function", "convex"),
    **{
        f"strictly {word}": Row("function", word, is_open=True)
        for word in ("convex", "concave", "increasing", "decreasing")
    },
    "concave": Row("function", "concave"),
    "N strongly convex|N strongly-convex|" + _with_a_constant("strongly convex"): Row("function", "strongly_convex"),
    "N smooth|" + _with_a_constant("smooth"): Row("function", "smooth"),
    "N lipschitz|N lipschitz continuous|" + _with_a_constant("lipschitz", "lipschitz continuous"): Row(
        "function", "lipschitz"
    ),
    "differentiable|continuously differentiable|twice differentiable|twice continuously differentiable": Row(
        "function", "differentiable"
    ),
    "increasing|nondecreasing": Row("function", "increasing"),
    "decreasing|nonincreasing": Row("function", "decreasing"),
}
# These follow "with".
COMPLEMENTS = {
    "finite variance|finite mean|finite expectation|finite moment|finite second moment": Row("random", "random"),
    "finite mean and variance|finite means and variances": Row("random", "random"),
    "mean N|finite mean N|common mean N|expectation N|means N and N": Row("random", "mean", "random vector"),
    "standard deviation N|standard deviations N and N": Row("random", "deviation"),
    "covariance N|covariance matrix N": Row("vector", "covariance"),
    "variance at most N": Row("random", "variance_bound"),
    "parameters N and N": Row("random", "parameters"),
    "unit norm|unit length|norm one": Row("vector", "unit"),
    "norm at most N": Row("vector", "norm_bound"),
    "nonnegative entries|nonnegative components|nonnegative coordinates": Row("vector", "nonnegative_entries"),
    "orthonormal columns": Row("matrix", "isometry"),
    "full column rank": Row("matrix", "injective"),
    "total one": Row("real", "total:1"),
    "total N": Row("real", "total"),
    "mean zero|zero mean": Row("random", "mean:0", "random vector"),
    "variance N|common variance N|finite variance N|variances N and N": Row("random", "variance"),
    "unit variance|variance one": Row("random", "variance:1"),
    "positive entries|strictly positive entries|positive components|positive coordinates": Row(
        "vector", "positive_entries"
    ),
    "N lipschitz gradient|N lipschitz continuous gradient": Row("function", "smooth"),
    "minimizer N|minimiser N|a minimizer N|a minimiser N": Row("function", "minimizer"),
    "parameter N|rate N|success probability N": Row("random", "parameter"),
}
# These follow what is said of a function.
_SETS = (
    "",
    "a set ",
    "a nonempty set ",
    "a finite set ",
    "a convex set ",
    "the convex set ",
    "the convex domain ",
    "the domain ",
)
DOMAINS = {"|".join(f"{word} {kind}N" for word in ("on", "over") for kind in _SETS): Row("function", "domain")}
# The complements that give a distribution its parameters.
_LAWS: dict[str, list[tuple[str, ...]]] = {
    "normal": [("mean", "variance"), ("mean", "deviation")],
    "bernoulli": [("parameter",), ("mean",)],
    "poisson": [("parameter",), ("mean",)],
    "exponential": [("parameter",)],
    "binomial": [("parameters",)],
}
# Of two things, these may be meant one for each.
_OPPOSITES = {"convex", "concave"}, {"increasing", "decreasing"}, {"ge", "le"}
_PLAIN = ("independent", "iid", "convex", "concave", "symmetric", "psd", "rademacher")
AND = ";"  # parts two descriptions of one formula
_ARTICLES = ("a", "an", "the", "any", "this", "these", "its", "their", "our")
_FILLERS = ("of", "per", "after", "at", "in", "N", "T", "number", "parameter", "parameters", "constant")
_NO_NUMBERS = ("example", "sample", "point", "observation", "term", "step", "edge", "trial", "arm", "head", "toss")


def _spelt(table: dict[str, Row]) -> dict[str, Row]:
    return {phrase + end: row for phrases, row in table.items() for phrase in phrases.split("|") for end in ("", "s")}


_NOUNS, _ADJECTIVES, _COMPLEMENTS = map(_spelt, (NOUNS, ADJECTIVES, COMPLEMENTS))
_ROWS = _spelt(DOMAINS) | _COMPLEMENTS | _ADJECTIVES | _NOUNS
WORDS = frozenset(phrase for phrase in (*_NOUNS, *_ADJECTIVES) if phrase.islower() and " " not in phrase) | {"random"}
SINGULAR = lexicon.QUANTITIES | {phrase.split()[-1] for key in NOUNS for phrase in key.split("|")} - {"real"}


def _one_of(phrases: Sequence[str]) -> str:
    """A parameter may come with its bound, as in "with rate λ > 0"."""
    pattern = f"(?:(?:{'|'.join(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))}) )".replace("N", "[NTS]")
    return re.sub(r"(parameter|constant|modulus|rate|mean|variance|deviation|probability) \[", r"\g<0>B", pattern)


_ADJECTIVE, _NOUN, _COMPLEMENT = (_one_of(list(table)) for table in (_ADJECTIVES, _NOUNS, _COMPLEMENTS))
WITH = f"(?:(?:, )?(?:each )?with {_COMPLEMENT}(?:(?:, )?(?:and )?{_COMPLEMENT})*)"
_ADJECTIVES_IN_A_ROW = f"(?:{_ADJECTIVE}(?:(?:, )?(?:and )?{_ADJECTIVE}){{0,5}})"
PHRASE = f"(?:(?:{_ADJECTIVES_IN_A_ROW}?{_NOUN}|{_ADJECTIVES_IN_A_ROW}){_one_of(list(_spelt(DOMAINS)))}?{WITH}?)"
_WORD = re.compile(_one_of(list(_ROWS)) + r"|\S+ ")
_LISTED = re.compile(f"{_one_of(_ARTICLES)}?{PHRASE}*{WITH}?")


Said = tuple[str, tuple[int | str, ...]]  # a name, with numerals or the places of formulas among the words


class Description(NamedTuple):
    type: str = ""
    says: tuple[Said, ...] = ()
    is_declared: bool = False  # whether the words give the type, and do not merely suggest it
    is_named: bool = False  # as a quantity, such as "the horizon"
    is_open: bool = False
    is_listed: bool = True

    @property
    def ties(self) -> bool:
        """Whether it brings in other formulas, as the L of "L-smooth"."""
        return any(
            isinstance(end, int)
            for name, ends in self.says
            if name not in ("domain", "projection", "convex set", "sigma algebra")
            for end in ends
        )


def _says(phrases: Sequence[str], count: int = 0) -> tuple[Said, ...]:
    """`count` formulas came before them."""
    found = dict[str, tuple[int | str, ...]]()
    for phrase in phrases:
        places = range(count, count := count + sum(map(str.isupper, phrase)))
        for name, *numerals in (
            each.split(":") for each in _ROWS.get(re.sub("[BTS]", "N", phrase), Row()).says.split()
        ):
            found[name.replace("_", " ")] = (*places, *numerals)
    for law in (law for law in _LAWS if found.get(law) == ()):
        given = next((keys for keys in _LAWS[law] if all(key in found for key in keys)), ())
        given = given if all(key == "parameters" or len(found[key]) == 1 for key in given) else ()
        found[law] = tuple(end for key in given for end in found.pop(key))
    return tuple(found.items())


def _first_type(types: Collection[str]) -> str:
    return next((kind for kind in _TYPES if kind in types), "")


def _of_listed_words(text: str, count: int) -> Description:
    """Each adjective must be one for the type that the noun gives."""
    phrases = [phrase.strip() for phrase in _WORD.findall(text)]
    keys = [key for phrase in phrases if (key := re.sub("[BTS]", "N", phrase)) in _ROWS]
    nouns = [_NOUNS[key].type for key in keys if key in _NOUNS and key not in _ADJECTIVES and _NOUNS[key].type]
    kind, says = _first_type(nouns or [_ROWS[key].type for key in keys]), _says(phrases, count)
    rows = [_ADJECTIVES.get(key, _ROWS[key]) for key in keys]
    fits = all(not kind or kind in (row.of or row.type or kind).split() for row in rows) and len(nouns) < 2
    fits &= not any(dict(says).keys() >= pair for pair in _OPPOSITES)
    fits &= "mean" not in dict(says) or _LAWS.keys().isdisjoint(dict(says))  # To centre it changes its law.
    fits &= "deviation" not in dict(says) or _LAWS.keys().isdisjoint(dict(says))
    fits &= "vector" not in {key.rstrip("s") for key in keys} or "independent" not in keys  # It may be linearly.
    is_whole = all(not name.startswith("parameter") and (ends or name not in _LAWS) for name, ends in says)
    # A counterexample's random variables take finitely many values.
    is_open = any(row.is_open and (key, kind) != ("bounded", "random") for key, row in zip(keys, rows, strict=True))
    is_open, is_named = is_open or not is_whole, text.startswith("the ") and not kind and not says
    return Description(
        kind,
        says if fits and is_whole else tuple(s for s in says if s[0] == "random"),
        bool(kind),
        is_named,
        is_open,
        fits,
    )


def _of_a_quantity(words: Sequence[str], own: Sequence[str]) -> Description:
    """A name such as "the learning rate". A word before it is taken literally only in "a positive radius"."""
    head, types = own[-1], {_ROWS[word].type for word in own if word in _ROWS} | {"random"}.intersection(own)
    is_counted = head in lexicon.QUANTITIES or (head == "number" and len(own) < len(words))
    if not types.isdisjoint(_TYPES[:6]) or not (is_counted or head.rstrip("s") in ("parameter", "constant", "value")):
        # An imaginary number is no real one, and an algebraic integer no integer.
        # The sentence is then unread, so what its plain adjectives say is tentative.
        is_qualified = any(re.fullmatch("(?!identically|mutually).*(ly|wise)|almost|semi|quasi", word) for word in own)
        said = () if is_qualified else _says([word for word in own if word in _PLAIN])
        return Description(_first_type(types), said, False, True, True, False)
    is_literal = words[0] != "the" and head.rstrip("s") not in _NO_NUMBERS
    signs = [word for word in own[:2] if word in ("positive", "nonnegative") and is_literal]
    is_known = all(word in lexicon.QUANTITIES or word in (*signs, *_ARTICLES, *_FILLERS) for word in words)
    kind = "real" if signs or (is_counted and head not in lexicon.OF_ANY_TYPE) else ""
    return Description(kind, _says(signs), bool(signs), True, not is_known)


def matrix_properties(words: Sequence[str]) -> list[str]:
    """Empty, unless they are all that the words say."""
    found = described(words)
    is_whole = found.type == "matrix" and found.is_listed and not (found.is_open or found.ties)
    return [name for name, _ in found.says] if is_whole else []


def is_bare(words: Sequence[str]) -> bool:
    """Whether they say no more than that it is a number."""
    found = described(words)
    return found.type in ("", "real") and not (found.says or found.is_named or found.is_open)


def described(words: Sequence[str]) -> Description:
    found, count = list[Description](), 0
    for text in "".join(f"{word} " for word in words).split(f"{AND} "):
        own = re.split(r" (?:of|per|after|at|in) ", text)[0].split()
        found.append(_of_listed_words(text, count) if _LISTED.fullmatch(text) else _of_a_quantity(text.split(), own))
        count += sum(map(str.isupper, text))
    declared = {each.type for each in found if each.is_declared}
    return Description(
        _first_type(declared or [each.type for each in found]),
        tuple(said for each in found for said in each.says),
        bool(declared),
        any(each.is_named for each in found),
        any(each.is_open for each in found),
        all(each.is_listed for each in found) and (len(declared) < 2 or declared <= set(_NUMERIC.split())),
    )
