package nodes

import (
	"maps"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// Company returns [room.Room.Company] by code, for those of some rooms that are open. It asks the other nodes only if some are not here.
func (n *Nodes) Company(codes []string, player string) map[string]room.Company {
	found := n.companyHere(codes, player)
	if len(found) < len(codes) {
		for _, a := range n.ask(question{Company: codes, Player: player}) {
			maps.Copy(found, a.Company)
		}
	}
	return found
}

func (n *Nodes) companyHere(codes []string, player string) map[string]room.Company {
	found := map[string]room.Company{}
	for _, code := range codes {
		if company, open := n.Rooms.Hub().Company(code, player); open {
			found[code] = company
		}
	}
	return found
}

// Keep tells a room that a group has been made from it.
func (n *Nodes) Keep(code string, keep room.Keep) { n.ask(question{In: code, Keep: &keep}) }

// Expel puts a player out of a group's room.
func (n *Nodes) Expel(code, player string) {
	n.ask(question{Expel: &speaker{Room: code, Player: player}})
}

// Beckon sends a call to every socket that some players have.
func (n *Nodes) Beckon(players []string, call protocol.Beckoned) {
	n.ask(question{Players: players, Beckon: &call})
}
