"""The words that the grammar knows. A word that is in none of these lists leaves its sentence unread."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    return frozenset(
        form
        for word in text.split()
        for form in (word, re.sub(r"(?<=[^aeiou])y$", "ie", word) + ("es" if word[-1] in "sx" else "s"))
    )


# A thing with one of these names may be a number, but as well a vector or a matrix.
OF_ANY_TYPE = _with_plurals(
    "weight point mean variance precision sample example observation prior posterior bias offset noise coefficient "
    "factor product sum term average moment error step edge range window arm trial contraction"
)
# A quantity with one of the other names is a number. The name may restrict it: a probability is at most 1.
QUANTITIES = OF_ANY_TYPE | _with_plurals(
    "size rate stepsize level confidence accuracy tolerance horizon dimension deviation gap radius diameter margin "
    "scale temperature ratio penalty bandwidth budget threshold width depth length height time degree exponent order "
    "probability chance loss risk regret reward cost entropy divergence distance modulus count round iteration pull "
    "mistake head toss day bound proportion fraction frequency discount smoothness convexity regularisation "
    "regularization learning sampling privacy success failure covering standard empirical true expected total "
    "lipschitz strong initial people geometric grid suboptimal effective"
)
# With a range that the text gives, these say no more.
UNRESTRICTED = _with_plurals("mean variance deviation head toss scale temperature length width parameter") | {
    *("standard", "a", "an", "the", ";")
}
# A parameter with one of these names is chosen at will, so the name ties it to nothing.
CHOSEN = _words("confidence tolerance accuracy discount")
ALGORITHMS = _words("hedge ucb sgd adaboost perceptron explore-then-commit ftrl adagrad winnow halving")
# These name a formula that is about to be displayed.
EXPRESSIONS = _with_plurals(
    "expression identity inequality formula derivative integral series side numerator denominator difference remainder "
    "result estimate objective quantity normalizer normaliser integrand square quadratic equality claim normalization "
    "normalisation symmetry maximum minimum decomposition"
) | _words(
    "left-hand right-hand left right first second third last following above resulting numerical crude simple weighted "
    "squared binary cross-entropy generating"
)
# A display may follow "it is" and one of these, with a colon.
PROPERTIES = _words("increasing decreasing monotone convex concave smooth bounded symmetric lipschitz sandwiched")
# These name an operation, so a word before one of them may change what a sign means.
OPERATIONS = _with_plurals("sum product order degree term point factor ratio exponent bound average")
_NAMED = (
    "cauchy-schwarz cauchy-schwartz am-gm young holder hölder minkowski bernoulli pascal triangle binomial geometric"
)
_OF_CHANCE = "gibbs jensen markov chebyshev hoeffding chernoff pinsker union"
# What a step may appeal to.
REASONS = (
    _words(f"{_NAMED} {_OF_CHANCE}")
    | EXPRESSIONS
    | _with_plurals("computation calculation expansion theorem lemma rule bound sum term")
    | _words(
        "algebra amplification direct short straightforward elementary subadditivity linearity monotonicity concavity "
        "convexity smoothness chain product strong lipschitz continuity co-coercivity cocoercivity descent fenchel "
        "tower property law total iterated expectation expectations variance covariance probability independence bayes "
        "standard simple parallelogram polarization polarisation "
        "first-order optimality condition recursion recurrence update definition assumption hypothesis inductive "
        "induction cyclic cyclicity trace orthogonality pythagorean pythagoras bilinearity nonexpansiveness reverse "
        "characterization characterisation conditional quotient two both these this it them parts once more again"
    )
)
CALCULATING = _words(
    "expanding simplifying rearranging factoring factorising factorizing cross-multiplying differentiating integrating "
    "multiplying dividing squaring adding subtracting summing collecting cancelling canceling completing combining "
    "unrolling "
    "telescoping standardising standardizing applying plugging substituting inserting"
)
# A reason of only these words asks nothing of the variables that the step does not show. Any other may draw on more.
SELF_CONTAINED = _words(
    "cauchy-schwarz cauchy-schwartz am-gm bernoulli pascal triangle binomial geometric "
    ", ( ) # a an the by using from for of and that us out after gives give yields shows inequality formula "
    "theorem series rule chain product quotient algebra direct short straightforward elementary computation "
    "calculation expansion expanding factoring factorising factorizing completing square differentiating once more "
    "subadditivity cross-multiplying unrolling average"
)
# The words of a title or a topic. None of them restricts a value, changes an operation or takes a claim back.
SUBJECTS = _with_plurals(
    "proof section appendix chapter paper note lemma theorem proposition corollary statement argument step part "
    "figure table example exercise detail fact remark claim result bound inequality identity formula estimate "
    "calculation computation derivation property tool preliminary introduction background overview summary "
    "conclusion discussion application consequence material supplement lecture week homework solution definition "
    "tip warning hint notation setting setup assumption convention observation rule law method technique "
    "algorithm guarantee "
    "sum product integral derivative limit logarithm exponential square root power fraction binomial coefficient "
    "factorial sequence recursion recurrence function polynomial quadratic norm vector matrix trace "
    "gradient mean variance covariance expectation moment tail event variable distribution density entropy "
    "divergence distance loss risk regret rate size bias sample complexity dimension margin kernel bandit "
    "expert perceptron regression posterior prior estimator potential oracle problem model reduction comparison "
    "number real cube topic check manipulation process chain martingale "
    "learner gaussian collision"
) | _words(
    "# 9 , : ; ( ) & a an the of on for in and to by from about with some more our this these its several few two "
    "three one first second third fourth fifth sixth seventh last next following another other further main "
    "important auxiliary technical useful basic elementary standard classical simple plain crude key "
    "general omitted missing "
    "deferred additional supplementary preliminaries well-known known warm-up upper lower self-bounding "
    "analysis algebra calculus series matrices inner linear logistic ridge gaussian normal poisson beta gamma "
    "statistics learning theory machine online stochastic convex convexity smoothness optimisation "
    "optimization optimising optimizing descent mirror momentum concentration convergence generalization "
    "generalisation stability induction peeling chaining inversion discounting boosting adaboost hinge birthday "
    "differential privacy random earlier generating normalization normalisation symmetry trigonometry telescoping "
    "pac pac-bayes bayes bayesian vc rademacher kl sgd ucb hedge bernstein bennett azuma mcdiarmid sauer massart "
    "cauchy schwarz gibbs fano lipschitz euclidean hellinger softplus sigmoid weak "
    f"{_NAMED} {_OF_CHANCE}"
)
# Under a title with one of these, a variable, a matrix or a function may be of that kind.
KINDS = _with_plurals(
    "gaussian normal poisson beta gamma binomial bernoulli rademacher covariance kernel convex lipschitz"
)
# What stands under such a title may be there to be solved, or to be disproved.
TASKS = _words("exercise exercises homework problems")
# What stands under such a title may be meant for the whole document, even for what came before.
CONVENTIONS = re.compile(r"(?i)notation|convention|assumption|setting|setup|errat|correction")
VERBS = _with_plurals("give yield take lie obey become equal read show attain") | _words(
    "implies simplifies turns minimized minimised maximized maximised"
)
# A phrase with one of these has a structure, so it is never passed over as a name.
FUNCTION_WORDS = _words(
    "a an the and or nor not no non never but if when whenever where which that whose who while unless except without "
    "with for "
    "after of to in on at by from as than then so such is are be was were has have had do does did can may must we "
    "it its all any some every each only also let suppose assume satisfy satisfies satisfying fails false holds thus "
    "hence therefore since because "
    "given defined denote denotes ie case hypothesis assumption condition less more greater larger smaller between"
)
# An unread sentence with one of these may set a convention for the whole document.
TOPICS = {
    "logarithm": re.compile(r"\b(log(arithm)?s?|bits?|base|binary|decibels?)\b"),
    "brackets": re.compile(r"\b(brackets?|braces|(integer|integral|whole|fractional) parts?|floor|iverson)\b"),
    "angles": re.compile(r"\b(in degrees|angles)\b"),
    "complex": re.compile(r"\b(complex|hermitian|unitary)\b|\\mathbb\{C\}|\b(Re|Im)\b"),
    "norms": re.compile(r"\b(norms?|normed|banach|dual)\b"),
    "matrices": re.compile(r"\bmatri(x|ces)\b"),
    "letters": re.compile(r"\b(letters|symbols|boldface)\b"),
    "order": re.compile(
        r"\b(ordinals?|cardinals?|transfinite|extended|l(oe|ö|o)wner|operators?"
        r"|\w+wise|non-?commut\w+)\b"
    ),
    "powers": re.compile(r"\b(superscripts?|upper indices)\b"),
    "arithmetic": re.compile(
        r"\b(arithmetic(?![ -](mean|geom|progr))|addition(?<!in addition)|multiplication|division|juxtaposition"
        r"|numerals|bars|operations|(all|every|each) (fraction|sum|integral|product|root|quotient)s?)\b"
    ),
    "rings": re.compile(
        r"\b(mod(ulo|ular)?|characteristic (two|\d)|semiring|tropical|floating.point|finite fields?)\b|\\mathbb\{F\}"
    ),
}
# These cast no doubt, since an unread sentence has one already. They only keep a step from being a suspect.
DENYING = re.compile(
    r"(?i)\b(not?|never|cannot|false|wrong|incorrect|contradict\w*|absurd|would|fail\w*|naive\w*|mistake|error|tempting"
    r"|suppos\w*|assum\w*|if|unless|otherwise|solv\w*|equat(e|ing)|setting|requir\w*|approximat\w*|near)\b|n't"
)
# Nor does this. What such a sentence leads to is called a definition, unless it can be proved.
DEFINING = re.compile(r"(?i)\b(defin(e|es|ed)|denote[sd]?|called|we say|said to)\b")
# After such words, an equation in a statement says what a name stands for.
INTRODUCING = re.compile(rf"{DEFINING.pattern}|\bthe (\w+ ){{0,2}}(function|map|sequence|polynomial)s? *$")
# Before an equation for a function, these words only name it.
NAMING = re.compile(r"The ([\w-]+ ){1,2}(function|loss|map|potential) is( (defined|given) (by|as))?")
# What such words lead to is claimed, even in an assumption.
CONCLUDING = re.compile(r"(?i)\b(so|hence|thus|therefore|follows|get|obtain)\b")
# A sentence that begins so may leave the case at hand.
TURNING = re.compile(
    r"(now|next|finally|conversely|similarly|likewise|again|combining|case|(for|in) the \w+ (step|part)) "
)
