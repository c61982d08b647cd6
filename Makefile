PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: all test lint bench coq

all: $(VENV)/installed coq
	@$(BIN)/coqtool check
	@$(BIN)/coqtool index

test: $(VENV)/installed-dev coq
	$(BIN)/pytest -q -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/building.py

coq:
	@scripts/setup coq

$(BIN)/pip:
	@scripts/setup python $(PYTHON) $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing coqtool into $(VENV)"
	@$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(VENV)/installed
	@echo "Installing the test tools into $(VENV)"
	@$(BIN)/pip install -q -e '.[dev]'
	@touch $@
