# Needs only make and Python 3.11 to 3.13. Pass Snakemake's arguments as `make run ARGS=...`.
PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: run test lint format lock

run: .venv/installed
	$(BIN)/snakemake --cores $(CORES) $(ARGS)

test: .venv/installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint --directory $$(mktemp -d)

format: .venv/installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/snakefmt Snakefile workflow/rules

# One lock file serves Linux and macOS. It needs uv.
COMPILE := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate

# The pins are written out, since Snakemake copies an environment's file away from its neighbours.
define conda_env
	pins=$$($(COMPILE) --constraints requirements.lock $(2)) && { \
		echo '# Written by `make lock`.'; \
		printf '%s\n' 'channels: [conda-forge]' dependencies: \
			'  - python=3.11' '  - pip' '  - pip:'; \
		echo "$$pins" | sed 's/^/      - /'; \
	} > envs/$(1).yaml
endef

lock:
	$(COMPILE) --group dev --quiet --output-file requirements.lock
	$(call conda_env,cpu)
	$(call conda_env,gpu,--extra gpu)

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps --requirement requirements.lock --editable .
	touch $@
