package main

import (
	"math"
	"strconv"
	"strings"
)

// A pathWriter writes path data as briefly as it can, with every point relative to the one before.
type pathWriter struct {
	strings.Builder
	at      point
	command byte
}

func (w *pathWriter) add(pieces []piece, closed bool, step float64) {
	if len(pieces) < 2 {
		return
	}
	start := pieces[0].end
	for i, p := range pieces {
		to, control := p.end-w.at, p.control-w.at
		switch {
		case i == 0:
			w.command = 0
			w.write('m', step, real(to), imag(to))
			w.command = 'l'
		case p.curved:
			w.write('q', step, real(control), imag(control), real(to), imag(to))
		case closed && i == len(pieces)-1:
		case imag(to) == 0:
			w.write('h', step, real(to))
		case real(to) == 0:
			w.write('v', step, imag(to))
		default:
			w.write('l', step, real(to), imag(to))
		}
		w.at = p.end
	}
	if closed {
		w.write('z', step)
		w.at = start
	}
}

func (w *pathWriter) write(command byte, step float64, values ...float64) {
	fresh := command != w.command
	if fresh {
		_ = w.WriteByte(command)
	}
	for _, value := range values {
		text := strconv.FormatFloat(math.Round(value*step*1e6)/1e6, 'f', -1, 64)
		if value == 0 {
			text = "0" // and not -0
		} else if math.Abs(value*step) < 1 {
			text = strings.Replace(text, "0.", ".", 1)
		}
		if !fresh && text[0] != '-' {
			text = " " + text
		}
		_, _ = w.WriteString(text)
		fresh = false
	}
	w.command = command
}
