"""The account of a reading: every record is used, or counted under the reason why not."""

import json
from collections import Counter
from pathlib import Path
from typing import Self, TextIO

from sswe.errors import InputError

# With this many malformed records, and most of those read, the rest will not redeem the input.
HOPELESS_COUNT = 1000
HOPELESS_SHARE = 0.5
SAVED_CHARACTERS = 10_000


class Tally:
    """Counts records and saves the malformed ones. Leaving the context checks their share.

    `counts["read"]` is every record seen, and each other count is a reason for skipping one.
    `forms` lists what the files were understood to be, as phrases to print.
    """

    def __init__(self, rejects: Path | None = None, max_malformed: float = 0.01) -> None:
        self.rejects = rejects
        self.max_malformed = max_malformed
        self.counts: Counter[str] = Counter(read=0)
        self.forms: list[str] = []
        self._saved: TextIO | None = None
        self._first_fault = ""

    def __enter__(self) -> Self:
        if self.rejects:
            self.rejects.parent.mkdir(parents=True, exist_ok=True)
            self._saved = self.rejects.open("w", encoding="utf-8", errors="backslashreplace")
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._saved:
            self._saved.close()
        if error is None:
            self._check(self.max_malformed)

    def skip(self, reason: str) -> None:
        """Counts a record as read and skipped."""
        self.counts["read"] += 1
        self.counts[reason] += 1

    def reject(self, file: str, unit: str, number: int, cause: str, content: object) -> None:
        """Counts a record as read and malformed. `unit` is what its format counts, such as rows."""
        self.skip("malformed")
        self._first_fault = self._first_fault or f"{file}, {unit} {number}: {cause}."
        if self._saved:
            if isinstance(content, bytes):
                content = content[:SAVED_CHARACTERS].decode(errors="backslashreplace")
            content = str(content)[:SAVED_CHARACTERS]
            entry = {"file": file, "line": number, "cause": cause, "content": content}
            print(json.dumps(entry, ensure_ascii=False), file=self._saved)
        if not self.max_malformed:
            raise InputError(self._first_fault)
        if self.counts["malformed"] >= HOPELESS_COUNT:
            self._check(max(self.max_malformed, HOPELESS_SHARE))

    def _check(self, share: float) -> None:
        malformed, read = self.counts["malformed"], self.counts["read"]
        if malformed > share * read:
            saved = f" They are saved in {self.rejects}." if self.rejects else ""
            raise InputError(
                f"{self._first_fault} In all, {malformed:,} of {read:,} records are malformed, "
                f"more than the {self.max_malformed * 100:g}% that `max_malformed` allows.{saved}"
            )
