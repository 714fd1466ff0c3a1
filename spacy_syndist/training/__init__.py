"""Fitting a parser: cached features, the choice of heads, small heads, and tuning the encoder."""
