package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/room/internal/hub"
)

// Erase is [hub.Hub.Erase] on every node. It waits for the rooms of a dead one to be taken over.
func (n *Node) Erase(player string) error {
	t := n.current()
	if t == nil {
		return hub.ErrCutOff
	}
	ctx, cancel := context.WithTimeout(t.ctx, joinPatience)
	defer cancel()
	for t.eraseEverywhere(ctx, player) != nil {
		if !pause(ctx, retryEvery) {
			return hub.ErrCutOff
		}
	}
	return nil
}

func (t *term) eraseEverywhere(ctx context.Context, player string) error {
	members, err := t.members()
	errs := slices.Repeat([]error{errMoving}, len(members))
	t.withEach(members, func(i int) {
		var done bool
		if err := t.ask(ctx, eraseSubject+members[i], player, &done); err != nil || done {
			errs[i] = err
		}
	})
	return errors.Join(append(errs, err)...)
}

// answerErase says false while this node may have rooms yet to take over.
func (t *term) answerErase(message *nats.Msg) {
	var player string
	if json.Unmarshal(message.Data, &player) != nil {
		return
	}
	members, err := t.members()
	swept := t.sweptFor.Load()
	done := err == nil && swept != nil && !anyGone(*swept, members)
	if done {
		t.hub.Erase(player)
	}
	respond(message, done)
}
