"""The shipped classifier. Nothing here imports TensorFlow, Snakemake or pandas."""
