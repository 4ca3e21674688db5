package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// A sampleSeat is what one player was shown before the sample's server was killed.
type sampleSeat struct {
	Token, Code, Commitment string
	Board                   protocol.Board
	Scores                  *protocol.Scores
}

func seatOf(c *client.Client, room *protocol.Room) sampleSeat {
	if room.Scores != nil { // format 2 did not send it
		room.Scores.Series = nil
	}
	return sampleSeat{c.Token(), room.Code, room.Commitment, room.Boards[c.Player()], room.Scores}
}

func unzip(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}

func sampleDir(t *testing.T, format string) string {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "flagrace.db"), unzip("../../storage/testdata/format"+format+".db.gz"), 0o600))
	return dir
}

// The storage package checks the same sample's results.
func TestRoomsJournaledInFormat2AreRestored(t *testing.T) {
	var seats []sampleSeat
	must(0, json.Unmarshal(unzip("../../storage/testdata/format2.seats.json.gz"), &seats))
	n := startNode(t, sampleDir(t, "2"))
	for _, want := range seats {
		c := must(client.Dial(t.Context(), n.address, client.Options{Token: want.Token}))
		if got := seatOf(c, must(c.Join(t.Context(), want.Code, protocol.Player))); want.Board.N == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		must(0, c.Close())
	}
	if len(seats) != 4 {
		t.Errorf("the sample has %d seats", len(seats))
	}
}
