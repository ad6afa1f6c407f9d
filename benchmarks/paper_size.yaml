# The corpus of generate_corpus.py, in the working directory. One short pass of each training
# stage shows its memory and its rate; docs/performance.md projects the whole run from those.
posts: ["2018-*.jsonl.gz"]
gold:
  train: train.csv
  tests: [test.csv]
word2vec:
  epochs: 1
sswe:
  variants: [cnn_no_emoji]
  epochs: 1
model:
  pretraining:
    epochs: 1
