package socket

import (
	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
)

func (se *session) hello(call *hub.Call, hello *protocol.Hello) *protocol.Error {
	if se.visitor.InRoom() {
		return protocol.Errorf(protocol.NotAllowed, "you cannot say hello again while in a room: leave it first")
	}
	player, token, refusal := se.Signer.Resolve(hello.Token)
	if refusal != nil {
		return refusal
	}
	if refusal := se.refusesPlayer(player, hello.Token == ""); refusal != nil {
		se.tellSite() // so that they can find the notice on contact
		return refusal
	}
	se.stopFollowing()
	se.who.Player, se.who.Name, se.who.Bot = player, clean.Name(hello.Name), hello.Bot
	se.who.Alias, se.who.Ahead = identity.Alias(player, hello.Language), hello.Ahead
	se.erasedAt, se.token = se.Desk.ErasedAt(player), token
	se.greeted.Store(true)
	se.player.Store(&player)
	se.reply(call, &protocol.Welcome{ErasedAt: se.erasedAt, Player: player, Token: token, Name: se.who.Name, Now: se.Clock.Millis(), LAN: se.lan, Page: web.Version()})
	se.server.warnIfCutOff(se)
	se.tellSite()
	if calls := se.Events.Calls(player); len(calls) > 0 {
		se.tell(&protocol.Called{Calls: calls})
	}
	return nil
}

// followPolicy hides a name that has been blocked, and closes the socket of a player who has been banned.
func (se *session) followPolicy() {
	se.turn.Lock()
	defer se.turn.Unlock()
	if se.gone {
		return
	}
	if refusal := se.refusesPlayer(se.who.Player, false); refusal == nil {
		wasRude := se.who.Rude
		se.tellSite()
		if se.who.Rude != wasRude && se.visitor.InRoom() { // the room then chooses its name anew
			_ = se.visitor.Do(hub.Call{Who: se.who, Request: &protocol.Rename{Name: se.who.Name}})
		}
		return
	}
	se.stopSearch()
	if se.visitor.InRoom() {
		_ = se.visitor.Do(hub.Call{Who: se.who, Request: &protocol.Leave{}}) // or else the seat lapses
	}
	se.tell(moderation.ErrBanned)
	se.out.Close(protocol.CloseRemoved, moderation.ErrBanned.Message)
}

// checkToken closes the socket if its token has been signed out. Its seat waits, for the device that has the new one.
func (se *session) checkToken() {
	se.turn.Lock()
	defer se.turn.Unlock()
	if _, _, refusal := se.Signer.Resolve(se.token); refusal != nil && !se.gone {
		se.greeted.Store(false)
		se.tell(refusal)
		se.out.Close(protocol.CloseRemoved, "this token has been signed out")
	}
}

// refusesPlayer returns why a player may not be on this socket, or nil. A barred address keeps the players that it has.
func (se *session) refusesPlayer(player string, isNew bool) *protocol.Error {
	network := se.who.Address
	if isNew && se.from.IsHeldToBars() && se.Desk.Barred(network) {
		return &protocol.Error{Code: protocol.Banned, Reason: "address", Message: "the operator takes no new players from your address for now: try again later"}
	}
	ban, banned := se.Desk.Store.Banned(player)
	if !banned {
		return nil
	} else if !se.from.MayBeBarred() {
		return moderation.ErrBanned
	}
	if err := se.Desk.Bar(se.Stopping, ban, network); err != nil {
		se.Log.Error("a banned player's address was not barred", "error", err)
	}
	return moderation.ErrBanned
}

// tellSite checks the socket's name, and sends what the operator has to say if that has changed. It needs the session's turn.
func (se *session) tellSite() {
	p := se.Policy.Current()
	se.who.Rude = p.Blocks(se.who.Name)
	site := protocol.Site{Name: p.Name, Notice: p.Notice != "", RestartAt: p.RestartAt, NameHidden: se.who.Rude}
	if site != se.site {
		se.site = site
		se.tell(&site)
	}
}

// forgetErasedName takes away the socket's name if its player has erased their data since it was given, on this device or another. It needs the session's turn.
func (se *session) forgetErasedName() {
	if at := se.Desk.ErasedAt(se.who.Player); at != se.erasedAt {
		se.erasedAt, se.who.Name, se.who.Rude = at, se.who.Alias, false
		site := se.site
		site.ErasedAt = at
		se.tell(&site)
	}
}
