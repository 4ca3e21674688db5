//go:build unix && !linux

package bridge

import "syscall"

var read, write = syscall.Read, syscall.Write
