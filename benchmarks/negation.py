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
    print(
        f"Of {rows.sum()} {name} sentences, {(plain[rows] > 0).sum()} are right. Negated, "
        f"{(negated < plain)[rows].sum()} move the right way and {(negated[rows] < 0).sum()} are right."
    )
