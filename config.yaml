# Every default of sswe. Your own file holds only what differs; docs/settings.md says how.

posts: []  # Files, folders or globs of raw posts; each file or folder is a shard. No input at all runs the demo.
ratings: []  # Files with a text and a star rating, as more distant supervision for the model.
gold:
  train: []  # One labelled set or several, to fit the grid and tune the model on.
  tests: []  # Labelled sets that are only ever scored; each is named by its file's stem.
monitor: []  # Shards to follow over time. They are scored and never trained on.
teacher:
  model: null  # A Hugging Face text classifier or plain encoder to learn from: its name, or a folder.
  classes: {}  # What its classes mean where their names do not say, as in {LABEL_0: negative, LABEL_1: positive}.
  posts: 60000  # How many posts it labels.
  words: 20000  # How many single words it labels.
  files: []  # Texts with a `label`, or with `p_negative`, `p_neutral` and `p_positive`, as from an LLM.

seed: 0  # The source of all randomness.
seeds: 1  # How many times the vectors, the lexicon and the grid are trained, for a mean and a spread.
gpus: 0  # How many GPUs the networks may train on.

emojis:
  # Seeds that label a post positive.
  positive: ["😊", "☺", "😀", "😃", "😄", "😁", "🙂", "🤗", "😍", "🥰", "🤩", "😘", "😻", "❤", "♥", "💕", "💖", "💗", "💓", "💞", "👍", "👏", "👌", "🎉", "🥳", ":)", ":D", ";)", "<3", "^^"]
  # Seeds that label a post negative.
  negative: ["😢", "😥", "😞", "😔", "😟", "☹", "🙁", "😕", "😣", "😖", "😫", "😩", "😓", "😰", "😠", "😡", "🤬", "😤", "😒", "🙄", "😑", "💔", "👎", "🤢", "🤮", "😪", "😨", "😧", "😦", "😱", "😬", "😐", "😿", "🤦", "🤦‍♂️", "🤦‍♀️", "🖕", "💩", ":(", ":'(", ":/", "</3"]
  add:
    positive: []  # More positive seeds. One that the negative list holds changes sides.
    negative: []  # More negative seeds, likewise.
  drop: []  # Seeds to take out of the two lists.

stars:
  worst: 0.5  # The bottom of the scale. A lower rating, such as 0 or -1, means unrated.
  negative: 2  # Ratings up to this are negative.
  positive: 4  # Ratings from this up are positive.
  best: 5  # The top of the scale. A higher rating is an error.

cleaning:
  min_words: 1  # Posts with fewer words are dropped.
  template_words: 6  # Posts that start with the same this-many words are one template.
  max_per_template: 5  # How many posts of a template are kept.
  max_posts: null  # Keep at most this many posts of each shard.
  max_malformed: 0.01  # A file fails when a larger share of its lines cannot be read.

word2vec:
  dimensions: 100  # Length of a word vector, here and in every network.
  window: 5  # Context words on each side.
  epochs: null  # Passes over the posts. By default 5, or more for a small corpus.
  min_words_read: 20000000  # With no `epochs`, passes are added, up to 50, until this many words are read.
  negative: 5  # Negative samples for each word pair.
  sample: 0.0001  # Words more frequent than this share are subsampled.
  skip_gram: true  # Skip-gram, or else CBOW.
  min_count: 5  # Rarer words get no vector.
  max_words: 500000  # Only this many of the commonest words get a vector.
  labelled_only: false  # Learn from the balanced, labelled posts alone, as the paper does.
  reread: 0.25  # The lexicon's vectors, and with ratings the model's, continue from word2vec's on this share of the posts. With null they start afresh.
  pretrained: null  # Vectors to start from: a word2vec, GloVe or fastText file, text or binary.

sswe:
  # The variants to train. Rows of the table that need another are left out.
  variants: [cnn, cnn_no_emoji, rnn_last, rnn_last_no_emoji, rnn_avg, rnn_avg_no_emoji, rnn_max, rnn_max_no_emoji]
  architectures: []  # Your own networks, each as {name, builder: file.py:function, options, dense}.
  preprocessing_b: false  # Add a Word2Vec, variants and rows with runs of a character cut to two.
  epochs: 3  # Passes over each shard.
  batch_size: 500  # Posts in a training step.
  learning_rate: 0.001  # Adam's step size.
  dropout: 0.3  # Share of the encoder's features dropped in training.
  max_tokens: 64  # Training reads this much of a post.
  held_out: 0.02  # Share of the posts kept out of training, to log loss and AUC on.
  min_labelled: 200  # Training refuses to start with fewer posts of either class.
  cnn:
    filters: 100  # Filters of each width.
    widths: [3, 4, 5]  # Tokens that a filter spans.
    dense: 128  # Units of the ReLU layer after pooling.
  rnn:
    units: 64  # LSTM units in each direction.
    layers: 2  # Stacked bidirectional LSTMs.

lexicon:
  words: 50000  # The commonest this-many words are scored.
  neighbors: 25  # Edges from each word in SentProp's graph.
  damping: 0.9  # Chance that the walk goes on rather than restarts at a seed.
  bootstrap: 50  # Resamples behind the spread.
  seed_share: 0.7  # Share of the seeds in each of SentProp's resamples.
  reference: null  # A table of `word` and signed `score`, to measure both lexicons against.

evaluation:
  classifier: logistic_regression  # Or svm, or random_forest.
  folds: 5  # Cross-validation folds on Train, behind every choice.
  bootstrap: 1000  # Resamples behind each AUC's 95% interval.
  sweep:
    word_ngrams: [1, 2]  # Longest word n-gram to try.
    char_ngrams: [3, 5]  # Longest character n-gram to try; the shortest is 2.
    lowercase: [true, false]  # Whether n-grams ignore case.
    c: [1, 3, 10, 30, 100]  # Inverse strengths of the L2 penalty.
    max_iter: [15, 200]  # Limits on the solver's iterations.
  transfer:
    epochs: [1, 3, 10, 30, 60]  # Passes over Train to try.
    batch_size: [16, 64]  # Batch sizes to try.
    learning_rate: 0.003  # Adam's step size.

model:
  networks: [cnn]  # The recommended model's networks: cnn, rnn_last, rnn_avg or rnn_max.
  cnn:
    filters: 64  # Filters of each width. A multiple of 16 wastes no work in prediction.
    widths: [1, 2, 3]  # Tokens that a filter spans.
    dense: 128  # Units of the ReLU layer after pooling.
  rnn:
    units: 64  # LSTM units in each direction.
    layers: 1  # Stacked bidirectional LSTMs.
  dropout: 0.3  # Share of the encoder's features dropped in training.
  max_words: 100000  # Rarer words get their vector from their spelling. This bounds the folder's size.
  max_texts: 1000000  # Pretraining samples at most this many labelled posts, and as many reviews.
  held_out: 0.02  # Share of those kept out of pretraining, to check it and to weigh the members on.
  pretraining:
    epochs: null  # Passes over the labelled posts and reviews. By default 6, or up to 12 for a few thousand texts.
    batch_size: 128  # Texts in a step.
    learning_rate: 0.003  # Adam's first step size, which falls to zero.
    embedding_rate: 0.1  # Multiplies that for the word vectors.
    word_dropout: 0.1  # Share of the tokens left out of each step.
    noise: 0.35  # Each step moves each number of a word vector by up to this. Their own spread is about 0.25.
    max_tokens: 128  # Training reads this much of a text. Prediction reads all of it.
  tuning:
    epochs: 12  # Passes over Train.
    batch_size: 64  # Texts in a step.
    learning_rate: 0.006  # Adam's first step size, which falls to zero.
    embedding_rate: 0  # Multiplies that for the word vectors.
    word_dropout: 0.2  # Share of the tokens left out of each step.
    noise: 0.2  # As in pretraining.
    max_tokens: 256  # Training reads this much of a text.
    # Changes to the above, each of which is tried too. Held-out texts of Train choose.
    bolder: [{embedding_rate: 0.15, word_dropout: 0.1, noise: 0.35}]
  emoji_weight: 3  # The most that a text's emojis add to its log-odds, or take away. Without Train, two thirds of it.
  neutral: true  # Learn three classes. With false, only negative and positive.
  neutral_share: 0.4  # Share of the posts taken to be neutral, where Train does not say what is.
  balance: null  # At 0 the probabilities assume Train's shares of the classes, and at 1 equal shares. By default 0.5, or 0 where Train clearly prefers it.
  negators: null  # Words such as "not", in quotes. By default they are found in the corpus; [] turns negation off.
  contrasts: null  # Words such as "but", likewise.

trends:
  by: month  # A period: day, week or month.
  zone: UTC  # Where days begin, such as Europe/Paris. A time with no zone is taken as written.
  once: false  # Count a text once in a period, however often it was posted.
  correct: true  # Correct the shares for the model's mistakes on Train. With false, count labels.
  keywords: []  # Also follow the posts that hold each, as in [battery, [screen, display]].

resources:
  threads: null  # Threads of each training job. By default, jobs share out the local cores, or take 2 on a cluster.
  memory_factor: 1  # Multiplies every job's memory request.
  runtime_factor: 1  # Multiplies every job's time limit.
