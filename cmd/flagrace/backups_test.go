package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func backupsIn(dir string) []string {
	return must(filepath.Glob(filepath.Join(dir, "backups", "*.db")))
}

// playOnce leaves a result under a name, and returns its player.
func playOnce(n *node, name string) *client.Client {
	ctx := n.t.Context()
	c := must(client.Dial(ctx, n.address, client.Options{Name: name}))
	defer func() { _ = c.Close() }()
	must(c.Solo(ctx, protocol.Settings{Game: "mines", Puzzle: []byte(`{"level":"expert"}`)}))
	must(c.Move(ctx, "reveal", 0))
	must(0, c.Resign(ctx))
	must(client.Await[*protocol.Ended](ctx, c))
	must(0, c.Leave(ctx))
	return c
}

func holds(file, text string) bool {
	contents, _ := os.ReadFile(file) // it may just have been pruned
	return strings.Contains(string(contents), text)
}

func awaitBackupWith(n *node, name string) {
	eventually(n.t, "a backup has "+name, func() bool {
		kept := backupsIn(n.dir)
		return len(kept) > 0 && holds(kept[len(kept)-1], name)
	})
}

func TestBackupsAreMadeOnlyAfterAChangeAndTheOldestGo(t *testing.T) {
	t.Parallel()
	const every = 200 * time.Millisecond
	n := startNode(t, shortTempDir(t), "--backup-every", every.String(), "--backup-keep", "2")
	foreign := filepath.Join(n.dir, "backups", "flagrace-2020-01-01-000000.000Z.db")
	must(0, os.MkdirAll(filepath.Dir(foreign), 0o700))
	startNode(t, shortTempDir(t)).command("backup", foreign)
	for i := range 3 {
		name := fmt.Sprint("Racer number ", i)
		playOnce(n, name)
		awaitBackupWith(n, name)
	}
	eventually(t, "two are kept beside another server's", func() bool { return len(backupsIn(n.dir)) == 3 })
	before := backupsIn(n.dir)
	time.Sleep(5 * every)
	if after := backupsIn(n.dir); fmt.Sprint(after) != fmt.Sprint(before) || after[0] != foreign {
		t.Errorf("with nothing changed, %v became %v", before, after)
	}
	if said := n.command("restore"); !strings.Contains(said, "the newest first: "+before[2]+" or "+foreign) {
		t.Errorf("with the backups of two servers, restore says: %s", said)
	}
}

func TestBackupsLetErasedDataGoInTheStatedTime(t *testing.T) {
	t.Parallel()
	n := startNode(t, shortTempDir(t), "--backup-every", "200ms")
	ada := playOnce(n, "Ada Lovelace")
	awaitBackupWith(n, "Ada Lovelace")
	if held := fetch[struct{ HoldMs int }](n, "/api/site/backups").HoldMs; held != 1400 {
		t.Errorf("the site says %d ms", held)
	}
	n.erase(ada.Token())
	eventually(t, "no backup has her name", func() bool {
		kept := backupsIn(n.dir)
		return len(kept) > 0 && !slices.ContainsFunc(kept, func(file string) bool { return holds(file, "Ada Lovelace") })
	})
}

func TestARestoreUndoesNoErasureBanOrSigningOut(t *testing.T) {
	t.Parallel()
	for _, how := range []string{"sound", "damaged", "by hand"} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			n := startNode(t, shortTempDir(t), "--backup-every", "200ms")
			ada, eve, bob, kim := playOnce(n, "Ada"), playOnce(n, "Eve"), playOnce(n, "Bob"), playOnce(n, "Kim the last")
			awaitBackupWith(n, "Kim the last")
			n.terminate()
			n.flags = []string{"--backup-every", "0"}
			n.start()
			n.erase(ada.Token())
			n.command("ban", eve.Player())
			post[any](n, bob.Token(), "/api/me/sign-out", "")
			late := playOnce(n, "Late")
			if said := n.command("restore"); !strings.Contains(said, "stop the server") {
				t.Errorf("under a running server, restore says: %s", said)
			}
			n.terminate()

			file, kept := filepath.Join(n.dir, "flagrace.db"), backupsIn(n.dir)
			latest := kept[len(kept)-1]
			if how == "damaged" {
				must(0, os.WriteFile(file, []byte(strings.Repeat("x", 1<<16)), 0o600))
				must(0, os.WriteFile(filepath.Join(n.dir, "backups", "flagrace-2999-01-01-000000.000Z.db"), []byte("cut short"), 0o600))
				if said := n.command("serve", "--addr", "127.0.0.1:0"); !strings.Contains(said, latest) || !strings.Contains(said, "flagrace restore") {
					t.Errorf("the server says: %s", said)
				}
			}
			if replaced := must(os.ReadFile(file)); how == "by hand" {
				must(0, os.WriteFile(file, must(os.ReadFile(latest)), 0o600))
			} else if said := n.command("restore"); !strings.Contains(said, latest) || !strings.Contains(said, "erasures 1, bans 1, signed-out players 1") {
				t.Errorf("restore says: %s", said)
			} else if aside := must(filepath.Glob(file + ".replaced-*")); len(aside) != 1 || !holds(aside[0], string(replaced)) {
				t.Errorf("the replaced file is kept as %v", aside)
			}

			n.start()
			for c, want := range map[*client.Client]int{ada: 0, late: 0, kim: 1} {
				if got := len(fetch[protocol.History](n, "/api/players/"+c.Player()+"/results").Results); got != want {
					t.Errorf("a player has %d results, not %d", got, want)
				}
			}
			refusalOf := func(c *client.Client) protocol.Code {
				again, err := client.Dial(t.Context(), n.address, client.Options{Token: c.Token()})
				if refusal, refused := errors.AsType[*protocol.Error](err); refused {
					return refusal.Code
				}
				must(0, again.Close())
				return ""
			}
			if refusalOf(eve) != protocol.Banned || refusalOf(bob) != protocol.BadToken {
				t.Errorf("the banned player gets %q, and the old token %q", refusalOf(eve), refusalOf(bob))
			}
			n.terminate()
			n.command("unban", eve.Player())
			if n.start(); refusalOf(eve) != "" {
				t.Error("a ban that was lifted while the server was stopped has come back")
			}
		})
	}
}

func TestRestoreRefusesWhatIsNoBackup(t *testing.T) {
	n := &node{t: t, dir: t.TempDir()}
	junk := filepath.Join(n.dir, "junk.db")
	must(0, os.WriteFile(junk, []byte("no database"), 0o600))
	for says, args := range map[string][]string{"no sound backup": nil, "no file": {"missing.db"}, "not a sound backup": {junk}} {
		if said := n.command(append([]string{"restore"}, args...)...); !strings.Contains(said, says) {
			t.Errorf("restore %v says: %s", args, said)
		}
	}
	if left := must(os.ReadDir(n.dir)); len(left) != 1 {
		t.Errorf("it has left %v", left)
	}
}

func TestAFirstStartLeadsToTheAdminPageWhichGivesABackup(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	// The path is too long for a socket.
	n := &node{t: t, dir: filepath.Join(t.TempDir(), strings.Repeat("volume", 20))}
	start := func() string {
		n.cmd = process(t, nil, "--addr", "127.0.0.1:0", "--data", n.dir)
		out, printed := must(n.cmd.StdoutPipe()), make([]byte, 1000)
		must(0, n.cmd.Start())
		return string(printed[:must(out.Read(printed))])
	}
	address, key, _ := strings.Cut(lastWord(start()), "/admin#")
	defer n.kill()
	n.address = address
	playOnce(n, "Ada Lovelace")
	token := post[struct{ Token string }](n, "", "/api/admin/sign-in", `{"key":"`+key+`"}`).Token
	if code := status(n.address, "/api/admin/backup"); code != 401 {
		t.Errorf("a stranger gets %d", code)
	}
	request := must(http.NewRequest(http.MethodGet, n.address+"/api/admin/backup", nil))
	request.Header.Set("X-Flagrace-Token", token)
	response, err := oneOff.Do(request)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	downloaded, copied := filepath.Join(t.TempDir(), "downloaded.db"), filepath.Join(t.TempDir(), "copied.db")
	must(0, os.WriteFile(downloaded, must(io.ReadAll(response.Body)), 0o600))
	if said := (&node{t: t, dir: t.TempDir()}).command("restore", downloaded); !strings.HasPrefix(said, "Restored") || !holds(downloaded, "Ada Lovelace") {
		t.Errorf("the download is no backup: %s", said)
	}

	if said := n.command("backup", copied); said != "" || !holds(copied, "Ada Lovelace") || !strings.Contains(n.command("admin"), n.address+"/admin#") {
		t.Errorf("the commands do not reach the server: %s", said)
	}
	var way struct{ Address string }
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(n.dir, "control.json"))), &way))
	if code := status("http://"+way.Address, "/backup"); code != 403 {
		t.Errorf("without the secret, the port answers %d", code)
	}
	n.kill()
	if said := n.command("check"); !strings.Contains(said, "sound") {
		t.Errorf("after a crash, check says: %s", said)
	}
	if printed := start(); strings.Contains(printed, "/admin") {
		t.Errorf("a second start prints: %s", printed)
	}
}
