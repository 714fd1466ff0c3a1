"""From distances or span scores to phrases."""
