"""Readings, metres, forms and the scanner. No language and no torch in here."""
