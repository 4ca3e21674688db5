package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"
)

const dataFile = "flagrace.db"

// disk compares what a stored result takes, with its moves and its rows in every table, to the same result as JSON.
func (b *bench) disk(ctx context.Context) {
	for _, t := range []template{shortLoss, expertWin, expertRace} {
		result, count := b.result(ctx, t), b.sized(20_000/t.racers)
		made := b.fill(ctx, filling{result: result, count: count})
		each, asJSON := float64(bytesInUse(made.dir))/float64(count), must(json.Marshal(result))
		check(os.RemoveAll(made.dir))
		b.compare("Disk for "+t.name, "bytes", figure{value: each}, "its JSON", figure{value: float64(len(asJSON))}, atMost(1))
	}
}

// bytesInUse counts whole pages, with the room that is left in them, but no free page.
func bytesInUse(dir string) (size int) {
	db := must(bbolt.Open(filepath.Join(dir, dataFile), 0, &bbolt.Options{ReadOnly: true}))
	err := db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(_ []byte, bucket *bbolt.Bucket) error {
			stats := bucket.Stats()
			size += stats.BranchAlloc + stats.LeafAlloc
			return nil
		})
	})
	check(errors.Join(err, db.Close()))
	return size
}

// startUp times the two files in turns, each out of the page cache, and takes the median.
func (b *bench) startUp(ctx context.Context) {
	const starts = 7
	result := b.result(ctx, shortLoss)
	counts, dirs, times := []int{b.sized(1_000_000), b.sized(10_000)}, []string{}, [2][]float64{}
	for _, count := range counts {
		made := b.fill(ctx, filling{result: result, count: count})
		defer func() { _ = os.RemoveAll(made.dir) }()
		dirs = append(dirs, made.dir)
	}
	for turn := range 2 * starts {
		dir := dirs[turn%2]
		output(ctx, dir, "dd", "if="+dataFile, "iflag=nocache", "count=0")
		began := time.Now()
		p := b.startNode(ctx, dir)
		times[turn%2] = append(times[turn%2], time.Since(began).Seconds()*1e3)
		p.stop()
	}
	log.Printf("starts in ms: %.0f", times)
	b.compare(fmt.Sprintf("Start-up on %d results", counts[0]), "ms", median(times[0]), fmt.Sprint("on ", counts[1]), median(times[1]), atMost(2))
}
