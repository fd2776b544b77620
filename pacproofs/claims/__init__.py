"""A claim, the evidence for it, and the verdict that the evidence gives in one run."""

from pacproofs.claims.claim import Claim, Erratum, ErratumKind, claim, claims_in
from pacproofs.claims.results import Report, Result, Verdict

__all__ = ["Claim", "Erratum", "ErratumKind", "Report", "Result", "Verdict", "claim", "claims_in"]
