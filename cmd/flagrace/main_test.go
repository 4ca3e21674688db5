package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// With this variable set, the test binary is the flagrace command.
const asCommand = "TEST_RUN_AS_FLAGRACE"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func process(t *testing.T, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append([]string{asCommand + "=1", "FLAGRACE_HOLD_RECORDS=false"}, env...) // the tests' players are scripts
	return cmd
}

// output runs a command in this process.
func output(t *testing.T, line string, input ...string) (string, error) {
	var out strings.Builder
	err := run(t.Context(), strings.Fields(line), console{strings.NewReader(strings.Join(input, "\n")), &out, io.Discard, func(string) string { return "" }})
	return out.String(), err
}

func TestServeTakesItsEnvironmentAndStopsCleanlyOnSIGTERM(t *testing.T) {
	dir := t.TempDir()
	cmd := process(t, []string{"FLAGRACE_DATA=" + dir, "FLAGRACE_ADDR=overridden"}, "--addr", "127.0.0.1:0")
	out := must(cmd.StdoutPipe())
	must(0, cmd.Start())
	words := strings.Fields(must(bufio.NewReader(out).ReadString('\n')))
	c := must(client.Dial(t.Context(), words[len(words)-1], client.Options{}))
	defer func() { _ = c.Close() }()
	must(c.Solo(t.Context(), protocol.Settings{Game: "maze"}))

	second, err := process(t, nil, "serve", "--addr=127.0.0.1:0", "--data", dir).CombinedOutput()
	if err == nil || !strings.Contains(string(second), "is locked") || strings.Count(string(second), "\n") != 1 {
		t.Errorf("a second server on the same data gave %v: %s", err, second)
	}
	must(0, cmd.Process.Signal(syscall.SIGTERM))
	if err := cmd.Wait(); err != nil {
		t.Fatalf("the server stopped with %v", err)
	}
}

func TestMistakesAreOneSentence(t *testing.T) {
	busy := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = busy.Close() }()
	for line, want := range map[string]string{
		"serve --addr " + busy.Addr().String(): "already in use: stop",
		"--addr 127.0.0.1:port:x":              "give --addr as host:port",
		"--trusted-proxies nginx":              "give addresses like",
		"--max-rooms 0":                        "choose from 1 to",
		"backup":                               "say where",
		"backup - --data " + t.TempDir():       "there is no flagrace.db",
		"remove":                               "either --result",
		"--colour":                             "not defined: -colour",
		"backup copy.db --data":                "--data: expected a value",
		"ban":                                  "say which player",
		"load ,":                               "give the address",
		"solve --mines -1":                     "--mines cannot be -1",
		"generate maze --level expert":         "a flag for mines",
		"generate maze --options [1]":          "must be a JSON object",
		"generate maze --challenge maze-0":     "no game and no other flag",
		"---nats-ca x":                         "not defined",
		"dance":                                `no command "dance"`,
		"generate":                             "say what to generate",
		"generate chess":                       "choose mines or maze",
		"generate mines expert":                `unexpected argument "expert"`,
		"generate mines --width 5 --height 5 --mines 17":               "17 mines do not fit",
		"generate mines --no-guess --width 30 --height 16 --mines 300": "takes at most 188",
		"generate maze --size 0":                                       "from 4 to 7",
		"generate mines --start 81":                                    "cells are 0 to 80",
		"generate mines --start -1":                                    "a cell is a whole number from 0",
		"generate mines --seed 12":                                     "32 hex digits",
		"generate maze --count 0":                                      "at least 1",
		"generate maze --region asia --size 7":                         "choose 4 to 6",
		"generate --challenge maze-0":                                  "mistyped",
	} {
		if out, err := output(t, line); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || out != "" {
			t.Errorf("%s: got %q and %v, want %q", line, out, err, want)
		}
	}
}

// withVariable runs a command in this process with one variable set.
func withVariable(t *testing.T, name, value string, args ...string) (string, error) {
	var out strings.Builder
	err := run(t.Context(), args, console{out: &out, getenv: func(asked string) string { return map[string]string{name: value}[asked] }})
	return out.String(), err
}

func TestFlagsAndVariablesInTheDocsAreAccepted(t *testing.T) {
	var docs string
	for _, pattern := range []string{"README.md", "Dockerfile", "docs/*.md", "docs/*.service", "docs/compose.yaml"} {
		for _, path := range must(filepath.Glob("../../" + pattern)) {
			docs += string(must(os.ReadFile(path)))
		}
	}
	matches := func(pattern, text string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return found
	}
	// With --help nothing is run. A flag that the command lacks is refused all the same.
	accepts := func(command, flag string) bool {
		_, err := output(t, command+" --help "+flag+" 1")
		return err == nil || !strings.Contains(err.Error(), "not defined")
	}
	commands, shown := matches(`(?m)^  ([a-z]+)  `, must(output(t, "help"))), 0
	for _, line := range matches("(?m)(?:^|`|sudo |/)flagrace ([^`\n]*)", docs) {
		command, _, _ := strings.Cut(line, " ")
		if strings.HasPrefix(command, "--") {
			command = "serve"
		} else if !slices.Contains(commands, command) {
			continue // the word is a path or a container's name
		}
		for _, flag := range matches(`(--[a-z-]+)`, line) {
			if shown++; !accepts(command, flag) || !accepts(command, flag[1:]) {
				t.Errorf("%s does not take %s with two dashes and with one", command, flag)
			}
		}
	}
	// The first are NATS's and another program's, and the last is a property in CSS.
	notOurs, listed := []string{"--jetstream", "--config", "--store", "--format", "--board-height"}, []string{"--help"}
	for _, command := range commands {
		listed = append(listed, matches(`(?m)^ +(?:-\w, )?(--[a-z-]+)`, must(output(t, command+" --help")))...)
	}
	for _, flag := range matches("`(--[a-z-]+)", docs) {
		if shown++; !slices.Contains(notOurs, flag) && !slices.Contains(listed, flag) {
			t.Errorf("no command takes %s", flag)
		}
	}
	variables, help := matches(`(FLAGRACE_[A-Z_]+)`, docs), must(output(t, "serve --help"))
	for _, name := range variables {
		if !strings.Contains(help, name+")") {
			t.Errorf("the server does not read %s", name)
		}
	}
	if shown < 80 || len(variables) < 12 {
		t.Errorf("only %d flags and %d variables were found in the docs", shown, len(variables))
	}
}

func TestHelpShowsFiveFlagsFirstAndNoSecret(t *testing.T) {
	for _, line := range []string{"help", "--help", "-h", "-help", "serve --help"} {
		help := must(withVariable(t, "FLAGRACE_METRICS_TOKEN", "hunter2", strings.Fields(line)...))
		first := regexp.MustCompile(`(?s)\n  --.*?\n\n`).FindString(help)
		if strings.Count(first, "\n  --") != 5 || !strings.HasPrefix(first, "\n  --addr") || strings.Contains(help, "hunter2") {
			t.Errorf("%s printed %s", line, help)
		}
	}
}

func TestVariablesAreCheckedAndReachOnlyTheirOwnCommands(t *testing.T) {
	for _, c := range []struct{ name, value, line, want string }{
		{"FLAGRACE_MAX_ROOMS", "many", "--nats-ca x", `FLAGRACE_MAX_ROOMS cannot be "many": give a value like 20000`},
		{"FLAGRACE_MAX_ROOMS", "0", "--nats-ca x", "--max-rooms cannot be 0"},
		{"FLAGRACE_MAX_ROOMS", "0", "--nats-ca x -max-rooms 1", "need --nats"},
		{"FLAGRACE_NAME", "someone", "remove", "say what to remove"},
		{"FLAGRACE_DATA", "caf\xe9", "check", "caf\xe9"},
		{"FLAGRACE_DATA", "overridden", "check -data -dashed", " -dashed"},
	} {
		if _, err := withVariable(t, c.name, c.value, strings.Fields(c.line)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%s %s: got %v, want %q", c.name, c.value, c.line, err, c.want)
		}
	}
}

func TestGenerateLaysFlagsOverOptions(t *testing.T) {
	const maze = "generate maze --seed 000102030405060708090a0b0c0d0e0f "
	want := must(output(t, maze+"--region asia --size 4"))
	for _, options := range []string{`--options {"region":"asia","size":4}`, `--size 4 --options {"region":"asia","size":6}`} {
		if got := must(output(t, maze+options)); got != want {
			t.Errorf("%s: got %s, want %s", options, got, want)
		}
	}
}

func TestGeneratedPuzzlesRepeatBySeedAndByChallenge(t *testing.T) {
	for _, game := range []string{"mines --level expert --start 7", "mines --no-guess", "mines --width 8 --height 6 --mines 9", "maze --region africa --size 7"} {
		seeded := "generate " + game + " --count 3 --seed 000102030405060708090a0b0c0d0e0f"
		printed := must(output(t, seeded))
		if unseeded := must(output(t, "generate "+game)); printed != must(output(t, seeded)) || unseeded == must(output(t, "generate "+game)) {
			t.Errorf("%s: only a seed should repeat", game)
		}
		seeds := map[string]bool{}
		for line := range strings.Lines(printed) {
			var puzzle struct{ Seed, Challenge string }
			must(0, json.Unmarshal([]byte(line), &puzzle))
			seeds[puzzle.Seed] = true
			if again := must(output(t, "generate --challenge "+puzzle.Challenge)); again != line {
				t.Errorf("got %s, want %s", again, line)
			}
		}
		if len(seeds) != 3 || !seeds["000102030405060708090a0b0c0d0e0f"] {
			t.Errorf("%s: the seeds are %v", game, seeds)
		}
	}
}

func TestSolveAnswersEveryLine(t *testing.T) {
	got := must(output(t, "solve",
		"\ufeff"+`{"width":3,"height":2,"mines":2,"faces":"#F#121"}`+"\r", "",
		`{"width":2,"height":2,"mines":1,"faces":"##11"}`,
		`{"width":2,"height":1,"mines":0,"faces":"#1"}`, `{"width":1,"height":1,"faces":"#"}`))
	if want := `{"safe":[1],"mines":[0,2],"probability":[1,0,1,0,0,0]}
{"safe":[],"mines":[],"probability":[0.5,0.5,0,0]}
{"error":"line 4: the number of mines on the whole board cannot be 0: these clues allow exactly 1"}
{"error":"line 5: a position needs mines, the number of them on the whole board"}
`; got != want {
		t.Fatalf("got %s", got)
	}
}

func TestSolveTakesOtherFormsAndFailsOnWhatItCannotRead(t *testing.T) {
	const line, answer = `{"width":2,"height":2,"mines":1,"faces":"##11"}`, `{"safe":[],"mines":[],"probability":[0.5,0.5,0,0]}` + "\n"
	path := filepath.Join(t.TempDir(), "typed.txt")
	must(0, os.WriteFile(path, []byte("x x\n1 1\n"), 0o600))
	if got := must(output(t, "solve "+path+" --mines 1")) + must(output(t, "solve", "[", line+",", line, "]")); got != answer+answer+answer {
		t.Errorf("got %s", got)
	}
	for _, broken := range []string{"oops", "[1]", `{"width":2`} {
		if got := must(output(t, "solve", broken, line)); !strings.HasPrefix(got, `{"error":"line 1:`) || !strings.HasSuffix(got, answer) {
			t.Errorf("JSON lines after %s gave %s", broken, got)
		}
	}
	for input, want := range map[string]string{"oops": "line 1 has", "#0\n01": "no layout", "{\n\"width\": 2,\n": "cut short", "[\n" + line: "cut short", "\x09\x09\x00\x01\x00\x00": "not text"} {
		if got, err := output(t, "solve --mines 1", input); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
}

func TestSolveFailsOnNoPositionAndNamesAWrongTotal(t *testing.T) {
	for input, want := range map[string]string{
		"": "is empty", "\r\n\n": "is empty", "\ufeff": "is empty", "[]": "is empty",
		"1###":       "--mines: the number of mines on the whole board cannot be 9: these clues allow from 1 to 3",
		"*2#":        "--mines: the number of mines on the whole board cannot be 9: these clues allow exactly 2",
		".1#\n.1#":   "--mines: the number of mines on the whole board cannot be 9",
		"..1#\n..1#": "cannot be 9: these clues allow exactly 1",
	} {
		if got, err := output(t, "solve --mines 9", input); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
}

// The file is a result as a server gave it, and must verify in every release.
func TestVerifyConfirmsAResultOrSaysWhy(t *testing.T) {
	if got, err := output(t, "verify testdata/result.json"); err != nil || !strings.Contains(got, "is confirmed") {
		t.Errorf("got %q, %v", got, err)
	}
	export := `{"results":[{"daily":{}},` + string(must(os.ReadFile("testdata/result.json"))) + `]}`
	if got, err := output(t, "verify", export); err != nil || !strings.Contains(got, "is skipped") || !strings.Contains(got, "is confirmed") {
		t.Errorf("an export gave %q, %v", got, err)
	}
	forged := strings.Replace(string(must(os.ReadFile("testdata/result.json"))), `"status":"out"`, `"status":"finished"`, 1)
	for input, want := range map[string]string{forged: "the moves leave the racer out", "": "not a result's JSON", "{}": "not a result's JSON", "<html>": "not a result's JSON"} {
		if _, err := output(t, "verify", input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBotJoinsFromOutsideAndLeavesWhenRemoved(t *testing.T) {
	address, _ := startServer(t, t.TempDir())
	host := must(client.Dial(t.Context(), address, client.Options{}))
	defer func() { _ = host.Close() }()
	room := must(host.Create(t.Context(), protocol.Settings{Game: "maze"}))
	left := make(chan string)
	go func() { left <- must(output(t, "bot "+address+"/r/"+room.Code+" --strength hard --name Robbie")) }()
	for len(room.Members) < 2 || !room.Members[1].Ready {
		room = must(client.Await[*protocol.Room](t.Context(), host))
	}
	must(0, host.Do(t.Context(), &protocol.Remove{Player: room.Members[1].Player}))
	if said := <-left; !room.Members[1].Bot || room.Members[1].Name != "Robbie" || !strings.Contains(said, "removed") {
		t.Fatalf("got %+v, and it said %q", room.Members[1], said)
	}
}

func TestHomeNetworkComesBeforeContainers(t *testing.T) {
	var own []net.Addr
	for _, ip := range []string{"127.0.0.1", "172.17.0.1", "fd00::1", "192.0.2.1", "192.168.1.20"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
	}
	if got := homeNetwork(own); got.String() != "192.168.1.20" || homeNetwork(own[:1]) != nil {
		t.Fatalf("got %v", got)
	}
}
