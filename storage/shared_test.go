package storage

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/uuid"
)

// A list is a log that only keeps what it is given.
type list struct{ changes [][]byte }

func (l *list) Append(_ context.Context, _ string, change []byte) (uint64, error) {
	l.changes = append(l.changes, change)
	return uint64(len(l.changes)), nil
}

func (*list) Await(context.Context, uint64) error { return nil }

func TestSameChangesGiveTheSameRecordsHoweverTheyAreBatched(t *testing.T) {
	ctx, log, ada, lin := t.Context(), &list{}, uuid.New(), uuid.New()
	whole, piecemeal := open(t, t.TempDir()), open(t, t.TempDir())
	must(whole.Apply(ctx, Position{Cluster: "c", Next: 1}, nil))
	var snapshot bytes.Buffer
	check(t, errors.Join(whole.Backup(&snapshot), piecemeal.Load(ctx, &snapshot)))

	race, removed := ranked(ada, 900, monday), ranked(lin, 800, monday)
	race.Standings = append(race.Standings, solo(lin, "expert", 950).Standings...)
	whole.Share(log)
	check(t, errors.Join(
		whole.Save(ctx, race), whole.Save(ctx, removed), whole.RemoveResult(ctx, uuid.New()), whole.Erase(ctx, ada),
		whole.Save(ctx, ranked(ada, 700, monday)), whole.RemoveResult(ctx, uuid.MustParse(removed.Result)), whole.RemoveName(ctx, lin),
	))
	if refused := must(whole.Apply(ctx, Position{Cluster: "c", Next: 1}, log.changes)); len(refused) != 1 || !errors.Is(refused[3], ErrNotFound) {
		t.Errorf("got %v", refused)
	}
	for _, change := range log.changes {
		position, _, _ := piecemeal.Position()
		must(piecemeal.Apply(ctx, position, [][]byte{change}))
	}
	got, want := readAll(piecemeal, []uuid.UUID{ada, lin}), readAll(whole, []uuid.UUID{ada, lin})
	if position, _, _ := whole.Position(); !reflect.DeepEqual(got, want) || len(want.Results) != 2 || !want.Results[race.Result].Standings[0].Erased || position.Next != 8 {
		t.Errorf("at %v, got\n%+v, want\n%+v", position, got, want)
	}
}

func TestChangeFromANewerReleaseIsNotSkipped(t *testing.T) {
	s, from := open(t, t.TempDir()), Position{Cluster: "c", Next: 1}
	must(s.Apply(t.Context(), from, nil))
	_, err := s.Apply(t.Context(), from, [][]byte{must(deflateJSON(change{Format: Format + 1, Kind: kindRemoveName}))})
	if position, _, _ := s.Position(); err == nil || !strings.Contains(err.Error(), "upgrade this node") || position != from {
		t.Errorf("got %v, at %v", err, position)
	}
}
