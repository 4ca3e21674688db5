openapi: 3.0.3
info:
  title: Flagrace
  version: "1"
  description: >
    Flagrace's JSON routes. Times are milliseconds, and instants are milliseconds since 1970.
    Ignore fields that you do not know. Games are played over the socket: see protocol.md.
    Answers are compressed for a request with `Accept-Encoding: gzip`, unless they hold a secret.
    A token may go in `X-Flagrace-Token` in place of `Authorization`. A private site also needs `X-Flagrace-Password`.
  license: { name: MIT }
paths:
  /healthz:
    get:
      summary: Whether the server is up
      responses:
        "200":
          description: It is
          content: { application/json: { schema: { $ref: "#/components/schemas/NodesHealth" } } }
  /api/results/{result}:
    get:
      summary: A stored result, as `flagrace verify` takes it
      parameters: [$ref: "#/components/parameters/result"]
      responses:
        "200":
          description: The result
          content: { application/json: { schema: { $ref: "#/components/schemas/Result" } } }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
  /api/results/{result}/replay:
    get:
      summary: What each move did. Refused with `closed` while a daily puzzle's day lasts
      parameters:
        - $ref: "#/components/parameters/result"
        - { name: leaders, in: query, description: Only the first two boards and their standings, schema: { type: boolean, default: false } }
        - name: mostBoards
          in: query
          description: If the result has more boards than this, each track has only its first view, with no frames and no moves
          schema: { type: integer, minimum: 0 }
      responses:
        "200":
          description: The result without its moves, and a track for each racer
          content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } }
        "304": { $ref: "#/components/responses/Unchanged" }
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
        "304": { $ref: "#/components/responses/Unchanged" }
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
        "304": { $ref: "#/components/responses/Unchanged" }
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
          content: { application/json: { schema: { $ref: "#/components/schemas/DailyTable" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}:
    get:
      summary: A player's statistics, for up to 500 categories, and 20 latest results
      parameters: [$ref: "#/components/parameters/player"]
      responses:
        "200":
          description: Empty for a player with no results
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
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
          content: { application/json: { schema: { $ref: "#/components/schemas/History" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/players/{player}/trend/{game}/{category}:
    get:
      summary: How a player's timed wins have gone, among their latest 50,000 wins in the category
      parameters:
        - $ref: "#/components/parameters/player"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/category"
        - { name: last, in: query, description: Only that many of the latest wins, schema: { type: integer, minimum: 1, maximum: 50000 } }
        - $ref: "#/components/parameters/noFlags"
      responses:
        "200":
          description: The values are `timeMs`, and for Minesweeper `perSecond` and `efficiency`
          content: { application/json: { schema: { $ref: "#/components/schemas/Trend" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/challenges/{challenge}:
    get:
      summary: The game and options of a challenge
      parameters: [$ref: "#/components/parameters/challenge"]
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        "304": { $ref: "#/components/responses/Unchanged" }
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
        "304": { $ref: "#/components/responses/Unchanged" }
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
          content: { application/json: { schema: { $ref: "#/components/schemas/Imported" } } }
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
        - { name: seed, in: query, description: 32 hex digits. Its exercise has an ETag and may change between releases, schema: { type: string } }
      responses:
        "200":
          description: A position, with flags on the mines that are taken as known
          content: { application/json: { schema: { $ref: "#/components/schemas/MinesExercise" } } }
        "304": { $ref: "#/components/responses/Unchanged" }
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
                  countries: { type: array, items: { $ref: "#/components/schemas/MazeAtlasEntry" } }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
  /api/live:
    get:
      summary: What you may watch now, the best first. With a token, that includes the games of your groups
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 0, maximum: 24, default: 24 } }
        - { name: event, in: query, description: Only this event's races, schema: { type: string } }
        - { name: player, in: query, description: Only this player's games, schema: { type: string } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Live" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/live/highlights:
    get:
      summary: Public results that are worth watching. They are worked out at most twice a minute
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Highlights" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/live/bots/{game}:
    get:
      summary: A new race among four bots, which is stored nowhere
      parameters: [$ref: "#/components/parameters/game"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Replay" } } } }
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
                  rooms: { type: array, items: { $ref: "#/components/schemas/Listing" } }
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
  /api/rooms/{code}/seat:
    get:
      summary: Whether a room is waiting for you. Someone else's room and no room at all get the same answer
      security: [token: []]
      parameters:
        - { name: code, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The seat
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Seat" }
        default: { $ref: "#/components/responses/Error" }
  /api/me/days:
    get:
      summary: Your tries at today's puzzles, and your streak of days
      security: [token: []]
      responses:
        "200":
          description: The days
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Days" }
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
              schema: { type: object, required: [borders], properties: { borders: { type: array, items: { $ref: "#/components/schemas/MazeBorderRecord" } } } }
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
                  borders: { type: array, items: { $ref: "#/components/schemas/MazeBorderRecord" } }
                  ratings: { type: array, items: { $ref: "#/components/schemas/Rating" } }
                  reports: { type: array, description: Those that are open about you, items: { $ref: "#/components/schemas/ModerationReport" } }
                  groups: { type: array, items: { $ref: "#/components/schemas/GroupExport" } }
                  passkeys: { type: integer, description: How many you have }
                  banned: { type: boolean }
                  erasedAt: { type: integer, description: "When the player last erased their data, or 0" }
                  leftDuels: { $ref: "#/components/schemas/DuelLeaving" }
                  duels: { type: object, description: By game, additionalProperties: { type: array, items: { $ref: "#/components/schemas/Duel" } } }
                  events: { type: array, items: { $ref: "#/components/schemas/Event" } }
                  results: { type: array, items: { $ref: "#/components/schemas/Result" } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Erase all your results, ratings, entries, memberships and passkeys, and your seats, name and chat in open rooms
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
          content: { application/json: { schema: { type: object, required: [listed, own], properties: { listed: { type: array, items: { $ref: "#/components/schemas/EventSummary" } }, own: { type: array, items: { $ref: "#/components/schemas/EventSummary" } } } } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      summary: Make an event, as its organiser. events.md has the fields and their limits
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/EventPlan" } } } }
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
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
    put:
      summary: Replace the plan of an event of yours that has not started
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/EventPlan" } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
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
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Entrant" } } } }
      responses:
        "200": { $ref: "#/components/responses/Event" }
        "204": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    patch:
      summary: Correct your name, until the event is over. It may have 24 characters, or in a classroom 60
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } } }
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
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } } }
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
          content: { application/json: { schema: { type: object, required: [borders], properties: { borders: { type: array, items: { $ref: "#/components/schemas/MazeBorderRecord" } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/events/{event}/practice:
    post:
      summary: A challenge through the borders that a classroom has missed most. For the organiser, and for anyone once it is over
      security: [token: []]
      parameters: [$ref: "#/components/parameters/event"]
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Error" }
  /api/groups:
    get:
      summary: Your groups, with how many are in the room of each
      security: [token: []]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { type: object, required: [groups], properties: { groups: { type: array, items: { $ref: "#/components/schemas/GroupSummary" } } } } } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      summary: Make a group, as its owner. groups.md has the limits
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/NewGroup" } } } }
      responses:
        "200": { $ref: "#/components/responses/Group" }
        default: { $ref: "#/components/responses/Error" }
  /api/invitations/{invite}:
    get:
      summary: The group that an invitation is to
      parameters: [{ name: invite, in: path, required: true, schema: { type: string } }]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Invitation" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}:
    get:
      summary: A group of yours, with this month's table
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { $ref: "#/components/responses/Group" }
        default: { $ref: "#/components/responses/Error" }
    patch:
      summary: Change a group that you own
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/GroupChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Group" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Delete a group that you own, with its tables and events. Its results stay their racers'
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/tables:
    get:
      summary: The table of all time, and past months' champions
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/GroupTables" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/members:
    post:
      summary: Join
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/NewMember" } } } }
      responses:
        "200": { $ref: "#/components/responses/Group" }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/members/{player}:
    patch:
      summary: Change a member
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group", $ref: "#/components/parameters/player"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/MemberChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Group" }
        "204": { description: You are then no member }
        default: { $ref: "#/components/responses/Error" }
    delete:
      summary: Leave, or as an owner remove someone
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group", $ref: "#/components/parameters/player"]
      responses:
        "200": { $ref: "#/components/responses/Group" }
        "204": { description: You are then no member }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/calls:
    post:
      summary: Call the other members to the group's room, or challenge one to a duel
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Beckoning" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/RoomCode" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/daily:
    post:
      summary: The room of your one try at the group's puzzle of the day
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/RoomCode" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/events:
    get:
      summary: The group's latest 100 events, and its season's table
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Season" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/rosters:
    post:
      summary: Read pasted names. Nothing is stored
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pasted" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/GroupRoster" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/pupils:
    post:
      summary: Add pupils to a class that you own, each with a card
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/NewPupils" } } } }
      responses:
        "200": { $ref: "#/components/responses/Group" }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/report:
    get:
      summary: Each pupil's part in each assignment. A pupil gets only their own
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/ClassReport" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/csv:
    get:
      summary: The same with the puzzles solved. The cell of a pupil who has not begun is empty
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group", $ref: "#/components/parameters/locale"]
      responses:
        "200": { description: The answer, content: { text/csv: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/groups/{group}/borders:
    get:
      summary: The borders that a class has met in all its assignments, for an owner
      security: [token: []]
      parameters: [$ref: "#/components/parameters/group"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { type: object, required: [borders], properties: { borders: { type: array, items: { $ref: "#/components/schemas/MazeBorderRecord" } } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/versus/{player}:
    get:
      summary: The races in which you have beaten a player, and lost to them
      security: [token: []]
      parameters: [$ref: "#/components/parameters/player"]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/Versus" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/devices:
    get:
      summary: How else you can get in
      security: [token: []]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/OwnDevices" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/codes:
    post:
      summary: A code that adds a device, good once and for five minutes
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/DeviceOffer" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/DeviceCode" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/codes:
    post:
      summary: Exchange a device's code or a pupil's card for a token
      parameters: [{ name: language, in: query, description: That of a pupil's made-up name, schema: { type: string } }]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/DeviceCode" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/DevicesPass" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/sign-out:
    post:
      summary: End all your tokens, codes and passkeys, and get a new token
      security: [token: []]
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/DevicesPass" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/passkeys/challenge:
    get:
      summary: What a passkey is to sign, good for five minutes
      responses:
        "200": { description: The answer, content: { application/json: { schema: { type: object, required: [challenge], properties: { challenge: { type: string } } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/me/passkeys:
    post:
      summary: Add a passkey, whose user handle is the 16 bytes of your id. Only the site's own page may
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/DeviceOffer" } } } }
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Error" }
  /api/passkeys:
    post:
      summary: Exchange a passkey's answer for a token. Only the site's own page may
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/DeviceOffer" } } } }
      responses:
        "200": { description: The answer, content: { application/json: { schema: { $ref: "#/components/schemas/DevicesPass" } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/games:
    get:
      summary: The games, with a JSON Schema of their options, and the options of each category that has leaderboards
      responses:
        "200":
          description: The games
          content: { application/json: { schema: { type: object, properties: { games: { type: array, items: { $ref: "#/components/schemas/GameEntry" } } } } } }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
  /api/openapi.yaml:
    get:
      summary: This description
      responses:
        "200": { description: It is YAML }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
  /api/socket.schema.json:
    get:
      summary: A JSON Schema of the socket's requests and messages
      responses:
        "200":
          description: The schema
          content: { application/json: { schema: { type: object } } }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }
  /api/site:
    get:
      summary: The site's own name, and its notice on contact and privacy
      responses:
        "200":
          description: Either may be empty
          content: { application/json: { schema: { type: object, properties: { name: { type: string }, notice: { type: string } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/site/backups:
    get:
      summary: How long automatic backups keep what has been erased
      responses:
        "200":
          description: It is 0 if none are made
          content: { application/json: { schema: { type: object, properties: { holdMs: { type: integer } } } } }
        default: { $ref: "#/components/responses/Error" }
  /api/reports:
    post:
      summary: Report to the operator a `name` (player, and room if they are in one), a line of `chat` (room, player, at), an `event`, a `group`, or a `result` (and which player in it)
      security: [token: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Complaint" } } } }
      responses:
        "204": { description: Reported }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/sign-in:
    post:
      summary: Use up the link that `flagrace admin` has printed. `key` is its fragment
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } } }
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
          content: { application/json: { schema: { $ref: "#/components/schemas/Overview" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/held/{result}:
    get:
      summary: The `replay` and the `review` of a run that is held, even while its puzzle is closed
      security: [admin: []]
      parameters: [{ name: result, in: path, required: true, schema: { type: string, format: uuid } }]
      responses:
        "200":
          description: Both are as a result's own routes give them
          content: { application/json: { schema: { $ref: "#/components/schemas/HeldReplay" } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/backup:
    get:
      summary: A fresh backup, as `flagrace backup` makes it
      security: [admin: []]
      responses:
        "200":
          description: A whole data file
          content: { application/octet-stream: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Error" }
  /api/admin/acts:
    post:
      summary: Act as the operator. admin.md lists the kinds
      security: [admin: []]
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/ModerationAct" } } } }
      responses:
        "200":
          description: What the admin page shows. admin.md describes it; its fields may change with the page
          content: { application/json: { schema: { $ref: "#/components/schemas/Overview" } } }
        default: { $ref: "#/components/responses/Error" }
components:
  securitySchemes:
    admin: { type: http, scheme: bearer, description: The token of a sign-in }
    token: { type: http, scheme: bearer, description: The token from the socket's `welcome` }
  parameters:
    result: { name: result, in: path, required: true, schema: { type: string } }
    player: { name: player, in: path, required: true, schema: { type: string } }
    event: { name: event, in: path, required: true, schema: { type: string } }
    group: { name: group, in: path, required: true, schema: { type: string } }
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
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Settings:
      description: Settings, as `create` takes them
      content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } }
    Unchanged:
      description: "The `ETag` that was sent in `If-None-Match` still holds"
    Done:
      description: "Done, for a request with the header `Prefer: return=minimal`"
    Event:
      description: The event as it stands
      content: { application/json: { schema: { $ref: "#/components/schemas/Event" } } }
    Group:
      description: The group as it stands
      content: { application/json: { schema: { $ref: "#/components/schemas/Group" } } }
    File:
      description: The file
      content: { application/octet-stream: { schema: { type: string, format: binary } } }
    Table:
      description: A page, in rank order. The last has no `next`
      content: { application/json: { schema: { $ref: "#/components/schemas/Table" } } }
  schemas: # Code generated from the Go source by "make generate". DO NOT EDIT.
    BackupState:
      type: object
      description: "A State is how one node's backups stand."
      required: [everyMs, at, bytes, kept, dir]
      properties:
        everyMs: { type: integer, description: "`everyMs` is 0 if none are made." }
        at: { type: integer, description: "`at` and `bytes` are the latest one's, if `kept` is not 0." }
        bytes: { type: integer }
        kept: { type: integer }
        dir: { type: string }
        failure: { type: string }
    Beckoning:
      type: object
      description: "A beckoning is to the group's room, for all who are not there. With a player, it challenges that member to a duel."
      properties:
        player: { type: string }
        decline: { type: boolean, description: "`decline` tells that member instead that their own challenge is not taken up." }
    Champions:
      type: object
      description: "Champions are those who came first in a month."
      required: [month, lines]
      properties:
        month: { type: string }
        lines: { type: array, items: { $ref: "#/components/schemas/GroupLine" } }
    Claim:
      type: object
      description: "A claim shows a secret from a link."
      required: [key]
      properties:
        key: { type: string }
    ClassReport:
      type: object
      description: "A ClassReport has each pupil's part in each of a class's assignments, the earliest first."
      required: [assignments, pupils]
      properties:
        assignments: { type: array, items: { $ref: "#/components/schemas/EventSummary" } }
        pupils: { type: array, items: { $ref: "#/components/schemas/PupilReport" } }
    Complaint:
      type: object
      description: "A complaint says what a player reports. The words that go to the operator are looked up here, so that nobody can forge a quotation."
      required: [kind]
      properties:
        kind: { type: string }
        player: { type: string }
        room: { type: string }
        at: { type: integer }
        event: { type: string }
        group: { type: string }
        result: { type: string }
    Correction:
      type: object
      required: [name]
      properties:
        name: { type: string }
    Daily:
      type: object
      description: "Daily marks a try at a daily puzzle."
      required: [date, opensAt]
      properties:
        date: { type: string, description: "`date` is a day in UTC, like 2027-01-31." }
        opensAt: { type: integer, description: "`opensAt` is the day's end. Until then the puzzle and all moves stay closed." }
        try: { type: string, description: "`try` tells one player's tries apart." }
        practice: { type: boolean, description: "`practice` marks a try after the first, which counts for nothing." }
    DailyTable:
      type: object
      description: "A DailyTable is one day's puzzle of one game, with its first tries."
      required: [date, game, puzzle, opensAt, rows]
      properties:
        date: { type: string }
        game: { type: string }
        puzzle: { type: object }
        opensAt: { type: integer, description: "`opensAt` is when the day ends and its results are opened." }
        rows: { type: array, items: { $ref: "#/components/schemas/Row" } }
        next: { type: string, description: "`next` asks for the following page, and is absent on the last." }
        own: { allOf: [{ $ref: "#/components/schemas/Row" }], description: "`own` is the row of the player who was asked about, wherever it stands." }
        tried: { type: boolean, description: "`tried` says that this player has used a daily try, which has no row. It is told only to a request with their token." }
        held: { type: boolean, description: "`held` says that this is because the try waits for review." }
    Days:
      type: object
      description: "Days are a player's part in the daily puzzles."
      required: [today, streak]
      properties:
        today: { type: object, additionalProperties: { $ref: "#/components/schemas/Row" }, description: "`today` maps a game to the player's try at today's puzzle, if they have begun it." }
        streak: { type: integer, description: "`streak` counts the days in a row, up to today or yesterday, on which they tried a daily puzzle. Days are UTC's." }
    DeviceCode:
      type: object
      description: "A deviceCode is good once, until an instant. In a request, it may be in any case or spacing, or be a pupil's card."
      required: [code]
      properties:
        code: { type: string }
        until: { type: integer }
    DeviceOffer:
      type: object
      description: "A deviceOffer has the name that the next device is to play under. With a passkey, it is the answer of the browser as WebAuthn writes it in JSON."
      properties:
        name: { type: string }
        passkey: { type: object }
    DevicesPass:
      type: object
      description: "A Pass makes a device a player."
      required: [player, token]
      properties:
        player: { type: string }
        token: { type: string }
        name: { type: string, description: "`name` is the one that they had on the device that let this one in, if it said." }
        pupil: { type: string, description: "`pupil` is the name on a class's roster, for the device to show its own user. `name` is then a made-up one." }
        erasedAt: { type: integer, description: "`erasedAt` is as in the socket's welcome." }
    Duel:
      type: object
      description: "A Duel is one player's record of a duel that has moved their rating."
      required: [at, won, change, rating, results]
      properties:
        at: { type: integer }
        rival: { type: string, description: "`rival` is absent once they have erased their data." }
        won: { type: boolean }
        change: { type: integer, description: "`change` is what it did to the player's rating, and `rating` what that came to." }
        rating: { type: integer }
        results: { type: array, items: { type: string } }
    DuelLeaving:
      type: object
      description: "Leaving is how often a player has left a duel unplayed, each within a day of the last, as it is stored."
      required: [times, at, duel]
      properties:
        times: { type: integer }
        at: { type: integer, description: "`at` and `duel` are those of the latest time." }
        duel: { type: string }
    Duels:
      type: object
      description: "Duels are a player's latest at one game, newest first, and the rivals whom they met most in them."
      required: [duels, rivals]
      properties:
        duels: { type: array, items: { $ref: "#/components/schemas/Duel" } }
        rivals: { type: array, items: { $ref: "#/components/schemas/Rivalry" } }
    EngineGuess:
      type: object
      description: "A Guess is a cell with its chance of holding a mine."
      required: [cell, chance]
      properties:
        cell: { type: integer }
        chance: { type: number }
    EngineHint:
      type: object
      description: "A Hint is something that the player could have proved."
      required: [kind, because]
      properties:
        kind: { type: string, description: "`kind` is \"safe\", \"mine\" or \"none\"." }
        cell: { type: integer, description: "`cell` is absent when `kind` is \"none\"." }
        because: { type: array, items: { type: integer }, description: "`because` lists clues that are enough for the proof." }
        usesTotal: { type: boolean, description: "`usesTotal` says that the proof also needs the total number of mines." }
        exhausted: { type: boolean, description: "`exhausted` says that the work budget ran out, so a proof may have been missed." }
        guess: { allOf: [{ $ref: "#/components/schemas/EngineGuess" }], description: "`guess` is the best cell to try when none is safe for sure, which is not always the safest." }
    EngineMove:
      type: object
      description: "A Move is one action on one cell, whose index is y*width + x."
      required: [action, cell]
      properties:
        action: { type: string }
        cell: { type: integer }
        mark: { type: string }
    Entrant:
      type: object
      description: "An entrant says under which name they enter an event."
      properties:
        name: { type: string }
        language: { type: string, description: "`language` is that of the name that a classroom makes up." }
    Error:
      type: object
      description: "An Error refuses a request, which has then changed nothing."
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string, description: "`message` is an English sentence that names the cause." }
        expected: { type: integer, description: "`expected` goes with OutOfOrder: the n that the next move must have." }
        room: { type: string, description: "`room` goes with WrongPassword: the code that was found in what was typed." }
        name: { type: string, description: "`name` goes with Waiting: the one by which the host sees the sender." }
        reason: { type: string, description: "`reason` narrows some codes down, for a client that explains them in its own language. `most` is the largest value that would do, if the reason has one." }
        most: { type: integer }
        detail: { type: string, description: "`detail` goes with the reason too_few_countries: the codes of those to add, with spaces between them. With blocked_words about an event, it is the word as it was typed." }
        retryAfter: { type: integer, description: "`retryAfter` may go with RateLimited: the seconds after which the request is worth sending again." }
    Event:
      type: object
      description: "An Event is a tournament, an assignment or a series, as one viewer may see it."
      required: [id, name, format, settings, state, createdAt, entrants, round, nextAt, standings, pairings, acts]
      properties:
        id: { type: string }
        name: { type: string }
        about: { type: string }
        format: { type: string, description: "It is one of \"swiss\", \"knockout\", \"roundRobin\", \"open\", \"series\"." }
        settings: { $ref: "#/components/schemas/Settings" }
        rounds: { type: integer, description: "`rounds` is the number of puzzles in an open event. Left out of a Swiss, it follows from the number of entrants." }
        heatSize: { type: integer, description: "`heatSize` is the most who race in one heat of a knockout." }
        breakMs: { type: integer, description: "`breakMs` is the time between rounds, and `waitMs` how long a round waits for those who have not come." }
        waitMs: { type: integer }
        deadline: { type: integer, description: "`deadline` is the instant at which an open event ends." }
        tries: { type: integer, description: "`tries` is how often an open event lets a puzzle be tried until it is solved, if more than once." }
        startsAt: { type: integer, description: "`startsAt` is an instant at which it starts by itself." }
        group: { type: string, description: "`group` is one whose members alone may enter. With `weekly`, the event comes again each week at the same time in `zone`, which is the group's unless it is given." }
        weekly: { type: boolean }
        zone: { type: string }
        listed: { type: boolean, description: "`listed` lets anyone find the event. Otherwise it takes its link." }
        classroom: { type: boolean, description: "`classroom` shows the entrants' names, and in an open event their results, to the organiser alone." }
        state: { type: string, description: "It is one of \"waiting\", \"running\", \"over\"." }
        createdAt: { type: integer }
        entrants: { type: integer }
        round: { type: integer, description: "`round` is the latest that has been paired, and `nextAt` when the next one is due, or 0." }
        nextAt: { type: integer }
        paused: { type: boolean }
        unpaired: { type: boolean, description: "`unpaired` says that the next round is due, and cannot be paired until one of those who are absent checks in." }
        closed: { type: boolean, description: "`closed` says that the organiser takes no more entrants." }
        standings: { type: array, items: { $ref: "#/components/schemas/EventStanding" } }
        pairings: { type: array, items: { $ref: "#/components/schemas/Pairing" } }
        acts: { type: array, items: { $ref: "#/components/schemas/EventAct" }, description: "`acts` are what the organiser has done, oldest first." }
        key: { type: string, description: "`key` is sent to an organiser alone, and makes its holder one." }
        own: { allOf: [{ $ref: "#/components/schemas/Pairing" }], description: "`own` is the pairing that the viewer has to play next, if any." }
        may: { type: array, items: { type: string }, description: "`may` lists what the viewer can do now: \"enter\", \"checkIn\" or \"withdraw\", and for an organiser the kinds of EventAct." }
    EventAct:
      type: object
      description: "An EventAct is something that an organiser asks for, or has done. docs/events.md lists the kinds."
      required: [kind]
      properties:
        kind: { type: string }
        at: { type: integer }
        pairing: { type: integer, description: "`pairing` is the number of one, and `round` its round." }
        round: { type: integer }
        player: { type: string }
        ranks: { type: object, additionalProperties: { type: integer }, description: "`ranks` maps a pairing's players to their ranks. One who is left out has forfeited." }
        deadline: { type: integer }
        name: { type: string, description: "`name` is the player's new one." }
    EventPlan:
      type: object
      description: "An EventPlan is what an organiser asks for. The server sends it back with the defaults filled in."
      required: [name, format, settings]
      properties:
        name: { type: string }
        about: { type: string }
        format: { type: string, description: "It is one of \"swiss\", \"knockout\", \"roundRobin\", \"open\", \"series\"." }
        settings: { $ref: "#/components/schemas/Settings" }
        rounds: { type: integer, description: "`rounds` is the number of puzzles in an open event. Left out of a Swiss, it follows from the number of entrants." }
        heatSize: { type: integer, description: "`heatSize` is the most who race in one heat of a knockout." }
        breakMs: { type: integer, description: "`breakMs` is the time between rounds, and `waitMs` how long a round waits for those who have not come." }
        waitMs: { type: integer }
        deadline: { type: integer, description: "`deadline` is the instant at which an open event ends." }
        tries: { type: integer, description: "`tries` is how often an open event lets a puzzle be tried until it is solved, if more than once." }
        startsAt: { type: integer, description: "`startsAt` is an instant at which it starts by itself." }
        group: { type: string, description: "`group` is one whose members alone may enter. With `weekly`, the event comes again each week at the same time in `zone`, which is the group's unless it is given." }
        weekly: { type: boolean }
        zone: { type: string }
        listed: { type: boolean, description: "`listed` lets anyone find the event. Otherwise it takes its link." }
        classroom: { type: boolean, description: "`classroom` shows the entrants' names, and in an open event their results, to the organiser alone." }
    EventStanding:
      type: object
      description: "An EventStanding is one entrant's line."
      required: [number, player, name, status, rank, points]
      properties:
        number: { type: integer, description: "`number` is their place in the order of entry, from 1." }
        player: { type: string, description: "`player` is like \"entrant-3\" in a classroom, to all but that entrant and the organiser." }
        name: { type: string }
        alias: { type: string, description: "`alias` is for a classroom's organiser: the name that everyone else sees." }
        status: { type: string, description: "`status` is \"in\", \"absent\" (not checked in), \"withdrawn\" or \"disqualified\"." }
        rank: { type: integer, description: "`rank` is shared by entrants who are level." }
        points: { type: number }
        buchholz: { type: number, description: "`buchholz` is the sum of the points of those whom they have been paired with in a Swiss. A bye or a forfeit adds their own." }
        timeMs: { type: integer, description: "`timeMs` is the sum for the puzzles that they have solved in an open event." }
        marks: { type: string, description: "`marks` has a character for each puzzle of an open event: \"1\" if they have solved it, \"0\" if they have tried it, and otherwise \"-\"." }
        moreTime: { type: boolean, description: "`moreTime` says that the organiser has doubled their time limit." }
        seed: { type: integer, description: "`seed` is their place at the start of a knockout. `wins` and `team` are as in Score." }
        wins: { type: integer }
        team: { type: integer }
    EventSummary:
      type: object
      description: "An EventSummary is an event as a list shows it."
      required: [id, name, format, settings, state, createdAt, entrants]
      properties:
        id: { type: string }
        name: { type: string }
        about: { type: string }
        format: { type: string, description: "It is one of \"swiss\", \"knockout\", \"roundRobin\", \"open\", \"series\"." }
        settings: { $ref: "#/components/schemas/Settings" }
        rounds: { type: integer, description: "`rounds` is the number of puzzles in an open event. Left out of a Swiss, it follows from the number of entrants." }
        heatSize: { type: integer, description: "`heatSize` is the most who race in one heat of a knockout." }
        breakMs: { type: integer, description: "`breakMs` is the time between rounds, and `waitMs` how long a round waits for those who have not come." }
        waitMs: { type: integer }
        deadline: { type: integer, description: "`deadline` is the instant at which an open event ends." }
        tries: { type: integer, description: "`tries` is how often an open event lets a puzzle be tried until it is solved, if more than once." }
        startsAt: { type: integer, description: "`startsAt` is an instant at which it starts by itself." }
        group: { type: string, description: "`group` is one whose members alone may enter. With `weekly`, the event comes again each week at the same time in `zone`, which is the group's unless it is given." }
        weekly: { type: boolean }
        zone: { type: string }
        listed: { type: boolean, description: "`listed` lets anyone find the event. Otherwise it takes its link." }
        classroom: { type: boolean, description: "`classroom` shows the entrants' names, and in an open event their results, to the organiser alone." }
        state: { type: string, description: "It is one of \"waiting\", \"running\", \"over\"." }
        createdAt: { type: integer }
        entrants: { type: integer }
    Figures:
      type: object
      description: "Figures are a run's engine.Figures, with its speed and efficiency. docs/records.md defines them."
      required: [threeBV, cleared, clicks, perSecond, efficiency, noFlags]
      properties:
        threeBV: { type: integer }
        cleared: { type: integer }
        clicks: { type: integer }
        perSecond: { type: number }
        efficiency: { type: number }
        noFlags: { type: boolean }
    Frame:
      type: object
      description: "A Frame is a move that changed a board."
      required: [at, progress, change]
      properties:
        at: { type: integer }
        progress: { type: number }
        change: { type: object }
        mine: { type: boolean, description: "`mine` says that it hit one." }
        player: { type: string, description: "`player` made the move, on a shared board." }
    GameEntry:
      type: object
      description: "A gameEntry says what one game offers."
      required: [name, daily, quick, options, categories]
      properties:
        name: { type: string }
        daily: { type: object }
        quick: { type: object }
        options: { type: object, description: "`options` is the schema of its \"puzzle\" object." }
        categories: { type: object, additionalProperties: { type: object }, description: "`categories` has the options of each that has leaderboards." }
    Group:
      type: object
      description: "A Group is as one of its members may see it."
      required: [id, name, room, here, zone, game, members, month, table]
      properties:
        id: { type: string }
        name: { type: string }
        room: { type: string, description: "`room` is a code that join takes from its members at any time." }
        here: { type: integer, description: "`here` counts the players who are in that room now." }
        class: { type: boolean, description: "`class` marks a group with a roster, whose pupils' names and results only its owners see." }
        invite: { type: string, description: "`invite` lets anyone join. In a class, only an owner is told it." }
        zone: { type: string, description: "`zone` is the IANA time zone in which its days and months end, and `game` that of its daily puzzle." }
        game: { type: string }
        members: { type: array, items: { $ref: "#/components/schemas/GroupMember" } }
        month: { type: string, description: "`table` is that of this `month`, which is like 2027-01." }
        table: { type: array, items: { $ref: "#/components/schemas/GroupLine" } }
        today: { allOf: [{ $ref: "#/components/schemas/GroupDay" }], description: "`today` is absent in a class. `yesterday` is there if anyone played." }
        yesterday: { $ref: "#/components/schemas/GroupDay" }
    GroupChange:
      type: object
      description: "A groupChange has what an owner sets. What it leaves out stays as it is."
      properties:
        name: { type: string }
        zone: { type: string }
        game: { type: string }
        renewInvite: { type: boolean, description: "`renewInvite` ends the old link, and `newSeason` begins the table of its events anew." }
        newSeason: { type: boolean }
    GroupDay:
      type: object
      description: "A GroupDay is a group's own daily puzzle, with the tries at it in rank order."
      required: [date, endsAt, tries]
      properties:
        date: { type: string }
        endsAt: { type: integer }
        tries: { type: array, items: { $ref: "#/components/schemas/Row" } }
    GroupExport:
      type: object
      description: "An Export is a member's own part in a group."
      required: [id, name, member, allTime]
      properties:
        id: { type: string }
        name: { type: string }
        member: { $ref: "#/components/schemas/GroupMember" }
        former: { type: array, items: { type: string }, description: "`former` lists the other players whose results count in their line." }
        allTime: { type: array, items: { $ref: "#/components/schemas/GroupLine" } }
    GroupLine:
      type: object
      description: "A GroupLine is one member's in a table. Points are as in Score."
      required: [player, name, rank, races, wins, points]
      properties:
        player: { type: string }
        name: { type: string }
        rank: { type: integer, description: "`rank` is shared by members who are level on both points and wins." }
        races: { type: integer }
        wins: { type: integer }
        points: { type: integer }
    GroupMember:
      type: object
      description: "A GroupMember is someone in a group."
      required: [player, name]
      properties:
        player: { type: string }
        name: { type: string }
        owner: { type: boolean }
        here: { type: boolean, description: "`here` says that they are in the group's room." }
        pupil: { type: boolean, description: "`pupil` marks a player whom the class has made. `card` is the code that makes a device that pupil, and only an owner is told it." }
        card: { type: string }
        moreTime: { type: boolean, description: "`moreTime` doubles their time limit in the assignments that they enter. Only an owner is told it." }
    GroupRoster:
      type: object
      description: "A Roster is pasted text as it has been read, for the teacher to check before any pupil is made."
      required: [names, skipped]
      properties:
        names: { type: array, items: { type: string } }
        skipped: { type: array, items: { type: string }, description: "`skipped` has the lines that were taken for a title or a heading." }
    GroupSummary:
      type: object
      description: "A GroupSummary is a group as its member's list shows it."
      required: [id, name, room, here]
      properties:
        id: { type: string }
        name: { type: string }
        room: { type: string, description: "`room` is a code that join takes from its members at any time." }
        here: { type: integer, description: "`here` counts the players who are in that room now." }
        class: { type: boolean, description: "`class` marks a group with a roster, whose pupils' names and results only its owners see." }
    GroupTables:
      type: object
      description: "GroupTables are those that go further back than the month."
      required: [allTime, champions]
      properties:
        allTime: { type: array, items: { $ref: "#/components/schemas/GroupLine" } }
        champions: { type: array, items: { $ref: "#/components/schemas/Champions" }, description: "`champions` are those of past months, the latest first." }
    HeldReplay:
      type: object
      description: "A heldReplay has what a result's own routes would give of a held run."
      required: [replay, review]
      properties:
        replay: { $ref: "#/components/schemas/Replay" }
        review: { type: object }
    Highlights:
      type: object
      description: "Highlights are public results that are worth watching, for when nothing is on."
      required: [closest, best]
      properties:
        closest: { type: array, items: { type: string }, description: "`closest` has recent races, and `best` the fastest solo runs of the week or else of all time." }
        best: { type: array, items: { type: string } }
    History:
      type: object
      description: "A History is a page of one player's results, newest first."
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/Summary" } }
        next: { type: string, description: "`next` asks for the following page, and is absent on the last." }
    Imported:
      type: object
      description: "An imported file is a challenge, and has a run if it is a replay."
      properties:
        game: { type: string }
        puzzle: { type: object, description: "`puzzle` holds the game's own options." }
        challenge: { type: string, description: "`challenge` is a code to play in the next round. It is never sent back." }
        ghost: { allOf: [{ $ref: "#/components/schemas/Run" }], description: "`ghost` is a recorded run to race in the next round, on its own puzzle." }
        daily: { type: boolean, description: "`daily`, in a solo Create, plays the game's puzzle of the day by fixed rules." }
        date: { type: string, description: "`date` may go with `daily`. If it is not today's in UTC, no try is used and the answer is DayOver." }
        play: { type: string, description: "`play` says who shares a board. The server leaves out PlayRace. It is one of \"race\", \"coop\", \"teams\"." }
        teams: { type: integer, description: "`teams` is how many there are under PlayTeams." }
        lives: { type: integer, description: "`lives` is how many mines put a shared board out, under OnMineOut." }
        onMine: { type: string, description: "It is one of \"out\", \"penalty\"." }
        watch: { type: string, description: "It is one of \"fair\", \"live\", \"delayed\", \"progress\"." }
        delayMs: { type: integer, description: "`delayMs` is how far boards run behind under WatchDelayed." }
        ahead: { type: boolean, description: "`ahead`, when false, has no faces sent ahead, whatever a Hello asks. The server leaves out true." }
        hints: { type: boolean, description: "`hints` are on by default in solo, and off in a race." }
        countdownMs: { type: integer }
        series: { $ref: "#/components/schemas/Series" }
        timeLimitMs: { type: integer, description: "`timeLimitMs` ends a race. Solo has no limit." }
        run: { $ref: "#/components/schemas/ImportedRun" }
    ImportedRun:
      type: object
      description: "An importedRun is all that a page needs to show a replay file, and to race it."
      required: [won, timeMs, threeBV, name, replay, review]
      properties:
        won: { type: boolean }
        timeMs: { type: integer }
        threeBV: { type: integer }
        name: { type: string }
        recording: { type: string, description: "`recording` goes in a room's settings, as the ghost's. It is absent for a run that is too long." }
        replay: { $ref: "#/components/schemas/Replay" }
        review: { type: object }
    Invitation:
      type: object
      description: "An invitation is what someone who has a group's link learns before they join."
      required: [id, name, members, joined]
      properties:
        id: { type: string }
        name: { type: string }
        members: { type: integer }
        joined: { type: boolean, description: "`joined` says that the reader is a member." }
    Listing:
      type: object
      description: "A Listing is a room that anyone may find."
      required: [code, game, category, phase, host, players, spectators, password]
      properties:
        code: { type: string }
        game: { type: string }
        category: { type: string }
        phase: { type: string, description: "It is one of \"lobby\", \"countdown\", \"playing\", \"ended\"." }
        host: { type: string }
        players: { type: integer }
        spectators: { type: integer }
        password: { type: boolean }
    Live:
      type: object
      description: "Live is what the caller may watch now."
      required: [playing, games]
      properties:
        playing: { type: integer, description: "`playing` counts the people who have a player's seat in any room, whether or not it can be watched." }
        games: { type: array, items: { $ref: "#/components/schemas/LiveGame" }, description: "`games` has the best first." }
    LiveGame:
      type: object
      description: "A LiveGame is a room that can be watched."
      required: [watch, kind, game, category, phase, racers, count, spectators, interest]
      properties:
        watch: { type: string, description: "`watch` is a code that join takes, and that lets nobody play." }
        kind: { type: string, description: "It is one of \"room\", \"quick\", \"duel\", \"event\", \"group\", \"solo\"." }
        game: { type: string }
        category: { type: string }
        phase: { type: string, description: "It is one of \"lobby\", \"countdown\", \"playing\", \"ended\"." }
        racers: { type: array, items: { $ref: "#/components/schemas/LiveRacer" }, description: "`racers` has the first few of `count`." }
        count: { type: integer }
        spectators: { type: integer }
        event: { type: string, description: "`event` and `title` are set for an event's race." }
        title: { type: string }
        private: { type: boolean, description: "`private` says that it is shown to the caller as a member of a group, and that joining it needs their token." }
        interest: { type: integer, description: "`interest` runs from 0, for a room in which no round is on or due, to 5 for a final or a match point." }
    LiveRacer:
      type: object
      description: "A LiveRacer is someone in a LiveGame."
      required: [player, name]
      properties:
        player: { type: string }
        name: { type: string }
        bot: { type: boolean }
    MazeAtlasEntry:
      type: object
      required: [code, flag, regions, neighbours]
      properties:
        code: { type: string }
        flag: { type: string, description: "`flag` is empty for a neighbour that has none in the game." }
        unasked: { type: boolean, description: "`unasked` marks a neighbour whose border no maze asks about." }
        why: { type: string, description: "`why` is then \"unusual\" (disputed, tiny or overseas), \"alike\" (the flags are) or \"unreached\" (by any route)." }
        regions: { type: array, items: { type: string } }
        neighbours: { type: array, items: { $ref: "#/components/schemas/MazeCountry" } }
    MazeBorderRecord:
      type: object
      description: "A borderRecord is what a player's runs say of one border."
      required: [from, to, crossed, missed, level, dueAt]
      properties:
        from: { type: string }
        to: { type: string }
        crossed: { type: integer, description: "`crossed` counts the times that it was crossed at the first try." }
        missed: { type: integer }
        level: { type: integer, description: "`level` runs from 0, for one that has just been missed, to 5." }
        dueAt: { type: integer }
    MazeChange:
      type: object
      description: "Change is what has been added to a view."
      required: [walked, places]
      properties:
        walked: { type: array, items: { type: integer } }
        places: { type: object, additionalProperties: { type: string } }
        misses: { type: array, items: { $ref: "#/components/schemas/MazeMiss" } }
    MazeCountry:
      type: object
      description: "A Country is an ISO 3166 alpha-2 code with the name of its flag's picture."
      required: [code, flag]
      properties:
        code: { type: string }
        flag: { type: string, description: "`flag` is empty for a neighbour that has none in the game." }
        unasked: { type: boolean, description: "`unasked` marks a neighbour whose border no maze asks about." }
        why: { type: string, description: "`why` is then \"unusual\" (disputed, tiny or overseas), \"alike\" (the flags are) or \"unreached\" (by any route)." }
    MazeLesson:
      type: object
      description: "A Lesson gives the real neighbours of a country."
      required: [at, chose, way, neighbours]
      properties:
        at: { $ref: "#/components/schemas/MazeCountry" }
        chose: { allOf: [{ $ref: "#/components/schemas/MazeCountry" }], description: "`chose` is the mine, and `way` the neighbour that the path went on to." }
        way: { $ref: "#/components/schemas/MazeCountry" }
        neighbours: { type: array, items: { $ref: "#/components/schemas/MazeCountry" }, description: "`neighbours` are all that have a land border with `at`." }
        looksLike: { allOf: [{ $ref: "#/components/schemas/MazeCountry" }], description: "`looksLike` is a neighbour whose flag the mine's may have been taken for." }
    MazeMiss:
      type: object
      description: "A Miss is a step onto a mine. The path may bend back beside itself, so a cell that is a mine from one side can be the way on from another."
      required: [from, cell]
      properties:
        from: { type: integer }
        cell: { type: integer }
    MazeOptions:
      type: object
      description: "Options is the \"puzzle\" object of a room's settings."
      properties:
        region: { type: string, description: "`region` is world (the default), europe, africa, asia or americas; or chosen, which goes with `countries`." }
        size: { type: integer, description: "`size` is the cells a side: 4 or 5 (the default), 6 outside the Americas, and 7 in Africa, World and among chosen countries." }
        showNames: { type: boolean, description: "`showNames` shows every name from the start." }
        showMap: { type: boolean, description: "`showMap` has a page show the countries that have been walked on a map. A view says so, and tells no more." }
        countries: { type: string, description: "`countries` has the ISO 3166 codes of those that the route may go through, with spaces between them." }
        generator: { type: integer, description: "`generator` is 1 or 2. Without it a seed gives the maze that it always gave. Rooms deal with 2, and never send it back." }
    MazeReview:
      type: object
      description: "Review has a lesson for each country where a run went wrong."
      required: [lessons]
      properties:
        lessons: { type: array, items: { $ref: "#/components/schemas/MazeLesson" } }
    MazeSolution:
      type: object
      description: "Solution is a whole puzzle, as a result and \"flagrace generate\" give it."
      required: [width, height, grid, path, seed, challenge]
      properties:
        width: { type: integer }
        height: { type: integer }
        grid: { type: array, items: { type: string }, description: "`grid` has an ISO 3166 alpha-2 code for each cell." }
        path: { type: array, items: { type: integer } }
        seed: { type: string }
        challenge: { type: string }
    MazeView:
      type: object
      description: "View is a board as its player sees it."
      required: [width, height, length, flags, walked, places, misses]
      properties:
        width: { type: integer }
        height: { type: integer }
        length: { type: integer, description: "`length` is the number of cells in the whole path." }
        flags: { type: array, items: { type: string }, description: "`flags` has a picture's name for each cell." }
        walked: { type: array, items: { type: integer }, description: "`walked` lists cells in order, from 0." }
        places: { type: object, additionalProperties: { type: string }, description: "`places` gives the ISO 3166 alpha-2 code of each cell whose name may be shown." }
        misses: { type: array, items: { $ref: "#/components/schemas/MazeMiss" } }
        showMap: { type: boolean, description: "`showMap` is the option of that name." }
    MemberChange:
      type: object
      description: "A memberChange is an owner's to make, but members may change their own names."
      properties:
        name: { type: string }
        owner: { type: boolean }
        moreTime: { type: boolean }
        renewCard: { type: boolean, description: "`renewCard` gives a pupil a new card, and signs out their devices." }
        sameAs: { type: string, description: "`sameAs` is another member who is the same person. This one's results go to that line, and this one leaves." }
    MinesChange:
      type: object
      description: "Change gives the new face of each cell that has changed."
      required: [cells, faces]
      properties:
        cells: { type: array, items: { type: integer } }
        faces: { type: string }
        ahead: { allOf: [{ $ref: "#/components/schemas/MinesChange" }], description: "`ahead` has those that have newly been proved safe, as in a View." }
    MinesExercise:
      type: object
      description: "An exercise is a position from a random game at which one pattern is the easiest way on."
      required: [view, proof, answers, faces, because, probability]
      properties:
        view: { allOf: [{ $ref: "#/components/schemas/MinesView" }], description: "`view` has flags on the mines that are taken as known." }
        proof: { allOf: [{ $ref: "#/components/schemas/EngineHint" }], description: "`proof` is the solver's hint, with the pattern's numbers as its clues." }
        answers: { type: array, items: { type: integer }, description: "`answers` are the cells that are right to open, or in the first lesson to flag. `faces` has what each then shows, but for a guess." }
        faces: { type: string }
        because: { type: array, items: { type: array, items: { type: integer } }, description: "`because` has for each answer the numbers that prove it." }
        probability: { type: array, items: { type: number }, description: "`probability` is each cell's chance of holding a mine." }
    MinesLoss:
      type: object
      description: "A Loss is what could be known just before a mine was opened."
      required: [cell, faces, verdict, hint, at, reason, proof]
      properties:
        cell: { type: integer }
        faces: { type: string, description: "`faces` is the board as it stood." }
        verdict: { type: string, description: "`verdict` is \"forced\" if no cell was provably safe, and this one not provably a mine; else \"mistake\"; or \"unknown\" if the solver's budget ran out." }
        probability: { type: array, items: { type: number }, description: "`probability` is each cell's chance of holding a mine." }
        hint: { allOf: [{ $ref: "#/components/schemas/EngineHint" }], description: "`hint` is the one that would have been given." }
        at: { type: integer, description: "`at` is when the position came about." }
        wentOn: { type: boolean, description: "`wentOn` says that later moves opened more cells, so the run's last board is no picture of this position." }
        reason: { type: string, description: "`reason` is \"forced\", \"flag\", \"misread\", \"missed\", \"needless\" or \"unknown\"." }
        flag: { type: integer, description: "`flag` is the wrong flag, if that is the reason." }
        proof: { allOf: [{ $ref: "#/components/schemas/MinesProof" }], description: "`proof` shows that the wrong flag's cell was safe, or else that `cell` was a mine, or else the way on that there was." }
        pattern: { type: string, description: "`pattern` names the lesson that would have helped, unless the reason is unknown." }
    MinesMoment:
      type: object
      description: "A moment is a position in a run that is worth another look."
      required: [at, ms, cell, faces, move, pattern, proof, hint]
      properties:
        at: { type: integer, description: "`at` is when the position stood, and `ms` how long it was until the next move that changed it." }
        ms: { type: integer }
        cell: { type: integer, description: "`cell` is that move's, or for a guess the cell that it opened." }
        chance: { type: number, description: "`chance` is a guessed cell's of holding a mine." }
        faces: { type: string, description: "`faces` is the position, and `move` the one that ended it." }
        move: { $ref: "#/components/schemas/EngineMove" }
        pattern: { type: string, description: "`pattern` names the lesson that would have helped." }
        proof: { allOf: [{ $ref: "#/components/schemas/MinesProof" }], description: "`proof` is the easiest way on. `hint` is the same step, with all the numbers that it takes when no mine is shown." }
        hint: { $ref: "#/components/schemas/EngineHint" }
    MinesOptions:
      type: object
      description: "Options is the \"puzzle\" object of a room's settings."
      properties:
        level: { type: string, description: "`level` is beginner (the default), intermediate, expert or custom." }
        width: { type: integer, description: "`width`, `height` and `mines` are needed for a custom board only." }
        height: { type: integer }
        mines: { type: integer }
        noGuess: { type: boolean, description: "`noGuess` asks for a board that logic alone clears." }
        grade: { type: string, description: "`grade` is easy, medium or hard: how much logic that takes. It implies `noGuess`." }
    MinesProof:
      type: object
      description: "A Proof is a hint as a review draws it. Its numbers prove its cell only together with its Mines, so whoever shows one must show both."
      required: [kind, because, mines]
      properties:
        kind: { type: string, description: "`kind` is \"safe\", \"mine\" or \"none\"." }
        cell: { type: integer, description: "`cell` is absent when `kind` is \"none\"." }
        because: { type: array, items: { type: integer }, description: "`because` lists clues that are enough for the proof." }
        usesTotal: { type: boolean, description: "`usesTotal` says that the proof also needs the total number of mines." }
        exhausted: { type: boolean, description: "`exhausted` says that the work budget ran out, so a proof may have been missed." }
        guess: { allOf: [{ $ref: "#/components/schemas/EngineGuess" }], description: "`guess` is the best cell to try when none is safe for sure, which is not always the safest." }
        mines: { type: array, items: { type: integer }, description: "`mines` are the closed cells that the proof takes as mines. A single number proves each of them." }
        minesLeft: { type: integer, description: "`minesLeft` is the total less `mines` and the mines that were opened. It is set if the proof uses the total." }
    MinesReview:
      type: object
      description: "Review is how a run went, in the community's figures."
      required: [threeBV, cleared, perSecond, clicks, efficiency, openings, islands, zini, opens, marks, chords, wasted, noFlags, guesses, guessCount, pauses]
      properties:
        threeBV: { type: integer, description: "`threeBV` is the board's openings, plus the numbers that touch none." }
        cleared: { type: integer, description: "`cleared` is how much of it the run opened." }
        perSecond: { type: number }
        clicks: { type: integer, description: "`clicks` counts every move, with an opening that the server made as one." }
        efficiency: { type: number, description: "`efficiency` is `cleared` over `clicks`." }
        loss: { allOf: [{ $ref: "#/components/schemas/MinesLoss" }], description: "`loss` is about the last mine that was hit, if any." }
        openings: { type: integer }
        islands: { type: integer }
        zini: { type: integer }
        opens: { type: integer, description: "`opens`, `marks` and `chords` add up to the clicks. `wasted` counts those that changed nothing." }
        marks: { type: integer }
        chords: { type: integer }
        wasted: { type: integer }
        noFlags: { type: boolean }
        guesses: { type: array, items: { $ref: "#/components/schemas/MinesMoment" }, description: "`guesses` are the first at which a cell was provably safe. `guessCount` counts all that were found." }
        guessCount: { type: integer }
        pauses: { type: array, items: { $ref: "#/components/schemas/MinesMoment" }, description: "`pauses` are the longest, longest first." }
    MinesSolution:
      type: object
      description: "Solution is a whole puzzle, as a result and \"flagrace generate\" give it."
      required: [width, height, start, layout, seed, challenge]
      properties:
        width: { type: integer }
        height: { type: integer }
        start: { type: integer }
        layout: { type: string, description: "`layout` has one character a cell: '*' for a mine, else '.'." }
        seed: { type: string }
        challenge: { type: string }
    MinesView:
      type: object
      description: "View is a board as its player sees it."
      required: [width, height, mines, faces]
      properties:
        width: { type: integer }
        height: { type: integer }
        mines: { type: integer, description: "`mines` is how many there are in all." }
        faces: { type: string, description: "`faces` has one character a cell: '#' closed, '0' to '8', 'F' flagged, '?' question-marked or '*' an opened mine." }
        ahead: { allOf: [{ $ref: "#/components/schemas/MinesChange" }], description: "`ahead` has the faces of closed cells that are proved safe, for a racer who has asked for them." }
    ModerationAct:
      type: object
      description: "An Act is something that the operator does. docs/admin.md lists the kinds."
      required: [kind]
      properties:
        kind: { type: string }
        target: { type: string, description: "`target` is the id of a player, a result, an event, a group or a report, a room's code, or a name to block." }
        report: { type: string, description: "`report` is one that the act answers." }
        hours: { type: integer, description: "`hours` is how long a ban also bars the player's address, and `minutes` how long it is until a restart." }
        minutes: { type: integer }
        site: { $ref: "#/components/schemas/ModerationSite" }
        was: { allOf: [{ $ref: "#/components/schemas/ModerationSite" }], description: "`was` is the site as the operator had read it before editing. With it, only their edits are stored." }
    ModerationEntry:
      type: object
      description: "An Entry is a line of the log."
      required: [at, by, kind]
      properties:
        at: { type: integer }
        by: { type: string, description: "`by` names a sign-in, or the command line." }
        kind: { type: string }
        target: { type: string }
    ModerationHeldRun:
      type: object
      description: "A HeldRun is one that waits for review, with the reasons."
      required: [result, player, name, game, category, timeMs, at, doubts]
      properties:
        result: { type: string }
        player: { type: string }
        name: { type: string }
        game: { type: string }
        category: { type: string }
        timeMs: { type: integer }
        at: { type: integer }
        doubts: { type: array, items: { type: string } }
    ModerationReport:
      type: object
      description: "A Report is of a name, a line of chat, an event, a group or a result. Its words are the server's own copy. Who made it is not kept."
      required: [id, kind, at, count]
      properties:
        id: { type: string }
        kind: { type: string }
        player: { type: string, description: "`player` is whose name, line or run it is, or who organises the event or owns the group." }
        name: { type: string }
        text: { type: string }
        room: { type: string }
        event: { type: string }
        group: { type: string }
        result: { type: string }
        at: { type: integer, description: "`at` is when it was first reported, and `count` how often." }
        count: { type: integer }
        done: { type: array, items: { type: string }, description: "`done` has the kinds of act that the operator has taken on it. It stays open until it is dismissed, since one report may need several." }
    ModerationSettings:
      type: object
      description: "Settings are all that every node must follow. They are one document, which each node's Watcher follows."
      required: [name, notice, words, allowed]
      properties:
        name: { type: string }
        notice: { type: string }
        words: { type: array, items: { type: string }, description: "`words` are added to the blocklist, and `allowed` pass it." }
        allowed: { type: array, items: { type: string } }
        restartAt: { type: integer }
        version: { type: integer, description: "`version` counts the changes to these and to the bans, so that a node knows when to take them up." }
    ModerationSignIn:
      type: object
      description: "A SignIn is one browser's."
      required: [id, until]
      properties:
        id: { type: string, description: "`id` names it in the log." }
        until: { type: integer }
    ModerationSite:
      type: object
      description: "A Site is the operator's own words."
      required: [name, notice, words, allowed]
      properties:
        name: { type: string }
        notice: { type: string }
        words: { type: array, items: { type: string }, description: "`words` are added to the blocklist, and `allowed` pass it." }
        allowed: { type: array, items: { type: string } }
    NewGroup:
      type: object
      description: "A newGroup has only its name required."
      required: [name]
      properties:
        name: { type: string }
        zone: { type: string }
        game: { type: string }
        class: { type: boolean }
        owner: { type: string, description: "`owner` is the caller's own name in it." }
        room: { type: string, description: "`room` is the code of one in which the caller plays. Its other players may then join, and each brings their line of its tally." }
    NewMember:
      type: object
      description: "A newMember shows the group's invitation, or else the code of the room that it was made from, in which they play."
      properties:
        invite: { type: string }
        room: { type: string }
        name: { type: string }
    NewPupils:
      type: object
      description: "newPupils are made one for each name."
      required: [names]
      properties:
        names: { type: array, items: { type: string } }
    NodesHealth:
      type: object
      description: "Health is what anyone may know of how this process is doing."
      required: [status, rooms, connections, setAside]
      properties:
        status: { type: string, description: "`status` is \"ok\", \"not_saving\" if the data file cannot be written, or \"no_nats\" if a node is cut off from its cluster." }
        rooms: { type: integer }
        connections: { type: integer }
        setAside: { type: integer, description: "`setAside` counts the rooms, events and jobs that have failed and are not being run." }
    NodesState:
      type: object
      description: "A State is how one process is doing. Its counts are since it started."
      required: [name, status, rooms, connections, bots, saved, unsaved, fileBytes, freeBytes, backups, awaitsRestart, refusals, fullest, faults]
      properties:
        name: { type: string }
        status: { type: string }
        rooms: { type: integer }
        connections: { type: integer }
        bots: { type: integer }
        saved: { type: integer }
        unsaved: { type: integer }
        fileBytes: { type: integer }
        freeBytes: { type: integer }
        backups: { $ref: "#/components/schemas/BackupState" }
        untrustedProxy: { type: string, description: "`untrustedProxy` is the address of one that has forwarded a request." }
        awaitsRestart: { type: boolean, description: "`awaitsRestart` says that the process has yet to have the restart that is announced." }
        refusals: { type: object, additionalProperties: { type: integer }, description: "`refusals` counts them by the limit, as its error names it." }
        fullest: { type: array, items: { $ref: "#/components/schemas/Listing" } }
        faults: { type: array, items: { $ref: "#/components/schemas/SuperviseFault" }, description: "`faults` are the latest." }
    Overview:
      type: object
      description: "An overview is all that the admin page shows. Its fields may change with the page."
      required: [reports, held, bans, signIn, nodes, settings, log, names, racers]
      properties:
        reports: { type: array, items: { $ref: "#/components/schemas/ModerationReport" } }
        held: { type: array, items: { $ref: "#/components/schemas/ModerationHeldRun" } }
        bans: { type: array, items: { $ref: "#/components/schemas/StorageBan" } }
        signIn: { $ref: "#/components/schemas/ModerationSignIn" }
        nodes: { type: array, items: { $ref: "#/components/schemas/NodesState" } }
        settings: { $ref: "#/components/schemas/ModerationSettings" }
        log: { type: array, items: { $ref: "#/components/schemas/ModerationEntry" } }
        names: { type: object, additionalProperties: { type: string }, description: "`names` has those of the players in the bans and the log, where their results still have one." }
        racers: { type: object, additionalProperties: { type: integer }, description: "`racers` has, for each reported result that is still stored, the number of those who would lose a run with it." }
        invitation: { type: string, description: "`invitation` follows the site's address in a link that lets friends in, if the site is private." }
    OwnDevices:
      type: object
      description: "ownDevices say how else a player can get in."
      required: [passkeys]
      properties:
        passkeys: { type: integer }
        pupil: { type: boolean, description: "`pupil` says that their card is the only way." }
    Pairing:
      type: object
      description: "A Pairing is one race of an event. A bye has one player and no room."
      required: [number, round, slot, players]
      properties:
        number: { type: integer, description: "`number` names it among all of its event's, and `slot` is its place in its round, from 0." }
        round: { type: integer }
        slot: { type: integer }
        players: { type: array, items: { type: string } }
        room: { type: string }
        until: { type: integer, description: "`until` is when those who have not joined the room forfeit. It is absent once the race has begun." }
        places: { type: array, items: { $ref: "#/components/schemas/Place" }, description: "`places` are there once it is over, the best first, and `result` if it was raced." }
        result: { type: string }
        corrected: { type: boolean, description: "`corrected` says that the organiser has set the ranks, and `replayed` that it has been called a second time." }
        replayed: { type: boolean }
        sealed: { type: boolean, description: "`sealed` says that its result's replay is closed, since others have yet to finish that puzzle." }
        may: { type: array, items: { type: string }, description: "`may` lists what an organiser can do to it now: \"correct\" or \"replay\"." }
    Pasted:
      type: object
      description: "A pasted roster is text as it comes out of a spreadsheet or a register."
      required: [text]
      properties:
        text: { type: string }
    Pick:
      type: object
      description: "A Pick is a game with its options."
      required: [game]
      properties:
        game: { type: string }
        puzzle: { type: object }
    Place:
      type: object
      description: "A Place is how one entrant did in a pairing."
      required: [player, rank, status, progress]
      properties:
        player: { type: string }
        rank: { type: integer, description: "`rank` is shared in a dead heat, and is 0 for someone who has forfeited or, in an open event, not solved the puzzle." }
        status: { type: string, description: "`status` is a racer's, or else \"absent\", \"walkover\" or \"bye\". It is one of \"playing\", \"finished\", \"out\", \"resigned\", \"timeout\"." }
        timeMs: { type: integer }
        progress: { type: number }
        through: { type: boolean, description: "`through` marks someone who goes on to the next round of a knockout." }
    Profile:
      type: object
      description: "A Profile is what the server keeps about one player."
      required: [name, stats, recent]
      properties:
        name: { type: string, description: "`name` is the one in the latest result." }
        stats: { type: array, items: { $ref: "#/components/schemas/Stats" } }
        recent: { type: array, items: { $ref: "#/components/schemas/Summary" }, description: "`recent` lists the latest results, newest first." }
        ratings: { type: array, items: { $ref: "#/components/schemas/Rating" }, description: "`ratings` has one for each game." }
    PupilReport:
      type: object
      description: "A PupilReport is one pupil's line. For each assignment it has their marks as in EventStanding, or \"\" if they have not begun."
      required: [player, name, marks, solved]
      properties:
        player: { type: string }
        name: { type: string }
        marks: { type: array, items: { type: string } }
        solved: { type: integer }
    Rating:
      type: object
      description: "A Rating is how strong a player is at one game, by Glicko-2."
      required: [game, rating, deviation, duels, provisional]
      properties:
        game: { type: string }
        rating: { type: integer }
        deviation: { type: integer }
        duels: { type: integer }
        provisional: { type: boolean, description: "`provisional` marks a rating that is too unsure for the table." }
    RatingRow:
      type: object
      description: "A RatingRow is one line of a game's table of ratings."
      required: [rank, player, name, rating, duels]
      properties:
        rank: { type: integer }
        player: { type: string }
        name: { type: string }
        rating: { type: integer }
        duels: { type: integer }
    Replay:
      type: object
      description: "A Replay is a result with what each move did."
      required: [result, tracks]
      properties:
        result: { $ref: "#/components/schemas/Result" }
        tracks: { type: object, additionalProperties: { $ref: "#/components/schemas/Track" }, description: "`tracks` maps a player to their board's story. A shared board is under the first of its racers in the standings." }
    Result:
      type: object
      description: "A Result is the stored record of a round. While its puzzle is closed it has no seed, challenge, solution, start or moves."
      required: [round, result, saved, standings, solo, settings, category, commitment, startsAt, endedAt, challenged]
      properties:
        round: { type: integer }
        result: { type: string, description: "`result` is the UUID under which the result is stored." }
        saved: { type: boolean }
        standings: { type: array, items: { $ref: "#/components/schemas/Standing" } }
        interrupted: { type: boolean, description: "`interrupted` is as in Started." }
        exposed: { type: boolean, description: "`exposed` says that rivals' boards could be watched, so the round sets no best time." }
        seed: { type: string, description: "`seed`, `challenge` and `solution` are absent while the puzzle must stay closed." }
        challenge: { type: string }
        solution: { type: object, description: "`solution` belongs to the game." }
        solo: { type: boolean }
        settings: { $ref: "#/components/schemas/Settings" }
        category: { type: string, description: "`category` groups the results of a game whose times can be compared." }
        commitment: { type: string }
        startsAt: { type: integer }
        endedAt: { type: integer }
        challenged: { type: boolean, description: "`challenged` says that the puzzle was not a fresh one." }
        daily: { $ref: "#/components/schemas/Daily" }
        ghost: { allOf: [{ $ref: "#/components/schemas/Run" }], description: "`ghost` is the run that the ghost among the standings was recorded in." }
        start: { allOf: [{ $ref: "#/components/schemas/EngineMove" }], description: "`start` is the move that the server made on every board at \"go\", if any." }
        listed: { type: boolean, description: "`listed` says that anyone could have found its room and joined it. Other races are only in their racers' own histories." }
        group: { type: string, description: "`group` is the one in whose table it counts. `period` is the month there, like 2027-01, or for the group's daily puzzle its date." }
        period: { type: string }
        moves: { type: object, additionalProperties: { type: array, items: { $ref: "#/components/schemas/TimedMove" } }, description: "`moves` maps a player to their accepted moves, in order." }
    Rivalry:
      type: object
      description: "A Rivalry is how a player has done against one other."
      required: [player, name, won, lost]
      properties:
        player: { type: string }
        name: { type: string }
        won: { type: integer }
        lost: { type: integer }
    RoomCode:
      type: object
      description: "A roomCode names a room to join."
      required: [room]
      properties:
        room: { type: string }
    Row:
      type: object
      description: "A Row is one player's run in a table."
      required: [player, name, status, timeMs, progress, at]
      properties:
        rank: { type: integer }
        player: { type: string }
        name: { type: string }
        status: { type: string, description: "`status` is Playing, and `result` absent, for a daily try that has not ended. It is one of \"playing\", \"finished\", \"out\", \"resigned\", \"timeout\"." }
        timeMs: { type: integer }
        progress: { type: number }
        result: { type: string }
        at: { type: integer }
        assisted: { type: boolean, description: "`assisted` runs come after all others." }
        interrupted: { type: boolean }
        figures: { allOf: [{ $ref: "#/components/schemas/Figures" }], description: "`figures` are absent in a daily puzzle's table." }
    Run:
      type: object
      description: "A Run names one racer's part in a stored result."
      required: [result, player]
      properties:
        result: { type: string }
        player: { type: string }
        recording: { type: string, description: "`recording` may stand in for both as a ghost. It is the code that the import of a replay file gives." }
    Season:
      type: object
      description: "A Season is a group's latest events, with the table of those that have ended since an instant. Each counts as one race."
      required: [events, since, table]
      properties:
        events: { type: array, items: { $ref: "#/components/schemas/EventSummary" } }
        since: { type: integer }
        table: { type: array, items: { $ref: "#/components/schemas/GroupLine" } }
    Seat:
      type: object
      description: "A seat says whether a room is waiting for a player."
      required: [waits, solo]
      properties:
        waits: { type: boolean, description: "`waits` is true if they have a seat there or own it. Alone, they must be in the middle of a game." }
        solo: { type: boolean }
    Series:
      type: object
      description: "A Series is several rounds with one table. It needs Wins or Rounds."
      properties:
        wins: { type: integer, description: "`wins` makes it first to that many." }
        rounds: { type: integer, description: "`rounds` makes it that many, on points." }
        alternate: { allOf: [{ $ref: "#/components/schemas/Pick" }], description: "`alternate` is played in every second round." }
        breakMs: { type: integer, description: "`breakMs` is the wait before the next round starts by itself." }
    Settings:
      type: object
      description: "Settings are a room's rules. A client may leave out all but Game or Challenge; the server sends them back with the defaults filled in."
      properties:
        game: { type: string }
        puzzle: { type: object, description: "`puzzle` holds the game's own options." }
        challenge: { type: string, description: "`challenge` is a code to play in the next round. It is never sent back." }
        ghost: { allOf: [{ $ref: "#/components/schemas/Run" }], description: "`ghost` is a recorded run to race in the next round, on its own puzzle." }
        daily: { type: boolean, description: "`daily`, in a solo Create, plays the game's puzzle of the day by fixed rules." }
        date: { type: string, description: "`date` may go with `daily`. If it is not today's in UTC, no try is used and the answer is DayOver." }
        play: { type: string, description: "`play` says who shares a board. The server leaves out PlayRace. It is one of \"race\", \"coop\", \"teams\"." }
        teams: { type: integer, description: "`teams` is how many there are under PlayTeams." }
        lives: { type: integer, description: "`lives` is how many mines put a shared board out, under OnMineOut." }
        onMine: { type: string, description: "It is one of \"out\", \"penalty\"." }
        watch: { type: string, description: "It is one of \"fair\", \"live\", \"delayed\", \"progress\"." }
        delayMs: { type: integer, description: "`delayMs` is how far boards run behind under WatchDelayed." }
        ahead: { type: boolean, description: "`ahead`, when false, has no faces sent ahead, whatever a Hello asks. The server leaves out true." }
        hints: { type: boolean, description: "`hints` are on by default in solo, and off in a race." }
        countdownMs: { type: integer }
        series: { $ref: "#/components/schemas/Series" }
        timeLimitMs: { type: integer, description: "`timeLimitMs` ends a race. Solo has no limit." }
    Standing:
      type: object
      description: "A Standing is how one racer did."
      required: [player, name, seat, rank, status, timeMs, progress, mines, hints, ranked]
      properties:
        player: { type: string }
        name: { type: string }
        seat: { type: integer }
        rank: { type: integer, description: "`rank` runs from 1, with no ties but among teammates." }
        status: { type: string, description: "It is one of \"playing\", \"finished\", \"out\", \"resigned\", \"timeout\"." }
        timeMs: { type: integer, description: "`timeMs` is when the racer stopped, counted from the start." }
        progress: { type: number }
        mines: { type: integer, description: "`mines` and `hints` count the mines hit and the hints asked for." }
        hints: { type: integer }
        ranked: { type: boolean, description: "`ranked` says that the run meets the conditions of a leaderboard." }
        unranked: { type: string, description: "`unranked` says why a finished run does not. docs/records.md lists the reasons." }
        assisted: { type: boolean, description: "`assisted` marks a run with a hint, or with names shown." }
        ghost: { type: boolean, description: "`ghost` marks a recorded run that was raced against." }
        bot: { type: boolean }
        erased: { type: boolean, description: "`erased` marks a run whose player has erased their results. It has no name." }
        level: { type: boolean, description: "`level` says that only the order of the seats puts this racer behind the one before." }
        removed: { type: boolean, description: "`removed` marks a racer whom the host has put out. They rank last." }
        team: { type: integer, description: "`team` is set where a board was shared. `progress` is then the board's, and `share` this racer's part of it." }
        share: { type: number }
    Stats:
      type: object
      description: "Stats are one player's figures in one category. Won counts the rounds whose puzzle they solved, whatever the rank."
      required: [game, category, played, won, restarts, timed, bestMs, meanMs, totalMs, streak, bestStreak, races, raceWins]
      properties:
        game: { type: string }
        category: { type: string }
        played: { type: integer }
        won: { type: integer }
        restarts: { type: integer, description: "`restarts` counts those of the played that were solo games, and were given up in their first five seconds." }
        timed: { type: integer, description: "`timed` counts the wins that make up the times. The player of a challenge may have seen its solution, that of an interrupted round could think for free, and an assisted one had help." }
        bestMs: { type: integer }
        meanMs: { type: integer }
        totalMs: { type: integer }
        streak: { type: integer, description: "`streak` counts the latest wins in a row, also on fresh puzzles only." }
        bestStreak: { type: integer }
        races: { type: integer, description: "`races` counts the rounds against another side, and `raceWins` those in which the player's side came first." }
        raceWins: { type: integer }
    StorageBan:
      type: object
      description: "A Ban keeps a player out, and off every table. Erasing their data does not lift it."
      required: [player, at]
      properties:
        player: { type: string }
        at: { type: integer }
        barUntil: { type: integer, description: "`barUntil` is the instant until which any address that they are seen at may make no new players, or 0." }
    Summary:
      type: object
      description: "A Summary is one player's part in a result."
      required: [result, game, category, solo, endedAt, racers, challenged, standing]
      properties:
        result: { type: string }
        game: { type: string }
        category: { type: string }
        solo: { type: boolean }
        endedAt: { type: integer }
        racers: { type: integer }
        challenge: { type: string, description: "`challenge` replays the puzzle. It is absent while the puzzle is closed." }
        challenged: { type: boolean, description: "`challenged` says that the puzzle was not a fresh one." }
        cutOff: { type: boolean, description: "`cutOff` says that the status is Timeout because the round ended when a rival stopped, as in a duel." }
        exposed: { type: boolean, description: "`exposed` is as in Ended." }
        interrupted: { type: boolean, description: "`interrupted` says that the server was away for part of the round." }
        daily: { $ref: "#/components/schemas/Daily" }
        standing: { $ref: "#/components/schemas/Standing" }
        private: { type: boolean, description: "`private` marks a classroom's result, which is listed only for a request with the player's token." }
        figures: { allOf: [{ $ref: "#/components/schemas/Figures" }], description: "`figures` are absent while the puzzle is closed, on a shared board, and in a game that has none." }
    SuperviseFault:
      type: object
      description: "A Fault is a piece of work that has failed since the process started. The list is in memory alone, so the next start, which may be that of a release with the bug mended, tries everything again."
      required: [kind, cause, at, count, setAside]
      properties:
        kind: { type: string, description: "It is one of \"room\", \"event\", \"job\", \"bot\", \"connection\", \"request\", \"queue\", \"service\"." }
        id: { type: string }
        cause: { type: string, description: "`cause` and `at` are those of the latest failure, and `count` says how many there have been." }
        at: { type: integer }
        count: { type: integer }
        setAside: { type: boolean, description: "`setAside` says that the work is not being run." }
    Table:
      type: object
      description: "A Table is a page of a ranking with one row for each player: a leaderboard, a daily puzzle's table, or the tries at a challenge."
      required: [rows]
      properties:
        rows: { type: array, items: { $ref: "#/components/schemas/Row" } }
        next: { type: string, description: "`next` asks for the following page, and is absent on the last." }
        own: { allOf: [{ $ref: "#/components/schemas/Row" }], description: "`own` is the row of the player who was asked about, wherever it stands." }
        tried: { type: boolean, description: "`tried` says that this player has used a daily try, which has no row. It is told only to a request with their token." }
        held: { type: boolean, description: "`held` says that this is because the try waits for review." }
    TimedMove:
      type: object
      description: "A TimedMove is an entry of a racer's move log."
      required: [at, action, cell]
      properties:
        at: { type: integer, description: "`at` is counted from the start of the round. No two moves on a shared board have the same." }
        action: { type: string }
        cell: { type: integer }
        mark: { type: string }
        frozen: { type: boolean, description: "`frozen` marks a move that came during a penalty, and so did nothing." }
        crossed: { type: boolean, description: "`crossed` marks a move that did nothing because it crossed a teammate's on the way." }
    Track:
      type: object
      description: "A Track is a board's first view and then its changes."
      required: [view, progress, frames]
      properties:
        view: { type: object }
        progress: { type: number }
        frames: { type: array, items: { $ref: "#/components/schemas/Frame" } }
        moves: { type: array, items: { $ref: "#/components/schemas/TimedMove" }, description: "`moves` are all that were made on the board, also those that did nothing." }
    Trend:
      type: object
      description: "A trend is how a player's timed wins in one category have gone."
      required: [wins, points, spreads]
      properties:
        wins: { type: integer }
        points: { type: array, items: { $ref: "#/components/schemas/TrendPoint" }, description: "`points` are oldest first." }
        spreads: { type: object, additionalProperties: { type: array, items: { type: number } }, description: "`spreads` has for each kind of value the least, the three quartiles and the greatest." }
    TrendPoint:
      type: object
      description: "A trendPoint is one win, or the mean of some that follow each other. The figures are absent where a game has none."
      required: [at, values]
      properties:
        at: { type: integer }
        values: { type: object, additionalProperties: { type: number } }
    Versus:
      type: object
      description: "Versus counts the races in which one player has beaten another, and has been beaten by them."
      required: [wins, losses]
      properties:
        wins: { type: integer }
        losses: { type: integer }
