"""Corpora, recipes and the trainer that serves them all."""
