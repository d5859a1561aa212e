PYTHON ?= python3
BIN := .venv/bin
# Extra arguments, as in: make run ARGS="--host 0.0.0.0"
ARGS ?=
# Every core, or one with ARGS="-n 0". Tests are dealt a few at a time, as the slow ones come last.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 8 --maxschedchunk 8
# Formats CSS and JavaScript. Only `check` and `format` need Node.
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: format run test test-sweeps test-browser test-postgres check bench fuzz

run: .venv/installed
	$(BIN)/forcesheet serve --demo $(ARGS)

test: .venv/installed-dev
	$(PYTEST) -m 'not (sweep or browser or install)' $(ARGS)

test-sweeps: .venv/installed-dev
	$(PYTEST) -m sweep $(ARGS)

test-browser: .venv/installed-dev
	$(PYTEST) -m browser $(ARGS)

# The tests that depend on the database, on a throwaway PostgreSQL server.
test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.postgres $(PYTEST) $(ARGS)

format: .venv/installed-dev
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --quiet --warn templates
	$(BIOME) format --write

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates
	$(BIOME) format
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/mypy

# Some measures only: make bench ARGS="actions live"
bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

# Some operations only: make fuzz ARGS="--include-path-regex gurps"
fuzz: .venv/installed-dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[fuzz]'
	$(BIN)/python -m tests.fuzz $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "forcesheet needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch .venv/installed $@
