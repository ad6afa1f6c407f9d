"""The tests run alike on every machine: on its CPU, and with Keras's defaults."""

import os

# With a GPU in sight a network has no fast path, and its sums do not repeat exactly.
os.environ["CUDA_VISIBLE_DEVICES"] = ""
# As sswe.networks.device does for a job, since a test may import Keras before it.
os.environ.update(KERAS_BACKEND="tensorflow", KERAS_HOME=f"{os.devnull}/keras")
