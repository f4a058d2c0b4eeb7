# Included by the root's Makefile. The tools and every build go to target/python.
PYTHON ?= python3
PY = $(CURDIR)/target/python
PY_ENV = CARGO_TARGET_DIR="$(PY)/cargo" VIRTUAL_ENV="$(PY)/venv" PATH="$(PY)/venv/bin:$$PATH"
IN_PYTHON = cd python && $(PY_ENV)

.PHONY: wheel develop-python test-python test-python-install lint-python bench-python bench-find bench-optimize

target/python/venv/ready: python/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

# An abi3 wheel, in target/python/wheels.
wheel: target/python/venv/ready
	rm -rf target/python/wheels
	$(IN_PYTHON) maturin build --quiet --profile $(PROFILE) --out "$(PY)/wheels"

develop-python: target/python/venv/ready
	$(IN_PYTHON) maturin develop --quiet

test-python: develop-python
	$(IN_PYTHON) pytest --quiet

# The install from git compiles the library once more, and its job is too short to repay optimising it.
UNOPTIMISED = --config profile.dev.package.tenfold.opt-level=0
test-python-install: wheel
	PYTHON="$(PYTHON)" CARGO_TARGET_DIR="$(PY)/cargo" MATURIN_PEP517_ARGS="--profile $(PROFILE) $(UNOPTIMISED)" \
		python/tests/install target/python/wheels/*.whl

lint-python: develop-python
	$(IN_PYTHON) ruff format --check
	$(IN_PYTHON) ruff check
	$(IN_PYTHON) mypy
	$(IN_PYTHON) python -m mypy.stubtest --mypy-config-file pyproject.toml tenfold._native
	$(IN_PYTHON) $(CARGO) fmt --check
	$(IN_PYTHON) $(CARGO) clippy --locked --all-targets -- -D warnings

# Ratios beside xcover and miniexact. CAP is the seconds that a peer gets for a matrix, and ONLY part of a matrix's name.
CAP ?= 45
bench-python: wheel
	@$(PYTHON) -m venv target/python/bench
	@target/python/bench/bin/pip install --quiet --requirement python/benches/requirements.txt
	@target/python/bench/bin/pip install --quiet --force-reinstall target/python/wheels/*.whl
	@$(IN_PYTHON) $(CARGO) run --locked --quiet --example packing_set -- "$(PY)/packing-set"
	@target/python/bench/bin/python python/benches/versus_peers.py --cap $(CAP) target/python/packing-set/*$(ONLY)*.dlx

# `solve` beside Kissat and CP-SAT. SEEDS is the matrices of each kind, and ONLY part of a kind's name.
SEEDS ?= 3
bench-find: build
	@$(PYTHON) -m venv target/python/bench-find
	@target/python/bench-find/bin/pip install --quiet --requirement python/benches/sat-requirements.txt
	@target/python/bench-find/bin/python -B python/benches/versus_sat.py $(TENFOLD) --seeds $(SEEDS) --only "$(ONLY)"

# `optimize` beside HiGHS. SEEDS and ONLY are as above. FILES are problems to use in place of the generated ones.
bench-optimize: build target/python/venv/ready
	@$(PY)/venv/bin/python -B python/benches/versus_highs.py $(TENFOLD) $(FILES) --seeds $(SEEDS) --only "$(ONLY)"
