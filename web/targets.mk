# Included by the root's Makefile. These targets need Node.js 20.19 or later, and install the rest.
PAGE = target/web/tenfold.html
MODULE = target/web/$(WASM)/$(PROFILE_DIR)/tenfold_web.wasm
# Our own Rust serves if it has the WebAssembly target, or rustup can add it. Otherwise conda-forge has one.
HAS_WASM = [ -d "$$(rustc --print sysroot)/lib/rustlib/$(WASM)" ]
IN_WEB = $(HAS_WASM) || export PATH="$(TARGETS_RUST_DIR)/bin:$$PATH"; cd web &&

.PHONY: web web-rust test-web lint-web bench-web

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

web-rust:
	@$(HAS_WASM) || [ -d "$(TARGETS_RUST_DIR)/lib/rustlib/$(WASM)" ] || rustup target add $(WASM) || $(MAKE) targets-rust

# One HTML file that draws and solves puzzles, from disk or from any static host.
web: web-rust node_modules/.package-lock.json
	$(IN_WEB) cargo build --profile $(PROFILE) --locked --quiet
	node web/build/page.js $(MODULE) $(PAGE) $(if $(filter release,$(PROFILE)),6000000)

# Drives the page in Chromium and in Firefox, which it installs with apt.
test-web: web build
	tests/judges/web/run $(TENFOLD) $(PAGE) $(MODULE)

# `make test-drawings` lints the scripts.
lint-web: web-rust
	cd web && $(CARGO) fmt --check
	$(IN_WEB) cargo clippy --locked --package tenfold --package tenfold-web -- -D warnings

# Counting in Chromium beside the native `dlx` crate, and the time until the page is ready. ONLY and CAP are as for `bench`.
bench-web: web
	@. tests/judges/pages/install; PAGE="$(CURDIR)/$(PAGE)" $(CARGO) bench --locked --quiet --bench versus_dlx -- --web $(ONLY)
