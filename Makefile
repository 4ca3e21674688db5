WEB := client/web
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)

.PHONY: test test-go test-browser lint generate

test: test-go test-browser

test-go:
	go test -race ./...

test-browser: $(WEB)/node_modules
	cd $(WEB) && sh tests/get-chromium.sh && npx playwright test

lint: $(LINT) $(WEB)/node_modules
	$(LINT) run
	cd $(WEB) && npx biome ci --error-on-warnings . && npx tsc

# Rewrites the archive of flag pictures and the browser's copy of the wire types.
generate: $(WEB)/node_modules
	go generate ./...

$(WEB)/node_modules: $(WEB)/package-lock.json
	cd $(WEB) && npm ci
	touch $@

# Built apart, so that its many dependencies stay out of go.mod.
$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@
