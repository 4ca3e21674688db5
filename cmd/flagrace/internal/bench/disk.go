package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/release"
)

const dataFile = "flagrace.db"

// disk has this release and the last save the same results.
func (b *bench) disk(ctx context.Context) (rows []row, err error) {
	old, err := b.buildOldFill(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range []template{shortLoss, expertWin, expertRace} {
		result, err := b.result(ctx, t)
		if err != nil {
			return rows, err
		}
		var sizes []figure
		count := b.sized(20_000 / t.racers)
		for _, program := range []string{"", old} {
			made, err := b.fill(ctx, filling{result: result, count: count, program: program})
			if err != nil {
				return rows, err
			}
			size, err := bytesInUse(made.dir)
			if err = errors.Join(err, os.RemoveAll(made.dir)); err != nil {
				return rows, err
			}
			sizes = append(sizes, figure{value: float64(size) / float64(count)})
		}
		rows = append(rows, row{"Disk for " + t.name, "bytes", sizes[0], release.Last, sizes[1], atMost(0.333)})
	}
	return rows, nil
}

func (b *bench) buildOldFill(ctx context.Context) (string, error) {
	tree := filepath.Join(b.scratch, release.Last)
	if _, err := release.Build(ctx, tree); err != nil {
		return "", err
	}
	if err := os.CopyFS(filepath.Join(tree, "fill"), os.DirFS(filepath.Join(b.root, "cmd/flagrace/internal/bench/fill"))); err != nil {
		return "", err
	}
	_, err := output(ctx, tree, "go", "build", "-o", "fill/fill", "./fill")
	return filepath.Join(tree, "fill/fill"), err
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
