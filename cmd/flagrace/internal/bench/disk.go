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
func (b *bench) disk(ctx context.Context) (rows []row, err error) {
	for _, t := range []template{shortLoss, expertWin, expertRace} {
		result, err := b.result(ctx, t)
		if err != nil {
			return rows, err
		}
		count := b.sized(20_000 / t.racers)
		made, err := b.fill(ctx, filling{result: result, count: count})
		if err != nil {
			return rows, err
		}
		size, err := bytesInUse(made.dir)
		asJSON, jsonErr := json.Marshal(result)
		if err = errors.Join(err, jsonErr, os.RemoveAll(made.dir)); err != nil {
			return rows, err
		}
		rows = append(rows, row{"Disk for " + t.name, "bytes", figure{value: float64(size) / float64(count)}, "its JSON", figure{value: float64(len(asJSON))}, atMost(1)})
	}
	return rows, nil
}

// bytesInUse counts whole pages, with the room that is left in them, but no free page.
func bytesInUse(dir string) (size int, err error) {
	db, err := bbolt.Open(filepath.Join(dir, dataFile), 0, &bbolt.Options{ReadOnly: true})
	if err != nil {
		return 0, err
	}
	err = db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(_ []byte, bucket *bbolt.Bucket) error {
			stats := bucket.Stats()
			size += stats.BranchAlloc + stats.LeafAlloc
			return nil
		})
	})
	return size, errors.Join(err, db.Close())
}

// startUp times the two files in turns, each out of the page cache, and takes the median.
func (b *bench) startUp(ctx context.Context) ([]row, error) {
	const starts = 7
	result, err := b.result(ctx, shortLoss)
	if err != nil {
		return nil, err
	}
	counts, dirs, times := []int{b.sized(1_000_000), b.sized(10_000)}, []string{}, [2][]float64{}
	for _, count := range counts {
		made, err := b.fill(ctx, filling{result: result, count: count})
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(made.dir) }()
		dirs = append(dirs, made.dir)
	}
	for turn := range 2 * starts {
		dir := dirs[turn%2]
		if _, err := output(ctx, dir, "dd", "if="+dataFile, "iflag=nocache", "count=0"); err != nil {
			return nil, err
		}
		began := time.Now()
		p, err := b.startNode(ctx, dir)
		if err != nil {
			return nil, err
		}
		times[turn%2] = append(times[turn%2], time.Since(began).Seconds()*1e3)
		p.stop()
	}
	log.Printf("starts in ms: %.0f", times)
	return []row{{fmt.Sprintf("Start-up on %d results", counts[0]), "ms", median(times[0]), fmt.Sprint("on ", counts[1]), median(times[1]), atMost(2)}}, nil
}
