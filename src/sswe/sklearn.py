"""A model as a step of a scikit-learn Pipeline."""

import os
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from sswe.errors import InputError
from sswe.model.folder import fingerprint, read_model
from sswe.model.model import Model
from sswe.model.texts import Texts


class SentimentVectorizer(TransformerMixin, BaseEstimator):
    """Texts to their mean word vector and, last, the model's log-odds. Fitting learns nothing."""

    _fitted_with: str | None = None

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = path

    def fit(self, X: Texts, y: object = None) -> Self:
        self._model, self._fitted_with = read_model(self.path), fingerprint(self.path)
        return self

    def transform(self, X: Texts) -> np.ndarray:
        model = self._model
        return model.map(lambda t: np.c_[model.mean_vectors(t), model.logits(t)[:, 0]], X)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        dimensions = self._model.embed([]).shape[1]
        return np.array([*(f"sswe{i}" for i in range(dimensions)), "log_odds"], object)

    @cached_property
    def _model(self) -> Model:
        model = read_model(self.path)
        if self._fitted_with not in (None, fingerprint(self.path)):
            raise InputError(
                f"{self.path} holds another model than the one that this pipeline was fitted with. "
                "Put that model back, or fit the pipeline again."
            )
        return model

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_model"}
