"""How scored posts are gathered into periods. No choice here needs them scored again."""

from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

Keyword = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class View(BaseModel):
    """The `trends` settings."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    by: Literal["day", "week", "month"]
    zone: str
    once: bool
    correct: bool
    keywords: list[Annotated[list[Keyword], Field(min_length=1)]]

    @field_validator("zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, OSError, ValueError):
            raise ValueError(f"{name!r} is not a time zone, as UTC and Europe/Paris are") from None

    @field_validator("keywords", mode="before")
    @classmethod
    def _as_lists(cls, keywords: Any) -> Any:
        entries = keywords if isinstance(keywords, list) else [keywords] if keywords else []
        return [entry if isinstance(entry, list) else [entry] for entry in entries]
