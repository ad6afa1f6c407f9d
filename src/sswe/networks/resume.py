"""Where and how often a job saves its checkpoint."""

import os
from pathlib import Path

from sswe.networks.checkpoint import Checkpoint


def checkpoint_for(output: Path, fingerprint: str) -> Checkpoint:
    """Beside the output but not one itself, since Snakemake deletes outputs before a retry."""
    seconds = float(os.environ.get("SSWE_CHECKPOINT_SECONDS", 60))
    name = output.name.removeprefix(".partial.")
    return Checkpoint(output.with_name(f"{name}.checkpoint"), fingerprint, seconds)
