PYTHON ?= python3
VENV ?= .venv

.PHONY: demo test lint bench

demo: $(VENV)/.text
	$(VENV)/bin/radspan stage assets/examples

test: $(VENV)/.dev
	OMP_NUM_THREADS=1 $(VENV)/bin/python -m pytest --numprocesses 2 --dist loadfile

lint: $(VENV)/.dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

# CHEST is IU X-ray's indiana_reports.csv and STUDIES a studies file. Without one, its benchmarks are left out.
bench: $(VENV)/.dev
	$(VENV)/bin/python benchmarks/text.py $(if $(CHEST),--chest '$(CHEST)')
	$(VENV)/bin/python benchmarks/cohort.py speed
	$(if $(CHEST),$(VENV)/bin/python benchmarks/cohort.py speed --chest '$(CHEST)')
	$(VENV)/bin/python benchmarks/cohort.py spark
	$(VENV)/bin/python benchmarks/cohort.py scale
	$(VENV)/bin/python benchmarks/outputs.py
	$(VENV)/bin/python benchmarks/learning.py
	$(if $(STUDIES),$(VENV)/bin/python benchmarks/images.py '$(STUDIES)')

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.text: setup.cfg | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: setup.cfg | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --no-compile --editable '.[dev]' --editable packages/radspan_chest_iu
	touch $@
