PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
CLIENT := src/passgo/server/static/index.html
CLIENT_SOURCES := $(shell find web/src) $(wildcard web/*.json web/*.ts web/*.html)

.PHONY: run test lint format types client screenshots lock

# Pass flags on with ARGS, as in: make run ARGS=--lan
run: $(CLIENT)
	@$(BIN)/passgo serve $(ARGS)

test: lint
	$(BIN)/python tools/programs.py
	$(BIN)/python tools/client.py test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.dev $(CLIENT)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python tools/typescript.py --check
	$(BIN)/python tools/client.py lint

format: .venv/.dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/python tools/client.py format

types: .venv/.run
	$(BIN)/python tools/typescript.py

client: $(CLIENT)

screenshots: .venv/.dev $(CLIENT)
	$(BIN)/python -m tools.screenshots

# Requirements format, because the other lock formats record download addresses.
lock: .venv/.dev
	$(LOCK) pyproject.toml --all-extras --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml --group build -c requirements/dev.txt -o requirements/run.txt

$(CLIENT): .venv/.run $(CLIENT_SOURCES)
	@$(BIN)/python tools/client.py build

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pass Go needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.made pyproject.toml requirements/run.txt
	@echo "Installing Pass Go into .venv (about a minute, the first time)..."
	@$(PIP) -r requirements/run.txt
	@$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.dev: .venv/.run requirements/dev.txt
	@echo "Installing the checks..."
	@$(PIP) -r requirements/dev.txt
	@touch $@
