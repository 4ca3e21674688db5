package server

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/debug"
	"time"

	"github.com/gofiber/fiber/v2"
)

// pieceBytes is how much of a stream is made at a time.
const pieceBytes = 32 << 10

// A body writes an answer of any length.
type body func(out io.Writer) error

// A stream is a body that is made a piece at a time, as its reader asks for more. So a
// slow reader holds little memory, and neither a transaction nor a turn at the processor.
type stream struct {
	next func() ([]byte, error, bool)
	stop func()
	// turn does the work of making one piece.
	turn  func(job func())
	piece []byte
	err   error
}

func (s *server) newStream(write body, turn func(job func())) *stream {
	next, stop := iter.Pull2(func(yield func([]byte, error) bool) {
		out := bufio.NewWriterSize(pieces(yield), pieceBytes)
		err := s.survivingPanic(write, out)
		if err == nil {
			err = out.Flush()
		}
		if err != nil && !errors.Is(err, io.ErrClosedPipe) {
			yield(nil, err)
		}
	})
	return &stream{next: next, stop: stop, turn: turn}
}

// survivingPanic is needed as most of a stream is made after its route has returned.
func (s *server) survivingPanic(write body, out io.Writer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("a request failed", "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return write(out)
}

// pieces hands what is written to it to a stream's reader, and waits until that wants more.
type pieces func([]byte, error) bool

func (yield pieces) Write(p []byte) (int, error) {
	if !yield(p, nil) {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func (st *stream) Read(p []byte) (int, error) {
	if len(st.piece) == 0 && st.err == nil {
		st.turn(func() {
			var more bool
			if st.piece, st.err, more = st.next(); !more {
				st.err = io.EOF
			}
		})
	}
	n := copy(p, st.piece)
	st.piece = st.piece[n:]
	return n, st.err
}

func (st *stream) Close() error {
	st.stop()
	return nil
}

// sendStream sends a short body whole, and so can still answer with an error. A failure
// further on breaks the connection, so that it does not pass for the end.
func (s *server) sendStream(c *fiber.Ctx, write body, turn func(job func())) error {
	st := s.newStream(write, turn)
	first, err := io.ReadAll(io.LimitReader(st, largeBodyBytes))
	if err != nil || len(first) < largeBodyBytes {
		st.stop()
		c.Response().SetBodyRaw(first)
		return err
	}
	path := c.Route().Path
	rest := reportingReader{st, func(err error) { s.Log.Error("a download broke off", "route", path, "error", err) }}
	return c.SendStream(s.download(c, io.MultiReader(bytes.NewReader(first), rest), st))
}

// A reportingReader tells of a failure that would otherwise be seen only as a broken connection.
type reportingReader struct {
	io.Reader
	report func(error)
}

func (r reportingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		r.report(err)
	}
	return n, err
}

// downloadTurn has downloads, however many, leave one core free for play and half of each other:
// sending what has been made takes time too.
func (s *server) downloadTurn(job func()) {
	s.downloadTurns <- struct{}{}
	defer func(began time.Time) { time.AfterFunc(time.Since(began), func() { <-s.downloadTurns }) }(time.Now())
	job()
}
