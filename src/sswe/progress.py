"""Progress as plain log lines, which read the same on a terminal and in a cluster's log."""

import logging
import time
from datetime import timedelta

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 15.0


class Progress:
    """Logs the share done, the rate and the time left. `done` is work resumed from earlier."""

    def __init__(self, task: str, total: int | None, unit: str = "posts", done: int = 0) -> None:
        self.task, self.total, self.unit = task, total, unit
        self.done = self._resumed = done
        self._started = self._logged = time.monotonic()

    def advance(self, count: int) -> None:
        self.done += count
        now = time.monotonic()
        if now - self._logged < INTERVAL_SECONDS or self.done == self._resumed:
            return
        self._logged = now
        rate = (self.done - self._resumed) / (now - self._started)
        line = f"{self.task}: {self.done:,} {self.unit}, {rate:,.0f} a second"
        if self.total:
            left = timedelta(seconds=round(max(self.total - self.done, 0) / rate))
            line += f", {self.done / self.total:.0%} done, {left} left"
        logger.info(line)
