# A real run at a published size: AfriSenti's Hausa tweets (Muhammad et al., 2023; CC BY 4.0), each
# labelled by three native speakers. As posts, their labels are not read.
#
#   sswe run model --configfile examples/hausa.yaml
#
# The scores are then in results/model/README.md. These addresses have been tried only by way of a
# local server that stood in for them.
posts:
  - &train https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/hau/train.tsv
  - https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/hau/dev.tsv
gold:
  train: *train
  tests:
    - https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/hau/test.tsv
