PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test benchmark lint

run: .venv/.run
	@$(BIN)/python manage.py serve --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

benchmark: .venv/.dev
	$(BIN)/python -m tests.benchmark $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/.run
