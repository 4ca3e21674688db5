package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// hostGrace lets the host reload the page without losing the role.
const hostGrace = 15 * second

// chooseHost gives the role to the owner whenever they are here. While they are away it passes to
// the player who has been here longest. While only spectators and bots are left there is no host.
func (r *Room) chooseHost() {
	next := r.host
	if owner := r.byPlayer[r.owner]; owner != nil && !owner.away() {
		next = owner
	} else if r.host == nil || r.host.away() && r.now >= r.host.awaySince+hostGrace {
		heir := slices.IndexFunc(r.players, func(m *member) bool { return !m.away() && !m.bot })
		if heir < 0 && r.host == nil {
			heir = slices.IndexFunc(r.players, func(m *member) bool { return !m.bot })
		}
		if heir >= 0 {
			next = r.players[heir]
		}
	}
	owner := r.owner
	if r.spec.Owned && owner == "" && next != nil {
		owner = next.player
	}
	if next == r.host && owner == r.owner {
		return
	}
	former := r.host
	r.host, r.owner, r.stale = next, owner, true
	if former != nil && former != next && former.away() && former.role == protocol.Spectator {
		r.lapse(former) // only the role kept their seat
	}
	if len(r.byPlayer) > 1 {
		r.snapshotsDue()
	}
}

// powers are the spec's, but a pupil who stands in for a classroom's owner can only keep play going.
func (r *Room) powers() protocol.Powers {
	powers := protocol.Powers{Host: r.spec.Host, Players: append([]Act{}, r.spec.Players...)}
	if r.classroom && (r.host == nil || r.host.player != r.owner) {
		powers.Host = []Act{actStart}
	}
	return powers
}

// handOver gives away the room if it comes from the owner, and otherwise only the role.
func (r *Room) handOver(m *member) *protocol.Error {
	if m.bot || m.away() || m.role != protocol.Player {
		return protocol.Errorf(protocol.NotAllowed, "the new host must be a person who is here to race: a spectator may be a television")
	}
	if r.host.player == r.owner {
		r.owner = m.player
	}
	r.host = m
	return nil
}
