package server

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func (s *testSite) deviceCode(c *client.Client) string {
	return send[struct{ Code string }](s, c, http.MethodPost, "/api/me/codes", `{"name":"Ada"}`).Code
}

func TestDeviceCodeIsGoodOnceForFiveMinutesAndCannotBeGuessed(t *testing.T) {
	s, step := steppedSite(t)
	ada := s.player("Ada")
	code := s.deviceCode(ada)
	if got, _ := s.redeem(" " + strings.ToLower(code[:4]) + " - " + code[4:]); got.Token != ada.Token() || got.Name != "Ada" {
		t.Errorf("got %+v", got)
	}
	replaced, lapsed := s.deviceCode(ada), s.deviceCode(ada)
	for _, dead := range []string{code, replaced, lapsed} {
		if dead == lapsed {
			step(5 * time.Minute)
		}
		if _, status := s.redeem(dead); status != http.StatusNotFound {
			t.Errorf("got %d", status)
		}
	}
	code = s.deviceCode(ada)
	for guesses, status := 0, 0; status != http.StatusTooManyRequests; guesses++ {
		if _, status = s.redeem("BCDFGHJK"); guesses > 1000 {
			t.Fatal("guessing is not limited")
		}
	}
	if got, _ := s.redeem(code); got.Token != "" {
		t.Error("an address that guesses is told when it is right")
	}
}

// An authenticator holds one Ed25519 passkey.
type authenticator struct {
	*testSite
	key    ed25519.PrivateKey
	player uuid.UUID
}

// answer returns a request's body, for making the passkey or for using it.
func (a authenticator) answer(kind, origin string) []byte {
	text := base64.RawURLEncoding.EncodeToString
	challenge := fetch[struct{ Challenge string }](a.testSite, "/api/passkeys/challenge").Challenge
	asked := fmt.Appendf(nil, `{"type":"webauthn.%s","challenge":%q,"origin":%q}`, kind, challenge, origin)
	host, sum := sha256.Sum256([]byte("site.test")), sha256.Sum256(asked)
	data := append(host[:], 0x05, 0, 0, 0, 0) // the user is present and verified
	response := fmt.Sprintf(`"authenticatorData":%q,"signature":%q,"userHandle":%q`, text(data), text(ed25519.Sign(a.key, slices.Concat(data, sum[:]))), text(a.player[:]))
	if kind == "create" {
		data[len(host)] |= 0x40 // and a key follows, in COSE
		data = slices.Concat(data, make([]byte, 16), []byte("\x00\x02id\xa4\x01\x01\x03\x27\x20\x06\x21\x58\x20"), a.key.Public().(ed25519.PublicKey))
		response = fmt.Sprintf(`"attestationObject":%q`, text(slices.Concat([]byte("\xa3\x63fmt\x64none\x67attStmt\xa0\x68authData\x58"), []byte{byte(len(data))}, data)))
	}
	return fmt.Appendf(nil, `{"name":"Ada","passkey":{"id":"aWQ","rawId":"aWQ","type":"public-key","response":{"clientDataJSON":%q,%s}}}`, text(asked), response)
}

func TestPasskeyBringsAPlayerBackUntilTheySignTheirDevicesOut(t *testing.T) {
	const origin = "https://site.test"
	s := newSite(t)
	ada, phone := s.player("Ada"), s.raw()
	phone.ask(`{"type":"hello","id":1,"token":"` + ada.Token() + `"}`)
	own := authenticator{s, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), uuid.MustParse(ada.Player())}
	fromPage := []string{"Origin", origin, "Sec-Fetch-Site", "same-origin"}
	use := func(answer []byte) string {
		_, _, body := s.do(http.MethodPost, "/api/passkeys", answer, fromPage...)
		return decode[pass](body).Token
	}
	if status, _, body := s.do(http.MethodPost, "/api/me/passkeys", own.answer("create", origin), append(fromPage, bearer(ada)...)...); status != http.StatusNoContent {
		t.Fatalf("got %s", body)
	}
	s.eventually("it is counted", func() bool { return fetch[struct{ Passkeys int }](s, "/api/me/devices", bearer(ada)...).Passkeys == 1 })
	forger, answer := own, own.answer("get", origin)
	forger.key = ed25519.NewKeyFromSeed(slices.Repeat([]byte{1}, ed25519.SeedSize))
	if got := []string{use(forger.answer("get", origin)), use(own.answer("get", "https://other.test")), use(answer), use(answer)}; !slices.Equal(got, []string{"", "", ada.Token(), ""}) {
		t.Errorf("another key, another site, the right answer and the same again gave %q", got)
	}

	code := s.deviceCode(ada)
	next := send[pass](s, ada, http.MethodPost, "/api/me/sign-out", "")
	for frame := []byte{}; !strings.Contains(string(frame), "signed_out"); {
		var err error
		_, frame, err = phone.Read(s.ctx)
		check(t, err)
	}
	s.eventually("the old token is refused", func() bool {
		status, _, _ := s.get("/api/me", bearer(ada)...)
		return status == http.StatusUnauthorized
	})
	if late, _ := s.redeem(code); late.Token != "" || use(own.answer("get", origin)) != "" {
		t.Error("a code or a passkey from before still works")
	}
	again := s.dial(client.Options{Token: next.Token})
	if got, _ := s.redeem(s.deviceCode(again)); again.Player() != ada.Player() || got.Token != next.Token {
		t.Errorf("got %+v", got)
	}
	s.erase(again)
	s.expectRefusal("/api/me", protocol.BadToken, bearer(ada)...)
	s.expectAnswered("devices")
}
