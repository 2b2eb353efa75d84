PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
# Each stage is a new process, which would otherwise compile all that it imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick quick-tests test lint all-tests lowest gpu-kit gpu gpu-tests gpu-benchmark gpu-training browser llama

# The run is saved as an experiment, so that the next one stands beside it. DVC needs an author for that.
NOBODY := GIT_AUTHOR_NAME=dlm4g GIT_AUTHOR_EMAIL=dlm4g@localhost GIT_COMMITTER_NAME=dlm4g GIT_COMMITTER_EMAIL=dlm4g@localhost
run: .venv/.installed
	dvc repro
	$(if $(shell git config user.email),,$(NOBODY)) dvc exp save --quiet --force --name baseline
	@echo; cat out/report.txt

quick:
	$(MAKE) -j 2 lint quick-tests

# The hub is off and its cache is hidden, so a test that needs it and is not marked `slow` fails on every machine.
quick-tests: $(VENV)/.installed
	HF_HUB_OFFLINE=1 HF_HUB_CACHE=$(CURDIR)/$(VENV)/no-models pytest --quiet -n 2 -m "not slow"

test:
	$(MAKE) -j 2 .venv/.installed browser llama
	$(MAKE) -j 2 lint all-tests

lint: $(VENV)/.installed
	ruff check .
	ruff format --check .
	mypy

# More workers than a small machine has cores, since DVC's queue and the downloads keep some waiting.
all-tests:
	pytest -n 3

# `make quick` in an environment of its own, where each dependency but PyTorch is at its lower bound.
lowest:
	$(MAKE) quick VENV=build/lowest

# docs/scale.md explains these. The kit is made on a machine with a network, and then `make gpu` needs only PyTorch.
KIT := build/gpu-kit
NODE_PYTHON ?= 3.12
NODE_LACKS ?=
DEVICE ?= cuda
SECONDS_TRAINED ?= 300
ON_NODE = HF_HUB_OFFLINE=1 DLM4G_TEST_DEVICE=$(DEVICE) \
	PYTHONPATH=pipeline:$(KIT)/$$($(PYTHON) -c 'import sys; print(sys.implementation.cache_tag)') $(PYTHON)

gpu-kit: .venv/.installed
	rm -rf $(KIT)
	python benchmarks/kit.py prepare $(OPTIONS)
	pip list --format=freeze > $(KIT)/versions.txt
	pip install --quiet --no-compile --only-binary=:all: --python-version $(NODE_PYTHON) --constraint $(KIT)/versions.txt \
		--target $(KIT)/cpython-$(subst .,,$(NODE_PYTHON)) countryinfo inflect pydantic rapidfuzz ruamel.yaml $(NODE_LACKS)
	find $(KIT)/*/rapidfuzz -name '*.so' -delete  # a third of the kit, and it works without them

gpu: gpu-tests gpu-benchmark gpu-training

gpu-tests: $(KIT)/data
	$(ON_NODE) -m pytest --noconftest -o addopts= tests/test_cuda.py

gpu-benchmark: $(KIT)/data
	$(ON_NODE) benchmarks/training.py --device $(DEVICE) $(OPTIONS)

gpu-training: $(KIT)/data
	$(ON_NODE) benchmarks/kit.py trial --device $(DEVICE) --seconds $(SECONDS_TRAINED) $(OPTIONS)

$(KIT)/data:
	$(error $@ is missing; run `make gpu-kit` on a machine with a network, and copy the whole folder here)

# The report's tests need Chromium. Where it is missing and cannot be installed, they skip and say so.
browser:
	command -v chromium || [ "$$(id -u)" != 0 ] || ! command -v apt-get || \
		(apt-get update -qq && apt-get install -qq --no-install-recommends chromium > /dev/null)

# One test asks a real chat server, and looks for it here and on the PATH. Without one it skips and says so.
llama:
	-command -v llama-server || test -x build/llama/bin/llama-server || ! command -v micromamba || \
		micromamba create --quiet --yes --prefix $(CURDIR)/build/llama --override-channels --channel conda-forge llama.cpp

# PyTorch goes first and by version, so that pip takes a build that is already at hand.
.venv/.installed: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --no-compile torch==2.13.0
	.venv/bin/pip install --quiet --no-compile --editable '.[dev]'
	touch $@

build/lowest/.installed: pyproject.toml
	$(PYTHON) -m venv --clear $(@D)
	sed -nE '/"torch>=/d; s/^ +"([A-Za-z0-9._-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml > $(@D)/bounds.txt
	$(@D)/bin/pip install --quiet --no-compile torch==2.13.0
	$(@D)/bin/pip install --quiet --no-compile --constraint $(@D)/bounds.txt --editable '.[dev]'
	touch $@
