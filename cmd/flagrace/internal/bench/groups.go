package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

const mostMembers = 200

// formGroup has the first visitor make a group, which the others join.
func formGroup(ctx context.Context, members []*visitor) (g protocol.Group) {
	check(json.Unmarshal(answerTo(ctx, members[0], http.MethodPost, "/api/groups", map[string]string{"name": "Bench"}), &g))
	for _, v := range members[1:] {
		check(json.Unmarshal(answerTo(ctx, v, http.MethodPost, "/api/groups/"+g.ID+"/members", map[string]string{"invite": g.Invite}), &g))
	}
	return g
}

// groups shows that a group's cost follows neither its races nor its being there.
func (b *bench) groups(ctx context.Context) {
	few, many := b.sized(100), b.sized(100_000)
	b.compare(fmt.Sprintf("CPU for a group's page after %d races", many), "ms", b.groupPage(ctx, many), fmt.Sprint("after ", few), b.groupPage(ctx, few), atMost(1.5))

	count := b.sized(10_000)
	servers := []*process{b.startNode(ctx, b.idleGroups(ctx, count)), b.startNode(ctx, "")}
	sleep(ctx, warmUp)
	var shares, sizes [2]figure
	atOnce(ctx, len(servers), func(ctx context.Context, i int) {
		shares[i].value = 100 * servers[i].cpuIn(ctx, 4*b.window, nil).Seconds() / (4 * b.window).Seconds()
		sizes[i].value = servers[i].usage().resident / 1e6
	})
	b.compare(fmt.Sprintf("CPU, %d idle groups with weekly events", count), "% of a core", shares[0], "none", shares[1], atMost(1.5))
	b.compare("The process", "MB", sizes[0], "none", sizes[1], target{})
}

// groupPage returns the cost of all that the page asks for, in a group of six that has had so many races this month.
func (b *bench) groupPage(ctx context.Context, races int) figure {
	const friends, visits = 6, 300
	p := b.startNode(ctx, "")
	members := visitAll(ctx, friends, ownAddresses(p))
	g := formGroup(ctx, members)
	p.stop()
	var players []string
	for _, m := range g.Members {
		players = append(players, m.Player)
	}
	race := *b.result(ctx, template{name: "a Beginner race of 4", options: shortLoss.options, racers: 4})
	race.Group, race.Period = g.ID, g.Month
	b.fill(ctx, filling{result: &race, count: races, player: strings.Join(players, ","), dir: p.data})
	p = b.startNode(ctx, p.data, "--rate-limits=false")
	defer p.stop()
	awaitQuiet(ctx, p)
	reader := members[0]
	reader.caller = caller{http.DefaultClient, p.address, reader.token}
	cpu := p.cpuIn(ctx, 0, func() {
		for range visits {
			check(json.Unmarshal(answerTo(ctx, reader, http.MethodGet, "/api/groups/"+g.ID, nil), &g))
			answerTo(ctx, reader, http.MethodGet, "/api/groups/"+g.ID+"/tables", nil)
			answerTo(ctx, reader, http.MethodGet, "/api/groups/"+g.ID+"/events", nil)
		}
	})
	counted := 0
	for _, line := range g.Table {
		counted += line.Races
	}
	if counted != races*len(race.Standings) {
		failf("the table counts %d runs in %d races", counted, races)
	}
	return figure{value: cpu.Seconds() * 1e3 / visits}
}

// idleGroups returns a data directory of groups, each with a weekly event that is some days off.
func (b *bench) idleGroups(ctx context.Context, count int) string {
	const groupsEach = 20
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p := b.startNode(ctx, "", "--rate-limits=false")
	defer p.stop()
	inParallel(ctx, max(count/groupsEach, 1), fewAtOnce, func(ctx context.Context, i int) {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		owner := visit(ctx, callerAt(playersFrom, i, p.address))
		for range groupsEach {
			plan := eventPlan(protocol.FormatRoundRobin, 0)
			plan.Group, plan.Weekly = formGroup(ctx, []*visitor{owner}).ID, true
			plan.StartsAt = time.Now().Add(24*time.Hour + time.Duration(i)*time.Minute).UnixMilli()
			answerTo(ctx, owner, http.MethodPost, "/api/events", plan)
		}
	})
	return p.data
}

// stockGroups makes a group of as many as it takes, and a class of 28 with one assignment.
func (s *stock) stockGroups(ctx context.Context, owner *visitor, members int) {
	g := formGroup(ctx, append([]*visitor{owner}, visitAll(ctx, min(members, mostMembers-2), ownAddresses(s.process))...))
	s.set("group", g.ID)
	s.set("invite", g.Invite)
	s.set("member", g.Members[1].Player)
	form := field(answerTo(ctx, owner, http.MethodPost, "/api/groups", map[string]any{"name": "Class", "class": true}), "id")
	check(json.Unmarshal(answerTo(ctx, owner, http.MethodPost, "/api/groups/"+form+"/pupils", map[string]any{"names": strings.Fields(strings.Repeat("Pupil ", 28))}), &g))
	homework := protocol.EventPlan{Name: "Homework", Format: protocol.FormatOpen, Settings: protocol.Settings{Game: "maze"}, Group: form}
	owner.act(ctx, field(answerTo(ctx, owner, http.MethodPost, "/api/events", homework), "id"), "start")
	s.set("form", form)
	s.set("card", g.Members[1].Card)
	s.set("roster", strings.Repeat(`7\tByron\tAda\n`, min(members, mostMembers)))
}
