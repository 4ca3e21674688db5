package httpapi

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/gofiber/fiber/v2"
	"github.com/klauspost/compress/gzip"
)

// pieceBytes is how much of a stream is made at a time.
const pieceBytes = 32 << 10

// A body writes an answer of any length.
type body func(out io.Writer) error

// A pace waits for a turn at making a piece of a stream, or returns why there is none. The same goroutine then calls end.
type pace func(first bool) (end func(), err error)

// A stream is a body that is made a piece at a time, as its reader asks for more. So a
// slow reader holds little memory, and neither a transaction nor a turn at the processor.
type stream struct {
	next  func() ([]byte, error, bool)
	stop  func()
	piece []byte
	err   error
	// brokeOff, once set, is told of a failure that would otherwise be seen only as a broken connection.
	brokeOff func(error)
}

func (s sender) newStream(write body, pace pace, compressed bool) *stream {
	next, stop := iter.Pull2(func(yield func([]byte, error) bool) {
		to := &pieces{yield: yield, pace: pace}
		if compressed {
			to.zip = newCompressor(&to.zipped)
		}
		var err error = errFailed
		// Most of a stream is made after its route has returned.
		s.supervisor.Do(requestWork, func() { err = writeInPieces(write, to) })
		if err != nil && !errors.Is(err, io.ErrClosedPipe) {
			yield(nil, err)
		}
	})
	return &stream{next: next, stop: stop}
}

func writeInPieces(write body, to *pieces) (err error) {
	if to.end, err = to.pace(true); err != nil {
		return err
	}
	defer to.endTurn()
	out := bufio.NewWriterSize(to, pieceBytes)
	if err := write(out); err != nil {
		return err
	}
	to.last = true
	if err := out.Flush(); err != nil || to.zip == nil {
		return err
	}
	if err := to.zip.Close(); err != nil {
		return err
	}
	return to.hand(to.zipped.Bytes())
}

// pieces hands what is written to it to a stream's reader, and waits until that wants more. It has no turn meanwhile.
type pieces struct {
	yield func([]byte, error) bool
	pace  pace
	end   func()
	last  bool
	// zip is nil unless the stream is compressed. It writes each piece to zipped.
	zip    *gzip.Writer
	zipped bytes.Buffer
}

func (to *pieces) endTurn() {
	if to.end != nil {
		to.end()
		to.end = nil
	}
}

func (to *pieces) Write(p []byte) (int, error) {
	if to.zip == nil {
		return len(p), to.hand(p)
	}
	defer to.zipped.Reset()
	if _, err := to.zip.Write(p); err != nil {
		return 0, err
	}
	return len(p), to.hand(to.zipped.Bytes())
}

func (to *pieces) hand(piece []byte) (err error) {
	if to.endTurn(); !to.yield(piece, nil) {
		return io.ErrClosedPipe
	}
	if !to.last {
		to.end, err = to.pace(false)
	}
	return err
}

func (st *stream) Read(p []byte) (int, error) {
	if len(st.piece) == 0 && st.err == nil {
		var more bool
		if st.piece, st.err, more = st.next(); !more {
			st.err = io.EOF
		} else if st.err != nil && st.brokeOff != nil {
			st.brokeOff(st.err)
		}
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
func (s sender) sendStream(c *fiber.Ctx, write body, pace pace) error {
	compressed := mayCompress(c)
	st := s.newStream(write, pace, compressed)
	first, err := io.ReadAll(io.LimitReader(st, largeBodyBytes))
	if err == nil && compressed {
		c.Response().Header.SetContentEncoding("gzip")
	}
	if err != nil || len(first) < largeBodyBytes {
		st.stop()
		c.Response().SetBodyRaw(first)
		return err
	}
	path := c.Route().Path
	st.brokeOff = func(err error) { s.log.Error("a download broke off", "route", path, "error", err) }
	return c.SendStream(s.download(c, io.MultiReader(bytes.NewReader(first), st), st))
}
