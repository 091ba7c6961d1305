"""Metrics for one poem, and the held-out evaluations."""
