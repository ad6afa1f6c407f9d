"""results/trends.html, and the job that writes it with results/trends.csv."""

import logging
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from sswe.formats.atomic import replacing
from sswe.formats.writers import write_table
from sswe.model.folder import fingerprint, read_model
from sswe.model.model import Model
from sswe.report.charts import Scale
from sswe.report.page import environment
from sswe.trends.changes import explain_changes, find_changes
from sswe.trends.summary import Point, Trend
from sswe.trends.view import View

logger = logging.getLogger(__name__)

SHOWN_GROUPS, SHOWN_CHANGES = 12, 20
TICKS = 12  # As many dates as fit a wide chart. A narrow one shows a third as many.


def write_trends(
    *, scored: list[Path], model: Path, view: View, demo: bool, table: Path, page: Path
) -> None:
    trend = Trend({path.stem: path for path in scored}, model, view)
    write_table(table, trend.columns())
    write_page(trend, read_model(model), page, demo)
    for note in trend.notes():
        logger.info(note)


def write_page(trend: Trend, model: Model, path: Path, demo: bool = False) -> None:
    changes = find_changes(trend)
    (everyone, whole), *groups = trend.series.items()
    shown = [points for _, points in groups[:SHOWN_GROUPS]]
    shared = _net_scale([point for points in shown for point in points])
    folder = trend.model.expanduser()
    context = {
        "demo": demo,
        "trend": trend,
        # The last two steps tell the folder, and leave out its owner's home.
        "model": Path(*folder.parts[-2:]),
        "fingerprint": fingerprint(folder),
        "everyone": everyone,
        "whole": _chart(whole, _net_scale(whole)),
        "groups": [_chart(points, shared) for points in shown],
        "changed": {change.after[:2]: change for change in changes},
        "stories": list(explain_changes(changes[:SHOWN_CHANGES], trend, model)),
    }
    html = environment().get_template("trends.html").render(context)
    with replacing(path) as file:
        file.write(html.encode(errors="replace"))


def _net_scale(points: Sequence[Point]) -> Scale:
    ends = [end for point in points if point.estimate for end in point.estimate.interval]
    return Scale.around(ends or [-100, 100], steps=4)


def _chart(points: Sequence[Point], scale: Scale) -> dict[str, Any]:
    """Each point with its place across, in percent. An empty period ends a run of them."""
    width = 100 / len(points)
    placed = [(round((i + 0.5) * width, 3), point) for i, point in enumerate(points)]
    runs = [list(run) for full, run in groupby(placed, lambda pair: pair[1].n > 0) if full]
    step = -(-len(points) // TICKS)
    ticks = placed[step // 2 :: step]
    thinning = -(-3 * len(ticks) // TICKS)
    return {
        "group": points[0].group,
        "runs": runs,
        "filled": [pair for run in runs for pair in run],
        "width": width,
        "ticks": [(*tick, i % thinning == thinning // 2) for i, tick in enumerate(ticks)],
        "scale": scale,
        "most": max(point.n for point in points),
    }
