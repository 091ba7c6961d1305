"""Arabic spelling."""
