WEB := client/web
PEER := cmd/flagrace/internal/bench/peer
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)

.PHONY: test test-go test-browser simulate lint generate bench dist

test: test-go test-browser

test-go:
	go test -race -timeout 30m ./...

test-browser: $(WEB)/node_modules
	cd $(WEB) && sh tests/get-browsers.sh && npx playwright test

# Without the race detector: a room has no goroutines, and it would take ten times as long.
simulate:
	go test -timeout 30m ./room/internal/room -run Simulation -evenings 10000

lint: $(LINT) $(WEB)/node_modules $(PEER)/node_modules
	$(LINT) run
	cd $(WEB) && npx biome ci --error-on-warnings . && npx tsc
	cd $(PEER) && npm run lint

# Rewrites the archive of flag pictures and the browser's copy of the wire types.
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
