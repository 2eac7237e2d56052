"""Many comparisons from one file: planning, running, resuming and reporting them."""
