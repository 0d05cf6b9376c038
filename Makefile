PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
BIOME := node_modules/.bin/biome

.PHONY: run test benchmark lint format

run: .venv/.run
	@$(BIN)/python manage.py serve --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

benchmark: .venv/.dev
	$(BIN)/python -m tests.benchmark $(ARGS)

lint: .venv/.dev $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --lint
	$(BIOME) ci --error-on-warnings

format: .venv/.dev $(BIOME)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet --warn
	$(BIOME) check --write

$(BIOME): package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/.run
