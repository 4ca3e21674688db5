package solver

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWrongTotalIsToldWithTheTotalsThatFit(t *testing.T) {
	random, wrongTotals := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		faces := make([]byte, 12)
		for cell := range faces {
			faces[cell] = "########*1122"[random.IntN(13)]
		}
		var fitting []int
		var errs []error
		for mines := range len(faces) + 2 {
			_, err := Position{Width: 4, Height: 3, Mines: mines, Faces: string(faces)}.Solve()
			if errs = append(errs, err); err == nil {
				fitting = append(fitting, mines)
			}
		}
		for mines, err := range errs {
			total, blamesTotal := errors.AsType[*TotalError](err)
			if blamesTotal != (err != nil && len(fitting) > 0) || blamesTotal && *total != (TotalError{mines, slices.Min(fitting), slices.Max(fitting)}) {
				t.Fatalf("%s fits %v, and with %d mines gave %v", faces, fitting, mines, err)
			} else if blamesTotal {
				wrongTotals++
			}
		}
	}
	if wrongTotals == 0 {
		t.Error("no position had a wrong total")
	}
}
