// Fill saves copies of the result on its input in a data directory, spread over a year.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

// runsEach is how many runs a player has, on average.
const runsEach = 20

func main() {
	data := flag.String("data", "", "the data directory")
	count := flag.Int("count", 1, "how many results to save")
	player := flag.String("player", "", "whose results they are, if they are not strangers': ids with commas, who take the seats in turn")
	flag.Parse()
	if err := fill(*data, *count, *player); err != nil {
		log.Fatal(err)
	}
}

// fill prints the ids of the first result and its first racer. That one keeps its challenge, so that it can be replayed.
func fill(dir string, count int, player string) error {
	var template protocol.Result
	if err := json.NewDecoder(os.Stdin).Decode(&template); err != nil {
		return err
	}
	store, err := storage.Open(dir, slog.Default())
	if err != nil {
		return err
	}
	players := strings.Split(player, ",")
	var saves errgroup.Group
	saves.SetLimit(256)
	now, fields := time.Now(), max(count/runsEach, 1)
	for i := range count {
		result, field := template, rand.IntN(fields)
		result.Result = uuid.Must(uuid.NewV7()).String()
		result.EndedAt = now.Add(-365 * 24 * time.Hour / time.Duration(count) * time.Duration(count-1-i)).UnixMilli()
		result.StartsAt = result.EndedAt - (template.EndedAt - template.StartsAt)
		result.Standings, result.Moves = slices.Clone(template.Standings), map[string][]protocol.TimedMove{}
		for seat := range result.Standings {
			standing := &result.Standings[seat]
			id := cmp.Or(players[(field+seat)%len(players)], uuid.NewSHA1(uuid.Nil, fmt.Append(nil, field, " ", seat)).String())
			result.Moves[id], standing.Player = template.Moves[standing.Player], id
			standing.TimeMs += rand.Int64N(10_000)
		}
		if i == 0 {
			fmt.Println(result.Result, result.Standings[0].Player)
		} else {
			result.Challenge = template.Challenge[:len(template.Challenge)-8] + fmt.Sprintf("%08x", rand.Uint32())
		}
		saves.Go(func() error { return store.Save(context.Background(), &result) })
	}
	return errors.Join(saves.Wait(), store.Close())
}
