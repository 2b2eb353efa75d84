PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run quick test gpu browser

run: .venv/.installed
	dvc repro
	@echo; cat out/report.txt

# The hub is off and its cache is hidden, so a test that needs it and is not marked `slow` fails on every machine.
quick: .venv/.installed
	ruff check .
	ruff format --check .
	mypy
	HF_HUB_OFFLINE=1 HF_HUB_CACHE=$(CURDIR)/.venv/no-models pytest --quiet -m "not slow"

test: .venv/.installed browser
	ruff check .
	ruff format --check .
	mypy
	pytest -n 2

gpu: .venv/.installed
	python -c "import torch, sys; sys.exit(None if torch.cuda.is_available() else 'PyTorch finds no CUDA device here')"
	pytest tests/test_cuda.py
	python benchmarks/training.py --device cuda

# The report's tests need Chromium. Where it is missing and cannot be installed, they skip and say so.
browser:
	command -v chromium || [ "$$(id -u)" != 0 ] || ! command -v apt-get || \
		(apt-get update -qq && apt-get install -qq --no-install-recommends chromium > /dev/null)

# PyTorch goes first and by version, so that pip takes a build that is already at hand.
.venv/.installed: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet torch==2.13.0
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@
