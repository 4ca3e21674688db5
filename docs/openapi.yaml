openapi: 3.0.3
info:
  title: Flagrace
  version: "1"
  description: >
    Flagrace's JSON routes. Times are milliseconds, and instants are milliseconds since 1970.
    Ignore fields that you do not know. Games are played over the socket: see protocol.md.
  license: { name: MIT }
paths:
  /healthz:
    get:
      summary: Whether the server is up
      responses:
        "200":
          description: It is
          content:
            application/json:
              schema:
                type: object
                required: [status, rooms, connections]
                properties:
                  status: { type: string, description: "`ok`; `not_saving` if the data file cannot be written; `no_nats` if a node is cut off from its cluster" }
                  rooms: { type: integer }
                  connections: { type: integer }
                  setAside: { type: integer, description: "How many rooms, events and jobs have failed and are not being run" }
  /api/results/{result}:
    get:
      summary: A stored result, as `flagrace verify` takes it
      parameters: [$ref: "#/components/parameters/result"]
      responses:
        "200":
          description: The result
          content: { application/json: { schema: { $ref: "#/components/schemas/Result" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/results/{result}/replay:
    get:
      summary: What each move did. Refused with `closed` while a daily puzzle's day lasts
      parameters: [$ref: "#/components/parameters/result"]
      responses:
        "200":
          description: The result without its moves, and a track for each racer
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/results/{result}/review/{player}:
    get:
      summary: How one racer's run went. Refused with `closed` while a daily puzzle's day lasts
      parameters: [$ref: "#/components/parameters/result", $ref: "#/components/parameters/player"]
      responses:
        "200":
          description: The game's own review
          content:
            application/json:
              schema:
                oneOf: [$ref: "#/components/schemas/MinesReview", $ref: "#/components/schemas/MazeReview"]
        default: { $ref: "#/components/responses/Error" }
  /api/results/{result}/file/{player}:
    get:
      summary: A Minesweeper run as a replay file. Refused with `closed` while a daily puzzle's day lasts
      parameters:
        - $ref: "#/components/parameters/result"
        - $ref: "#/components/parameters/player"
        - { name: format, in: query, schema: { type: string, enum: [evf], default: evf } }
      responses:
        "200": { $ref: "#/components/responses/File" }
        default: { $ref: "#/components/responses/Error" }
  /api/leaderboards/{game}/{category}:
    get:
      summary: Each player's best ranked run
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/category"
        - name: by
          in: query
          description: For Minesweeper also 3BV a second, or efficiency
          schema: { type: string, enum: [time, speed, efficiency], default: time }
        - { name: bots, in: query, description: The table of declared bots, schema: { type: boolean, default: false } }
        - $ref: "#/components/parameters/noFlags"
        - name: period
          in: query
          description: Today or this ISO week, in UTC, or all time
          schema: { type: string, enum: [day, week, all], default: all }
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/own"
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Error" }
  /api/daily/{game}:
    get:
      summary: Each player's first try at a daily puzzle
      parameters:
        - $ref: "#/components/parameters/game"
        - { name: date, in: query, description: Today in UTC by default, schema: { type: string, format: date } }
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/own"
      responses:
        "200":
          description: A page of the day's table
          content:
            application/json:
              schema:
                type: object
                required: [date, game, puzzle, opensAt, rows]
                properties:
                  date: { type: string, format: date }
                  game: { type: string }
                  puzzle: { type: object }
                  opensAt: { type: integer }
                  rows: { type: array, items: { $ref: "#/components/schemas/Row" } }
                  next: { type: string }
                  own: { $ref: "#/components/schemas/Row" }
                  tried: { type: boolean, description: "`player` has used the day's try, and it has no row. Told only to a request with their token" }
                  held: { type: boolean, description: That try waits for the operator's review }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}:
    get:
      summary: A player's statistics, for up to 500 categories, and 20 latest results
      parameters: [$ref: "#/components/parameters/player"]
      responses:
        "200":
          description: Empty for a player with no results
          content:
            application/json:
              schema:
                type: object
                required: [name, stats, recent]
                properties:
                  name: { type: string }
                  stats: { type: array, items: { $ref: "#/components/schemas/Stats" } }
                  recent: { type: array, items: { $ref: "#/components/schemas/Summary" } }
                  ratings: { type: array, items: { $ref: "#/components/schemas/Rating" } }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}/results:
    get:
      summary: A player's history, newest first
      parameters:
        - $ref: "#/components/parameters/player"
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results: { type: array, items: { $ref: "#/components/schemas/Summary" } }
                  next: { type: string }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}/trend/{game}/{category}:
    get:
      summary: How a player's timed wins have gone, among their latest 50,000 results
      parameters:
        - $ref: "#/components/parameters/player"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/category"
        - { name: last, in: query, description: Only that many of the latest wins, schema: { type: integer, minimum: 1, maximum: 50000 } }
        - $ref: "#/components/parameters/noFlags"
      responses:
        "200":
          description: The values are `timeMs`, and for Minesweeper `perSecond` and `efficiency`
          content:
            application/json:
              schema:
                type: object
                required: [wins, points, spreads]
                properties:
                  wins: { type: integer }
                  points:
                    type: array
                    description: Oldest first. With over 100 wins, each is the mean of some that follow each other
                    items:
                      type: object
                      required: [at, values]
                      properties: { at: { type: integer }, values: { type: object, additionalProperties: { type: number } } }
                  spreads:
                    type: object
                    description: Each value's least, three quartiles and greatest
                    additionalProperties: { type: array, items: { type: number } }
        default: { $ref: "#/components/responses/Error" }
  /api/challenges/{challenge}:
    get:
      summary: The game and options of a challenge
      parameters: [$ref: "#/components/parameters/challenge"]
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/challenges/{challenge}/tries:
    get:
      summary: Each player's first run of a puzzle. A race in an unlisted room is there only for the bearer of one of its racers
      parameters:
        - $ref: "#/components/parameters/challenge"
        - $ref: "#/components/parameters/after"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/own"
      responses:
        "200": { $ref: "#/components/responses/Table" }
        default: { $ref: "#/components/responses/Error" }
  /api/challenges/{challenge}/file:
    get:
      summary: A Minesweeper board as MBF
      parameters: [$ref: "#/components/parameters/challenge"]
      responses:
        "200": { $ref: "#/components/responses/File" }
        default: { $ref: "#/components/responses/Error" }
  /api/import/{game}:
    post:
      summary: Read an MBF board, also as hex text, or an AVF, RMV or EVF replay, of at most 1 MiB. Nothing is stored
      description: A name that is not UTF-8 is read in the Windows code page of the first language in `Accept-Language`
      parameters: [$ref: "#/components/parameters/game"]
      requestBody:
        required: true
        content: { application/octet-stream: { schema: { type: string, format: binary } } }
      responses:
        "200":
          description: Settings, as `create` takes them, and a replay's run
          content:
            application/json:
              schema:
                type: object
                required: [game, puzzle, challenge]
                properties:
                  game: { type: string }
                  puzzle: { type: object }
                  challenge: { type: string, description: The same for one board in any format }
                  run:
                    type: object
                    required: [won, timeMs, threeBV, name, replay, review]
                    properties:
                      won: { type: boolean }
                      timeMs: { type: integer }
                      threeBV: { type: integer }
                      name: { type: string }
                      recording: { type: string, description: "For `settings.ghost.recording`, on a server of this release. Absent if the run has too many clicks" }
                      replay: { $ref: "#/components/schemas/Replay" }
                      review: { $ref: "#/components/schemas/MinesReview" }
        default: { $ref: "#/components/responses/Error" }
  /api/lessons/{game}/{lesson}:
    get:
      summary: An exercise, with its answers
      parameters:
        - $ref: "#/components/parameters/game"
        - name: lesson
          in: path
          required: true
          description: For Minesweeper `count`, `clear`, `1-1`, `1-2`, `1-2-1`, `reduction`, `chain`, `total` or `guess`
          schema: { type: string }
        - { name: seed, in: query, description: 32 hex digits. Its exercise may change between releases, schema: { type: string } }
      responses:
        "200":
          description: A position, with flags on the mines that are taken as known
          content:
            application/json:
              schema:
                type: object
                required: [view, proof, answers, because, faces, probability]
                properties:
                  view: { type: object }
                  proof: { type: object, description: A hint }
                  answers: { type: array, items: { type: integer }, description: "The cells that are right to open, or in `count` to flag" }
                  because: { type: array, items: { type: array, items: { type: integer } }, description: The numbers that prove each }
                  faces: { type: string, description: "What each then shows. Empty in `guess`" }
                  probability: { type: array, items: { type: number } }
        default: { $ref: "#/components/responses/Error" }
  /api/options/{game}:
    post:
      summary: Check the `puzzle` of a room's settings, and fill in its defaults
      parameters: [$ref: "#/components/parameters/game"]
      requestBody: { content: { application/json: { schema: { type: object } } } }
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/atlas:
    get:
      summary: Every country, with all of its land neighbours
      responses:
        "200":
          description: The atlas
          content:
            application/json:
              schema:
                type: object
                required: [countries]
                properties:
                  countries:
                    type: array
                    items:
                      type: object
                      required: [code, flag, regions, neighbours]
                      properties:
                        code: { type: string }
                        flag: { type: string }
                        regions: { type: array, items: { type: string } }
                        neighbours: { type: array, items: { $ref: "#/components/schemas/Country" } }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms:
    get:
      summary: The 50 fullest listed rooms
      responses:
        "200":
          description: The rooms
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms:
                    type: array
                    items:
                      type: object
                      required: [code, game, category, phase, host, players, spectators, password]
                      properties:
                        code: { type: string }
                        game: { type: string }
                        category: { type: string }
                        phase: { type: string }
                        host: { type: string, description: The host's name }
                        players: { type: integer }
                        spectators: { type: integer }
                        password: { type: boolean }
  /api/rooms/{code}/watch:
    get:
      summary: A code that lets people watch a room, and from which its own cannot be worked out
      parameters:
        - { name: code, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: It takes the place of the room's code in a `join` or a link
          content:
            application/json:
              schema: { type: object, required: [code], properties: { code: { type: string } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me:
    get:
      summary: Whose token this is
      security: [token: []]
      responses:
        "200":
          description: The player
          content:
            application/json:
              schema: { type: object, required: [player], properties: { player: { type: string } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/cookie:
    put:
      summary: Keep the token, and the name in the body, in an HttpOnly cookie. For this server's own page only
      security: [token: []]
      requestBody: { content: { text/plain: { schema: { type: string } } } }
      responses:
        "204": { description: The cookie is set }
        default: { $ref: "#/components/responses/Error" }
    post:
      summary: Read the cookie back. For this server's own page only
      responses:
        "200":
          description: Both are empty if there is no cookie
          content:
            application/json:
              schema: { type: object, required: [token, name], properties: { token: { type: string }, name: { type: string } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/borders:
    get:
      summary: The borders that you have met in your latest 20,000 mazes, the weakest first
      security: [token: []]
      responses:
        "200":
          description: The borders
          content:
            application/json:
              schema: { type: object, required: [borders], properties: { borders: { type: array, items: { $ref: "#/components/schemas/Border" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/practice:
    post:
      summary: A challenge through the borders that are due for you. Nothing is stored
      security: [token: []]
      requestBody: { description: A maze's `region` and `size`, content: { application/json: { schema: { type: object } } } }
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/me/results:
    get:
      summary: Export all your results
      security: [token: []]
      parameters:
        - { name: format, in: query, schema: { type: string, enum: [json, csv], default: json } }
        - $ref: "#/components/parameters/locale"
      responses:
        "200":
          description: >
            JSON has whole results. CSV has a row for each, and an apostrophe wherever a spreadsheet could
            take a name for a formula or a number.
          content:
            text/csv: { schema: { type: string } }
            application/json:
              schema:
                type: object
                required: [player, stats, results]
                properties:
                  player: { type: string }
                  stats: { type: array, items: { $ref: "#/components/schemas/Stats" } }
                  borders: { type: array, items: { $ref: "#/components/schemas/Border" } }
                  ratings: { type: array, items: { $ref: "#/components/schemas/Rating" } }
                  reports: { type: array, description: Those that are open about you, items: { type: object } }
                  banned: { type: boolean }
                  erasedAt: { type: integer, description: "When the player last erased their data, or 0" }
                  leftDuels:
                    type: object
                    description: How often the player has lately lost a duel before both had moved, and the latest
                    properties: { times: { type: integer }, at: { type: integer }, duel: { type: string } }
                  duels: { type: object, description: By game, additionalProperties: { type: array, items: { $ref: "#/components/schemas/Duel" } } }
                  events: { type: array, items: { $ref: "#/components/schemas/Event" } }
                  results: { type: array, items: { $ref: "#/components/schemas/Result" } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Erase all your results, ratings and entries, and your seats, name and chat in open rooms
      security: [token: []]
      responses:
        "204": { description: Erased }
        default: { $ref: "#/components/responses/Error" }
  /api/ratings/{game}:
    get:
      summary: The best ratings that are not provisional
      parameters: [$ref: "#/components/parameters/game", $ref: "#/components/parameters/limit"]
      responses:
        "200":
          description: The table
          content: { application/json: { schema: { type: object, required: [rows], properties: { rows: { type: array, items: { $ref: "#/components/schemas/RatingRow" } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}/duels/{game}:
    get:
      summary: A player's latest 1,000 rated duels, newest first, and the 20 rivals whom they met most in them
      parameters: [$ref: "#/components/parameters/player", $ref: "#/components/parameters/game"]
      responses:
        "200":
          description: The duels
          content: { application/json: { schema: { $ref: "#/components/schemas/Duels" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/ghost/{game}:
    get:
      summary: Settings for racing the ghost of someone near your rating, on a puzzle that is new to you
      security: [token: []]
      parameters: [$ref: "#/components/parameters/game"]
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/events:
    get:
      summary: The latest 50 events that are listed and, with a token, those that you have a part in
      responses:
        "200":
          description: The lists
          content: { application/json: { schema: { type: object, required: [listed, own], properties: { listed: { type: array, items: { $ref: "#/components/schemas/Event" } }, own: { type: array, items: { $ref: "#/components/schemas/Event" } } } } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      summary: Make an event, as its organiser. events.md has the fields and their limits
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Event" } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}:
    get:
      summary: An event, as you may see it. It has an ETag
      parameters: [$ref: "#/components/parameters/event", { name: round, in: query, description: "Only the pairings of this round, or of the `latest`", schema: { type: string } }]
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "304": { description: Unchanged }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Delete an event of yours. Its results stay their racers'
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "204": { description: Deleted }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/entrants:
    post:
      summary: Enter, or check in again
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { type: object, properties: { name: { type: string }, language: { type: string } } } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    patch:
      summary: Correct your name, until the event is over. It may have 24 characters, or in a classroom 60
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { type: object, required: [name], properties: { name: { type: string } } } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Withdraw
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/start:
    post:
      summary: Start an event of yours
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/acts:
    post:
      summary: Steer an event of yours. events.md lists the kinds
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/EventAct" } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/organisers:
    post:
      summary: Become an organiser, with the event's key
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { type: object, properties: { key: { type: string } } } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/csv:
    get:
      summary: A row for each entrant whom you may see, with each of their rounds
      parameters: [$ref: "#/components/parameters/event", $ref: "#/components/parameters/locale"]
      responses:
        "200": { description: "The table. `buchholz` is filled for a Swiss, `wins` for a series and `total_seconds` for an open event", content: { text/csv: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/borders:
    get:
      summary: The borders that a classroom has met in its mazes. For the organiser
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "200":
          description: The borders
          content: { application/json: { schema: { type: object, required: [borders], properties: { borders: { type: array, items: { $ref: "#/components/schemas/Border" } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/practice:
    post:
      summary: A challenge through the borders that a classroom has missed most. For the organiser, and for anyone once it is over
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/games:
    get:
      summary: The games, with a JSON Schema of their options, and the options of each category that has leaderboards
      responses:
        "200":
          description: The games
          content: { application/json: { schema: { type: object, properties: { games: { type: array, items: { type: object, properties: { name: { type: string }, options: { type: object }, categories: { type: object }, daily: { type: object }, quick: { type: object } } } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/openapi.yaml:
    get:
      summary: This description
      responses:
        "200": { description: It is YAML }
        default: { $ref: "#/components/responses/Error" }
  /api/socket.schema.json:
    get:
      summary: A JSON Schema of the socket's requests and messages
      responses:
        "200":
          description: The schema
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Error" }
  /api/site:
    get:
      summary: The site's own name, and its notice on contact and privacy
      responses:
        "200":
          description: Either may be empty
          content: { application/json: { schema: { type: object, properties: { name: { type: string }, notice: { type: string } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/reports:
    post:
      summary: Report to the operator a `name` (player, and room if they are in one), a line of `chat` (room, player, at), an `event`, or a `result` (and which player in it)
      security: [token: []]
      requestBody: { content: { application/json: { schema: { type: object, properties: { kind: { type: string }, player: { type: string }, room: { type: string }, at: { type: integer }, event: { type: string }, result: { type: string } } } } } }
      responses:
        "204": { description: Reported }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/sign-in:
    post:
      summary: Use up the link that `flagrace admin` has printed. `key` is its fragment
      requestBody: { content: { application/json: { schema: { type: object, properties: { key: { type: string } } } } } }
      responses:
        "200":
          description: The sign-in
          content: { application/json: { schema: { type: object, properties: { token: { type: string } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin:
    get:
      summary: What is going on, and what waits for the operator
      security: [admin: []]
      responses:
        "200":
          description: What the admin page shows. admin.md describes it; its fields may change with the page
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/held/{result}:
    get:
      summary: The `replay` and the `review` of a run that is held, even while its puzzle is closed
      security: [admin: []]
      parameters: [{ name: result, in: path, required: true, schema: { type: string, format: uuid } }]
      responses:
        "200":
          description: Both are as a result's own routes give them
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/acts:
    post:
      summary: Act as the operator. admin.md lists the kinds
      security: [admin: []]
      requestBody: { content: { application/json: { schema: { type: object, properties: { kind: { type: string }, target: { type: string }, report: { type: string }, hours: { type: integer }, minutes: { type: integer }, site: { type: object }, was: { type: object } } } } } }
      responses:
        "200":
          description: What the admin page shows. admin.md describes it; its fields may change with the page
          content: { application/json: { schema: { type: object } } }
        default: { $ref: "#/components/responses/Error" }
components:
  securitySchemes:
    admin: { type: http, scheme: bearer, description: The token of a sign-in }
    token: { type: http, scheme: bearer, description: The token from the socket's `welcome` }
  parameters:
    result: { name: result, in: path, required: true, schema: { type: string } }
    player: { name: player, in: path, required: true, schema: { type: string } }
    event: { name: event, in: path, required: true, schema: { type: string } }
    challenge: { name: challenge, in: path, required: true, schema: { type: string } }
    game: { name: game, in: path, required: true, description: "`mines` or `maze`", schema: { type: string } }
    category:
      name: category
      in: path
      required: true
      description: A level, like `expert`, `expert-noguess` or `expert-hard`; or a region and size, like `europe-5`
      schema: { type: string }
    locale:
      name: locale
      in: query
      description: Writes CSV for a spreadsheet of this locale. `de-DE` gives semicolons and decimal commas. Without it, CSV has commas and decimal points
      schema: { type: string }
    noFlags: { name: noFlags, in: query, description: Only Minesweeper runs with no flag, schema: { type: boolean, default: false } }
    after: { name: after, in: query, description: The `next` of the page before, schema: { type: string } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 25 } }
    own: { name: player, in: query, description: Also give this player's row as `own`, schema: { type: string } }
  responses:
    Error:
      description: A refusal. protocol.md lists the codes
      content:
        application/json:
          schema:
            type: object
            required: [code, message]
            properties: { code: { type: string }, message: { type: string }, reason: { type: string }, most: { type: integer }, detail: { type: string }, retryAfter: { type: integer, description: "Seconds, as in the Retry-After header" } }
    Settings:
      description: Settings, as `create` takes them
      content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } }
    Done:
      description: "Done, for a request with the header `Prefer: return=minimal`"
    Event:
      description: The event as it stands
      content: { application/json: { schema: { $ref: "#/components/schemas/Event" } } }
    File:
      description: The file
      content: { application/octet-stream: { schema: { type: string, format: binary } } }
    Table:
      description: A page, in rank order. The last has no `next`
      content:
        application/json:
          schema:
            type: object
            required: [rows]
            properties:
              rows: { type: array, items: { $ref: "#/components/schemas/Row" } }
              next: { type: string }
              own: { $ref: "#/components/schemas/Row" }
  schemas:
    Settings:
      type: object
      required: [game]
      properties:
        game: { type: string }
        puzzle: { type: object }
        ghost: { type: object, description: "`result` and `player`" }
        challenge: { type: string }
        onMine: { type: string }
        watch: { type: string }
        delayMs: { type: integer }
        hints: { type: boolean }
        ahead: { type: boolean, description: Absent when it is true }
        countdownMs: { type: integer }
        timeLimitMs: { type: integer }
        play: { type: string, description: "`coop` or `teams`; absent for a race" }
        teams: { type: integer }
        lives: { type: integer }
        series: { type: object }
    Standing:
      type: object
      required: [player, name, seat, rank, status, timeMs, progress, mines, hints, ranked]
      properties:
        player: { type: string }
        name: { type: string }
        seat: { type: integer }
        rank: { type: integer }
        status: { type: string }
        timeMs: { type: integer }
        progress: { type: number }
        mines: { type: integer }
        hints: { type: integer }
        ranked: { type: boolean }
        unranked: { type: string, description: Why a finished run is not ranked. records.md lists the reasons }
        assisted: { type: boolean, description: "It had a hint, or names shown" }
        ghost: { type: boolean }
        bot: { type: boolean }
        erased: { type: boolean, description: Its player has erased their results }
        level: { type: boolean, description: Only the order of the seats puts them behind the one before }
        removed: { type: boolean, description: The host put them out. They rank last }
        team: { type: integer, description: Those with the same one shared a board and a rank }
        share: { type: number, description: Their own part of a shared board's progress }
    Daily:
      type: object
      required: [date, opensAt]
      properties:
        date: { type: string, format: date }
        opensAt: { type: integer }
        try: { type: string }
        practice: { type: boolean, description: A try after the first }
    Move:
      type: object
      required: [action, cell]
      properties:
        at: { type: integer, description: From the start of the round }
        action: { type: string }
        cell: { type: integer }
        mark: { type: string }
        frozen: { type: boolean, description: It came during a penalty and did nothing }
        crossed: { type: boolean, description: It crossed a teammate's move and did nothing }
    Result:
      type: object
      description: Until `daily.opensAt` it has no seed, challenge, solution, start or moves. An old one may have no moves
      required: [round, result, saved, standings, solo, settings, category, commitment, startsAt, endedAt, challenged]
      properties:
        round: { type: integer }
        result: { type: string }
        saved: { type: boolean }
        standings: { type: array, items: { $ref: "#/components/schemas/Standing" } }
        seed: { type: string }
        challenge: { type: string }
        solution: { type: object }
        solo: { type: boolean }
        listed: { type: boolean, description: Anyone could have found its room and joined it }
        settings: { $ref: "#/components/schemas/Settings" }
        category: { type: string }
        commitment: { type: string }
        startsAt: { type: integer }
        endedAt: { type: integer }
        challenged: { type: boolean, description: The puzzle was not a fresh one }
        interrupted: { type: boolean, description: The server was away for part of the round }
        exposed: { type: boolean, description: "Rivals' boards could be watched, so the round sets no best time" }
        daily: { $ref: "#/components/schemas/Daily" }
        ghost:
          type: object
          description: The run that the ghost was recorded in
          properties: { result: { type: string }, player: { type: string } }
        start: { $ref: "#/components/schemas/Move" }
        moves:
          type: object
          additionalProperties: { type: array, items: { $ref: "#/components/schemas/Move" } }
    Replay:
      type: object
      required: [result, tracks]
      properties:
        result: { $ref: "#/components/schemas/Result" }
        tracks: { type: object, additionalProperties: { $ref: "#/components/schemas/Track" } }
    Track:
      type: object
      required: [view, progress, frames]
      properties:
        view: { type: object }
        progress: { type: number }
        frames:
          type: array
          items:
            type: object
            required: [at, progress, change]
            properties: { at: { type: integer }, progress: { type: number }, change: { type: object }, player: { type: string } }
        moves: { type: array, description: "All that were made on the board, also those that did nothing", items: { $ref: "#/components/schemas/Move" } }
    Figures:
      type: object
      description: A Minesweeper run's, as records.md defines them. Absent for a shared board and a closed daily puzzle
      required: [threeBV, cleared, clicks, perSecond, efficiency, noFlags]
      properties:
        threeBV: { type: integer }
        cleared: { type: integer }
        clicks: { type: integer }
        perSecond: { type: number }
        efficiency: { type: number }
        noFlags: { type: boolean }
    Row:
      type: object
      required: [player, name, status, timeMs, progress, at]
      properties:
        rank: { type: integer }
        player: { type: string }
        name: { type: string }
        status: { type: string, description: "`playing` for a daily try that has not ended" }
        timeMs: { type: integer }
        progress: { type: number }
        result: { type: string, description: Of a race in an unlisted room it is given only to those who raced in it }
        at: { type: integer }
        assisted: { type: boolean, description: Such rows come after all others }
        interrupted: { type: boolean }
        figures: { $ref: "#/components/schemas/Figures" }
    Summary:
      type: object
      required: [result, game, category, solo, endedAt, racers, challenged, standing]
      properties:
        result: { type: string }
        game: { type: string }
        category: { type: string }
        solo: { type: boolean }
        endedAt: { type: integer }
        racers: { type: integer }
        challenge: { type: string }
        challenged: { type: boolean }
        exposed: { type: boolean }
        cutOff: { type: boolean, description: "The status is timeout because the round ended when a rival stopped, as in a duel" }
        private: { type: boolean, description: A classroom's. It is listed only for a request with the player's token }
        interrupted: { type: boolean }
        daily: { $ref: "#/components/schemas/Daily" }
        standing: { $ref: "#/components/schemas/Standing" }
        figures: { $ref: "#/components/schemas/Figures" }
    Stats:
      type: object
      required: [game, category, played, won, timed, bestMs, meanMs, totalMs, streak, bestStreak, races, raceWins]
      properties:
        game: { type: string }
        category: { type: string }
        played: { type: integer }
        won: { type: integer, description: "The puzzles solved, whatever the rank" }
        races: { type: integer, description: The rounds against another side }
        raceWins: { type: integer, description: The races in which the player's side came first }
        timed: { type: integer, description: "The wins on fresh puzzles, not assisted, interrupted or exposed. Only they make up the times" }
        bestMs: { type: integer }
        meanMs: { type: integer }
        totalMs: { type: integer }
        streak: { type: integer }
        bestStreak: { type: integer }
    MinesReview:
      type: object
      required: [threeBV, cleared, perSecond, clicks, efficiency]
      properties:
        threeBV: { type: integer }
        cleared: { type: integer }
        perSecond: { type: number }
        clicks: { type: integer }
        efficiency: { type: number }
        openings: { type: integer }
        islands: { type: integer }
        zini: { type: integer }
        opens: { type: integer }
        marks: { type: integer }
        chords: { type: integer }
        wasted: { type: integer, description: The clicks that changed nothing }
        noFlags: { type: boolean }
        guessCount: { type: integer, description: The guesses that were made although a cell was provably safe }
        guesses: { type: array, description: The first 5 of them, items: { $ref: "#/components/schemas/Moment" } }
        pauses: { type: array, description: The 3 longest, items: { $ref: "#/components/schemas/Moment" } }
        loss:
          type: object
          description: The position just before the last mine that was hit
          required: [cell, faces, verdict, hint, at, reason, proof]
          properties:
            cell: { type: integer }
            faces: { type: string }
            verdict: { type: string, enum: [forced, mistake, unknown] }
            probability: { type: array, items: { type: number } }
            hint: { type: object, description: As on the socket }
            at: { type: integer, description: When the position came about }
            wentOn: { type: boolean, description: Later moves opened more cells }
            reason: { type: string, enum: [forced, flag, misread, missed, needless, unknown] }
            flag: { type: integer, description: The cell of the wrong flag }
            proof: { $ref: "#/components/schemas/Proof" }
            pattern: { type: string, description: The lesson that would have helped }
    Proof:
      type: object
      description: The fields of a hint, whose numbers prove its cell only together with `mines`
      required: [kind, because, mines]
      properties:
        kind: { type: string, enum: [safe, mine, none] }
        cell: { type: integer }
        because: { type: array, items: { type: integer } }
        usesTotal: { type: boolean }
        exhausted: { type: boolean }
        guess: { type: object }
        mines: { type: array, items: { type: integer }, description: Closed cells that are taken as mines. A single number proves each }
        minesLeft: { type: integer, description: "With `usesTotal`, the total less these and the opened mines. Left out if 0" }
    Moment:
      type: object
      required: [at, ms, cell, faces, move, pattern, proof, hint]
      properties:
        at: { type: integer, description: When the position came about }
        ms: { type: integer, description: How long it stood }
        cell: { type: integer, description: Where the player went on }
        chance: { type: number, description: A guessed cell's chance of a mine }
        pattern: { type: string, description: The lesson that would have helped }
        faces: { type: string, description: The position }
        move: { type: object, description: "The move that ended it, as on the socket" }
        proof: { $ref: "#/components/schemas/Proof" }
        hint: { type: object, description: "As on the socket: the proof's step, with numbers that are enough without its mines" }
    MazeReview:
      type: object
      required: [lessons]
      properties:
        lessons:
          type: array
          items:
            type: object
            required: [at, chose, way, neighbours]
            properties:
              at: { $ref: "#/components/schemas/Country" }
              chose: { $ref: "#/components/schemas/Country" }
              way: { $ref: "#/components/schemas/Country" }
              neighbours: { type: array, items: { $ref: "#/components/schemas/Country" } }
              looksLike: { $ref: "#/components/schemas/Country" }
    Country:
      type: object
      required: [code, flag]
      properties:
        code: { type: string }
        flag: { type: string, description: Empty for Western Sahara }
        unasked: { type: boolean, description: No maze asks about the border with this neighbour }
        why: { type: string, enum: [unusual, alike, unreached], description: "It is disputed, tiny or overseas; the flags look alike; no route reaches it" }
    Border:
      type: object
      required: [from, to, crossed, missed, level, dueAt]
      properties:
        from: { type: string }
        to: { type: string }
        crossed: { type: integer, description: At the first try }
        missed: { type: integer }
        level: { type: integer, description: "From 0, just missed, to 5" }
        dueAt: { type: integer }
    Rating:
      type: object
      required: [game, rating, deviation, duels, provisional]
      properties:
        game: { type: string }
        rating: { type: integer }
        deviation: { type: integer }
        duels: { type: integer }
        provisional: { type: boolean }
    RatingRow:
      type: object
      required: [rank, player, name, rating, duels]
      properties:
        rank: { type: integer }
        player: { type: string }
        name: { type: string }
        rating: { type: integer }
        duels: { type: integer }
    Duel:
      type: object
      required: [at, won, change, rating, results]
      properties:
        at: { type: integer }
        rival: { type: string, description: "Absent once they have erased their data" }
        won: { type: boolean }
        change: { type: integer }
        rating: { type: integer, description: "What it came to" }
        results: { type: array, items: { type: string } }
    Rivalry:
      type: object
      required: [player, name, won, lost]
      properties:
        player: { type: string }
        name: { type: string }
        won: { type: integer }
        lost: { type: integer }
    Duels:
      type: object
      required: [duels, rivals]
      properties:
        duels: { type: array, items: { $ref: "#/components/schemas/Duel" } }
        rivals: { type: array, items: { $ref: "#/components/schemas/Rivalry" } }
    Event:
      type: object
      required: [name, format, settings]
      properties:
        name: { type: string }
        about: { type: string }
        format: { type: string, description: "`swiss`, `knockout` or `open`, or `series` for one that a room has played" }
        settings: { $ref: "#/components/schemas/Settings" }
        rounds: { type: integer }
        heatSize: { type: integer }
        breakMs: { type: integer }
        waitMs: { type: integer }
        deadline: { type: integer }
        listed: { type: boolean }
        classroom: { type: boolean }
        id: { type: string, description: "This and the rest are the server's" }
        state: { type: string, description: "`waiting`, `running` or `over`" }
        createdAt: { type: integer }
        entrants: { type: integer, description: "Their number. A list has no further fields" }
        round: { type: integer, description: "The latest that has been paired" }
        nextAt: { type: integer, description: "When the next is due, or 0" }
        paused: { type: boolean }
        unpaired: { type: boolean, description: The next round waits for entrants who are not checked in }
        closed: { type: boolean, description: "To new entrants" }
        key: { type: string, description: "For an organiser alone" }
        standings: { type: array, items: { $ref: "#/components/schemas/EventStanding" } }
        pairings: { type: array, items: { $ref: "#/components/schemas/Pairing" } }
        own: { $ref: "#/components/schemas/Pairing" }
        acts: { type: array, items: { $ref: "#/components/schemas/EventAct" } }
        may: { type: array, items: { type: string }, description: "What you can do now: `enter`, `checkIn`, `withdraw`, and an organiser's kinds of act" }
    EventStanding:
      type: object
      required: [player, name, status, rank, points]
      properties:
        number: { type: integer, description: "Their place in the order of entry" }
        marks: { type: string, description: "For each puzzle of an open event: `1` solved, `0` tried, `-` not yet" }
        player: { type: string, description: "In a classroom, like `entrant-3` to all but that entrant and the organiser" }
        name: { type: string }
        alias: { type: string, description: "The name that a classroom shows" }
        status: { type: string, description: "`in`, `absent`, `withdrawn` or `disqualified`" }
        rank: { type: integer, description: "Shared when level" }
        points: { type: number }
        buchholz: { type: number }
        timeMs: { type: integer }
        seed: { type: integer }
        wins: { type: integer }
        team: { type: integer }
    Pairing:
      type: object
      required: [number, round, slot, players]
      properties:
        number: { type: integer }
        round: { type: integer }
        slot: { type: integer }
        players: { type: array, items: { type: string } }
        room: { type: string, description: "Absent for a bye" }
        until: { type: integer, description: "When those who have not joined forfeit" }
        result: { type: string }
        places: { type: array, items: { $ref: "#/components/schemas/Place" } }
        corrected: { type: boolean }
        replayed: { type: boolean }
        sealed: { type: boolean, description: "Its result's replay is closed, since others have yet to finish that puzzle" }
        may: { type: array, items: { type: string }, description: "What an organiser can do to it now: `correct`, `replay`" }
    Place:
      type: object
      required: [player, rank, status]
      properties:
        player: { type: string }
        rank: { type: integer, description: "0 for a forfeit, or an unsolved puzzle of an open event" }
        status: { type: string, description: "A racer's, or `absent`, `walkover` or `bye`" }
        timeMs: { type: integer }
        progress: { type: number }
        through: { type: boolean }
    EventAct:
      type: object
      required: [kind]
      properties:
        kind: { type: string }
        at: { type: integer }
        pairing: { type: integer }
        round: { type: integer }
        player: { type: string }
        ranks: { type: object, additionalProperties: { type: integer } }
        name: { type: string }
        deadline: { type: integer }
