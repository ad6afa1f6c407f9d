"""The built-in encoders again, for the CPU, with hand-written gradients and no padded work.

A fast path is `encode(weights, table, ids, lengths, **options) -> (features, backward)`, where
`weights` are the Keras encoder's, in its order, `table[ids]` are its input vectors and `options`
are its builder's. `backward(d_features, frozen)` may be called once. It returns the gradients of
the weights and then of `table`; if `frozen`, that last one is not worked out, and is zero.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numba
import numpy as np
import scipy.linalg  # noqa: F401  Numba calls SciPy's BLAS, which must be loaded to be limited.
from threadpoolctl import threadpool_limits

Backward = Callable[[np.ndarray, bool], list[np.ndarray]]
FastPath = Callable[..., tuple[np.ndarray, Backward]]
Result = TypeVar("Result")


def compiled(function: Callable[..., Result]) -> Callable[..., Result]:
    """Compiles on first use, and keeps the machine code on disk for later processes."""
    # Checks for division by zero would prevent vector code; "contract" allows fused multiply-adds.
    options: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}, "nogil": True}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return numba.njit(function, **options)


class Workers:
    """Threads that each take a whole task, as BLAS gains little from splitting small products."""

    def __init__(self) -> None:
        self.count = 1

    def resize(self, count: int) -> None:
        self.count = count
        self._pool = ThreadPoolExecutor(count)
        # BLAS threads of their own would spin between products, on the cores that these need.
        threadpool_limits({"blas": 1, "openmp": count})

    def map(self, task: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
        return list(map(task, *arguments) if self.count == 1 else self._pool.map(task, *arguments))


workers = Workers()
