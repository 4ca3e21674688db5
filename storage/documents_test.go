package storage

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
)

func keysIn(s *Store, span Span) string {
	var keys []string
	for _, document := range must(s.Documents(span)) {
		keys = append(keys, document.Key)
	}
	return strings.Join(keys, " ")
}

func written(keys string) (documents []Document) {
	for key := range strings.FieldsSeq(keys) {
		documents = append(documents, Document{key, []byte("1")})
	}
	return documents
}

func TestSpanPicksDocuments(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.Update(t.Context(), Update{Written: written("a b/1 b/2 b/3 c")}))
	for span, want := range map[Span]string{
		{Prefix: "b/"}: "b/1 b/2 b/3", {Prefix: "b/", Backwards: true, Limit: 2}: "b/3 b/2", {Prefix: "b/", From: "2"}: "b/2 b/3",
		{Prefix: "b/", Before: "3"}: "b/1 b/2", {Prefix: "b/", From: "2", Before: "3", Backwards: true}: "b/2", {Prefix: "c", Backwards: true}: "c", {Prefix: "d"}: "",
	} {
		if got := keysIn(s, span); got != want {
			t.Errorf("%+v: got %q, want %q", span, got, want)
		}
	}
}

func TestUpdateChangesNothingIfWhatWasReadHasChanged(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.Update(t.Context(), Update{Read: []Document{{Key: "a"}}, Written: written("a")}))
	for _, stale := range []Document{{Key: "a"}, {"a", []byte("0")}, {"gone", []byte("1")}} {
		if err := s.Update(t.Context(), Update{Read: []Document{stale}, Written: written("b"), Seal: []string{"round"}}); !errors.Is(err, ErrConflict) || must(s.Seals("")) != nil {
			t.Errorf("%+v gave %v", stale, err)
		}
	}
	if check(t, s.Update(t.Context(), Update{Read: written("a"), Written: append(written("c"), Document{Key: "a"})})); keysIn(s, Span{}) != "c" {
		t.Errorf("got %q", keysIn(s, Span{}))
	}
}

func TestSealedResultIsClosedUntilItsSealIsLifted(t *testing.T) {
	s, ada := open(t, t.TempDir()), uuid.New()
	result := solo(ada, "expert", 60)
	result.Seal, result.Challenge = "round", "secret"
	check(t, errors.Join(s.Update(t.Context(), Update{Seal: []string{"round"}}), s.Save(t.Context(), result)))
	for _, want := range []string{"", "secret"} {
		got, listed := must(s.Result(uuid.MustParse(result.Result))), must(s.History(ada, "", 1)).Results[0]
		if got.Challenge != want || listed.Challenge != want || (len(got.Moves) == 0) != (want == "") || got.Seal != "" {
			t.Errorf("got %+v and %+v, want the challenge %q", got, listed, want)
		}
		check(t, s.Update(t.Context(), Update{Unseal: []string{"round"}}))
	}
}

func TestNoDocumentMeansAnythingToTheStore(t *testing.T) {
	s, ada := open(t, t.TempDir()), uuid.New()
	result := ranked(ada, 60, time.Now())
	result.Seal, result.Challenge = "round", "open"
	check(t, errors.Join(s.Update(t.Context(), Update{Written: written("seal/round todo/erase/x banned/" + ada.String())}), s.Save(t.Context(), result)))
	if got := must(s.Result(uuid.MustParse(result.Result))); got.Challenge != "open" || len(times(s, "all", time.Now(), 9)) != 1 || must(s.FollowUps()) != nil {
		t.Errorf("got %+v", got)
	}
}
