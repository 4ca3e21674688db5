package feed

import (
	"reflect"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// An edition is one state of an event as it goes out. Each of its parts is made when the first follower needs it.
type edition struct {
	feed  *Feed
	views *event.Views
	// last has what each audience saw before, while the followers are being told what has changed.
	last, shared map[audience]*shared
}

// An audience is all who are sent the same news.
type audience struct {
	event.Audience
	brief bool
}

// shared is an audience's view, with the messages that bring it whole and as a change from the last one.
type shared struct {
	view          protocol.Event
	fresh, change func() []byte
}

func (f *Feed) newEdition(e *event.Event, last *edition) *edition {
	next := &edition{feed: f, views: e.Views(f.Clock.Millis()), shared: map[audience]*shared{}}
	if last != nil {
		next.last = last.shared
	}
	return next
}

func (ed *edition) sharedBy(a audience) *shared {
	if s := ed.shared[a]; s != nil {
		return s
	}
	s := &shared{view: protocol.Event{EventHead: ed.views.WireHead()}}
	if !a.brief {
		s.view = ed.views.Shared(a.Audience)
	}
	ed.feed.Screen(&s.view, ed.views.Organisers)
	s.fresh = sync.OnceValue(func() []byte {
		return hub.Encode(&protocol.EventNews{Head: s.view.EventHead, Fresh: true, Standings: s.view.Standings, Pairings: s.view.Pairings, Acts: s.view.Acts})
	})
	s.change = sync.OnceValue(func() []byte {
		news, changed := difference(ed.last[a].view, s.view)
		if news == nil {
			return s.fresh()
		} else if !changed {
			return nil
		}
		return hub.Encode(news)
	})
	ed.shared[a] = s
	return s
}

// send queues what a follower lacks, and reports whether there was anything.
func (ed *edition) send(to *follower, isNew bool) (sent bool) {
	a := audience{brief: true}
	if !to.asked.Brief {
		a = audience{Audience: ed.views.AudienceOf(to.player, to.asked)}
	}
	news := ed.sharedBy(a).change
	if isNew || a != to.audience {
		news = ed.sharedBy(a).fresh
	}
	if to.audience = a; news() != nil {
		to.sink.Send(news(), 1)
		sent = true
	}
	entry := ed.views.Entry(to.player, to.asked)
	if ed.views.Organises(to.player) {
		entry.Key = ed.feed.Key(ed.views.ID)
	}
	if isNew || !reflect.DeepEqual(&entry, &to.entry) {
		to.sink.Send(hub.Encode(&entry), 1)
		to.entry, sent = entry, true
	}
	return sent
}

// difference returns the news that turns one view into another, or nil if something has gone from it and it must be sent afresh.
func difference(was, is protocol.Event) (news *protocol.EventNews, changed bool) {
	news = &protocol.EventNews{Head: is.EventHead}
	withoutFigures := func(l protocol.EventStanding) protocol.EventStanding {
		l.Rank, l.Points, l.Buchholz = 0, 0, 0
		return l
	}
	var allLines, allPairings bool
	news.Standings, allLines = changedItems(was.Standings, is.Standings, func(l *protocol.EventStanding) int { return l.Number },
		func(a, b *protocol.EventStanding) bool { return withoutFigures(*a) == withoutFigures(*b) })
	news.Pairings, allPairings = changedItems(was.Pairings, is.Pairings, func(p *protocol.Pairing) int { return p.Number },
		func(a, b *protocol.Pairing) bool { return reflect.DeepEqual(a, b) })
	if !allLines || !allPairings || len(is.Acts) < len(was.Acts) {
		return nil, true
	}
	if table := tableOf(is.Standings); !slices.Equal(tableOf(was.Standings), table[:len(was.Standings)]) {
		news.Table = table
	}
	if !reflect.DeepEqual(was.Acts, is.Acts) {
		news.Acts = is.Acts
	}
	return news, len(news.Standings)+len(news.Pairings)+len(news.Table)+len(news.Acts) > 0 || !reflect.DeepEqual(was.EventHead, is.EventHead)
}

// changedItems returns those that are new or differ, and reports whether all the old ones are still there.
func changedItems[T any](was, is []T, number func(*T) int, same func(a, b *T) bool) (changed []T, allKept bool) {
	old, kept := make(map[int]*T, len(was)), 0
	for i := range was {
		old[number(&was[i])] = &was[i]
	}
	for i := range is {
		before := old[number(&is[i])]
		if before != nil {
			kept++
		}
		if before == nil || !same(before, &is[i]) {
			changed = append(changed, is[i])
		}
	}
	return changed, kept == len(was)
}

func tableOf(lines []protocol.EventStanding) [][4]float64 {
	table := make([][4]float64, len(lines))
	for i, l := range lines {
		table[i] = [4]float64{float64(l.Number), float64(l.Rank), l.Points, l.Buchholz}
	}
	return table
}
