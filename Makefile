WEB := client/web
PEER := cmd/flagrace/internal/bench/peer
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)

# The race detector makes code about ten times slower, so it is kept for code with goroutines. These packages have none.
PURE := ./engine/... ./protocol/... ./client/web/... $(addprefix ./room/internal/,blocklist clean duel event generate identity origin race room)
# It runs the real hub, so a few of its seeds are run with the detector too.
SIMULATION := ./room/internal/simulation
CONCURRENT = $(filter-out $(shell go list $(PURE) $(SIMULATION)),$(shell go list ./...))
# These tests of concurrent packages are about size or about many seeds. Only test-long runs them with the detector.
BULKY := DamageInALargeFile|DownloadMayTakeLonger|DownloadsThatNobodyReads|FromOneAddress|BehindOneAddress|FilesEndAlike|TenThousandRooms|UpgradeGoesOnAfterKills
BULKY_IN := ./storage ./room/server ./room/internal/hub
# Every server that starts runs esbuild, which is not ours to check. Most tests that run in parallel mostly wait.
RACE := GORACE=atexit_sleep_ms=0 go test -race -gcflags='github.com/evanw/esbuild/...=-race=false' -parallel 4 -timeout 30m

.PHONY: test test-go test-browser test-long quick lint generate bench dist

# Side by side, so that each has the processor while the other waits. Both are short of processor time and not of memory, so Go collects less often.
test:
	@GOGC=400 $(MAKE) --no-print-directory --keep-going --jobs 2 test-go test-browser

test-go:
	@$(RACE) -skip '$(BULKY)' $(CONCURRENT)
	@$(RACE) $(SIMULATION) -evenings 12
	go test -run '$(BULKY)' $(BULKY_IN)
	go test $(PURE) $(SIMULATION)

test-browser: $(WEB)/node_modules
	cd $(WEB) && sh tests/get-browsers.sh && npx playwright test --grep-invert @long

# What "test" leaves out: the full counts of kills and seeds, the last release, the longest recorded games, and an outage of 100 seconds.
test-long: $(WEB)/node_modules
	$(RACE) ./cmd/flagrace -long
	$(RACE) -run '$(BULKY)' $(BULKY_IN)
	$(RACE) $(SIMULATION)
	go test -timeout 30m ./room/internal/room ./room/internal/event -run Simulation -evenings 10000
	go test -timeout 30m $(SIMULATION) -evenings 1000
	go test -timeout 30m ./storage -run Alike -histories 1000
	cd $(WEB) && sh tests/get-browsers.sh && npx playwright test --grep @long

# For daily work: no race detector, no clusters, kills or installs, no slow browser tests, and one browser.
quick: $(WEB)/node_modules
	go test -short ./...
	cd $(WEB) && sh tests/get-browsers.sh chromium && npx playwright test --project chromium --grep-invert @slow

lint: $(LINT) $(WEB)/node_modules $(PEER)/node_modules
	$(LINT) run
	cd $(WEB) && npx biome ci --error-on-warnings . && npx tsc && npx tsc -p example
	cd $(PEER) && npm run lint

# Rewrites the archive of flag pictures, the world map, the page's types and constants, and the schemas in docs/openapi.yaml.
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
