package protocol

import (
	"errors"
	"fmt"
)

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
	Banned        Code = "banned"
	Locked        Code = "locked"
	WrongPassword Code = "wrong_password"
	Waiting       Code = "waiting"
	Muted         Code = "muted"
	Expired       Code = "expired"
	DayOver       Code = "day_over"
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
	// Name goes with [Waiting]: the one by which the host sees the sender.
	Name string `json:"name,omitempty"`
	// Reason narrows some codes down, for a client that explains them in its own
	// language. Most is the largest value that would do, if the reason has one.
	Reason string `json:"reason,omitempty"`
	Most   int    `json:"most,omitempty"`
	// Detail goes with the reason too_few_countries: the codes of those to add, with spaces between them.
	// With blocked_words about an event, it is the word as it was typed.
	Detail string `json:"detail,omitempty"`
	// RetryAfter may go with [RateLimited]: the seconds after which the request is worth sending again.
	RetryAfter int `json:"retryAfter,omitempty"`
}

// A reasoned error is a game's, about settings or a file.
type reasoned interface {
	error
	Reason() (reason string, most int)
}

// Errorf makes an Error with a formatted message. If one of the arguments is an
// error that has a reason, that becomes the Error's.
func Errorf(code Code, format string, args ...any) *Error {
	e := &Error{Code: code, Message: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		err, _ := arg.(error)
		if cause, ok := errors.AsType[reasoned](err); ok {
			e.Reason, e.Most = cause.Reason()
			if detailed, ok := cause.(interface{ Detail() string }); ok {
				e.Detail = detailed.Detail()
			}
		} else if cause, ok := errors.AsType[*Error](err); ok {
			e.Reason, e.Most, e.Detail = cause.Reason, cause.Most, cause.Detail
		}
	}
	return e
}

// TooLong refuses a text of more than so many characters. What names it, like "a password".
func TooLong(code Code, what string, most int) *Error {
	return &Error{Code: code, Reason: "too_long", Most: most, Message: fmt.Sprintf("%s may have at most %d characters", what, most)}
}

func (e *Error) Error() string { return e.Message }
