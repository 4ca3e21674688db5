package hub

import "github.com/flagrace/flagrace/protocol"

// A gate keeps a visitor's messages back while their request is on its way to
// disk. It is guarded by the lock of the room that they are in.
type gate struct {
	gateClosed bool
	waiting    []waitingMessages
}

// A gatedSink sends through a visitor's gate.
type gatedSink struct {
	Sink
	visitor *Visitor
}

func (s gatedSink) Send(objects []byte, count int) { s.visitor.send(objects, count) }

type waitingMessages struct {
	objects []byte
	count   int
}

func (v *Visitor) send(objects []byte, count int) {
	if v.gateClosed {
		v.waiting = append(v.waiting, waitingMessages{objects, count})
	} else {
		v.sink.Send(objects, count)
	}
}

func (v *Visitor) release() {
	for _, messages := range v.waiting {
		v.sink.Send(messages.objects, messages.count)
	}
	v.gate = gate{}
}

// await lets a visitor have their answer once it is on disk, or returns why the room has none.
func (r *runner) await(from *Visitor, w *write) *protocol.Error {
	if r.hub.Store.Shared() || !r.hub.Health().Failing {
		_ = r.hub.wait(w, syncPatience) // with a failing disk, play goes on
	}
	if from == nil {
		return nil
	}
	defer from.sink.Flush()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil && r.gone.Code == protocol.Unavailable {
		from.gate = gate{}
		return r.gone
	}
	from.release()
	return nil
}
