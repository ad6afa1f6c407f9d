"""The built-in encoders again, for the CPU, with hand-written gradients and no padded work.

A fast path is `encode(weights, table, ids, lengths, **options) -> (features, backward)`, where
`weights` are the Keras encoder's, in its order, `table[ids]` are its input vectors and `options`
are its builder's. `backward(d_features, frozen)` may be called once. It returns the gradients of
the weights and then of `table`; if `frozen`, that last one is not worked out, and is zero.
"""

from collections.abc import Callable

import numpy as np

Backward = Callable[[np.ndarray, bool], list[np.ndarray]]
FastPath = Callable[..., tuple[np.ndarray, Backward]]
