"""Results that are sharper than the papers'."""

PREFIX, TITLE = "beyond", "Beyond the papers"
TOPICS = {"beyond": "Sharper bounds"}
SECTIONS = ("volume", "beta", "threshold", "infinite_cap", "best_c")
