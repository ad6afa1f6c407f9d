"""The plain Keras encoders on any backend and device, without sswe's trainer.

    KERAS_BACKEND=jax PYTHONPATH=src python benchmarks/backends.py

Each learns a made-up task with Keras's own `fit`: whether word 1 or word 2 is in the text.
"""

import time

import keras
import numpy as np

from sswe.networks.architectures import cnn, rnn

WORDS, DIMENSIONS, TOKENS, BATCH, POSTS = 100_000, 100, 32, 500, 50_000
ENCODERS = {"cnn": (cnn, {"filters": 100, "widths": [3, 4, 5]})} | {
    f"rnn_{pooling}": (rnn, {"units": 64, "layers": 2, "pooling": pooling})
    for pooling in ("last", "avg", "max")
}

rng = np.random.default_rng(0)
labels, lengths = rng.integers(2, size=POSTS), rng.integers(4, TOKENS + 1, POSTS)
ids = rng.integers(3, WORDS, (POSTS, TOKENS)) * (np.arange(TOKENS) < lengths[:, None])
ids[np.arange(POSTS), rng.integers(lengths)] = 1 + labels

for name, (builder, options) in ENCODERS.items():
    words = keras.Input((None,), dtype="int32")
    mask = keras.ops.not_equal(words, 0)
    vectors = keras.layers.Embedding(WORDS, DIMENSIONS)(words)
    vectors *= keras.ops.expand_dims(keras.ops.cast(mask, "float32"), -1)
    model = keras.Model(words, keras.layers.Dense(1)(builder(vectors, mask, **options)))
    model.compile("adam", keras.losses.BinaryCrossentropy(from_logits=True))
    for _ in range(2):  # The first epoch compiles.
        started = time.perf_counter()
        model.fit(ids[BATCH:], labels[BATCH:], BATCH, verbose=0)
        rate = (POSTS - BATCH) / (time.perf_counter() - started)
    logits = model.predict_on_batch(ids[:BATCH])[:, 0]
    padded = model.predict_on_batch(np.pad(ids[:BATCH], [(0, 0), (0, 8)]))[:, 0]
    print(
        f"{name}: {rate:,.0f} posts a second, {((logits > 0) == labels[:BATCH]).mean():.1%} of "
        f"unseen texts right, log-odds moved {np.abs(logits - padded).max():.1e} by padding",
        flush=True,
    )
