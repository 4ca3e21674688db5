package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A command is the binary's arguments and its input, which may name a [stock]'s values as a [probe] does.
type command struct{ line, input string }

var (
	// servedCommands are run in this order while the server runs.
	servedCommands = []command{
		{line: "check --data {data}"},
		{line: "backup --data {data} {scratch}/backup"},
		{line: "reports --data {data}"},
		{line: "health --addr {address}"},
		{line: "admin --data {data}"},
		{line: "announce --data {data} 0"},
		{line: "approve --data {data} {held}"},
		{line: "ban --data {data} {racer}"},
		{line: "unban --data {data} {racer}"},
		{line: "block --data {data} Malfoy"},
		{line: "blank --data {data} {class}"},
		{line: "remove --data {data} --name {player}"},
		{line: "remove --data {data} --result {result} --everyone"},
	}
	// loneCommands need no server. The first does nothing, and so shows what starting the program costs.
	loneCommands = []command{
		{line: "version"},
		{line: "generate mines --options {options} --count 100"},
		{line: "generate mines --level expert --grade hard --count 20"},
		{line: "generate maze --count 100"},
		{line: "solve", input: "{position}"},
		{line: "verify", input: "{resultJSON}"},
		{line: "compact --data {data}"},
	}
)

// timeCommands counts the CPU time of each command, and that of the server meanwhile if it is running.
func (b *bench) timeCommands(ctx context.Context, s *stock, commands []command) {
	for _, c := range commands {
		args := strings.Fields(c.line)
		for i := range args {
			args[i] = s.fill(args[i])
		}
		var complaints strings.Builder
		cmd := exec.CommandContext(ctx, filepath.Join(b.scratch, "flagrace"), args...)
		cmd.Stdin, cmd.Stderr = strings.NewReader(s.fill(c.input)), &complaints
		var cpu time.Duration
		var err error
		began := time.Now()
		select {
		case <-s.ended:
			err = cmd.Run()
		default:
			cpu = s.cpuIn(ctx, 0, func() { err = cmd.Run() })
		}
		if err != nil {
			failf("flagrace %s: %w: %s", c.line, err, &complaints)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		b.show(fmt.Sprintf("CPU, %s: flagrace %s (done in %d ms)", s.name, c.line, time.Since(began).Milliseconds()), "ms", figure{value: cpu.Seconds() * 1e3}, target{})
	}
}
