# Sets no account, partition or default-resources, so your site's apply: see docs/running.md.
executor: slurm
jobs: 50
local-cores: 2  # For the tiny jobs, which run where Snakemake does.
retries: 2  # Each retry doubles the job's memory and time, and resumes from its checkpoint.
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
slurm-pass-command-as-script: true  # sbatch --wrap loses the quotes in --config values.
