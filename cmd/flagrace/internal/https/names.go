package https

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// Domains reads names as people type or paste them.
func Domains(typed []string) (names []string, err error) {
	for _, text := range typed {
		bare := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(text), "https://"), "http://")
		name, err := idna.Lookup.ToASCII(strings.TrimRight(bare, "/."))
		if err != nil || name == "" || net.ParseIP(name) != nil {
			return nil, fmt.Errorf("--domain cannot hold %q: give a name like example.org, with no port, path or wildcard", text)
		}
		names = append(names, name)
	}
	return names, nil
}

// Address is the URL of a host that serves HTTPS on a port.
func Address(host string, port int) string {
	return "https://" + strings.TrimSuffix(net.JoinHostPort(host, strconv.Itoa(port)), ":443")
}

// Redirect sends each request on to HTTPS. If there are domains, it leads only to those.
func Redirect(domains []string, tlsPort int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked := url.URL{Host: strings.ToLower(r.Host)}
		host, port := asked.Hostname(), tlsPort
		if len(domains) > 0 && !slices.Contains(domains, host) {
			host = domains[0]
		}
		if asked.Port() == "" { // it has come to port 80, which a router may have forwarded to another, and 443 likewise
			port = 443
		}
		http.Redirect(w, r, Address(host, port)+r.URL.RequestURI(), http.StatusPermanentRedirect)
	})
}
