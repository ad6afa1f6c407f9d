"""results/report.html, and the two analyses that only it shows."""
