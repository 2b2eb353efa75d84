PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run test

run: .venv/.installed
	dvc repro
	@echo; cat out/report.txt

test: .venv/.installed
	ruff check .
	ruff format --check .
	mypy
	pytest -n 2

# PyTorch goes first and by version, so that pip takes a build that is already at hand.
.venv/.installed: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet torch==2.13.0
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@
