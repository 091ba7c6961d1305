"""Poems, settings and romanizers, side by side."""
