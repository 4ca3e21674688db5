package protocol

// The packed form is a second codec for the same messages. A binary frame is a row of records, each of which
// begins with its kind. Numbers are unsigned varints. docs/packed.md is the reference.

// PackedSubprotocol asks for the packed form. A server that does not know it chooses [Subprotocol].
const PackedSubprotocol = "flagrace.packed.v1"

// The kinds of record.
const (
	jsonRecord = iota
	zlibRecord
	progressRecord
	movedRecord
	moveRecord
)

// A packed [Moved] has a bit for each of these fields that it has, and then the fields in this order.
const (
	hasAt = 1 << iota
	hasCells
	hasRe
	hasDurable
	hasAhead
	hasLast
	hasSeen
	hasStatus
	hasFrozenUntil
	hasStartsAt
	hasLives
	hasChange
)

// A racer in a packed [Progress] has these bits, and their status above them.
const (
	isGhost = 1 << iota
	isBot
	isAssisted
	isRemoved
	statusUnit
)

// These lists number the words that records have, and must not be changed. An action has its mark beside it.
var (
	PackedStatuses = []Status{Playing, Finished, Out, Resigned, Timeout}
	PackedActions  = [][2]string{{"reveal"}, {"chord"}, {"step"}, {"mark", "flag"}, {"mark", "question"}, {"mark", "none"}}
)

// PackedFaces numbers the characters that a change's cells can have.
const PackedFaces = "012345678#F?*"

const (
	// largestNumber is the largest that JavaScript holds exactly, less room for the bits that share a varint with it.
	largestNumber = 1<<47 - 1
	// leastDeflated is the size from which a message is worth compressing.
	leastDeflated = 400
)
