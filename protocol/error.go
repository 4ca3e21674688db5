package protocol

import "fmt"

// A Code names the cause of an [Error]. Codes keep their meaning; expect new ones.
type Code string

// The codes. docs/protocol.md says when each is sent.
const (
	BadMessage    Code = "bad_message"
	BadToken      Code = "bad_token"
	BadSettings   Code = "bad_settings"
	BadChallenge  Code = "bad_challenge"
	BadFile       Code = "bad_file"
	NoSuchGhost   Code = "no_such_ghost"
	Closed        Code = "closed"
	NoHello       Code = "no_hello"
	NoSuchRoom    Code = "no_such_room"
	NotInRoom     Code = "not_in_room"
	RoomFull      Code = "room_full"
	ServerFull    Code = "server_full"
	NotAllowed    Code = "not_allowed"
	WrongRound    Code = "wrong_round"
	NotPlaying    Code = "not_playing"
	IllegalMove   Code = "illegal_move"
	OutOfOrder    Code = "out_of_order"
	TooManyMoves  Code = "too_many_moves"
	RateLimited   Code = "rate_limited"
	Replaced      Code = "replaced"
	Removed       Code = "removed"
	Locked        Code = "locked"
	WrongPassword Code = "wrong_password"
	Muted         Code = "muted"
	Expired       Code = "expired"
	NotFound      Code = "not_found"
	Unavailable   Code = "unavailable"
	Internal      Code = "internal"
)

// An Error refuses a request, which has then changed nothing.
type Error struct {
	Code Code `json:"code"`
	// Message is an English sentence that names the cause.
	Message string `json:"message"`
	// Expected goes with [OutOfOrder]: the n that the next move must have.
	Expected int `json:"expected,omitempty"`
	// Room goes with [WrongPassword]: the code that was found in what was typed.
	Room string `json:"room,omitempty"`
}

// Errorf makes an Error with a formatted message.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }
