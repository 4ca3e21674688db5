package moderation

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

// A link is good for one sign-in. Only hashes are stored, so a backup lets nobody in.
const (
	linkLasts, signInLasts   = 15 * time.Minute, 12 * time.Hour
	linkPrefix, signInPrefix = "admin/key/link/", "admin/key/sign-in/"
)

// A SignIn is one browser's.
type SignIn struct {
	// ID names it in the log.
	ID    string `json:"id"`
	Until int64  `json:"until"`
}

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

// issue stores a new secret, and deletes those that have expired.
func (d Desk) issue(tx *document.Tx, prefix string, lasts time.Duration) (secret string, issued SignIn) {
	now := d.Clock.Now()
	deleteFunc(tx, prefix, func(old SignIn) bool { return old.Until < now.UnixMilli() })
	secret = rand.Text()
	issued = SignIn{hashOf(secret)[:6], now.Add(lasts).UnixMilli()}
	tx.Put(prefix+hashOf(secret), issued)
	return secret, issued
}

// NewLink returns the secret of a link.
func (d Desk) NewLink(ctx context.Context, by string) (secret string, err error) {
	err = document.Update(ctx, d.Store, func(tx *document.Tx) { secret, _ = d.issue(tx, linkPrefix, linkLasts) })
	if err != nil {
		return "", err
	}
	d.Note(ctx, by, Act{Kind: "link"})
	return secret, nil
}

// ErrSignedOut refuses a link or a sign-in that is not, or is no longer, good.
var ErrSignedOut = protocol.Errorf(protocol.BadToken, `this needs a sign-in: run "flagrace admin" on the server, and open its link within 15 minutes`)

// SignIn uses a link up, and returns the secret of a sign-in.
func (d Desk) SignIn(ctx context.Context, link string) (secret string, err error) {
	var issued SignIn
	if err = document.Update(ctx, d.Store, func(tx *document.Tx) {
		if stored, _ := document.Get[SignIn](tx, linkPrefix+hashOf(link)); stored.Until < d.Clock.Now().UnixMilli() {
			tx.Refuse(ErrSignedOut)
			return
		}
		tx.Delete(linkPrefix + hashOf(link))
		secret, issued = d.issue(tx, signInPrefix, signInLasts)
	}); err != nil {
		return "", err
	}
	d.Note(ctx, issued.ID, Act{Kind: "signIn"})
	return secret, nil
}

// SignedIn returns the sign-in that a secret is of.
func (d Desk) SignedIn(secret string) (SignIn, error) {
	stored, err := document.Read[SignIn](d.Store, signInPrefix+hashOf(secret))
	if err == nil && stored.Until < d.Clock.Now().UnixMilli() {
		err = ErrSignedOut
	}
	return stored, err
}

// revoke ends the sign-in with an id, or with "" every sign-in and link.
func (d Desk) revoke(ctx context.Context, id string) error {
	return document.Update(ctx, d.Store, func(tx *document.Tx) {
		for _, found := range tx.Span(storage.Span{Prefix: "admin/key/"}) {
			if id == "" || document.Decode[SignIn](tx, found).ID == id {
				tx.Delete(found.Key)
			}
		}
	})
}
