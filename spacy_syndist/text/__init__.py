"""From a Doc's tokens to sentences of words."""
