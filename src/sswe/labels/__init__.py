"""What emojis, stars and gold sets say of texts, as targets to train on."""
