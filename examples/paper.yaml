# The paper's way, wherever a setting can restore it. Lay it over your own inputs:
#
#   snakemake --cores 2 --configfile examples/paper.yaml my-data.yaml
#
# docs/results.md lists the departures that remain.

cleaning:
  max_per_template: 1000000000  # The paper drops only duplicates.

word2vec:
  labelled_only: true  # The paper collects only tweets that hold a seed.
  min_words_read: 0
  reread: null  # The lexicon's vectors never meet an emoji that is no seed.

sswe:
  preprocessing_b: true
  held_out: 0
