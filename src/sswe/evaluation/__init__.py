"""Folds, metrics, intervals, paired tests and overlap."""
