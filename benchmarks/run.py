"""Every stage of training beside its peer, on the inputs of a finished run.

    python benchmarks/run.py RESULTS POSTS.jsonl.gz TRAIN PEER_PYTHON

PEER_PYTHON is an interpreter with torch.
"""

import argparse
from pathlib import Path

import cleaning
import grid
import lexicon
import training


def show(work: str, peer: str, ours: float, theirs: float, unit: str = "posts/s") -> None:
    if unit == "s":
        figures = f"{1 / ours:.1f} s | {1 / theirs:.1f} s"
    else:
        figures = f"{ours:,.0f} {unit} | {theirs:,.0f} {unit}"
    print(f"| {work} | {peer} | {figures} | {ours / theirs:.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("results", "posts", "train", "peer_python"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    print("| Work | Peer | sswe | Peer's | Ratio |\n|---|---|---:|---:|---:|")
    for network, rates in training.measure(args.posts, peer_python=args.peer_python).items():
        show(f"Training {network}", "PyTorch", rates["sswe"], rates["torch"])
        show(f"Training {network}", "Keras, bucketed", rates["sswe"], rates["bucketed"])
    rates = cleaning.measure(args.posts)
    show("Cleaning", "a loop with `re` and `emoji`", rates["sswe"], rates["peer"])
    show("The sweep of one row", "GridSearchCV", *grid.measure(args.train).values(), unit="s")
    rates, peaks = lexicon.measure(args.results / "work/run0/vectors/seeds_only.npz")
    work = f"Lexicon of 20,000 words ({peaks['sswe']:,.0f} MB)"
    show(work, f"dense SentProp ({peaks['peer']:,.0f} MB)", *rates.values(), unit="s")


if __name__ == "__main__":
    main()
