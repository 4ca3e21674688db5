package record

// A Ban is stored under its player's id.
type Ban struct {
	At       int64 `cbor:"1,keyasint,omitempty"`
	BarUntil int64 `cbor:"2,keyasint,omitempty"`
}
