PYTHON ?= python3
BIN := .venv/bin
WITH_ENV := $(BIN)/$(if $(wildcard .env),dotenv run --no-override -- $(BIN)/)
INSTALL := $(BIN)/pip install --quiet
CATALOGUES := $(wildcard todo_ai/locale/*/LC_MESSAGES/*.po)

# The tests start hundreds of processes, each of which would compile its modules afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test lint bench faults fuzz eval messages lock

install: .venv/.runs

run: .venv/.runs
	@PYTHONUNBUFFERED=1 exec $(WITH_ENV)todo-ai serve $(ARGS)

test: .venv/.tests
	$(BIN)/pytest -n 2 --dist worksteal --database sqlite $(ARGS)
	$(BIN)/pytest -n 2 --dist worksteal --database postgresql -m "not standalone" $(ARGS)

# mypy loads the settings, which must not touch a real data folder.
lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	TODO_AI_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.tests
	$(BIN)/python -m benchmarks $(ARGS)

faults: .venv/.tests
	$(BIN)/python -m tests.faults $(ARGS)

fuzz: .venv/.tests
	$(BIN)/python -m tests.schema_fuzz $(ARGS)

eval: .venv/.tests
	$(WITH_ENV)python -m benchmarks.evaluation $(ARGS)

messages: .venv/.tests
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/messages.pot .
	$(BIN)/pybabel -q update -D django -i .venv/messages.pot -d todo_ai/locale --ignore-obsolete \
		--no-fuzzy-matching --ignore-pot-creation-date

lock: .venv/.tests
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Todo AI needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.runs: requirements.txt pyproject.toml $(CATALOGUES) | $(BIN)/pip
	$(INSTALL) -r requirements.txt -e .
	@touch $@

.venv/.tests: requirements-dev.txt .venv/.runs
	$(INSTALL) -r requirements-dev.txt
	@touch $@
