PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint bench

setup: .venv/.ready

.venv/.ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt -e .
	touch $@

.venv/.dev-ready: .venv/.ready
	$(BIN)/python -m pip install -r requirements.txt -e ".[dev]"
	touch $@

run: setup
	$(BIN)/diwan app

test: .venv/.dev-ready
	$(BIN)/python -m pytest

lint: .venv/.dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.dev-ready
	$(BIN)/python -m benchmarks $(ARGS)
