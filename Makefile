PYTHON ?= python3
# `make test PINS=` in a fresh clone takes the newest libraries instead.
PINS ?= tools/pins/tested.txt

RUN = .venv/bin/python -m
INSTALL = $(RUN) pip install --quiet $(addprefix --constraint ,$(PINS)) --editable

.PHONY: start test lint notebooks zip benchmark

start: .venv/course-installed
	$(RUN) helpers.launcher notebooks

test: .venv/tests-installed
	$(RUN) pytest --nbval --nbval-current-env --numprocesses auto --dist loadscope

lint: .venv/tests-installed
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

notebooks: .venv/tests-installed
	$(RUN) tools.save_notebooks

zip: .venv/course-installed
	$(RUN) tools.build_zip

benchmark: .venv/tests-installed
	$(RUN) tests.benchmarks

.venv/course-installed: pyproject.toml $(PINS)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or newer. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing the libraries into .venv. This takes a few minutes, once."
	$(INSTALL) .
	touch $@

.venv/tests-installed: .venv/course-installed
	$(INSTALL) ".[test]"
	touch $@
