# Snakemake applies this to every run. It sets no default-resources, which would replace a site's.
rerun-incomplete: true
