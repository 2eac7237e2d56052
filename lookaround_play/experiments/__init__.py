"""Many training runs at once: comparisons, sweeps and races."""
