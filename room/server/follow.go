package server

import (
	"cmp"
	"errors"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/feed"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// makeFeed has the feed show events as the routes do.
func (s *server) makeFeed() {
	s.feed = feed.New(feed.Config{
		Read: func(id string) (*event.Event, error) {
			e, _, err := s.events.Read(id)
			return e, err
		},
		Screen:     func(view *protocol.Event, organisers []string) { s.policy.Load().screenEvent(view, organisers) },
		Key:        func(id string) string { return s.identity().organiserKey(id) },
		Clock:      s.clock,
		Supervisor: s.supervisor,
	})
}

// follow has the socket told of an event's changes. If it is refused, the socket goes on following what it did. It needs the session's turn.
func (se *session) follow(id *int64, follow protocol.Follow) *protocol.Error {
	if follow.Event = tidyEventID(follow.Event); follow.Event == "" {
		se.stopFollowing()
		se.reply(id, &protocol.OK{})
		return nil
	}
	se.rooms.CatchUp()
	var err error
	refusal := se.quota.Try(se.stopping, quota.Job{Lane: quota.Reading, Address: se.who.Address}, func() {
		if _, _, err = se.events.Read(follow.Event); err == nil {
			se.stopFollowing()
			se.unfollow, err = se.feed.Follow(&se.out, se.who.Player, follow)
		}
	})
	if cause, failed := errors.AsType[*protocol.Error](err); failed || refusal != nil {
		return cmp.Or(refusal, cause)
	}
	se.reply(id, &protocol.OK{})
	return nil
}

// stopFollowing needs the session's turn.
func (se *session) stopFollowing() {
	if se.unfollow != nil {
		se.unfollow()
		se.unfollow = nil
	}
}
