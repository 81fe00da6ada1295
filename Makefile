# Short names for the common jobs. docs/development.md describes each.
JOBS ?= $(shell nproc)
TUNE ?= 1
CTEST = ctest --output-on-failure --no-tests=error --parallel $(JOBS) --test-dir
TENON = build/bin/tenon
RESUMING = $(if $(RESUME),--resume $(RESUME))
SEEDED = $(RESUMING) $(if $(SEED),--seed $(SEED))

.NOTPARALLEL:
.PHONY: all demo test-build test lint package clean
.PHONY: conformance unlisted csmith control-flow layouts symbols signatures hierarchies aarch64 i686 win32 programs bootstrap
.PHONY: bootstrap-baseline api-hierarchies random-ir gcc numeric xref tables fuzz sanitize bench bench-abi bench-large bench-windows
.PHONY: library-changes header-sweep abi-gate windows-projects win32-headers msvc-stl intrinsics packages

all:
	@scripts/setup build
	cmake --preset release
	cmake --build build --parallel $(JOBS)
ifneq ($(TUNE),0)
	@scripts/setup tune || true # Tuning itself says what comes of a missing package.
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) cmake --build build --target tune || \
	  { echo "make: build/bin/tenon is not tuned." >&2; test -z "$$CI"; }
endif

demo: all
	$(TENON) run examples/primes.c -- 50
	$(TENON) run --target=x86_64-pc-windows-msvc examples/primes.c -- 50
	$(TENON) run examples/diamond.cpp
	$(TENON) run --target=x86_64-pc-windows-msvc examples/diamond.cpp
	$(TENON) run --target=x86_64-pc-windows-msvc examples/letters.cpp

test-build: all
	@scripts/setup test
	cmake --build build --parallel $(JOBS) --target unit-tests

test: test-build
	$(CTEST) build

lint: all
	@scripts/setup lint
	scripts/lint

conformance: test-build
	tests/harness/corpora/conformance.py $(RESUMING) --jobs $(JOBS) c cxx objc c-windows cxx-windows

unlisted: test-build
	tests/harness/corpora/unlisted.py $(RESUMING) --jobs $(JOBS)
	tests/harness/corpora/gcc_libraries.py $(RESUMING)

csmith: test-build
	tests/harness/generators/csmith.py $(SEEDED) --jobs $(JOBS) --count 3000
	tests/harness/generators/csmith.py $(SEEDED) --jobs $(JOBS) --count 500 --target windows

control-flow: test-build
	tests/harness/generators/control_flow.py $(SEEDED)

random-ir: test-build
	tests/harness/generators/random_ir.py $(SEEDED)

layouts: test-build
	tests/harness/generators/layouts.py $(SEEDED)

signatures: test-build
	tests/harness/generators/signatures.py $(SEEDED)

symbols: test-build
	tests/harness/generators/symbols.py $(SEEDED)

bench-abi: test-build
	build/bin/planning-benchmark
	tests/harness/benchmarks/abi_speed.py

library-changes: test-build
	tests/harness/generators/library_changes.py $(SEEDED) --jobs $(JOBS)

header-sweep: test-build
	tests/harness/corpora/header_sweep.py $(SEEDED) --jobs $(JOBS)

abi-gate: test-build
	@scripts/setup abi
	tests/harness/benchmarks/abi_gate.py $(ONLY)

hierarchies: test-build
	tests/harness/generators/class_programs.py $(SEEDED)

api-hierarchies: test-build
	tests/harness/generators/api_programs.py $(SEEDED)

gcc: test-build
	tests/harness/generators/signatures.py $(SEEDED) --gcc --count 2000
	tests/harness/generators/gcc_layouts.py $(SEEDED)
	tests/harness/generators/class_programs.py $(SEEDED) --gcc --target i686

aarch64 i686 win32: test-build
	for script in layouts symbols signatures class_programs; do tests/harness/generators/$$script.py $(SEEDED) --target $@ || exit; done
	tests/harness/corpora/conformance.py $(RESUMING) --jobs $(JOBS) c-$@ cxx-$@ $(if $(filter i686,$@),objc-i686)
	tests/harness/corpora/programs.py $(RESUMING) --target $@ sqlite zlib $(if $(filter aarch64,$@),eigen)

programs: test-build
	@scripts/setup programs
	tests/harness/corpora/programs.py $(RESUMING) $(ONLY)

windows-projects: test-build
	tests/harness/corpora/windows_projects.py $(RESUMING) $(ONLY)

msvc-stl: test-build
	@test -n "$(TENON_MSVC_STL)" || { echo "make: set TENON_MSVC_STL to the folder stl/inc of Microsoft's STL." >&2; exit 2; }
	/usr/lib/llvm-22/bin/lit --verbose tests/lit/msvc-stl
	CXXFLAGS=-stdlib=msvc tests/harness/corpora/windows_projects.py googletest

win32-headers: test-build
	tests/harness/corpora/win32_headers.py $(RESUMING) --jobs $(JOBS)

bench: test-build
	tests/harness/benchmarks/bench.py $(ONLY)

numeric: test-build
	@scripts/setup numeric
	/usr/lib/llvm-22/bin/lit --verbose -Dlong=1 tests/lit/numeric/*.long
	tests/harness/benchmarks/numeric_bench.py

xref: test-build
	@scripts/setup xref
	tests/harness/xref/xref_clangd.py --jobs $(JOBS)
	tests/harness/xref/xref_bench.py --jobs $(JOBS)

# A package must not name the checkout, and this build's debug information does.
bootstrap-baseline: export LIT_FILTER_OUT = build-systems/packages
bootstrap bootstrap-baseline: test-build
	cmake --preset $@ --fresh
	TENON_VERIFY=1 cmake --build build-$@ --clean-first --parallel $(JOBS) --target all unit-tests
	tests/harness/checks/bootstrap.py --build build-$@
	$(CTEST) build-$@

tables: test-build
	tests/harness/tables/clang_tables.py
	tests/harness/tables/flag_attributes.py --jobs $(JOBS)

intrinsics: test-build
	for target in linux windows i686 win32 aarch64; do tests/harness/tables/intrinsics.py --jobs $(JOBS) --target $$target || exit; done
	tests/harness/tables/intrinsics.py --jobs $(JOBS) --target aarch64 --flag=-ffp-model=strict

packages: all
	@scripts/setup test packages
	tests/harness/corpora/debian_packages.py --jobs $(JOBS) $(ONLY)

bench-windows: test-build
	tests/harness/benchmarks/windows_tools.py

bench-large: all
	tests/harness/benchmarks/large_inputs.py $(ONLY)

fuzz: test-build
	@scripts/setup sanitizers
	cmake --build build --parallel $(JOBS) --target fuzz

# Left out: the tests that load our libraries or plugin into a program without the sanitizers' runtime,
# and that of the packages, which must not name the checkout as line tables do.
sanitize:
	@scripts/setup build test sanitizers
	cmake --preset sanitize
	rm -rf build-sanitize/sanitizer-reports && mkdir build-sanitize/sanitizer-reports
	cmake --build build-sanitize --parallel $(JOBS) --target all unit-tests
	ASAN_OPTIONS=hard_rss_limit_mb=4096 LIT_FILTER_OUT='numeric/plugin|build-systems/packages' \
	  $(CTEST) build-sanitize --exclude-regex '^(layers|manual|lit-library|lit-emit)$$'; \
	  status=$$?; ! grep -rE -A40 'ERROR|runtime error' build-sanitize/sanitizer-reports && exit $$status

package: all
ifneq ($(TUNE),0)
	@test -e build/tuning/tuned.stamp || { echo "make: tuning failed; TUNE=0 packages the plain program." >&2; exit 1; }
endif
	@scripts/setup package
	cpack --config build/CPackConfig.cmake

clean:
	rm -rf build build-debug build-bootstrap build-bootstrap-baseline build-sanitize
