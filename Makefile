# Needs only make and Python 3.11 to 3.13. Everything is installed in .venv.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c '$(SUPPORTED)' 2>/dev/null && echo $$p && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NO_TOKEN := from bot.settings import load; print(load().discord_token is None)

.PHONY: run test lint test-postgres test-install test-upgrade bench bench-load bench-kills bench-waits \
	bench-bystander bench-books bench-traffic docs picture requirements

run: $(VENV)/.installed
	@if [ "$$($(BIN)/python -c '$(NO_TOKEN)' 2>/dev/null)" = True ]; then \
		echo "No DISCORD_TOKEN is set (see .env.example), so here is the demo instead."; \
		exec $(BIN)/wego demo; \
	else exec $(BIN)/wego run; fi

# The kernels are compiled first, so that the workers do not each compile them.
test: $(VENV)/.installed-dev
	$(BIN)/python -c 'import rules.kernels; rules.kernels.warm_up()'
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-postgres: $(VENV)/.installed-dev
	$(BIN)/python -m tests.support.postgres $(BIN)/python -m pytest -q tests/store tests/postgres

# make test-install PYTHONS="python3.11 python3.13"
PYTHONS ?= $(PYTHON)
test-install: $(VENV)/.installed-dev
	$(BIN)/python -m tests.process.installs $(PYTHONS)

test-upgrade: $(VENV)/.installed-dev
	$(BIN)/python -m tests.process.upgrade
	$(BIN)/python -m tests.support.postgres $(BIN)/python -m tests.process.upgrade

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

bench-load bench-kills bench-waits bench-bystander bench-books bench-traffic: bench-%: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.$*

docs: $(VENV)/.installed
	$(BIN)/python -m bot.cli.pages

# The README's picture is a replay, as the bot draws it.
picture: $(VENV)/.installed
	cp "$$($(BIN)/wego play --json --seed 1 docs/replay.wego | grep -o '/[^"]*-replay\.gif')" docs/replay.gif

# Needs uv. Keeps the versions that still fit; add UPGRADE=--upgrade for the newest.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate $(UPGRADE) --extra postgres
requirements:
	$(COMPILE) -o requirements.txt
	$(COMPILE) --extra dev --extra bench -c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "WEGO needs Python 3.11, 3.12 or 3.13." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing WEGO in $(VENV). This takes a minute or two, once."
	@$(PIP) -r requirements.txt
	@$(PIP) --no-deps -e .
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	@$(PIP) -r requirements-dev.txt
	@touch $@
