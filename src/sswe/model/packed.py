"""A matrix in 8 bits, with a scale for each row. Only the rows that are asked for are unpacked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Packed:
    values: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray) -> Self:
        scales = (np.abs(matrix).max(axis=1, keepdims=True, initial=1e-30) / 127).astype(np.float32)
        return cls(np.rint(matrix / scales).astype(np.int8), scales)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __getitem__(self, rows: np.ndarray | slice) -> np.ndarray:
        return self.values[rows] * self.scales[rows]

    def to_arrays(self, name: str) -> dict[str, np.ndarray]:
        return {name: self.values, f"{name}_scales": self.scales}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], name: str) -> Self:
        """Format 1 has 16-bit floats and no scales."""
        values = arrays[name]
        scales = arrays.get(f"{name}_scales", np.ones(1, np.float32))
        return cls(values, np.broadcast_to(scales, (len(values), 1)))
