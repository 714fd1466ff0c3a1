"""The engine that turns sentences into trees, its saved form, and the NLTK interface."""
