"""Experiments: training runs, comparisons and their statistics."""
