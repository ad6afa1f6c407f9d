"""Runs a network's ONNX graph over texts of any length."""

import numpy as np
import onnxruntime

from sswe.text.sequences import Sequences

WINDOW_TOKENS = 256


class Graph:
    def __init__(self, onnx: bytes) -> None:
        self.onnx = onnx
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        self._width: int = [*self._session.get_outputs()[0].shape, 1][1]  # Format 1's is flat.
        self._padded = len(self._session.get_inputs()) > 1  # Format 1's also takes `lengths`.

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        """A session cannot be pickled, so a copy starts its own."""
        return type(self), (self.onnx,)

    def __call__(self, table: np.ndarray, texts: Sequences) -> np.ndarray:
        """A row of log-odds for each text. A long text is the mean of equal windows."""
        if texts.lengths.max(initial=0) > WINDOW_TOKENS:
            windows, owners = texts.windows(WINDOW_TOKENS)
            by_text = Sequences.from_lengths(
                range(len(owners)), np.bincount(owners, None, len(texts))
            )
            return by_text.means(self(table, windows))
        logits = np.zeros((len(texts), self._width))
        for rows, ids in texts.by_length:
            feed = {"vectors": table.take(ids, axis=0)}
            if self._padded:
                feed["lengths"] = texts.lengths[rows].astype(np.int32)
            logits[rows] = self._session.run(None, feed)[0].reshape(len(rows), -1)
        return logits
