package serve

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// grant is one usable line of an authorized_keys file.
type grant struct {
	key ssh.PublicKey
	// terminal is false for a key that may only print.
	terminal bool
}

// alreadyMet are the options that forbid what this server never offers.
var alreadyMet = []string{"no-port-forwarding", "no-agent-forwarding", "no-x11-forwarding", "no-user-rc"}

// readAuthorizedKeys gives the usable keys, and why each other line is not. Ignoring an option such
// as from= or command= would let a key do more than its line allows.
func readAuthorizedKeys(path string) (grants []grant, refused []string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fmt.Errorf("authorized keys: %w", err)
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		g, err := parseGrant(line)
		if err != nil {
			refused = append(refused, fmt.Sprintf("%s: line %d: %v", path, i+1, err))
		} else {
			grants = append(grants, g)
		}
	}
	return grants, refused, nil
}

func parseGrant(line []byte) (grant, error) {
	key, _, options, _, err := ssh.ParseAuthorizedKey(line)
	if err != nil {
		return grant{}, errors.New("not a public key")
	}
	g := grant{key: key, terminal: true}
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		switch {
		case name == "restrict" || name == "no-pty":
			g.terminal = false
		case name == "pty":
			g.terminal = true
		case !slices.Contains(alreadyMet, name):
			return g, fmt.Errorf("the option %s cannot be honoured", name)
		}
	}
	return g, nil
}

// grants reads the file each time, so that a key that is removed stops working at once.
func (s *Server) grants() []grant {
	grants, _, err := readAuthorizedKeys(s.AuthorizedKeys)
	if err != nil {
		s.Log.Error("nobody can connect", "why", err.Error())
	}
	return grants
}

func (s *Server) grantFor(key ssh.PublicKey) (grant, bool) {
	for _, g := range s.grants() {
		if ssh.KeysEqual(g.key, key) {
			return g, true
		}
	}
	return grant{}, false
}

func (s *Server) admit(ctx ssh.Context, key ssh.PublicKey) bool {
	_, ok := s.grantFor(key)
	if !ok {
		s.Log.Warn("key not authorized", "from", ctx.RemoteAddr().String(), "key", gossh.FingerprintSHA256(key))
	}
	return ok
}

// loadHostKey reads the host key, making it the first time.
func loadHostKey(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return makeHostKey(path)
	}
	const groupAndOthers = 0o077
	if err == nil && info.Mode().Perm()&groupAndOthers != 0 && runtime.GOOS != "windows" {
		return nil, errors.New("others can read it; run chmod 600 on it")
	}
	return os.ReadFile(path)
}

func makeHostKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "sweepscope")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(block)
	_, err = file.Write(text)
	return text, errors.Join(err, file.Close())
}
