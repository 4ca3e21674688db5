version: "2"

linters:
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 22
    # Imports point one way. docs/architecture.md has the picture.
    depguard:
      rules:
        engine:
          list-mode: strict
          files: ["**/engine/**", "!$test"]
          allow: [$gostd, github.com/flagrace/flagrace/engine]
        protocol:
          list-mode: strict
          files: ["**/protocol/*.go", "!$test"]
          allow: [$gostd, github.com/flagrace/flagrace/engine$, github.com/klauspost/compress/zlib]
        room-is-pure:
          list-mode: strict
          files: ["**/internal/room/*.go", "**/internal/race/*.go", "**/internal/event/*.go", "!$test"]
          allow: [bytes, cmp, crypto/sha256, crypto/subtle, encoding/binary, encoding/hex, encoding/json, errors, fmt, iter, maps, math$, math/bits, reflect, slices, strconv, strings, unicode, github.com/flagrace/flagrace/engine$, github.com/flagrace/flagrace/protocol, github.com/flagrace/flagrace/room/internal/race, github.com/flagrace/flagrace/room/internal/room]
        hub-and-storage-know-no-game:
          list-mode: lax
          files: ["**/room/internal/hub/*.go", "**/room/internal/arrange/*.go", "**/room/internal/cluster/*.go", "**/room/internal/director/*.go", "**/room/internal/duel/*.go", "**/room/internal/feed/*.go", "**/room/internal/match/*.go", "**/room/internal/upkeep/*.go", "**/storage/*.go", "!$test"]
          deny:
            - pkg: github.com/flagrace/flagrace/engine/
            - pkg: github.com/flagrace/flagrace/client
            - pkg: github.com/flagrace/flagrace/room/server
            - pkg: github.com/gofiber
            - pkg: github.com/coder/websocket
        server-knows-no-game:
          list-mode: lax
          files: ["**/room/**/*.go", "!**/room/internal/generate/*.go", "!$test"]
          deny:
            - pkg: github.com/flagrace/flagrace/engine/
        storage-knows-no-room:
          list-mode: lax
          files: ["**/storage/*.go", "!$test"]
          deny:
            - pkg: github.com/flagrace/flagrace/room
        client-knows-no-server:
          list-mode: lax
          files: ["**/client/**", "!$test"]
          deny:
            - pkg: github.com/flagrace/flagrace/room
            - pkg: github.com/flagrace/flagrace/storage
  exclusions:
    rules:
      # Each assertion of a test is a branch.
      - path: _test\.go
        linters: [gocyclo]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/flagrace/flagrace]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
