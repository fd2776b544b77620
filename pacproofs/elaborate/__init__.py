"""From the syntax of a formula to a kernel term. Each guess on the way is a choice or a doubt.

names        a letter with its accents and scripts
types        what each name stands for, and on what evidence; `inference` gathers that from use
resolution   syntax to meaning, as far as plain text and LaTeX agree; `plain` and `latex` do the rest
operators    sums, integrals, derivatives, limits and named functions; `ranges` has what they run over
applications a name before a bracket
dots, cases  a sum written with dots; indicators, and values by cases
relations    comparisons and membership of a set; `lists` reads the commas between them
statements   one formula typed by itself
builder      meaning to term: names get their sorts, and definitions are written out
"""
