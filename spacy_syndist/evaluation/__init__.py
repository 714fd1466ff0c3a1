"""Scores of predicted trees against gold ones, and the baselines to set them beside."""
