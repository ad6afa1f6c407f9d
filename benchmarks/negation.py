"""How a model handles negation, on minimal pairs that are model-written and model-labelled.

python benchmarks/negation.py MODEL benchmarks/negation/fr.csv
"""

import sys

import numpy as np

import sswe
from sswe.formats.tables import read_table

model, pairs = sswe.load(sys.argv[1]), read_table(sys.argv[2])
sign = np.where(np.array(pairs["label"]) == "positive", 1, -1)
plain, negated = (sign * model.decision_function(pairs[form]) for form in ("plain", "negated"))
for name, rows in {"positive": sign > 0, "negative": sign < 0}.items():
    right, moved, flipped = (test[rows].sum() for test in (plain > 0, negated < plain, negated < 0))
    print(
        f"Of {rows.sum()} {name} sentences, {right} are right. "
        f"Negated, {moved} move the right way and {flipped} are right."
    )
