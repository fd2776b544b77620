"""Other ways to say what the grammar reads. Each is for a row of words and formulas, whose order it keeps."""

import re

_LIPSCHITZ = "[NT] lipschitz (?:continuous )?"
_LAWS = "standard normal|standard gaussian|normal|gaussian|poisson|bernoulli|exponential|binomial"
_MOMENTS = "mean [NT]|expectation [NT]|variance [NT]|mean zero|zero mean|finite (?:variance|mean|second)"
_SHAPES = "unit norm|unit length|norm at most|(?:nonnegative|positive) entries|orthonormal columns|full column rank"
_WORDINGS = {
    # Random variables
    r"\b(bernoulli|poisson) \( ([NT]) \) ": r"\1 \2 ",
    r"\bexpected value (?=[NT])": "expectation ",
    r"(?<=[NB] )(?:has|have|follows?) (?:an?|the) uniform distribution (?:on|over) ": "is uniform on ",
    r"\b(uniform|uniformly distributed) (?:on|over) the (?:interval|set) ": r"\1 on ",
    r"\b(random variables? )(?:taking|that takes?) (?:the )?values ([ST]) with equal probability ": r"uniform on \2 \1",
    r"(?<=[NT] and [NT] )(?:, )?respectively ": "",
    rf"(?<=[NB] )(?:has|have|follows?) (?:an?|the) ({_LAWS}) distribution ": r"is \1 ",
    rf"(?:(?<=[NB] )(?:has|have)|\bhaving) (?={_MOMENTS})": "with ",
    r"\b(?:a random sample|(?:drawn|sampled) (?:iid|independently)) from a distribution (?=with )": "iid ",
    r"(?<=variable )(?:supported on|bounded in) (?=S)": "taking values in ",
    r"\bS valued (random variables? )": r"\1taking values in S ",
    r"\brandom signs ": "rademacher random variables ",
    r"\bcopy of the random variable ": "copy of ",
    # Vectors and matrices
    r"(?<=be )(?:two |a |any |arbitrary )?points? (?=in S)": "",
    rf"(?:(?<=[NB] )(?:has|have)|(?<=vector )of|(?<=vectors )of) (?={_SHAPES})": "with ",
    r"\b(matrix|matrices) of (?:size|order|dimensions?) X ": r"X \1 ",
    r"(?<=matrices )of the same (?:size|order|dimensions?) ": "",
    r"\b(?:corresponding to|associated with|with) (?:the |corresponding )?eigenvalue ": "with eigenvalue ",
    r"\b(nonnegative|positive) weights ": r"\1 numbers ",
    r"(?:, )?\b(?:summing|(?:that|which) (?:sum|add up)) to (?=one |[NT] )": "with total ",
    # Reasons
    r"\bsince the (?=N (?:are|is) )": "since ",
    r"(?<=[a-z#] )and the fact that (?=[BR] )": ", since ",
    r"\b(?:by|using) the fact that (?=[BR] )": "since ",
    # Functions
    rf"(?:, )?\b(?:and (?:that )?its|whose) gradient is ({_LIPSCHITZ})": r"with \1gradient ",
    rf"(?<=[a-z] )(?:and has|with|having) (?:an? )?({_LIPSCHITZ})gradients? ": r"with \1gradient ",
    r"(?<=[NR] )(?:has|have) (?:an? )?([NT]) lipschitz (?:continuous )?gradients? ": r"is \1 smooth ",
    r"\b(?:that|which|and) attains its (?:global )?minimum at (?=N)": "with minimizer ",
    r"(?<=with )(?:an? |the )?(?:unique )?(?:global )?(?=minimi[sz]er N)": "",
    r"(?<=let N )minimi[sz]e (?=N $)": "be a minimizer of ",
    r"(?<=be )a function (?:which|that) is ": "",
    r"\b(?:monotonically|monotone) (?=(?:non)?(?:in|de)creasing)": "",
    r"\b(smooth|lipschitz|continuous|strongly convex) (?:with respect to|in) the euclidean norm ": r"\1 ",
}


def reworded(text: str) -> str:
    for pattern, replacement in _WORDINGS.items():
        text = re.sub(pattern, replacement, text)
    return text
