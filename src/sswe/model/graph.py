"""Runs a network's ONNX graph over texts of any length."""

import numpy as np
import onnxruntime

from sswe.text.sequences import Sequences, inference_batches

WINDOW_TOKENS = 256
BATCH_TOKENS = 1024  # Small batches stay in the processor's cache.


class Graph:
    def __init__(self, onnx: bytes) -> None:
        self.onnx = onnx
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        self._width: int = [*self._session.get_outputs()[0].shape, 1][1]  # Format 1's is flat.

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        """A session cannot be pickled, so a copy starts its own."""
        return type(self), (self.onnx,)

    def __call__(self, table: np.ndarray, texts: Sequences) -> np.ndarray:
        """A row of log-odds for each text. A long text is the mean of equal windows."""
        windows, owners = texts.windows(WINDOW_TOKENS)
        table = np.concatenate([np.zeros((1, table.shape[1]), table.dtype), table])
        logits = np.empty((len(windows), self._width))
        for rows in inference_batches(windows.lengths, BATCH_TOKENS):
            batch = windows.take(rows)
            feed = {"vectors": table[batch.padded()], "lengths": batch.lengths.astype(np.int32)}
            logits[rows] = self._session.run(None, feed)[0].reshape(len(rows), -1)
        sums = [np.bincount(owners, column, len(texts)) for column in logits.T]
        return (sums / np.maximum(np.bincount(owners, minlength=len(texts)), 1)).T
