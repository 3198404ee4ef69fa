PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test lint clean

site: .venv/ready
	$(BIN)/catalog build

test: .venv/ready
	$(BIN)/pytest -n auto

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict catalog

clean:
	rm -rf .venv site

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
