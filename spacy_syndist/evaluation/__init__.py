"""The scoring protocol, baselines and sweeps."""
