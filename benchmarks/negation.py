"""How a model handles negation and contrast.

    python benchmarks/negation.py MODEL FILE...

A file holds minimal pairs, as those in benchmarks/negation/ do, which are model-written and
model-labelled. Or it has the columns `text`, `kind` and `accept`, a list of labels such as a|b.
"""

import sys

import pandas as pd

import sswe


def read(path: str) -> pd.DataFrame:
    table = pd.read_csv(path)
    if "accept" in table:
        return table
    praise = table.label == "positive"
    negated = {
        "text": table.negated,
        "kind": praise.map({True: "negated praise", False: "negated blame"}),
        "accept": praise.map({True: "negative", False: "neutral|positive"}),
    }
    plain = {"text": table.plain, "kind": "plain", "accept": table.label}
    return pd.concat([pd.DataFrame(plain), pd.DataFrame(negated)], ignore_index=True)


model = sswe.load(sys.argv[1])
for path in sys.argv[2:]:
    texts = read(path)
    answers = model.classify(texts.text)
    labels = zip(answers["label"], texts.accept, strict=True)
    texts["label"] = [label in accept.split("|") for label, accept in labels]
    texts["side"] = (answers["score"] > 0.5) == texts.accept.str.contains("positive")
    shares = 100 * texts.groupby("kind")[["label", "side"]].mean()
    print(f"{path}: percent with a right label, and with the score on the right side of 0.5")
    print(shares.assign(n=texts.kind.value_counts()).round(1), end="\n\n")
