"""Cristianini, Shawe-Taylor and Sykacek, Bayesian Classifiers are Large Margin Hyperplanes in a Hilbert Space."""

PREFIX, TITLE = "css", "Cristianini, Shawe-Taylor & Sykacek"
TOPICS = {"bayes-margin": "The margin of a Bayesian vote", "best-c": "The best likelihood"}
SECTIONS = ("dichotomies", "posterior", "mean_margin", "quoted", "best_c", "expansion", "large_samples")
