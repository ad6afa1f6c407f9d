"""Every rule's script: `job.py PACKAGE ORDER`, where ORDER is a file that sswe.workflow.run writes.

It loads sswe from the folder that the Snakefile used. So the code that runs is the code that
the receipt names, even in a conda environment where sswe is not installed. With `--serve` for
ORDER, it is the process that local jobs are forked from.
"""

import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

spec = spec_from_file_location("sswe", Path(sys.argv[1], "__init__.py"))
assert spec and spec.loader
sys.modules["sswe"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["sswe"])
if sys.argv[2] == "--serve":
    status = import_module("sswe.workflow.forks").serve()
else:
    status = import_module("sswe.workflow.runner").run_job(sys.argv[2])
sys.stdout.flush()
os._exit(status)  # Unloading TensorFlow takes a second.
