PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
KAITAI := tools/generator/kaitai
UPSTREAM := conformance/adapters/upstream
PYTEST := -m pytest -q --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: run test test-all test-full test-toolchains test-oldest generate lint fresh docs fuzz mutate bench

run: .venv/pyhurray.installed
	$(BIN)/python -m conformance.runner --impl reference --impl pyhurray --known-failures $(UPSTREAM)/pyhurray.known

# Leaves out the slow tests, and tries a fifth of the examples in each property test.
test: .venv/test.installed
	$(BIN)/python $(PYTEST) -m "not slow and not toolchain" --hypothesis-profile brief

test-full: .venv/test.installed
	$(BIN)/python $(PYTEST)

test-all: test-full test-toolchains test-oldest

test-toolchains: $(KAITAI)/node_modules .venv/dev.installed
	$(BIN)/python -m pytest -q -m toolchain

# The tests of test-full, with the lowest version of each dependency that pyproject.toml allows.
test-oldest: .venv/dev.installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable ".[test]"
	$(OLDEST)/bin/python $(PYTEST)

generate: .venv/dev.installed $(KAITAI)/node_modules
	$(BIN)/python -m tools.generate
	$(BIN)/python -m conformance.cases
	cargo build --release --locked --quiet --manifest-path $(UPSTREAM)/rust/Cargo.toml
	$(BIN)/python -m tools.pages

fresh: generate
	@test -z "$$(git status --porcelain)" || { git status --short; echo "Stale or uncommitted files."; exit 1; }

docs: .venv/dev.installed
	$(BIN)/zensical build --strict --clean

fuzz: .venv/fuzz.installed
	$(BIN)/python -m tests.fuzzing $(TARGET)

mutate: .venv/dev.installed
	$(BIN)/python -m tools.mutation
	$(BIN)/python -m tools.mutation.wrappers
	$(BIN)/python -m tools.mutation.lawful

bench: .venv/bench.installed
	$(BIN)/python -m tools.benchmarks $(TARGET)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@

$(KAITAI)/node_modules: $(KAITAI)/package-lock.json
	npm ci --silent --prefix $(KAITAI)
	@touch $@
