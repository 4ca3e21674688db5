package server

import (
	"net/http"
	"testing"
)

type remembered struct{ Token, Name string }

func (s *testSite) keepInCookie(token, name string, headers ...string) *http.Cookie {
	s.Helper()
	headers = append(headers, "Authorization", "Bearer "+token, "Sec-Fetch-Site", "same-origin")
	_, header, _ := s.do(http.MethodPut, "/api/me/cookie", []byte(name), headers...)
	return must(http.ParseSetCookie(header.Get("Set-Cookie")))
}

func (s *testSite) fromCookie(cookie string) remembered {
	_, _, body := s.do(http.MethodPost, "/api/me/cookie", nil, "Cookie", cookie, "Sec-Fetch-Site", "same-origin")
	return decode[remembered](body)
}

func TestCookieGivesBackTheTokenAndTheName(t *testing.T) {
	s := newSite(t)
	want := remembered{s.player("Ada").Token(), `آدا; "x".y`}
	cookie := s.keepInCookie(want.Token, want.Name)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.MaxAge < 365*24*3600 || cookie.Path != "" {
		t.Errorf("got %s", cookie)
	}
	if got := s.fromCookie(cookie.Name + "=" + cookie.Value); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := s.fromCookie(cookie.Name + "=A" + cookie.Value); got != (remembered{}) {
		t.Errorf("a damaged cookie gave %+v", got)
	}
	secure := s.keepInCookie(want.Token, "Ada", "Origin", "https://race.example")
	if !secure.Secure || secure.Name != "__Host-"+cookie.Name || secure.Path != "/" {
		t.Errorf("over HTTPS, got %s", secure)
	}
}

func TestCookieIsOfNoUseToAnotherSite(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Origins: []string{"*"}})
	set := s.keepInCookie(s.player("Ada").Token(), "Ada")
	cookie := set.Name + "=" + set.Value
	for _, from := range [][]string{
		{"Origin", "http://other.example"},
		{"Origin", "http://127.0.0.1:1"},
		{"Origin", "null"},
		{"Origin", s.url, "Sec-Fetch-Site", "same-site"},
		{},
	} {
		if status, _, body := s.do(http.MethodPost, "/api/me/cookie", nil, append(from, "Cookie", cookie)...); status != http.StatusForbidden {
			t.Errorf("from %q: got %d %s", from, status, body)
		}
	}
	if status, _, _ := s.do(http.MethodPost, "/api/me/cookie", nil, "Origin", s.url, "Cookie", cookie); status != http.StatusOK {
		t.Errorf("the server's own page, over plain HTTP, got %d", status)
	}
	if status, _, _ := s.do(http.MethodDelete, "/api/me/results", nil, "Origin", s.url, "Cookie", cookie); status != http.StatusUnauthorized {
		t.Errorf("erasing by cookie gave %d", status)
	}
}
