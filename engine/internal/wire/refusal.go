package wire

import "fmt"

type refusal struct {
	message, reason, detail string
	most                    int
}

func (r refusal) Error() string { return r.message }

// Reason is read by protocol.Errorf.
func (r refusal) Reason() (reason string, most int) { return r.reason, r.most }

// Refuse returns an error about settings or a file that a page can translate.
// The reason is one of those in docs/protocol.md, and most is the largest value
// that would do, or 0.
func Refuse(reason string, most int, format string, args ...any) error {
	return refusal{message: fmt.Sprintf(format, args...), reason: reason, most: most}
}

// RefuseFor is [Refuse] for a reason that goes with a text of its own, and no number.
func RefuseFor(reason, detail, format string, args ...any) error {
	return refusal{message: fmt.Sprintf(format, args...), reason: reason, detail: detail}
}

// Detail is read by protocol.Errorf.
func (r refusal) Detail() string { return r.detail }
