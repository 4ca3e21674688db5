package storage

import (
	"errors"
	"strings"
	"testing"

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
	check(t, s.Rewrite(t.Context(), nil, written("a b/1 b/2 b/3 c")))
	for span, want := range map[Span]string{
		{Prefix: "b/"}: "b/1 b/2 b/3", {Prefix: "b/", Backwards: true, Limit: 2}: "b/3 b/2", {Prefix: "b/", From: "2"}: "b/2 b/3",
		{Prefix: "b/", Before: "3"}: "b/1 b/2", {Prefix: "b/", From: "2", Before: "3", Backwards: true}: "b/2", {Prefix: "c", Backwards: true}: "c", {Prefix: "d"}: "",
	} {
		if got := keysIn(s, span); got != want {
			t.Errorf("%+v: got %q, want %q", span, got, want)
		}
	}
}

func TestRewriteChangesNothingIfWhatWasReadHasChanged(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.Rewrite(t.Context(), []Document{{Key: "a"}}, written("a")))
	for _, stale := range []Document{{Key: "a"}, {"a", []byte("0")}, {"gone", []byte("1")}} {
		if err := s.Rewrite(t.Context(), []Document{stale}, written("b")); !errors.Is(err, ErrConflict) {
			t.Errorf("%+v gave %v", stale, err)
		}
	}
	if check(t, s.Rewrite(t.Context(), written("a"), append(written("c"), Document{Key: "a"}))); keysIn(s, Span{}) != "c" {
		t.Errorf("got %q", keysIn(s, Span{}))
	}
}

func TestSealedResultIsClosedUntilItsSealIsLifted(t *testing.T) {
	s, ada := open(t, t.TempDir()), uuid.New()
	result := solo(ada, "expert", 60)
	result.Seal, result.Challenge = "round", "secret"
	check(t, errors.Join(s.Rewrite(t.Context(), nil, written("seal/round")), s.Save(t.Context(), result)))
	for _, want := range []string{"", "secret"} {
		got, listed := must(s.Result(uuid.MustParse(result.Result))), must(s.History(ada, "", 1)).Results[0]
		if got.Challenge != want || listed.Challenge != want || (len(got.Moves) == 0) != (want == "") || got.Seal != "" {
			t.Errorf("got %+v and %+v, want the challenge %q", got, listed, want)
		}
		check(t, s.Rewrite(t.Context(), nil, []Document{{Key: "seal/round"}}))
	}
}

func TestErasingLeavesANoteOnlyWhereThereAreDocuments(t *testing.T) {
	s, ada := open(t, t.TempDir()), uuid.New()
	check(t, errors.Join(s.Rewrite(t.Context(), nil, written("of/"+ada.String()+"/rating")), s.Erase(t.Context(), ada), s.Erase(t.Context(), uuid.New())))
	if got := keysIn(s, Span{Prefix: "todo/"}); got != "todo/erase/"+ada.String() {
		t.Errorf("got %q", got)
	}
}
