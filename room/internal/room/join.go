package room

import "github.com/flagrace/flagrace/protocol"

// Knows reports whether a player has been let in before.
func (r *Room) Knows(player string) bool {
	return r.seating.passes[player] != nil || player == r.seating.owner
}

// Plays reports whether someone has a player's seat, or owns the room.
func (r *Room) Plays(player string) bool {
	return r.seating.byPlayer[player] != nil && r.seating.byPlayer[player].role == protocol.Player || player == r.seating.owner
}

// Seated reports whether a connection holds a seat.
func (r *Room) Seated(conn Conn) bool { return r.seating.byConn[conn] != nil }

// Refuses returns why the player could not join now, or nil.
func (r *Room) Refuses(now int64, player string, join *protocol.Join) *protocol.Error {
	return r.seating.refuses(now, player, join)
}

// NameFor chooses between a player's own name and the one made up for them.
func (r *Room) NameFor(given, alias string) string { return r.seating.nameFor(given, alias, false) }

// Seats returns the ids of the players who are here and are not bots, and how many seats are taken in all.
func (r *Room) Seats() (people []string, taken int) {
	for _, m := range r.seating.players {
		if !m.away() && !m.extra {
			people = append(people, m.player)
		}
	}
	return people, len(r.seating.players)
}

// MeetingFor names those who may meet in one quick race: people or bots, at one game.
func MeetingFor(game string, bots bool) string {
	if bots {
		return game + " for bots"
	}
	return game
}

// Gathering reports whether this is a quick race that can take another stranger, and as [MeetingFor] names them which:
// it has not begun, or its next round is about to, or someone has been left alone in it.
func (r *Room) Gathering() (game string, ok bool) {
	if r.spec.Start != WhenMet || len(r.seating.players) >= r.seating.seats() || r.judge.phase() == protocol.PhasePlaying {
		return "", false
	}
	return MeetingFor(r.plan.rules.settings.Game, r.spec.ForBots), r.judge.phase() != protocol.PhaseEnded || r.plan.nextAt != 0 || r.seating.people() == 1
}

// Queue is the game at which the room's maker waits for a duel, or "".
func (r *Room) Queue() string { return r.spec.Queue }

func (r *Room) create(req Request) *protocol.Error {
	r.seating.creator, r.tickPhase = req.Player, r.now%RaceTickMs
	if r.spec.Start != AtOnce {
		return r.join(req, &protocol.Join{})
	}
	r.seating.seat(req, protocol.Player)
	return r.dealer.start(req)
}

func (r *Room) join(req Request, join *protocol.Join) *protocol.Error {
	if err := r.seating.refuses(r.now, req.Player, join); err != nil {
		return err
	}
	// A client that gave up on a slow join, and has come back on another socket, must not be thrown out by it.
	if m := r.seating.byPlayer[req.Player]; m != nil && !m.away() && m.conn != req.Conn && req.AskedAt < m.askedAt {
		return protocol.Errorf(protocol.Unavailable, "a later join of yours has overtaken this one")
	}
	if owner := r.seating.byPlayer[r.seating.owner]; req.Setup.Teacher != "" && (owner == nil || owner.away()) {
		r.seating.owner = req.Setup.Teacher
	}
	watchOnly := req.Player != r.seating.owner && r.seating.turnsAway(r.now, r.seating.code, req.Player, &protocol.Join{Role: protocol.Player, Password: join.Password}) != nil
	m := r.seating.seat(req, join.Role)
	p := r.seating.passes[m.player]
	if p.WatchOnly = watchOnly; r.spec.Group != "" && r.seating.isScreenKey(join.Password) {
		p.ShownKey = join.Password
	}
	r.reply(req.Sender, r.feed.snapshot(m))
	return nil
}

// A Glance is the little that someone who has a room's code can learn without joining it.
type Glance struct {
	Game string
	// Host is a name, or "" unless anyone with the code could come in and read it.
	Host string
	// Waits says that the player who has asked has a seat or owns the room. Alone, they must be in the middle of a game.
	Waits, Solo bool
}

// Glance takes the player who asks, or "".
func (r *Room) Glance(player string) Glance {
	listing := r.Describe()
	glance := Glance{Game: listing.Game, Solo: r.spec.Solo, Waits: player != "" && r.Plays(player)}
	if r.spec.Solo {
		glance.Waits = glance.Waits && r.spec.Queue == "" && r.judge.round.isRacing(player) && r.judge.round.StartsAt > 0
	}
	if r.spec.Owned && r.seating.open() && !r.seating.classroom {
		glance.Host = listing.Host
	}
	return glance
}

// NextPuzzle returns the options of the next round's puzzle.
func (r *Room) NextPuzzle() string { return string(r.plan.nextRules().settings.Puzzle) }
