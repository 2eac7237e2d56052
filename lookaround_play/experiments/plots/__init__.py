"""The experiments' figures, in Matplotlib."""
