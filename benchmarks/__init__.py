"""Diwan timed beside its peers, in one run. See docs/speed.md."""
