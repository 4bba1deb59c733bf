PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench catalogue

run: .venv/whisper.done
	$(BIN)/yidian

test: .venv/dev.done
	$(BIN)/pytest -q -n 2

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/bench.done
	$(BIN)/python -m benchmarks.speed

catalogue: .venv/dev.done
	$(BIN)/python -m tests.support.catalogue

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Yidian needs Python 3.11 to 3.14: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# One stamp an extra, so that each target installs only what it needs.
.venv/%.done: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[$*]'
	touch $@
