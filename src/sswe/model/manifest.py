"""model.json: everything about a model that is not an array or a graph."""

from pydantic import BaseModel, ConfigDict, Field

FORMAT_VERSION = 1


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    format_version: int = FORMAT_VERSION
    emoticons: list[str]  # The tokenizer's one setting.
    network_weights: list[float] = Field(min_length=1)  # Of each network's log-odds in the sum.
    linear_weights: list[float]  # And of each linear member's.
    bias: float
    emoji_weight: float  # The most that a text's emojis can add to its log-odds, or take away.
    emoji_valences: dict[str, float]  # From -1 to 1.
    neutral: tuple[float, float] = (0, 0)  # Log-odds in this closed range are neutral.
    calibrated: bool = False
    checksums: dict[str, str] = {}  # SHA-256 of the other files.
