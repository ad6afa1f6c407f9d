"""The paper's experiment: its variants, its 24 rows, their tables and its conclusions."""
