"""General mathematics that the proofs use."""
