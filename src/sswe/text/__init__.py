"""From raw text to tokens and emoji labels."""
