package serve

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOptionsOfAKey(t *testing.T) {
	key := newKey(t)
	for options, terminal := range map[string]bool{
		"": true, "no-port-forwarding,No-X11-Forwarding": true, "restrict,pty": true,
		"no-pty": false, "restrict": false,
	} {
		g, err := parseGrant([]byte(keyLine(options, key)))
		if err != nil || g.terminal != terminal {
			t.Errorf("%q gives a terminal: %v, %v", options, g.terminal, err)
		}
	}
}

func TestALineThatCannotBeHonouredIsRefusedByItsNumber(t *testing.T) {
	key := newKey(t)
	path := filepath.Join(t.TempDir(), "keys")
	lines := "# the team\n\n" + keyLine(`command="list"`, key) + "half a key\n" + keyLine("", key)
	must(t, os.WriteFile(path, []byte(lines), 0o600))
	grants, refused, err := readAuthorizedKeys(path)
	must(t, err)
	want := []string{path + ": line 3: the option command cannot be honoured", path + ": line 4: not a public key"}
	if len(grants) != 1 || !slices.Equal(refused, want) {
		t.Errorf("%d keys are granted, and these refused: %q", len(grants), refused)
	}
}

func TestTheKeysAreReadAgainForEachConnectionAndSession(t *testing.T) {
	f := start(t)
	newcomer := newKey(t)
	if _, err := f.dial(newcomer); err == nil {
		t.Error("a key got in before it was listed")
	}
	earlier := f.connect()
	f.authorize(keyLine("", newcomer))
	_, err := f.dial(newcomer)
	must(t, err)
	expectRefusal(t, f.sessionOn(earlier), "describe", "no longer authorized")

	must(t, os.Remove(f.AuthorizedKeys))
	if _, err := f.dial(newcomer); err == nil || !f.log.has("nobody can connect") {
		t.Errorf("with the file gone, connecting gives %v", err)
	}
}

func TestARemovedKeyLosesItsOpenSession(t *testing.T) {
	f := start(t, func(s *Server) { s.patrolInterval = time.Millisecond })
	session := f.session()
	begin(t, session, "wait")
	f.authorize("")
	expectStatus(t, session.Wait(), statusStopped)
}

func TestAKeyWithoutATerminalMayStillPrint(t *testing.T) {
	f := start(t)
	f.authorize(keyLine("no-pty", f.key))
	expectRefusal(t, f.terminal(80, 24), "describe", "connect with ssh -T")
	expectOutput(t, f.session(), "describe", "[] [] 0x0")
}

func TestTheHostKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config", "host_key")
	made, err := loadHostKey(path)
	must(t, err)
	again, err := loadHostKey(path)
	must(t, err)
	if len(made) == 0 || !bytes.Equal(made, again) {
		t.Error("the key changed between starts")
	}
	if runtime.GOOS == "windows" {
		return
	}
	must(t, os.Chmod(path, 0o640))
	if _, err := loadHostKey(path); err == nil || !strings.Contains(err.Error(), "chmod 600") {
		t.Errorf("a key that others can read gives %v", err)
	}
}

func TestListenNamesTheFileThatItCannotUse(t *testing.T) {
	sound := configFor(t, newKey(t), &logBook{})
	noKeys, badHostKey := sound, sound
	noKeys.AuthorizedKeys += ".absent"
	badHostKey.HostKey = sound.AuthorizedKeys
	for says, config := range map[string]Config{"authorized keys: ": noKeys, "host key ": badHostKey} {
		_, err := Listen(config)
		if err == nil || !strings.HasPrefix(err.Error(), says) || !strings.Contains(err.Error(), sound.AuthorizedKeys) {
			t.Errorf("got %v, want %q and the file", err, says)
		}
	}
}
