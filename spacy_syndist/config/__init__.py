"""What the parser runs with: the settings as given, the presets, and the resolved result."""
