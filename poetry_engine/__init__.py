"""Diwan: write, scan and romanize verse. The public functions are in `poetry_engine.api`."""
