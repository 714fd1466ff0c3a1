"""The commands of ``project.yml``: evaluation, the paper's study, and rebuilding the presets."""
