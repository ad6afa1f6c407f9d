"""Runs a network's ONNX graph over texts of any length."""

import numpy as np
import onnxruntime

from sswe.text.ngrams import mean_rows
from sswe.text.sequences import Sequences, inference_batches

WINDOW_TOKENS = 256
BATCH_TOKENS = 1024  # Small batches stay in the processor's cache.


class Graph:
    def __init__(self, onnx: bytes, threads: int = 1) -> None:
        self.onnx, self._threads = onnx, threads
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        self._width: int = [*self._session.get_outputs()[0].shape, 1][1]  # Format 1's is flat.

    def __reduce__(self) -> tuple[type, tuple[bytes, int]]:
        """A session cannot be pickled, so a copy starts its own."""
        return type(self), (self.onnx, self._threads)

    def __call__(self, table: np.ndarray, texts: Sequences) -> np.ndarray:
        """A row of log-odds for each text. A long text is the mean of equal windows."""
        windows, owners = texts.windows(WINDOW_TOKENS)
        table, logits = np.pad(table, [(1, 0), (0, 0)]), np.empty((len(windows), self._width))
        for rows in inference_batches(windows.lengths, BATCH_TOKENS):
            batch = windows.take(rows)
            feed = {"vectors": table[batch.padded()], "lengths": batch.lengths.astype(np.int32)}
            logits[rows] = self._session.run(None, feed)[0].reshape(len(rows), -1)
        counts = np.bincount(owners, minlength=len(texts))
        return mean_rows(logits, Sequences.from_lengths(np.arange(len(windows)), counts))
