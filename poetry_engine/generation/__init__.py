"""Sampling and constrained decoding. Knows forms and models, and no language."""
