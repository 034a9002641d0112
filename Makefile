PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
CLIENT := src/passgo/server/static/index.html
CLIENT_SOURCES := $(shell find web/src web/public web/catalogues src/passgo/text/catalogues ! -name keys.d.ts -type f) $(wildcard web/*.json web/*.ts web/*.html) web/compat/browsers.ts
# Without the hook that builds the client, which would empty its folder under a running check.
NO_CLIENT := HATCH_BUILD_NO_HOOKS=true
NO_WHEELS := If pip failed to build a library, that library has no wheel for this system or this Python. \
	Install a C and C++ compiler and Python's headers (apt install build-essential python3-dev), \
	or use a 64-bit system with Python 3.11 to 3.14.
# Four even on two cores, since a test often waits for a frame or for the disk.
PYTEST := -m pytest -n 4 --dist worksteal
OLDEST := .venv/oldest
OLDEST_INSTALL := $(BIN)/uv pip install --quiet --python $(OLDEST) --compile-bytecode
# Between them these run every command, and call every dependency. `-k` drops slow ones,
# and all but one that compile the simulator. That one comes first, so that it does not end last.
OLDEST_TESTS := tests/lab src tests/api tests/cli tests/client tests/records tests/analysis tests/text \
	tests/bots/learned/test_model.py tests/engine/formats/test_record.py \
	$(patsubst %,tests/server/%.py,cluster/test_cluster http/test_cookies http/test_routes) \
	$(patsubst %,tests/server/test_%.py,commands released) \
	-k 'compiled_and_plain or not (compiled or beats or one_plain_line or live_)'
QUICK_TESTS := tests/engine tests/rooms tests/bots -m 'not slow'

.PHONY: run quick test prepare-tests test-oldest lint format types client bundle screenshots lock
# A build that fails halfway must not pass for a finished one.
.DELETE_ON_ERROR:

# Pass flags on with ARGS, as in: make run ARGS=--lan
run: $(CLIENT)
	@$(BIN)/passgo serve $(ARGS)

test:
	@$(MAKE) --no-print-directory -j3 lint prepare-tests $(if $(ARGS),,$(OLDEST)/.made)
	$(BIN)/python $(PYTEST) $(ARGS)
	$(if $(ARGS),,$(MAKE) --no-print-directory test-oldest)

# For a change to the engine, rooms or bots. It needs no browser, Node or compiler.
quick: .venv/.dev
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports --no-logo
	$(BIN)/python $(PYTEST) -q $(QUICK_TESTS)

# Compiled here since tests start hundreds of processes, which may be told to write no bytecode.
prepare-tests: .venv/.dev $(CLIENT)
	$(BIN)/python tools/programs.py
	$(BIN)/python -m compileall -q src tools
	$(BIN)/python tools/client.py test

# On the oldest Python and the oldest libraries that pyproject.toml allows.
test-oldest: $(OLDEST)/.made $(CLIENT)
	$(OLDEST)/bin/python $(PYTEST) $(OLDEST_TESTS)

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

# The download, in dist/. docs/releasing.md says how to try it.
bundle: .venv/.bundle $(CLIENT)
	$(BIN)/python -m tools.bundle

screenshots: .venv/.dev $(CLIENT)
	$(BIN)/python -m tools.screenshots

# Requirements format, because the other lock formats record download addresses.
lock: .venv/.dev
	$(LOCK) pyproject.toml --all-extras --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml --group build -c requirements/dev.txt -o requirements/run.txt
	$(LOCK) pyproject.toml --extra push --group bundle -c requirements/dev.txt -o requirements/bundle.txt
	$(LOCK) pyproject.toml --all-extras --group build --resolution lowest-direct --upgrade \
		-o requirements/oldest.txt

$(CLIENT): .venv/.run web/node_modules/.installed $(CLIENT_SOURCES)
	@$(BIN)/python tools/client.py build

# The build installs these. Left to the checks, two would do it at once.
web/node_modules/.installed: ;

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pass Go needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.made pyproject.toml requirements/run.txt tools/wheels.py
	@echo "Installing Pass Go into .venv (about a minute, the first time)..."
	@$(PIP) -r requirements/run.txt || { echo "$(NO_WHEELS)" >&2; exit 1; }
	@$(PIP) -r requirements/run.txt $$($(BIN)/python tools/wheels.py node)
	@$(NO_CLIENT) $(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.dev: .venv/.run requirements/dev.txt
	@$(BIN)/python tools/wheels.py checks
	@echo "Installing the checks..."
	@$(PIP) -r requirements/dev.txt
	@touch $@

.venv/.bundle: .venv/.run requirements/bundle.txt
	@$(PIP) -r requirements/bundle.txt
	@touch $@

# By uv, which fetches Python 3.11 if it is missing: some of these have no wheels for the newest.
$(OLDEST)/.made: .venv/.dev requirements/oldest.txt
	@echo "Installing the oldest versions into $(OLDEST)..."
	@$(BIN)/uv venv --quiet --clear --python 3.11 $(OLDEST)
	@$(OLDEST_INSTALL) -c requirements/dev.txt hypothesis psutil pytest pytest-asyncio pytest-timeout pytest-xdist
	@$(OLDEST_INSTALL) -r requirements/oldest.txt
	@$(NO_CLIENT) $(OLDEST_INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@
