//go:build linux

// Other systems have no loopback addresses beside 127.0.0.1 to be clients from.

package main

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"

	"github.com/flagrace/flagrace/client"
)

// nginxMain stands in for the system's nginx.conf, which includes the documented file.
const nginxMain = `daemon off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path tmp;
    proxy_temp_path tmp;
    fastcgi_temp_path tmp;
    scgi_temp_path tmp;
    uwsgi_temp_path tmp;
    include flagrace.conf;
}
`

// serveBehindNginx starts a server with these flags, and nginx before it with
// docs/nginx.conf. It returns the address of each.
func serveBehindNginx(t *testing.T, flags ...string) (public, direct string) {
	direct = awaitAddress(t, process(t, nil, append([]string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}, flags...)...))
	return startNginx(t, func(listen string) map[string]string {
		site := adapt(t, string(must(os.ReadFile("../../docs/nginx.conf"))), map[string]string{"listen 80;": "listen " + listen + ";", "http://127.0.0.1:8080": direct})
		return map[string]string{"nginx.conf": nginxMain, "flagrace.conf": site}
	}), direct
}

// adapt makes replacements in a documented configuration.
func adapt(t *testing.T, config string, replacements map[string]string) string {
	for documented, here := range replacements {
		if strings.Count(config, documented) != 1 {
			t.Fatalf("the documented configuration should have %q once", documented)
		}
		config = strings.Replace(config, documented, here, 1)
	}
	return config
}

// startNginx runs nginx on the files that are made for its address, and returns its URL.
func startNginx(t *testing.T, files func(listen string) map[string]string) string {
	// Debian keeps /usr/sbin off an ordinary user's PATH.
	onPath, _ := exec.LookPath("nginx")
	nginx, err := exec.LookPath(cmp.Or(onPath, "/usr/sbin/nginx"))
	if err != nil {
		skipOutsideCI(t, "nginx")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	socket := must(listener.(*net.TCPListener).File())
	defer func() { _ = socket.Close() }()
	dir := must(os.MkdirTemp("", "nginx")) //nolint:usetesting // another user cannot enter a test's directory
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	for name, text := range files(listener.Addr().String()) {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}

	cmd := exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	// nginx inherits the socket, as it does in an upgrade. So nobody can take
	// the port first, and requests wait until nginx is ready.
	cmd.Env, cmd.ExtraFiles, cmd.Stderr = []string{"NGINX=3;"}, []*os.File{socket}, t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	if os.Getuid() == 0 {
		const nobody = 65534
		must(0, os.Chown(dir, nobody, nobody))
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	must(0, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait() })
	return "http://" + listener.Addr().String()
}

// A visitor makes requests from one loopback address, with headers of its own.
type visitor struct {
	from, host string
	header     http.Header
}

func (v visitor) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Host = cmp.Or(v.host, request.Host)
	maps.Copy(request.Header, v.header)
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(v.from)}}
	return (&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, ResponseHeaderTimeout: time.Minute}).RoundTrip(request)
}

// get follows no redirect.
func (v visitor) get(address string) (code int, header http.Header, body string) {
	response, err := v.RoundTrip(must(http.NewRequest(http.MethodGet, address, nil)))
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))
}

func TestNginxServesPagesUnderTheSubPath(t *testing.T) {
	public, _ := serveBehindNginx(t)
	var v visitor
	baseTag, assetLink := regexp.MustCompile(`<base href="(.*?)"`), regexp.MustCompile(`(?:href|src)="([^"]*assets/.*?)"`)
	for _, path := range []string{"/games/", "/games/r/BCDFGH"} {
		code, _, page := v.get(public + path)
		base, assets := baseTag.FindStringSubmatch(page), assetLink.FindAllStringSubmatch(page, -1)
		if code != 200 || base == nil || assets == nil {
			t.Fatalf("%s gave %d: %s", path, code, page)
		}
		root := must(must(url.Parse(public + path)).Parse(base[1]))
		for _, asset := range assets {
			address := must(root.Parse(asset[1])).String()
			if code, _, _ := v.get(address); code != 200 {
				t.Errorf("%s needs %s, which gave %d", path, address, code)
			}
		}
	}
	if code, header, body := v.get(public + "/games/api/rooms"); code != 200 || !strings.HasPrefix(header.Get("Content-Type"), "application/json") {
		t.Errorf("the API gave %d: %s", code, body)
	}
	if code, header, _ := v.get(public + "/games?a=b"); code != 301 || header.Get("Location") != "/games/?a=b" {
		t.Errorf("the sub-path without its slash gave %d to %q", code, header.Get("Location"))
	}
}

func TestMetricsAreOffByDefault(t *testing.T) {
	address, _ := startServer(t, t.TempDir())
	if code := status(address, "/metrics"); code != 404 {
		t.Errorf("got %d", code)
	}
}

func TestShippedNATSListensOnThisMachineAndSyncsEveryWrite(t *testing.T) {
	if options := must(natsd.ProcessConfigFile("../../docs/nats.conf")); options.Host != "127.0.0.1" || !options.JetStream || !options.SyncAlways {
		t.Errorf("it listens on %q, JetStream is %v, and syncing always is %v", options.Host, options.JetStream, options.SyncAlways)
	}
}

func TestNginxCarriesARoundForItsOwnPagesOnly(t *testing.T) {
	public, _ := serveBehindNginx(t)
	pageOn := func(origin string) client.Options {
		return client.Options{HTTPClient: &http.Client{Transport: visitor{host: "example.com", header: http.Header{"Origin": {origin}}}}}
	}
	winRound(t, public+"/games", pageOn("https://example.com"))
	if _, err := client.Dial(t.Context(), public+"/games", pageOn("https://example.org")); err == nil || !strings.Contains(err.Error(), "403") {
		t.Errorf("another site's page got %v", err)
	}
}

func TestForwardedAddressesAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	for proxies, neighbourGets := range map[string]int{"127.0.0.1": 200, "": 429} {
		t.Run(fmt.Sprintf("trusting %q", proxies), func(t *testing.T) {
			// Five lookups at once, and no more for a minute.
			public, direct := serveBehindNginx(t, "--lookups-per-minute", "1", "--trusted-proxies", proxies)
			expect := func(what string, v visitor, root string, want int) {
				t.Helper()
				if code, _, _ := v.get(root + "/api/rooms"); code != want {
					t.Errorf("%s got %d, want %d", what, code, want)
				}
			}
			public += "/games"
			for range 5 {
				expect("a lookup within the limit", visitor{from: "127.0.0.2"}, public, 200)
				expect("a direct lookup within the limit", visitor{from: "127.0.0.4"}, direct, 200)
			}
			expect("a lookup past the limit", visitor{from: "127.0.0.2"}, public, 429)
			expect("another address", visitor{from: "127.0.0.3"}, public, neighbourGets)
			for _, forged := range []string{"127.0.0.9", "127.0.0.9, 127.0.0.1"} {
				header := http.Header{"X-Forwarded-For": {forged}}
				expect("forging "+forged, visitor{from: "127.0.0.2", header: header}, public, 429)
				expect("forging "+forged+" directly", visitor{from: "127.0.0.4", header: header}, direct, 429)
			}
		})
	}
}

// The nodes are plain HTTP servers, since it is nginx's choice among them that is tested.
func TestComposesNginxServesThroughARollingUpgrade(t *testing.T) {
	startNode := func(address string) *httptest.Server {
		node := &httptest.Server{
			Listener: must(net.Listen("tcp", address)),
			Config:   &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), ReadHeaderTimeout: time.Minute},
		}
		node.Start()
		t.Cleanup(node.Close)
		return node
	}
	nodes := []*httptest.Server{startNode("127.0.0.11:0"), startNode("127.0.0.12:0"), startNode("127.0.0.13:0")}
	public := startNginx(t, func(listen string) map[string]string {
		here := map[string]string{
			"listen 80;": "listen " + listen + ";", "worker_processes auto;": "", "worker_rlimit_nofile 65536;": "",
			"events { worker_connections 32768; }": "", "http {": strings.Replace(nginxMain, "include flagrace.conf;\n}", "", 1),
		}
		for i, node := range nodes {
			here[fmt.Sprintf("172.29.80.%d:8080", 11+i)] = node.Listener.Addr().String()
		}
		config := regexp.MustCompile(`(?s)  nginx:\n    content: \|\n(.*?)\nnetworks:`).FindSubmatch(must(os.ReadFile("../../docs/compose.yaml")))[1]
		return map[string]string{"nginx.conf": adapt(t, strings.ReplaceAll(string(config), "$$", "$"), here)}
	})
	for i, node := range nodes {
		node.Close()
		for range 2 * len(nodes) {
			if code := status(public, "/"); code != 200 {
				t.Fatalf("with node %d stopped, a request got %d", i+1, code)
			}
		}
		startNode(node.Listener.Addr().String())
	}
}

func TestCaddyCarriesARoundOverHTTPSAndNamesItsPlayers(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("caddy"); err != nil {
		skipOutsideCI(t, "caddy")
	}
	n, home, port := startNode(t, t.TempDir(), "--trusted-proxies", "127.0.0.1"), t.TempDir(), strconv.Itoa(unusedPort())
	// Caddy is its own authority here, and keeps to loopback.
	config := "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\nhttps_port " + port + "\n}\n" +
		adapt(t, string(must(os.ReadFile("../../docs/Caddyfile.txt"))), map[string]string{"reverse_proxy 127.0.0.1:8080": "bind 127.0.0.1\nreverse_proxy " + n.hostPort()})
	must(0, os.WriteFile(filepath.Join(home, "Caddyfile"), []byte(config), 0o600))
	caddy := exec.Command("caddy", "run")
	caddy.Dir, caddy.Env, caddy.Stderr = home, []string{"HOME=" + home, "XDG_DATA_HOME=" + home}, t.Output()
	must(0, caddy.Start())
	t.Cleanup(func() { _, _ = caddy.Process.Kill(), caddy.Wait() })

	site, roots := "https://race.example.org:"+port, x509.NewCertPool()
	browser := browserOf(roots)
	eventually(t, "Caddy answers", func() bool {
		root, _ := os.ReadFile(filepath.Join(home, "caddy/pki/authorities/local/root.crt"))
		roots.AppendCertsFromPEM(root)
		response, err := browser.Get(site + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == 200
	})
	if _, _, page := (guest{browser, http.Header{}}).ask(http.MethodGet, site, ""); !strings.Contains(page, `content="`+site+"/assets/") {
		t.Errorf("a preview's picture is not at the public address: %.700s", page)
	}
	winRound(t, site, client.Options{HTTPClient: browser})
	_, key, _ := strings.Cut(strings.TrimSpace(n.command("admin")), "#")
	token := post[struct{ Token string }](n, "", "/api/admin/sign-in", `{"key":"`+key+`"}`).Token
	if code, _, all := (guest{browser, http.Header{"X-Flagrace-Token": {token}}}).ask(http.MethodGet, site+"/api/admin", ""); code != 200 || strings.Contains(all, "untrustedProxy") {
		t.Errorf("the admin page has %d: %s", code, all)
	}
}
