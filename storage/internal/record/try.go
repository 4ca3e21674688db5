package record

import "github.com/flagrace/flagrace/protocol"

// A Try is a player's first try at a daily puzzle. It is stored as it begins, before there is any result.
type Try struct {
	Player      ID      `cbor:"1,keyasint,omitempty"`
	Name        string  `cbor:"2,keyasint,omitempty"`
	Status      string  `cbor:"3,keyasint,omitempty"`
	TimeMs      int64   `cbor:"4,keyasint,omitempty"`
	Progress    float64 `cbor:"5,keyasint,omitempty"`
	Result      ID      `cbor:"6,keyasint,omitempty"`
	At          int64   `cbor:"7,keyasint,omitempty"`
	Assisted    bool    `cbor:"8,keyasint,omitempty"`
	Interrupted bool    `cbor:"9,keyasint,omitempty"`
	// Awaits names the try whose result may fill this in. It is empty once that has, or a later try has begun.
	Awaits string `cbor:"10,keyasint,omitempty"`
	// Held says that it waits for review, and has no row meanwhile.
	Held bool `cbor:"11,keyasint,omitempty"`
}

// TryFrom returns the record of a row in a daily table.
func TryFrom(row protocol.Row, awaits string) Try {
	return Try{
		Player: ID(row.Player), Name: row.Name, Status: string(row.Status), TimeMs: row.TimeMs, Progress: row.Progress,
		Result: ID(row.Result), At: row.At, Assisted: row.Assisted, Interrupted: row.Interrupted, Awaits: awaits,
	}
}

// Row returns the try as its table shows it.
func (t Try) Row() protocol.Row {
	return protocol.Row{
		Player: string(t.Player), Name: t.Name, Status: protocol.Status(t.Status), TimeMs: t.TimeMs, Progress: t.Progress,
		Result: string(t.Result), At: t.At, Assisted: t.Assisted, Interrupted: t.Interrupted,
	}
}
