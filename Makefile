WEB := client/web
PEER := cmd/flagrace/internal/bench/peer
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)

# The Go tests that build, kill and restart real processes, as a pattern for -skip.
SLOW_FILES := $(patsubst %,cmd/flagrace/%_test.go,admin cluster disk_linux events failover files_linux install release restart)
SLOW_TESTS = ^($(shell sed -n 's/^func \(Test[A-Za-z0-9_]*\).*/\1/p' $(SLOW_FILES) | paste -sd '|' -))$$

.PHONY: test test-go test-browser quick simulate lint generate bench dist

test: test-go test-browser

test-go:
	go test -race -timeout 30m ./...

test-browser: $(WEB)/node_modules
	cd $(WEB) && sh tests/get-browsers.sh && npx playwright test

# For daily work: no race detector, no slow tests, and one browser.
quick: $(WEB)/node_modules
	@go test -short -skip '$(SLOW_TESTS)' ./...
	cd $(WEB) && sh tests/get-browsers.sh chromium && npx playwright test --project chromium --grep-invert @slow

# Without the race detector: a room has no goroutines, and it would take ten times as long.
simulate:
	go test -timeout 30m ./room/internal/room ./room/internal/event -run Simulation -evenings 10000
	go test -timeout 30m ./room/internal/simulation -evenings 1000

lint: $(LINT) $(WEB)/node_modules $(PEER)/node_modules
	$(LINT) run
	cd $(WEB) && npx biome ci --error-on-warnings . && npx tsc && npx tsc -p example
	cd $(PEER) && npm run lint

# Rewrites the archive of flag pictures, the world map and the browser's copy of the wire types.
generate: $(WEB)/node_modules
	go generate ./...

bench:
	go run ./cmd/flagrace/internal/bench

# Every platform, or some: make dist TARGETS="linux/arm64 windows/amd64"
dist:
	rm -rf dist
	go run ./cmd/flagrace/internal/dist $(TARGETS)

# Some npm packages hold Go files. The "ignore" line in go.mod keeps Go's tools out of them.
$(WEB)/node_modules $(PEER)/node_modules: %/node_modules: %/package-lock.json
	cd $* && npm ci
	touch $@

# Built apart, so that its many dependencies stay out of go.mod.
$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@
