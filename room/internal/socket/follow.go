package socket

import (
	"cmp"
	"errors"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// follow has the socket told of an event's changes. If it is refused, the socket goes on following what it did. It needs the session's turn.
func (se *session) follow(call *hub.Call, follow protocol.Follow) *protocol.Error {
	if follow.Event = director.ParseID(follow.Event); follow.Event == "" {
		se.stopFollowing()
		se.reply(call, &protocol.OK{})
		return nil
	}
	se.Rooms.CatchUp()
	var err error
	refusal := se.Quota.Try(se.Stopping, quota.Job{Lane: quota.Reading, Address: se.who.Address}, func() {
		if _, _, err = se.Events.Read(follow.Event); err == nil {
			se.stopFollowing()
			se.unfollow, err = se.Feed.Follow(&se.out, se.who.Player, follow)
		}
	})
	if cause, failed := errors.AsType[*protocol.Error](err); failed || refusal != nil {
		return cmp.Or(refusal, cause)
	}
	se.reply(call, &protocol.OK{})
	return nil
}

// stopFollowing needs the session's turn.
func (se *session) stopFollowing() {
	if se.unfollow != nil {
		se.unfollow()
		se.unfollow = nil
	}
}
