"""model.json: everything about a model that is not an array or a graph."""

from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, model_validator

FORMAT_VERSION = 2
CALM_SIGNS = 9
# The fields that code may leave to their defaults and a file may not, as its scores rest on them.
STORED = {"neutrality", "long", "negators", "unturned", "contrasts", "word_axis", "min_spelled"}


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="after")
    def _nothing_lost(self, info: ValidationInfo) -> Self:
        lost = type(self).model_fields.keys() - self.model_fields_set
        if lost := lost & (info.context or set()):
            raise ValueError(f"{min(lost)} is missing")
        return self


class Weights(Strict):
    """One log-odds as a weighted sum: of each member's own, of further signs, and a bias."""

    members: list[float]
    signs: list[float]
    bias: float
    long: list[float] | None = None  # Takes over from `members` as a text's length goes to 1.

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(
            map(len, (self.members, self.members if self.long is None else self.long, self.signs))
        )

    def __call__(
        self, members: np.ndarray, signs: np.ndarray, length: np.ndarray | float = 0
    ) -> np.ndarray:
        total = members @ self.members
        if self.long:
            total += length * (members @ self.long - total)
        return total + signs @ self.signs + self.bias


class Mix(Strict):
    """The sign of `polarity` is the emojis, and those of `neutrality` are `Evidence.calm`."""

    polarity: Weights
    neutrality: Weights | None = None


class Manifest(Strict):
    """The members are the networks, the linear ones, and with a gate the networks untuned."""

    format_version: int = Field(default=FORMAT_VERSION, ge=1)
    emoticons: list[str]  # The tokenizer's one setting.
    emoji_valences: dict[str, float]  # From -1 to 1.
    negators: list[str] = []
    unturned: list[str] = []  # Negative words that stay so when negated, such as "anymore".
    contrasts: list[str] = []
    word_axis: list[float] = []  # From a vector of the first embedding to its word's polarity.
    networks: int = Field(ge=1)
    linears: int = Field(ge=1)
    mix: Mix
    unlike_train: Mix | None = None  # Takes over from `mix` as far as gate.npz says.
    neutral_from: list[str] = []  # For the card.
    min_spelled: float = 0.5  # An unseen word is readable if this share of its n-grams is known.
    neutral_band: tuple[float, float] | None = None  # Format 1's neutral class, in log-odds.
    checksums: dict[str, str] = {}  # SHA-256 of the other files.

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, content: Any) -> Any:
        if content.get("format_version") != 1:
            return content
        new: dict[str, Any] = dict(content, min_spelled=0)
        new.pop("calibrated", None)
        networks, linears = new.pop("network_weights"), new.pop("linear_weights")
        weights = {"members": networks + linears, "bias": new.pop("bias")}
        new["mix"] = {"polarity": weights | {"signs": [new.pop("emoji_weight")]}}
        band = tuple(new.pop("neutral"))
        new["neutral_band"] = band if any(band) else None
        return new | {"networks": len(networks), "linears": len(linears)}

    @model_validator(mode="after")
    def _whole(self) -> Self:
        count = self.networks + self.linears + self.untuned
        for mix in filter(None, [self.mix, self.unlike_train]):
            for signs, weights in ((1, mix.polarity), (CALM_SIGNS, mix.neutrality)):
                if weights and weights.sizes != (count, count, signs):
                    raise ValueError(f"each sum needs {count} weights, and {signs} for its signs")
            if bool(mix.neutrality) != bool(self.mix.neutrality):
                raise ValueError("both mixes need the same classes")
        if self.checksums and len(self.checksums) != len(self.files):
            raise ValueError("the members and the files differ in number")
        return self

    @property
    def untuned(self) -> int:
        return self.networks if self.unlike_train else 0

    @property
    def files(self) -> list[str]:
        return [
            *(f"embedding-{i}.npz" for i in range(self.networks)),
            *(f"network-{i}.onnx" for i in range(self.networks)),
            *(f"untuned-{i}.onnx" for i in range(self.untuned)),
            *(f"linear-{i}.npz" for i in range(self.linears)),
            *(["gate.npz"] if self.unlike_train else []),
        ]
