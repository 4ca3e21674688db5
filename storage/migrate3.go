package storage

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Format 3 kept seals, bans, held runs and follow-ups as documents under these prefixes, and is otherwise the same as format 4.
var typedPrefixes = []string{"seal/", "banned/", "held/", "todo/"}

// fromFormat3 converts a file in position, in one commit.
func (s *Store) fromFormat3(tx *bbolt.Tx) error {
	if err := s.prepareBuckets(tx); err != nil {
		return err
	}
	var old Update
	documents := tx.Bucket(documentsBucket)
	for _, prefix := range typedPrefixes {
		for key, raw := range disk.Under(documents, []byte(prefix)) {
			value, _ := record.Decode[[]byte](raw) // if it is damaged, its key still says what it was
			old.Written = append(old.Written, Document{string(key), append([]byte{}, value...)})
		}
	}
	err := old.typed().apply(tx)
	for _, document := range old.Written {
		err = errors.Join(err, documents.Delete([]byte(document.Key)))
		if name, held := strings.CutPrefix(document.Key, "held/"); held {
			id, _ := uuid.Parse(name)
			if result, unreadable := readResult(tx, id); unreadable == nil {
				err = errors.Join(err, listIfHeld(tx, id, result))
			}
		}
	}
	return err
}

// typed turns the documents of format 3 that stood for seals, bans and follow-ups into those.
func (u Update) typed() (typed Update) {
	for _, document := range u.Read {
		// Whatever changed a ban also changed the site's settings, which such an update has read too.
		if !strings.HasPrefix(document.Key, "banned/") {
			typed.Read = append(typed.Read, document)
		}
	}
	for _, document := range u.Written {
		prefix, name, _ := strings.Cut(document.Key, "/")
		player, _ := uuid.Parse(name)
		switch deleted := document.Value == nil; {
		case prefix == "seal" && deleted:
			typed.Unseal = append(typed.Unseal, name)
		case prefix == "seal":
			typed.Seal = append(typed.Seal, name)
		case prefix == "banned" && deleted:
			typed.Unban = append(typed.Unban, player)
		case prefix == "banned":
			ban := Ban{Player: player}
			_ = json.Unmarshal(document.Value, &ban) // a damaged one still bans
			typed.Ban = append(typed.Ban, ban)
		case prefix == "todo" && deleted:
			typed.Drop = append(typed.Drop, ParseFollowUp(name))
		case prefix == "todo":
			typed.Queue = append(typed.Queue, ParseFollowUp(name))
		default:
			typed.Written = append(typed.Written, document)
		}
	}
	return typed
}

// queuesFollowUp reports whether a removal that has ended with err is to be followed up. Earlier releases did that only if some documents
// were about its subject, and then removed the name even of a player with no result. A file that applies their changes late must do the same.
func (c change) queuesFollowUp(tx *bbolt.Tx, err error) bool {
	if c.Format >= 4 {
		return err == nil
	}
	inDocuments := disk.FirstUnder(tx.Bucket(documentsBucket), []byte("of/"+c.ID.String()+"/"), nil) != nil
	return inDocuments && (err == nil || c.Kind == kindRemoveName && errors.Is(err, ErrNotFound))
}
