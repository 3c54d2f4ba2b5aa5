PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
NEWEST := .venv/newest
KAITAI := tools/generator/kaitai
SITE := tools/site
UPSTREAM := conformance/adapters/upstream
PORTS := --impl reference --impl pyhurray --impl $(UPSTREAM)/rust/run
PYTEST := -m pytest -q --numprocesses auto --maxprocesses 8 --dist worksteal
QUICK := -m "not slow and not toolchain" --hypothesis-profile brief

.PHONY: run test test-all test-full test-toolchains test-oldest test-newest rust-adapter generate lint fresh docs fuzz mutate bench

run: .venv/pyhurray.installed
	$(BIN)/python -m conformance.runner --impl reference --impl pyhurray --known-failures $(UPSTREAM)/pyhurray.known

# Leaves out the slow tests, and tries a fifth of the examples in each property test.
test: .venv/test.installed
	$(BIN)/python $(PYTEST) $(QUICK)

test-full: .venv/test.installed
	$(BIN)/python $(PYTEST)

test-all: test-full test-toolchains test-oldest test-newest

test-toolchains: docs $(KAITAI)/node_modules
	$(BIN)/python -m pytest -q -m toolchain

# The tests of test-full, with the lowest version of each dependency that pyproject.toml allows.
test-oldest: .venv/dev.installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable ".[test]"
	$(OLDEST)/bin/python $(PYTEST)

# The tests of test, on the latest Python. The other targets use the one in .python-version.
test-newest: .venv/dev.installed
	$(BIN)/uv venv --quiet --clear --python 3.15 $(NEWEST)
	$(BIN)/uv pip install --quiet --python $(NEWEST) --editable ".[test]"
	$(NEWEST)/bin/python $(PYTEST) $(QUICK)

generate: .venv/dev.installed $(KAITAI)/node_modules rust-adapter
	$(BIN)/python -m tools.generate
	$(BIN)/python -m conformance.cases
	$(BIN)/python -m tools.pages

fresh: generate
	@test -z "$$(git status --porcelain)" || { git status --short; echo "Stale or uncommitted files."; exit 1; }

# Upstream's implementations have faults, so the two reports end with the status 1.
docs: .venv/dev.installed $(SITE)/node_modules rust-adapter
	$(BIN)/zensical build --strict --clean
	cp $(SITE)/node_modules/iframe-worker/shim/index.js site/iframe-worker.js
	cp $(SITE)/node_modules/iframe-worker/LICENSE site/iframe-worker.LICENSE
	mkdir -p site/reports
	$(BIN)/hurray-conformance run $(PORTS) --html site/reports/run.html --site .. >/dev/null || test $$? = 1
	$(BIN)/hurray-conformance interop $(PORTS) --html site/reports/interop.html >/dev/null || test $$? = 1

rust-adapter:
	cargo build --release --locked --quiet --manifest-path $(UPSTREAM)/rust/Cargo.toml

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

%/node_modules: %/package-lock.json
	npm ci --silent --prefix $*
	@touch $@
