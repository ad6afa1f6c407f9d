"""The grid of experiments and its table."""
