"""Each period's figures, and what was left out of them: results/trends.csv."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from sswe.errors import InputError
from sswe.model.model import CLASSES
from sswe.trends.cells import ALL, Cells
from sswe.trends.shares import Estimate, Estimator
from sswe.trends.view import View

FIGURES = [*CLASSES, "net", "net_low", "net_high", "repeats"]
REASONS = {
    "no_time": "with no time",
    "unread": "with no readable text",
    "not_a_post": "that are not posts",
    "other_language": "in another language",
}


class Point(NamedTuple):
    """A group's posts of one period. `n` are behind its shares, and with none it has none."""

    group: str
    period: str
    n: int = 0
    unread: int = 0
    repeats: float = 0  # In percent.
    estimate: Estimate | None = None


class Trend:
    """`series` has every period for each group: all posts first, and then the largest group."""

    def __init__(self, shards: Mapping[str, Path], model: Path, view: View) -> None:
        self.model, self.view = model, view
        self.estimator = Estimator.of(model) if view.correct else Estimator()
        self.cells = cells = Cells(shards, view)
        self._sums = cells.count()
        periods = cells.periods
        series = {group: [self._point(group, p) for p in periods] for group in cells.groups}
        sizes = {group: sum(point.n for point in points) for group, points in series.items()}
        self.series = dict(sorted(series.items(), key=lambda item: -sizes[item[0]]))
        self.n = sizes[ALL]
        if not self.n:
            raise InputError(" ".join(["There is no post to follow.", *self.notes()]))

    def _point(self, group: str, period: str) -> Point:
        if (cell := self.cells.index.get((group, period))) is None:
            return Point(group, period)
        (distinct, posts, squares), unread = self._sums[cell, :-1].T, int(self._sums[cell, -1, 1])
        if not posts.any():
            return Point(group, period, unread=unread)
        repeats = 100 * float(1 - distinct.sum() / posts.sum())
        if self.view.once:
            posts = squares = distinct
        estimate = self.estimator(posts, squares)
        return Point(group, period, int(posts.sum()), unread, repeats, estimate)

    def columns(self) -> dict[str, list[Any]]:
        rows = [_row(point) for points in self.series.values() for point in points]
        names = ["period", "group", "n", *FIGURES, "unread"]
        if len(self.series) == 1:
            names.remove("group")
        return {name: [row.get(name) for row in rows] for name in names}

    def notes(self) -> Iterator[str]:
        cells = self.cells
        placed = [cell for (group, _), cell in cells.index.items() if group == ALL]
        posts = sum(pq.read_metadata(path).num_rows for path in cells.shards.values())
        left_out = Counter(
            no_time=posts - self._sums[placed, :, 1].sum(), unread=self._sums[placed, -1, 1].sum()
        )
        for about in cells.about.values():
            left_out.update(about["skipped"])
        if counted := [f"{n:,} {REASONS.get(why, why)}" for why, n in left_out.items() if n]:
            yield f"Left out: {', '.join(counted)}."
        yield from [f"{about['fault']}." for about in cells.about.values() if about["fault"]][:1]
        if undated := [name for name, about in cells.about.items() if not about["dated"]]:
            yield (
                f"With no times, each of these is one period: {', '.join(undated)}. "
                "If they have times, name their column with the `time` option."
            )


def _row(point: Point) -> dict[str, Any]:
    row = point._asdict() | {"repeats": None}
    if estimate := point.estimate:
        figures = [*estimate.shares, estimate.net, *estimate.interval, point.repeats]
        row |= {name: round(float(x), 2) + 0 for name, x in zip(FIGURES, figures, strict=True)}
    return row
