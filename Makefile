# Everything here needs only Rust, unless its comment says otherwise.
CARGO ?= cargo
TENFOLD = target/release/tenfold
# A test that runs another solver has one of these in its name.
JUDGES = highs cbc glp
VERIPB_VERSION = 3.0.2
SEMVER_CHECKS_VERSION = 0.51.0
# A Rust for which conda-forge has the standard library of each of the other targets.
TARGETS_RUST = 1.96.0
OTHER_TARGETS = x86_64-pc-windows-msvc aarch64-apple-darwin

.PHONY: run build test test-shared test-solvers test-parallel test-veripb test-drawings picture lint check-min-rust check-targets check-api bench bench-proofs bench-shards bench-optimize bench-scale

# Proves Soma's 480 assemblies, its ten faces and the nine of the strictest reading, and checks each proof.
run: build
	@echo '== The assemblies'
	@$(TENFOLD) count soma --prove target/soma-count.proof > /dev/null
	@$(TENFOLD) check soma target/soma-count.proof
	@printf '\n== The most faces\n'
	@$(TENFOLD) faces soma --prove target/soma-faces.proof
	@printf '\n== Their proof\n'
	@$(TENFOLD) check soma target/soma-faces.proof
	@printf '\n== The most faces that are unique in every pose\n'
	@$(TENFOLD) faces soma --unique facelets --prove target/soma-facelets.proof > /dev/null
	@$(TENFOLD) check soma target/soma-facelets.proof

build:
	@$(CARGO) build --release --locked --quiet --target-dir target

test:
	$(CARGO) test --locked

# The slow tests, and those that read other people's files from ../shared/data.
test-shared:
	@if [ -d ../shared/data ]; then $(CARGO) test --locked --release --tests -- --ignored $(JUDGES:%=--skip %) --skip veripb --skip gnu_parallel; \
	else echo "skipped: there is no ../shared/data"; fi

# Needs cbc, glpsol and highs on PATH.
test-solvers:
	$(CARGO) test --locked --tests -- --ignored $(JUDGES)

# Runs the lines that docs/guides/shards.md gives for GNU parallel, which must be on PATH.
test-parallel:
	$(CARGO) test --locked --test long_runs -- --ignored gnu_parallel

# Has VeriPB verify our proofs, among them that the most faces are 10 and 9. It is built once, into target/.
test-veripb:
	$(CARGO) install veripb --version $(VERIPB_VERSION) --locked --quiet --root target/veripb
	PATH="$(CURDIR)/target/veripb/bin:$$PATH" $(CARGO) test --locked --test proofs -- --ignored veripb

# Has gltf-validator, Blender, lib3mf and Chromium judge what is drawn, and lints the pages. It installs those
# programs, with apt, npm and pip.
test-drawings: build
	tests/judges/solids/run $(TENFOLD)
	tests/judges/pages/run $(TENFOLD)

# Renders the README's picture in Chromium, which it installs.
picture: build
	tests/judges/pages/picture $(TENFOLD)

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --no-deps

# Compiles everything with the oldest Rust that Cargo.toml promises. It installs that Rust into target/, with micromamba.
MIN_RUST = $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
MIN_RUST_DIR = $(CURDIR)/target/rust-$(MIN_RUST)
check-min-rust:
	[ -x "$(MIN_RUST_DIR)/bin/cargo" ] || micromamba create -y -q -p "$(MIN_RUST_DIR)" -c conda-forge rust=$(MIN_RUST).0
	PATH="$(MIN_RUST_DIR)/bin:$$PATH" cargo check --locked --all-targets --target-dir target/min-rust

# Checks that the library and the command line compile for Windows and macOS, without a warning. Nothing is linked or
# run. It installs its Rust into target/, with micromamba.
TARGETS_RUST_DIR = $(CURDIR)/target/rust-$(TARGETS_RUST)-targets
check-targets:
	[ -x "$(TARGETS_RUST_DIR)/bin/cargo" ] || micromamba create -y -q -p "$(TARGETS_RUST_DIR)" -c conda-forge \
		rust=$(TARGETS_RUST) $(OTHER_TARGETS:%=rust-std-%)
	PATH="$(TARGETS_RUST_DIR)/bin:$$PATH" RUSTFLAGS="-D warnings" \
		cargo check --locked $(addprefix --target ,$(OTHER_TARGETS)) --target-dir target/other-targets

# Fails if the library's public API breaks that of the commit BASE. Every commit on main counts as released, so the
# change is judged as a minor release, whatever the version numbers say. The tool is built once, into target/, and
# without optimisation, which would take longer than it saves.
check-api:
	@git rev-parse --quiet --verify "$(BASE)^{commit}" > /dev/null || \
		{ echo "error: BASE must name a commit, as in: make check-api BASE=main" >&2; exit 2; }
	CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
		$(CARGO) install cargo-semver-checks --version $(SEMVER_CHECKS_VERSION) --locked --quiet --root target/semver-tool
	target/semver-tool/bin/cargo-semver-checks semver-checks --package tenfold --only-explicit-features \
		--baseline-rev "$$(git rev-parse "$(BASE)^{commit}")" --release-type minor

# Ratios beside the `dlx` crate. ONLY names parts of the generated matrices' names, or .dlx files.
bench:
	@$(CARGO) bench --locked --quiet --bench versus_dlx -- $(ONLY)

# What it costs to write and to check a proof. ONLY is as above.
bench-proofs:
	@$(CARGO) bench --locked --quiet --bench versus_dlx -- --proofs $(ONLY)

# The balance and the cost of shards beside one run. ONLY gives their number, and files or built-in models.
bench-shards:
	@$(CARGO) bench --locked --quiet --bench shards -- $(ONLY)

# `optimize` beside cbc, which must be on PATH.
bench-optimize:
	@$(CARGO) bench --locked --quiet --bench versus_cbc

# Time and memory at one and ten times a large puzzle.
bench-scale:
	@$(CARGO) bench --locked --quiet --bench scale

# The Python package. Its targets need Python 3.11 or later.
include python/targets.mk
