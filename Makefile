PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1
# Pages and tests already run a process to a core. More threads would only spin.
export OPENBLAS_NUM_THREADS := 1

.PHONY: site serve test lint bench lock

site: .venv/installed
	$(BIN)/mkdocs build --strict

serve: .venv/installed
	$(BIN)/mkdocs serve --livereload

# The doctests of docs/deeper run in their pages' notebooks: see tests/site/test_notebooks.py.
test: .venv/installed
	$(MAKE) --jobs=2 lint site
	$(BIN)/pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile --ignore=docs/deeper

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/installed
	$(BIN)/python benchmarks/fit.py

# Needs uv. It keeps the versions already in requirements.txt wherever they still fit.
lock:
	echo "-e ." | uv pip compile - --group site --group test --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file requirements.txt

.venv/installed: requirements.txt pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	touch $@
