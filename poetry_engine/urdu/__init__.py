"""Urdu spelling, and its alignment with Roman Urdu."""
