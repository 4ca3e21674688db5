package bridge

import (
	"syscall"
	"unsafe"
)

// These calls return at once, so Go's scheduler need not be told of them. Telling it wakes its
// monitor thread after every idle moment, which doubles a server's context switches.

func read(fd int, p []byte) (int, error)  { return transfer(syscall.SYS_READ, fd, p) }
func write(fd int, p []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, p) }

func transfer(call uintptr, fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
