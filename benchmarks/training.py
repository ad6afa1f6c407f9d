"""Our trainer beside its peers, on the same posts and batches.

    python benchmarks/training.py SHARD.jsonl.gz --peer-python PYTHON_WITH_TORCH

Each run is a process of its own on one thread, and is timed in CPU time after a warm-up.
Ours is the whole of `train`, batching included; the peers get ready-made batches.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import train_peers as peers

NETWORKS = ("cnn", "rnn_last", "rnn_avg", "rnn_max")
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def measure(
    shard: Path,
    networks: Sequence[str] = NETWORKS,
    posts: int = 20_000,
    peer_python: Path | None = None,
) -> dict[str, dict[str, float]]:
    """Posts per CPU-second, by network and then by "sswe", "bucketed" and, if given, "torch"."""
    interpreters = {"bucketed": sys.executable} | ({"torch": peer_python} if peer_python else {})
    common = [shard, "--posts", posts]
    peer_rates = {
        kind: {
            style: _rate(python, peers.__file__, *common, kind, style)
            for style, python in interpreters.items()
        }
        for kind in sorted({_kind(network) for network in networks})
    }
    return {
        network: {"sswe": _rate(sys.executable, __file__, *common, "--only", network)}
        | peer_rates[_kind(network)]
        for network in networks
    }


def _kind(network: str) -> str:
    return network.partition("_")[0]


def _rate(*command: object) -> float:
    run = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=os.environ | ONE_THREAD
    )
    if not (rate := re.search(r"(\d+) posts per CPU-second", run.stdout)):
        sys.exit(f"{' '.join(run.args)} failed:\n{run.stderr}")
    return float(rate[1])


def our_rate(shard: Path, name: str, posts: int) -> float:
    from sswe.labels.targets import Examples, Targets
    from sswe.networks import device
    from sswe.networks.network import Architecture, Network
    from sswe.networks.trainer import Schedule, train
    from sswe.text.sequences import Sequences

    device.configure(threads=1, gpu=False)
    if name == "cnn":
        options = {"filters": peers.FILTERS, "widths": peers.WIDTHS}
        architecture = Architecture("cnn", options, [peers.DENSE], dropout=0.0)
    else:
        options = {"units": peers.UNITS, "layers": 2, "pooling": name.removeprefix("rnn_")}
        architecture = Architecture("rnn", options, [], dropout=0.0)
    rng = np.random.default_rng(0)
    vectors = rng.uniform(-0.05, 0.05, (peers.VOCABULARY - 1, peers.DIMENSION))
    network = Network(architecture, vectors, seed=0)
    ids = peers.token_ids(str(shard), posts)
    texts = Sequences.from_lengths(ids[ids > 0] - 1, (ids > 0).sum(axis=1))
    schedule = Schedule(1, peers.BATCH, learning_rate=0.001, max_tokens=peers.MAX_TOKENS)

    def epoch(count: int) -> None:
        examples = Examples(texts.take(np.arange(count)), Targets.polar(rng.integers(0, 2, count)))
        train(network, [lambda: examples], schedule, seed=0)

    epoch(min(4 * peers.BATCH, posts))
    start = time.process_time()
    epoch(posts)
    return posts / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("shard", type=Path)
    parser.add_argument("--networks", nargs="+", choices=NETWORKS, default=NETWORKS)
    parser.add_argument("--posts", type=int, default=20_000, help=f"a multiple of {peers.BATCH}")
    parser.add_argument("--peer-python", type=Path, help="an interpreter that has PyTorch")
    parser.add_argument("--only", choices=NETWORKS, help="time only our trainer, in this process")
    args = parser.parse_args()

    if args.only:
        print(f"{our_rate(args.shard, args.only, args.posts):.0f} posts per CPU-second")
        return
    print("Posts per CPU-second, and how many times faster sswe is")
    for network, rates in measure(args.shard, args.networks, args.posts, args.peer_python).items():
        ours = rates.pop("sswe")
        others = (f"{peer} {rate:6,.0f} ({ours / rate:.1f}x)" for peer, rate in rates.items())
        print(f"{network:8}", f"sswe {ours:6,.0f}", *others, sep="   ")


if __name__ == "__main__":
    main()
