package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// TestScripts runs the scenarios in testdata. One starts at "== its name", and
// has statements on lines or between semicolons; do and fact list them. A
// request must succeed unless "refused CODE" follows it.
func TestScripts(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		for _, scenario := range strings.Split(string(must(os.ReadFile(file))), "== ")[1:] {
			name, script, _ := strings.Cut(scenario, "\n")
			t.Run(name, func(t *testing.T) { newTable(t).run(script).checkResults() })
		}
	}
}

func (tb *table) run(script string) *table {
	tb.Helper()
	for statement := range strings.FieldsFuncSeq(script, func(r rune) bool { return r == '\n' || r == ';' }) {
		statement, wantCode, _ := strings.Cut(statement, " refused ")
		words := strings.Fields(statement)
		switch {
		case len(words) == 0 || words[0] == "#":
		case words[0] == "expect":
			question, want, _ := strings.Cut(strings.Join(words[1:], " "), " = ")
			if got := fmt.Sprint(tb.fact(strings.Fields(question))); strings.Trim(got, "[]") != strings.Trim(want, "-") {
				tb.Fatalf("%s: got %s", statement, got)
			}
		default:
			tb.reply = nil
			tb.do(words[0], words[1:])
			refusal, _ := tb.reply.(*protocol.Error)
			if refusal == nil && wantCode != "" || refusal != nil && string(refusal.Code) != wantCode {
				tb.Fatalf("%s: got %s, want refusal %q", statement, encode(tb.reply), wantCode)
			}
		}
	}
	return tb
}

func (tb *table) do(verb string, args []string) {
	tb.Helper()
	who, rest := append(args, "")[0], strings.Join(args[min(1, len(args)):], " ")
	rest = strings.NewReplacer(
		"MINES", `"game":"mines","puzzle":{"level":"intermediate"}`, "MAZE", `"game":"maze"`, "NOW", `"countdownMs":0`,
		"CHALLENGE", `"challenge":"`+smallChallenge+`"`,
	).Replace(rest)
	switch verb {
	case "wait":
		tb.wait(must(time.ParseDuration(who)).Milliseconds())
	case "write":
		tb.write()
	case "stop":
		tb.room.Stop()
		tb.write()
		fallthrough
	case "crash":
		tb.crash(must(time.ParseDuration(who)).Milliseconds())
	case "stall":
		ms := must(time.ParseDuration(who)).Milliseconds()
		tb.now += ms
		tb.room.Stalled(tb.now, ms)
		tb.apply(Wake{})
	case "mend-disk":
		tb.diskFull = false
	case "slow":
		tb.slow = true
	case "finish":
		tb.slow = false
		tb.finish()
	case "fill-disk":
		tb.diskFull = true
	case "create", "solo":
		tb.send(who, &protocol.Create{Settings: decode[protocol.Settings]([]byte("{" + rest + "}")), Solo: verb == "solo"})
	case "book":
		tb.book(who, decode[protocol.Settings]([]byte(`{"watch":"progress",`+rest+"}")))
	case "order": // with these fields changed
		order := *tb.room.plan.order
		order.Guests = slices.Clone(order.Guests)
		must(0, json.Unmarshal([]byte("{"+who+"}"), &order))
		tb.apply(order)
	case "configure":
		tb.send(who, &protocol.Configure{Settings: decode[protocol.Settings]([]byte("{" + rest + "}"))})
	case "tab":
		tb.connect(who)
		fallthrough
	case "join":
		tb.send(who, &protocol.Join{Role: protocol.Role(rest)})
	case "quick":
		tb.spec = &Quick
		tb.do("create", args)
	case "seen":
		tb.seen = new(must(strconv.Atoi(who)))
	case "screen":
		tb.send(who, &protocol.Join{Role: protocol.Spectator, Password: rest})
	case "keys":
		tb.setup.Key = cmp.Or(rest, "key")
		tb.send(who, &protocol.AskKeys{})
	case "knock":
		tb.send(who, &protocol.Join{Password: rest})
	case "bot": // the host adds one, and it joins
		tb.setup.Bot = rest
		if tb.send(who, &protocol.AddBot{Strength: protocol.Easy}); tb.room.seating.byPlayer[rest] != nil {
			tb.send(rest, &protocol.Join{})
		}
	case "erase":
		tb.erase(who)
	case "drop":
		tb.drop(who)
	case "safe", "mine", "win", "flag":
		tb.play(verb, who, rest)
	default: // any other request, with its fields
		_, request, err := protocol.DecodeRequest(fmt.Appendf(nil, `{%s%s"type":%q}`, rest, strings.Repeat(",", min(len(rest), 1)), verb))
		if err != nil {
			tb.Fatal(err)
		}
		tb.send(who, request)
	}
}

func (tb *table) play(verb, who, cell string) {
	tb.Helper()
	switch safe, deadly := tb.choices(who); verb {
	case "flag":
		tb.move(who, engine.Move{Action: "mark", Cell: must(strconv.Atoi(cell)), Mark: "flag"})
	case "mine":
		tb.move(who, deadly[0])
	case "safe":
		tb.move(who, safe[0])
	case "win":
		for ; len(safe) > 0; safe, _ = tb.choices(who) {
			tb.move(who, safe[0])
		}
	}
}

// fact answers a question, from what one guest has been sent where it names one.
func (tb *table) fact(words []string) any {
	switch words[0] {
	case "closed":
		return tb.closed
	case "listed":
		_, listed := tb.room.Listing()
		return listed
	case "saved":
		return len(tb.saved)
	case "reports":
		return each(tb.reports, func(r *Scoresheet) string {
			switch {
			case r.Duel != nil:
				return fmt.Sprint(r.Duel.ID, ":", r.Duel.Winner.Name, ">", r.Duel.Loser.Name, ":", len(r.Duel.Results))
			case r.Heat != nil:
				return "heat:" + r.Heat.Standings[0].Player
			}
			return fmt.Sprint("series:", len(r.Series.Rounds))
		})
	case "journal":
		return slices.ContainsFunc(tb.pages, func(page []byte) bool { return strings.Contains(string(page), words[1]) })
	case "reply":
		return string(decode[map[string]jsonText](encode(tb.reply))[words[1]])
	case "result":
		return string(decode[map[string]jsonText](encode(tb.saved[len(tb.saved)-1]))[words[1]])
	}
	g := tb.guests[words[0]]
	switch p := g.picture; words[1] {
	case "members":
		return each(p.Members, func(m protocol.Member) string {
			return m.Player + map[bool]string{true: "(away)"}[m.Away] + map[bool]string{true: "(ready)"}[m.Ready] +
				map[bool]string{true: "(watching)"}[m.Role == protocol.Spectator]
		})
	case "outcome":
		return string(encode(p.Match.Outcome))
	case "off":
		return p.Match.Off
	case "teams":
		return each(p.Members, func(m protocol.Member) string { return fmt.Sprint(m.Player, ":", m.Team) })
	case "knocks":
		return each(p.Knocks, func(k protocol.Knock) string { return k.Name })
	case "lives":
		return p.Boards[words[0]].Lives
	case "names":
		return each(p.Members, func(m protocol.Member) string { return m.Name })
	case "chat":
		return each(p.Chat, func(line protocol.Line) string { return line.Text })
	case "tally":
		return each(p.Tally, scoreText)
	case "table":
		return append(each(p.Scores.Table, scoreText), cmp.Or(map[bool]string{true: "over"}[p.Scores.Over], map[bool]string{true: "play-off"}[p.Scores.PlayOff], "on"))
	case "boards":
		return slices.Sorted(maps.Keys(p.Boards))
	case "racers":
		return each(p.Racers, func(r protocol.Racer) string { return r.Player + ":" + string(r.Status) })
	case "n":
		return p.Boards[words[2]].N
	case "frozen":
		return time.Duration(max(p.Boards[words[0]].FrozenUntil-tb.now, 0)) * time.Millisecond
	case "left":
		return time.Duration(p.EndsAt-tb.now) * time.Millisecond
	case "results":
		return len(g.ended)
	case "standings":
		return each(g.ended[len(g.ended)-1].Standings, func(s protocol.Standing) string {
			return fmt.Sprintf("%d:%s:%s:%s%s", s.Rank, s.Player, s.Status, time.Duration(s.TimeMs)*time.Millisecond, map[bool]string{true: ":ranked"}[s.Ranked])
		})
	case "marks":
		return each(g.ended[len(g.ended)-1].Standings, func(s protocol.Standing) string {
			return cmp.Or(s.Unranked, "none") + map[bool]string{true: ":assisted"}[s.Assisted] + map[bool]string{true: ":erased"}[s.Erased] +
				map[bool]string{true: ":removed"}[s.Removed]
		})
	case "sees":
		return strings.Contains(string(encode(p)), words[2])
	case "heard":
		return strings.Contains(strings.Join(g.wire, ""), words[2])
	default:
		return strings.Trim(string(decode[map[string]jsonText](encode(p))[words[1]]), `"`)
	}
}

func scoreText(s protocol.Score) string {
	return fmt.Sprintf("%d:%s:%dw:%dp", s.Rank, s.Player, s.Wins, s.Points)
}

type jsonText string

func (j *jsonText) UnmarshalJSON(raw []byte) error {
	*j = jsonText(raw)
	return nil
}

func each[T any](items []T, word func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}
