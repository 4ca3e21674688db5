package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/flagrace/flagrace/docs"
)

// askings is how many times a request that changes nothing is made.
const askings = 9

// A probe is one request. Its line has a method, a path as docs/openapi.yaml writes it, and perhaps a query.
// The line and the body may name any of a [stock]'s values in braces.
type probe struct {
	line, body string
	// with has pairs of a name and what to write in its place, before the stock's values are put in.
	with []string
}

var (
	ofRace    = []string{"{player}", "{racer}"}
	ofClass   = []string{"{event}", "{class}"}
	ofForm    = []string{"{group}", "{form}"}
	ofMember  = []string{"{player}", "{member}"}
	asOther   = []string{"{token}", "{otherToken}"}
	asAdmin   = []string{"{token}", "{adminToken}"}
	asAnybody = []string{"{token}", ""}
)

// readProbes change nothing.
func readProbes() []probe {
	all := []probe{
		{line: "GET /api/results/{result}/review/{player}", with: ofRace},
		{line: "GET /api/results/{result}/file/{player}", with: ofRace},
		{line: "GET /api/players/{player}/trend/{game}/{category}?last=10", with: []string{"{category}", "{rare}"}},
		{line: "GET /api/events/{event}", with: asAnybody},
		{line: "GET /api/events/{event}/borders", with: ofClass},
		{line: "POST /api/events/{event}/practice", with: ofClass},
		{line: "GET /api/admin", with: asAdmin},
		{line: "GET /api/admin/backup", with: asAdmin},
		{line: "GET /api/admin/held/{result}", with: append([]string{"{result}", "{held}"}, asAdmin...)},
		{line: "POST /api/import/{game}", body: "{file}"},
		{line: "POST /api/options/{game}", body: "{options}"},
		{line: "POST /api/me/practice", body: "{}"},
		{line: "PUT /api/me/cookie", body: "Load"},
		{line: "POST /api/me/cookie"},
		{line: "GET /healthz"},
		{line: "GET /api/me/versus/{player}", with: ofRace},
		{line: "GET /api/groups/{group}/report", with: ofForm},
		{line: "GET /api/groups/{group}/csv", with: ofForm},
		{line: "GET /api/groups/{group}/borders", with: ofForm},
		{line: "POST /api/rosters", body: `{"text":"{roster}"}`},
		{line: "POST /api/codes", body: `{"code":"{card}"}`},
	}
	for path := range strings.FieldsSeq(`results/{result} results/{result}/replay results/{result}/replay?mostBoards=8 results/{result}/replay?leaders=true
		leaderboards/{game}/{category}?limit=100&player={player} daily/{game} players/{player} players/{player}/results?limit=100
		players/{player}/trend/{game}/{category} players/{player}/duels/{game} ratings/{game} me/ghost/{game}
		challenges/{challenge} challenges/{challenge}/tries challenges/{challenge}/file atlas games openapi.yaml socket.schema.json site site/backups
		rooms rooms/{code}/watch rooms/{code}/seat me me/days me/borders me/results me/results?format=csv events events/{event} events/{event}/csv
		live live/highlights live/bots/{game} groups groups/{group} groups/{group}/tables groups/{group}/events invitations/{invite} me/devices passkeys/challenge`) {
		all = append(all, probe{line: "GET /api/" + path})
	}
	for lesson := range strings.FieldsSeq("count clear 1-1 1-2 1-2-1 reduction chain total guess") {
		all = append(all, probe{line: "GET /api/lessons/{game}/{lesson}", with: []string{"{lesson}", lesson}})
	}
	return all
}

// writeProbes are made once each, in this order.
var writeProbes = []probe{
	{line: "POST /api/events", body: "{plan}"},
	{line: "POST /api/events/{event}/entrants", body: `{"name":"Late"}`, with: asOther},
	{line: "PATCH /api/events/{event}/entrants", body: `{"name":"Later"}`, with: asOther},
	{line: "DELETE /api/events/{event}/entrants", with: asOther},
	{line: "POST /api/events/{event}/organisers", body: `{"key":"{key}"}`, with: asOther},
	{line: "POST /api/reports", body: `{"kind":"result","result":"{result}","player":"{racer}"}`},
	{line: "POST /api/admin/sign-in", body: `{"key":"{link}"}`},
	{line: "POST /api/admin/acts", body: `{"kind":"blockName","target":"Snape"}`, with: asAdmin},
	{line: "PUT /api/events/{event}", body: "{plan}"},
	{line: "POST /api/events/{event}/start"},
	{line: "POST /api/events/{event}/acts", body: `{"kind":"pause"}`},
	{line: "DELETE /api/events/{event}"},
	{line: "POST /api/groups", body: `{"name":"More"}`},
	{line: "POST /api/groups/{group}/members", body: `{"invite":"{invite}"}`, with: asOther},
	{line: "POST /api/groups/{group}/calls"},
	{line: "POST /api/groups/{group}/daily"},
	{line: "PATCH /api/groups/{group}", body: `{"name":"Other"}`},
	{line: "PATCH /api/groups/{group}/members/{player}", body: `{"name":"Other"}`, with: ofMember},
	{line: "DELETE /api/groups/{group}/members/{player}", with: ofMember},
	{line: "POST /api/groups/{group}/pupils", body: `{"names":["Late"]}`, with: ofForm},
	{line: "DELETE /api/groups/{group}"},
	{line: "POST /api/me/codes"},
	// These two need an authenticator, so only their refusal is timed.
	{line: "POST /api/me/passkeys", body: `{"passkey":{}}`},
	{line: "POST /api/passkeys", body: `{"passkey":{}}`},
	{line: "POST /api/me/sign-out", with: asOther},
}

// erasure comes after the commands, which need the results.
var erasure = probe{line: "DELETE /api/me/results"}

// routes times every route and every command that does real work, on servers with more and more data.
func (b *bench) routes(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	if missing := unprobed(); missing != nil {
		failf("no probe asks for %s", strings.Join(missing, ", "))
	}
	for _, size := range stockSizes {
		s := b.stockUp(ctx, size)
		profiled := b.profileMeanwhile(ctx, s.process, "routes-"+size.name)
		for _, p := range readProbes() {
			b.timeRoute(ctx, s, p, askings)
		}
		for _, p := range writeProbes {
			b.timeRoute(ctx, s, p, 1)
		}
		b.timeCommands(ctx, s, servedCommands)
		b.timeRoute(ctx, s, erasure, 1)
		profiled()
		s.stop()
		b.timeCommands(ctx, s, loneCommands)
	}
}

// unprobed returns the described operations that no probe asks for.
func unprobed() (missing []string) {
	probes := slices.Concat(readProbes(), writeProbes, []probe{erasure})
	for path, item := range must(openapi3.NewLoader().LoadFromData([]byte(docs.OpenAPI))).Paths.Map() {
		for method := range item.Operations() {
			if !slices.ContainsFunc(probes, func(p probe) bool { return strings.Split(p.line, "?")[0] == method+" "+path }) {
				missing = append(missing, method+" "+path)
			}
		}
	}
	return missing
}

// An answer is what one request cost. Its bytes are those of the body as it was sent.
type answer struct {
	cpuMs, waitMs float64
	status        int
	bytes         int64
	tag           string
}

func (s *stock) ask(ctx context.Context, p probe, tag string) (a answer) {
	fill := func(text string) string { return s.fill(strings.NewReplacer(p.with...).Replace(text)) }
	method, path, _ := strings.Cut(fill(p.line), " ")
	request := must(http.NewRequestWithContext(ctx, method, s.address+path, bytes.NewReader([]byte(fill(p.body)))))
	request.Header = http.Header{
		"Authorization": {fill("Bearer {token}")}, "Accept-Encoding": {"gzip"}, "Sec-Fetch-Site": {"same-origin"}, "If-None-Match": {tag},
	}
	cpu := s.cpuIn(ctx, 0, func() {
		began := time.Now()
		response, err := http.DefaultClient.Do(request)
		check(err)
		defer func() { _ = response.Body.Close() }()
		a.status, a.tag, a.bytes = response.StatusCode, response.Header.Get("ETag"), must(io.Copy(io.Discard, response.Body))
		a.waitMs = time.Since(began).Seconds() * 1e3
		sleep(ctx, 2*time.Millisecond) // the kernel adds up a thread's time when it stops running
	})
	a.cpuMs = cpu.Seconds() * 1e3
	return a
}

// timeRoute shows the median CPU time, and says beside it what the first request took, which finds nothing kept.
func (b *bench) timeRoute(ctx context.Context, s *stock, p probe, times int) {
	first := s.ask(ctx, p, "")
	cpus, waits := []float64{first.cpuMs}, []float64{first.waitMs}
	for len(cpus) < times && slices.Min(cpus)*float64(len(cpus)) < 1000 {
		again := s.ask(ctx, p, "")
		cpus, waits = append(cpus, again.cpuMs), append(waits, again.waitMs)
	}
	notes := fmt.Sprintf("first %.1f ms, answered in %.1f ms, %.1f kB", first.cpuMs, median(waits).value, float64(first.bytes)/1000)
	if first.tag != "" {
		again := s.ask(ctx, p, first.tag)
		notes += fmt.Sprintf(", %d in %.1f ms", again.status, again.cpuMs)
	}
	cpu := median(cpus)
	if first.status >= http.StatusBadRequest {
		cpu.doubt = fmt.Sprint("refused with ", first.status)
	}
	b.show(fmt.Sprintf("CPU, %s: %s (%s)", s.name, strings.NewReplacer(p.with...).Replace(p.line), notes), "ms", cpu, target{})
}
