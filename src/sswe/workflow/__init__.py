"""What the Snakefile needs: settings, inputs and job plumbing."""
