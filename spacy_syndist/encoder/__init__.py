"""From sentences to the features of their tokens."""
