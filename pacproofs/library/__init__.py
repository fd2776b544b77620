"""General mathematics that the proofs use."""

PREFIX, TITLE = "fact", "Textbook facts"
TOPICS = {"textbook": "Textbook facts"}
SECTIONS = ("probability", "sphere", "vectors", "inequalities", "limits", "sums", "squares", "trigonometry")
