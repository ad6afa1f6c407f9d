import os
import subprocess
import sys
from pathlib import Path


def test_onnx_runtime_keeps_no_record_of_a_prediction(tmp_path):
    """With telemetry, it would leave a device's id in the home folder, and events to upload."""
    code = "import sys, sswe; sswe.load(sys.argv[1]).predict(['good'])"
    model = Path(__file__).parent / "model" / "format-1"
    # It is also silent where it finds the variables of a CI service.
    env = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", code, model], env=env, check=True)
    assert list(tmp_path.iterdir()) == []
