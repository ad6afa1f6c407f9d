"""Inputs that are URLs: each has a local copy, which is fetched again when the original changes.

Snakemake's storage plugins do the talking. Its own copies are not used: it fetches them anew for
every run or, if told to keep them, trusts a cut-off one and misses an original that has no date or
an older one.
"""

import hashlib
import json
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from sswe.errors import InputError
from sswe.formats.atomic import drafting
from sswe.workflow.receipts import sha256

logger = logging.getLogger("snakemake.logging")

PLUGINS = {"http": "http", "https": "http", "s3": "s3"}
URL = re.compile(r"""://(?:[^/\s"]*@)?([^\s?"]*)(?:\?[^\s'"]*)?""")

Storage = Callable[[str, str], Any]  # From a plugin's name and a URL to its storage object.


def without_secrets(text: str) -> str:
    """Drops the password and the query, where a signature or a token goes, of each URL."""
    return URL.sub(r"://\1", text)


@dataclass(frozen=True)
class Download:
    url: str
    path: Path

    @classmethod
    def of(cls, url: str, folder: Path) -> Self | None:
        """None if it is no URL."""
        if not re.match(r"(?i)[a-z][a-z0-9]+://", url):
            return None
        try:
            parts = urlsplit(url)
        except ValueError:
            raise InputError(f"{without_secrets(url)}: write [ and ] as %5B and %5D.") from None
        if parts.scheme not in PLUGINS:
            raise InputError(f"{without_secrets(url)}: a URL must start with http, https or s3.")
        if parts.scheme == "s3" and (re.search(r"[*?#]", url) or not parts.path.strip("/")):
            shown = without_secrets(url)
            raise InputError(f"{shown}: name a file or a folder in the bucket, without *, ? or #.")
        name = Path(unquote(parts.path)).name.lstrip(".") or parts.hostname or "download"
        return cls(url, folder / hashlib.sha256(url.encode()).hexdigest()[:16] / name)

    @property
    def shown(self) -> str:
        return without_secrets(self.url)

    def update(
        self, storage: Storage, checksum: Callable[[Path], str] = sha256, dry_run: bool = False
    ) -> bool:
        """Fetches the original unless the copy is current. Returns whether the copy now is."""
        plugin = PLUGINS[urlsplit(self.url).scheme]
        stamp = self.path.with_name(".version")

        def state(version: str) -> str:
            files = sorted(self.path.rglob("*")) if self.path.is_dir() else [self.path]
            return json.dumps([version, *map(checksum, files)])

        try:
            remote = storage(plugin, self.url)
            version = _s3_version(remote) if plugin == "s3" else _http_version(remote)
            if version and stamp.exists() and stamp.read_text() == state(version):
                return True
            if dry_run:
                return False
            logger.info(f"Fetching {self.shown}")
            with drafting(self.path) as draft:
                remote.set_local_path(draft)
                if plugin == "s3":
                    remote.retrieve_object()
                else:
                    _http_fetch(remote)
        except Exception as error:  # Each plugin's libraries have errors of their own.
            cause = str(error).replace(urlsplit(self.url).query or "\0", "...")
            raise InputError(f"Cannot fetch {self.shown}: {without_secrets(cause)}") from None
        stamp.write_text(state(version))
        return True


def plugin_storage(plugin: str, url: str) -> Any:
    """The `Storage` outside a workflow, set up by the environment as Snakemake's is."""
    from snakemake.cli import parse_args
    from snakemake_interface_storage_plugins.registry import StoragePluginRegistry

    found = StoragePluginRegistry().get_plugin(plugin)
    settings = found.get_settings(parse_args([])[1]).get_settings(None) or found.settings_cls()
    return found.storage_provider(Path(), logger, settings=settings).object(url)


def _http_version(remote: Any) -> str:
    """Empty if the server says nothing by which a change would show."""
    with remote.httpr(verb="HEAD") as response:
        if response.status_code in (403, 405, 501):  # Signed URLs, for one, allow only GET.
            with remote.httpr(stream=True) as response:
                pass
        response.raise_for_status()
    marks = [response.headers.get(name) for name in ("ETag", "Last-Modified", "Content-Length")]
    return json.dumps(marks) if any(marks[:2]) else ""


def _http_fetch(remote: Any) -> None:
    """The plugin's own `retrieve_object` would save an error page as the file."""
    with remote.httpr(stream=True) as response, remote.local_path().open("wb") as file:
        response.raise_for_status()
        file.writelines(response.iter_content(1 << 20))


def _s3_version(remote: Any) -> str:
    objects = remote.get_subkeys() if remote.is_dir() else [remote.s3obj()]
    return json.dumps([(item.key, item.e_tag) for item in objects])
