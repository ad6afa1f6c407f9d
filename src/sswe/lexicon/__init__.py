"""Sentiment lexicons induced from emoji seeds."""
