package hub

import (
	"cmp"
	"maps"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// maxListings is how many rooms are shown, the fullest first.
const maxListings = 50

// Listings returns the rooms that anyone may find.
func (h *Hub) Listings() []protocol.Listing {
	h.mu.Lock()
	listings := slices.AppendSeq([]protocol.Listing{}, maps.Values(h.listings))
	h.mu.Unlock()
	return Fullest(listings)
}

// Fullest sorts listings, and returns as many as are shown.
func Fullest(listings []protocol.Listing) []protocol.Listing {
	slices.SortFunc(listings, func(a, b protocol.Listing) int {
		return cmp.Or(b.Players+b.Spectators-a.Players-a.Spectators, cmp.Compare(a.Code, b.Code))
	})
	return listings[:min(len(listings), maxListings)]
}

// publish needs the runner's lock. It takes the hub's only when something has changed.
func (r *runner) publish() {
	if stamp := r.room.Stamp(); stamp != r.stamp {
		showing, shown := r.room.Showing()
		r.stamp = stamp
		r.hub.Live.Put(r.code, r.room.People(), showing, shown)
	}
	listing, listed := r.room.Listing()
	meeting, gathering := r.room.Gathering()
	if !gathering {
		meeting = ""
	}
	if listing == r.listing && meeting == r.meeting {
		return
	}
	r.listing, r.meeting = listing, meeting
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if delete(r.hub.listings, r.code); listed {
		r.hub.listings[r.code] = listing
	}
	if delete(r.hub.gathering, r); gathering {
		r.hub.gathering[r] = meeting
	}
}

// A Vacancy is a quick race that can take another stranger.
type Vacancy struct {
	Code string
	// People are the players who are there, and Taken counts the seats with those of bots.
	People []string
	Taken  int
	// Puzzle has the options of the one that it plays.
	Puzzle string
}

// Vacancies returns those here in which some may meet, as [room.MeetingFor] names them.
func (h *Hub) Vacancies(meeting string) (vacancies []Vacancy) {
	h.mu.Lock()
	gathering := maps.Clone(h.gathering)
	h.mu.Unlock()
	for r, open := range gathering {
		if open == meeting {
			_ = r.look(func() {
				people, taken := r.room.Seats()
				vacancies = append(vacancies, Vacancy{r.code, people, taken, r.room.NextPuzzle()})
			})
		}
	}
	return vacancies
}

// Meetings returns the names of those that have a vacancy here.
func (h *Hub) Meetings() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Compact(slices.Sorted(maps.Values(h.gathering)))
}
