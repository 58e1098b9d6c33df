PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-install bench browser generated

run: .venv/runs
	$(BIN)/toolstudio $(ARGS)

test: .venv/develops browser
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/develops
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Builds the package and installs it elsewhere, which needs the network and a minute.
test-install: .venv/develops
	$(BIN)/pytest -m install

# TOOLS names the files whose tools are timed.
TOOLS ?= app/toolstudio/examples/*.json
bench: browser
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks.timings $(TOOLS)
	$(BIN)/python -m benchmarks.typing_together $(TOOLS)

# Rewrites docs/reference/rules.md, and adds new texts to the Korean catalog.
generated: .venv/develops
	$(BIN)/python -m scripts.rule_reference
	$(BIN)/python -m scripts.translations

browser: .venv/develops
	@sh scripts/install_browser.sh $(BIN)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml constraints.txt package-lock.json | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/develops: pyproject.toml constraints.txt package-lock.json | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/runs
