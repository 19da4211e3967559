PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Plain `=`: a shell's own HOST variable must not open the site to the network.
HOST = 127.0.0.1
PORT = 8000

DATABASE = sqlite
PYTEST = TEST_DATABASE=$(DATABASE) $(BIN)/python -m pytest
IN_PARALLEL = --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: help run test check messages constraints

help:
	@echo "make run          Start the site. HOST=0.0.0.0 lets your network in; PORT=8001 moves it"
	@echo "make test         Run the tests. ARGS='tests/games -x' goes to pytest"
	@echo "                  DATABASE=postgres runs those that use a database on PostgreSQL"
	@echo "make check        Check style, types, templates, imports, migrations and translations"
	@echo "make messages     Extract and compile the translations"
	@echo "make constraints  Pin the newest versions that pyproject.toml allows"

run: $(VENV)/.run
	@exec $(BIN)/python manage.py serve --host "$(HOST)" --port "$(PORT)"

test: $(VENV)/.test
ifeq ($(filter sqlite postgres,$(DATABASE)),)
	$(error DATABASE must be sqlite or postgres)
else ifneq ($(ARGS),)
	$(PYTEST) $(ARGS)
else
	$(PYTEST) $(IN_PARALLEL) --ignore tests/browser
ifeq ($(DATABASE),sqlite)
# In a run of their own: Playwright's loop and Django's ORM cannot share a thread.
	$(PYTEST) $(IN_PARALLEL) tests/browser
endif
endif

# Loading the settings makes a data folder, and a check must not touch the real one.
check: export BOARDGAMES_DATA_DIR = $(VENV)/check-data
check: $(VENV)/.check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint templates
	$(BIN)/djlint --lint templates --extension jinja --profile jinja
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python .ci/messages.py --check
	$(BIN)/mypy

messages: $(VENV)/.run
	$(BIN)/python .ci/messages.py

constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/python -m pip install --quiet --editable ".[test,check]"
	build/constraints/bin/python .ci/versions.py installed > constraints.txt

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the site's dependencies into $(VENV)"
	@$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.test $(VENV)/.check: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the $* tools into $(VENV)"
	@$(INSTALL) --constraint constraints.txt --editable ".[$*,scale]"
	@touch $@ $(VENV)/.run

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Boardgames needs Python 3.11 or later. Name yours, as in: make run PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "This Python cannot make a virtual environment. On Debian: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv $(VENV)
