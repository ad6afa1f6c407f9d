# In: every result of the run. Out: results/report.html.

TARGETS["report"] = []
