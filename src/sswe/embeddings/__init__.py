"""Word vectors: training, storage and lookup."""
