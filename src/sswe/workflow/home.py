"""Where the Snakefile and the files beside it are: inside an installed wheel, or in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
HOME = PACKAGE / "home" if (PACKAGE / "home").is_dir() else PACKAGE.parents[1]
DEFAULTS = HOME / "config.yaml"
DEMO = HOME / "examples" / "demo"
