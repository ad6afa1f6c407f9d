# The smallest settings that still learn the demo's language.
word2vec: {dimensions: 16, min_words_read: 500000, sample: 0.003}
sswe:
  variants: [cnn]
  batch_size: 50
  learning_rate: 0.01
  cnn: {filters: 8, dense: 8}
lexicon: {bootstrap: 2}
evaluation:
  folds: 2
  bootstrap: 20
  sweep: {word_ngrams: 1, char_ngrams: 3, lowercase: true, c: 10, max_iter: 50}
  transfer: {epochs: 5, batch_size: 64, learning_rate: 0.03}
model:
  networks: [cnn]
  pretraining: {batch_size: 32, learning_rate: 0.01}
  cnn: {filters: 8, dense: 8}
