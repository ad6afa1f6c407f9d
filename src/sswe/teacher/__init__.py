"""A slow, accurate model's answers, as lessons for the fast one. See docs/teacher.md.

In reading order: `fetch`, `questions`, `answers`, then `lessons` or `head`, and `scores`.
"""
