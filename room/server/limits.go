package server

import (
	"time"

	"github.com/flagrace/flagrace/room/internal/quota"
)

// Limits are those that an operator can set. Zero means the one in [DefaultLimits].
type Limits = quota.Limits

// DefaultLimits are enough for what a school of 300 does from behind one address.
func DefaultLimits() Limits { return quota.DefaultLimits() }

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// heartbeat is how often a socket is pinged: at most half of the 30 seconds
// after which proxies drop a quiet one.
func heartbeat(l Limits) time.Duration { return min(15*time.Second, seconds(l.SilenceSeconds)/2) }

// docs/hosting.md lists these limits for operators.
const (
	// maxChatLength counts characters as people see them.
	maxChatLength = 200
	maxQRBytes    = 300

	// maxBodyBytes holds the largest replay file that is read.
	maxBodyBytes = 1 << 20
	// maxJSONBytes holds the operator's notice and words.
	maxJSONBytes = 64 << 10
	// A page of a table or a history has usualPage rows unless it asks for more.
	usualPage, largestPage = 25, 100
)
