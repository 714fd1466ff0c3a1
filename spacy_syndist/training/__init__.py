"""Fitting a parser on a frozen encoder: cached features, head selection and small heads."""
