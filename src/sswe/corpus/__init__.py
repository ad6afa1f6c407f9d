"""From shards of posts to a deduplicated, encoded corpus."""
