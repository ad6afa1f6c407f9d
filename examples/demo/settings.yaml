# The demo tries fewer settings for each row of its table, unless `evaluation` is changed.
evaluation:
  sweep: {word_ngrams: 2, char_ngrams: 5, lowercase: false, c: [1, 10, 100], max_iter: 200}
  transfer: {epochs: [1, 3, 10, 30], batch_size: 16}
