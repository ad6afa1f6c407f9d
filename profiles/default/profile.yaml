# Snakemake applies this to every run. It sets no default-resources, which would replace a site's.
rerun-incomplete: true
# With thousands of shards ready, the default would solve for all of them each time a job ends.
scheduler: greedy
scheduler-subsample: 200
