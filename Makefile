# Everything here needs only Rust, unless its comment says otherwise.
CARGO ?= cargo
# PROFILE=dev builds sooner, and checks for overflow. What it builds is slower and larger.
PROFILE = release
PROFILE_DIR = $(PROFILE:dev=debug)
TENFOLD = target/$(PROFILE_DIR)/tenfold
VERIPB_VERSION = 3.0.2
# A Rust for which conda-forge has the standard library of each of the other targets.
TARGETS_RUST = 1.96.0
OTHER_TARGETS = x86_64-pc-windows-msvc aarch64-apple-darwin

.PHONY: run build test test-slow test-shared test-solvers test-highs test-parallel test-veripb test-drawings picture lint check-min-rust check-targets targets-rust bench bench-apart bench-dissections bench-proofs bench-shards bench-small bench-scale

# Proves Soma's 480 assemblies, its ten faces and the nine of the strictest reading, and checks each proof. The ten are
# found by microlp, through good_lp.
run: build
	@echo '== The assemblies'
	@$(TENFOLD) count soma --prove target/soma-count.proof > /dev/null
	@$(TENFOLD) check soma target/soma-count.proof
	@printf '\n== The most faces\n'
	@$(TENFOLD) faces soma --backend microlp --prove target/soma-faces.proof
	@printf '\n== Their proof\n'
	@$(TENFOLD) check soma target/soma-faces.proof
	@printf '\n== The most faces that are unique in every pose\n'
	@$(TENFOLD) faces soma --unique facelets --prove target/soma-facelets.proof > /dev/null
	@$(TENFOLD) check soma target/soma-facelets.proof

build:
	@$(CARGO) build --profile $(PROFILE) --locked --quiet --target-dir target

# The quick tests, the commands and programs of the docs among them, and then each example.
test:
	$(CARGO) test --locked
	for example in $(basename $(notdir $(wildcard examples/*.rs))); do target/debug/examples/$$example > /dev/null || exit 1; done

# Runs the ignored tests that have any of the words $(2) in their names, with the cargo options $(1). It fails if a word
# selects no test.
define ignored
	@for word in $(2); do \
		$(CARGO) test --locked --quiet $(1) -- --ignored --list $$word | grep ': test$$' > /dev/null || \
			{ echo "error: no ignored test has '$$word' in its name" >&2; exit 1; }; \
	done
	$(CARGO) test --locked $(1) -- --ignored $(2)
endef

test-slow:
	$(call ignored,--profile $(PROFILE) --test main,slow)

# The tests that read other people's files from ../shared/data.
test-shared:
ifeq ($(wildcard ../shared/data),)
	@echo "skipped: there is no ../shared/data"
else
	$(call ignored,--lib,shared)
	$(call ignored,--profile $(PROFILE) --test main,shared)
endif

# Needs cbc, glpsol and highs on PATH.
test-solvers:
	$(call ignored,--tests,highs cbc glp)

# Builds the feature `highs`, and has the linked HiGHS optimise. It needs libclang, and either a HiGHS that pkg-config
# finds or cmake and a C++ compiler. CI installs one into target/highs.
test-highs: export PKG_CONFIG_PATH := $(CURDIR)/target/highs/lib/pkgconfig:$(PKG_CONFIG_PATH)
test-highs: export CARGO_TARGET_$(shell rustc --print host-tuple | tr a-z- A-Z_)_RUNNER := env LD_LIBRARY_PATH=$(CURDIR)/target/highs/lib
test-highs:
	$(CARGO) test --locked --no-default-features --features highs --test highs --config profile.dev.package.tenfold.opt-level=0

# Runs the lines that docs/guides/shards.md gives for GNU parallel, which must be on PATH.
test-parallel:
	$(call ignored,--test main,gnu_parallel)

# Has VeriPB verify our proofs, among them that the most faces are 10 and 9. It is built once, into target/, with
# little optimisation, which would take longer than it saves.
test-veripb: export PATH := $(CURDIR)/target/veripb/bin:$(PATH)
test-veripb: target/veripb/bin/veripb
	$(call ignored,--test main,veripb)

target/veripb/bin/veripb:
	CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_DEBUG=false \
		$(CARGO) install veripb --version $(VERIPB_VERSION) --locked --quiet --root target/veripb

# Has gltf-validator, Blender, lib3mf and Chromium judge what is drawn, and lints the pages. It installs those
# programs, with apt, npm and pip.
test-drawings: build
	tests/judges/solids/run $(TENFOLD)
	tests/judges/pages/run $(TENFOLD)

# Renders the README's pictures in Chromium, which it installs.
picture: build web
	tests/judges/pages/picture $(TENFOLD) $(PAGE)

lint:
	$(CARGO) fmt --check
	rustfmt --check --edition 2024 tests/judges/wasm/core.rs
	$(CARGO) clippy --locked --all-targets -- -D warnings
	for features in "" files ilp; do \
		$(CARGO) clippy --locked --no-default-features --features "$$features" -- -D warnings || exit 1; \
	done
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --no-deps

# Compiles the library and the command line with the oldest Rust that Cargo.toml promises. It installs that Rust into
# target/, with micromamba.
MIN_RUST = $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
MIN_RUST_DIR = $(CURDIR)/target/rust-$(MIN_RUST)
check-min-rust:
	[ -x "$(MIN_RUST_DIR)/bin/cargo" ] || micromamba create -y -q -p "$(MIN_RUST_DIR)" -c conda-forge rust=$(MIN_RUST).0
	PATH="$(MIN_RUST_DIR)/bin:$$PATH" cargo check --locked --target-dir target/min-rust

# Checks that the library and the command line compile for Windows and macOS, without a warning; nothing is linked or run
# there. Builds the core for WebAssembly and runs it in Node, where any use of a clock, a thread or a file would fail. It
# installs its Rust into target/, with micromamba.
TARGETS_RUST_DIR = $(CURDIR)/target/rust-$(TARGETS_RUST)-targets
WASM = wasm32-unknown-unknown
WASM_DIR = target/other-targets/$(WASM)/debug
check-targets: export PATH := $(TARGETS_RUST_DIR)/bin:$(PATH)
check-targets: export RUSTFLAGS := -D warnings
check-targets: targets-rust
	cargo check --locked $(addprefix --target ,$(OTHER_TARGETS)) --target-dir target/other-targets
	cargo build --locked --no-default-features --target $(WASM) --target-dir target/other-targets \
		--config profile.dev.package.tenfold.opt-level=0
	clippy-driver $(RUSTFLAGS) --edition 2024 --crate-type cdylib --target $(WASM) tests/judges/wasm/core.rs -o $(WASM_DIR)/core.wasm \
		--extern tenfold=$(WASM_DIR)/libtenfold.rlib -L $(WASM_DIR)/deps -L target/other-targets/debug/deps
	node tests/judges/wasm/run.js $(WASM_DIR)/core.wasm

targets-rust:
	[ -d "$(TARGETS_RUST_DIR)/lib/rustlib/$(WASM)" ] || micromamba create -y -q -p "$(TARGETS_RUST_DIR)" -c conda-forge \
		rust=$(TARGETS_RUST) $(addprefix rust-std-,$(OTHER_TARGETS) $(WASM))

# Ratios beside the `dlx` crate. ONLY names parts of the generated matrices' names, or .dlx files. CAP is the most
# seconds for a run, 200 by default.
bench:
	@$(CARGO) bench --locked --quiet --bench versus_dlx -- $(ONLY)

# Ratios beside BurrTools, on the table in ../shared/cases/apart. BURRTXT is the path of its `burrTxt`; without that, the
# table's times are the baseline. ONLY names parts of the files' names.
bench-apart:
	@$(CARGO) bench --locked --quiet --bench apart -- $(ONLY)

# The levels of new cubes beside the published ones. SECONDS is the time for each, and ONLY names rows such as 5x5x5:4. With
# BURRTXT, BurrTools confirms each level.
bench-dissections:
	@$(CARGO) bench --locked --quiet --bench dissections -- $(ONLY)

# What it costs to write and to check a proof. ONLY is as above.
bench-proofs:
	@$(CARGO) bench --locked --quiet --bench versus_dlx -- --proofs $(ONLY)

# The balance and the cost of shards beside one run. ONLY gives their number, and files or built-in models.
bench-shards:
	@$(CARGO) bench --locked --quiet --bench shards -- $(ONLY)

# Listings, batches, questions and short runs. TDOKU is a command that solves the Sudokus on its standard input, for a peer.
bench-small:
	@$(CARGO) bench --locked --quiet --bench small_jobs

# Time and memory at one and ten times a large puzzle.
bench-scale:
	@$(CARGO) bench --locked --quiet --bench scale

# The Python package. Its targets need Python 3.11 or later.
include python/targets.mk

# The page that solves in a browser.
include web/targets.mk
