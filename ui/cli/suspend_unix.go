//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// hasJobControl reports whether a shell would take the terminal back from a suspended process, and later
// resume it. Such a shell gives each job a process group apart from the session's own. So does the first
// process of a container, which resumes nothing.
func hasJobControl() bool {
	session, err := unix.Getsid(0)
	return err == nil && unix.Getpgrp() != session && os.Getppid() != 1
}
