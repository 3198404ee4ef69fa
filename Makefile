PYTHON ?= python3
BIN := .venv/bin
PEERS := benchmarks/.work/peers

.PHONY: site test lint bench clean

site: .venv/ready
	$(BIN)/catalog build

test: .venv/ready
	$(BIN)/pytest -n auto

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict catalog

bench: .venv/ready $(PEERS)/ready
	$(BIN)/python benchmarks/run.py $(PEERS)/bin $(INPUT)

clean:
	rm -rf .venv site benchmarks/.work

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

$(PEERS)/ready: benchmarks/peers.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	touch $@
