package match

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
)

// Two players are paired for a duel if their ratings differ by at most firstWindow, and widening more for each second that either has waited.
const firstWindow, widening = 150, 20

// nearestRating is the rule for duels.
func nearestRating(own *place, others []*place) *meeting {
	var rival *place
	least := 0
	for _, other := range others {
		ours, theirs := own.Guest.Rating.Rating, other.Guest.Rating.Rating
		apart, window := max(ours-theirs, theirs-ours), firstWindow+widening*int(max(own.WaitedMs, other.WaitedMs))/1000
		if other.meeting == nil && apart <= window && (rival == nil || apart < least) {
			rival, least = other, apart
		}
	}
	if rival == nil {
		return nil
	}
	return &meeting{places: []*place{rival, own}}
}

// A Vacancy is a quick race that can take another stranger.
type Vacancy = hub.Vacancy

// An option is a quick race as it will be once everyone who has been sent to one has arrived.
type option struct {
	meeting *meeting
	// people leaves out the one who is choosing, as does taken, which counts seats.
	people, taken int
}

// firstCome is the rule for quick races: the one with the most other people that still has a seat, or else a new one.
func (q *Queue) firstCome(own *place, others []*place) *meeting {
	sentTo := map[string]*meeting{}
	var options []*option
	beingOpened := map[string]bool{}
	for _, p := range others {
		m := p.meeting
		if sentTo[p.Guest.Player] = m; m != nil && !m.open && m.places[0] == p {
			options = append(options, &option{m, len(m.places), len(m.places)})
			beingOpened[m.code] = true
		}
	}
	for _, vacancy := range q.rooms.Vacancies(own.Pool) {
		o := optionOf(vacancy, own.Guest.Player, sentTo)
		// Company is worth another puzzle than the one that was asked for, and an empty room is not.
		if !beingOpened[vacancy.Code] && (o.people > 0 || vacancy.Puzzle == own.Puzzle) {
			options = append(options, o)
		}
	}
	options = slices.DeleteFunc(options, func(o *option) bool { return o.taken >= room.Quick.Seats })
	if len(options) == 0 {
		return &meeting{places: []*place{own}}
	}
	return slices.MinFunc(options, func(a, b *option) int { return cmp.Or(b.people-a.people, cmp.Compare(a.meeting.code, b.meeting.code)) }).meeting
}

func optionOf(vacancy Vacancy, chooser string, sentTo map[string]*meeting) *option {
	o := &option{meeting: &meeting{code: vacancy.Code, open: true}, taken: vacancy.Taken}
	for _, player := range vacancy.People {
		// Someone who has been sent elsewhere does not count, or two who were each alone would change places.
		if m := sentTo[player]; player == chooser {
			o.taken--
		} else if m == nil || m.code == vacancy.Code {
			o.people++
		}
	}
	for player, m := range sentTo {
		if m != nil && m.code == vacancy.Code && !slices.Contains(vacancy.People, player) {
			o.people, o.taken = o.people+1, o.taken+1
		}
	}
	return o
}
