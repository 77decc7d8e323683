package scrape

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model/lazy"
)

var (
	schemed     = lazy.Compile(`^[A-Za-z][A-Za-z0-9+.-]*://`)
	hostAndPort = lazy.Compile(`^(?:[^/:]*:.*@)?(?:[\w.-]+|\[[0-9A-Fa-f:.]+\]):\d+(?:[/?].*)?$`)
)

// URL is where a server is read. Nothing that it writes has a secret in it.
type URL struct{ whole *url.URL }

// HasScheme reports whether an argument starts as a URL does.
func HasScheme(text string) bool { return schemed.MatchString(text) }

// IsHostAndPort reports whether an argument could be a URL that lacks its scheme.
func IsHostAndPort(text string) bool { return hostAndPort.MatchString(text) }

// ParseURL reads an http or https URL, or HOST:PORT. An error does not quote it, since it may hold a password.
func ParseURL(text string) (URL, error) {
	if !HasScheme(text) {
		text = "http://" + text
	}
	whole, err := url.Parse(text)
	if err != nil || whole.Hostname() == "" || hasStrayPassword(whole) {
		return URL{}, errors.New("it is not like http://gpu1:8000; in a password, write / ? # and % as %2F %3F %23 %25")
	}
	if whole.Scheme != "http" && whole.Scheme != "https" {
		return URL{}, fmt.Errorf("it starts with %s://, and only http and https are read", whole.Scheme)
	}
	whole.Fragment = ""
	return URL{whole}, nil
}

// hasStrayPassword finds one with a bare slash in it, after which the user's name would pass for the host.
func hasStrayPassword(u *url.URL) bool {
	return strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@")
}

// String is the URL for a command line, without its user, its password or any secret parameter.
func (u URL) String() string {
	shown := *u.whole
	query := shown.Query()
	for name, values := range query {
		if isSecretParameter(name, values) {
			query.Del(name)
		}
	}
	shown.User, shown.RawQuery = nil, query.Encode()
	return shown.String()
}

func isSecretParameter(name string, values []string) bool {
	pair := "?" + name + "=" + strings.Join(values, ",")
	return input.IsSecret(name) || name == "key" || name == "sig" || input.Redact(pair) != pair
}

// address is the URL as short as it can be shown.
func (u URL) address() string {
	_, rest, _ := strings.Cut(u.String(), "://")
	rest = strings.TrimSuffix(rest, "/")
	for _, path := range slices.Backward(usualPaths()) {
		if bare, isUsual := strings.CutSuffix(rest, path); isUsual {
			return bare
		}
	}
	return rest
}

// secrets lists what must not be shown even if a server sends it back.
func (u URL) secrets() (all []string) {
	password, isSet := u.whole.User.Password()
	all = append(all, base64.RawStdEncoding.EncodeToString([]byte(u.whole.User.Username()+":"+password)))
	if isSet {
		all = append(all, password)
	} else {
		all = append(all, u.whole.User.Username())
	}
	for name, values := range u.whole.Query() {
		if isSecretParameter(name, values) {
			all = append(all, values...)
		}
	}
	return all
}

func (u URL) at(path string) *url.URL {
	moved := *u.whole
	moved.Path, moved.RawPath = path, ""
	return &moved
}

// pages lists where the metrics may be. A URL that names its page has only that, and the base of an
// OpenAI API stands for its server.
func (u URL) pages() (pages []*url.URL) {
	path := strings.TrimSuffix(u.whole.Path, "/")
	if strings.HasSuffix(path, "metrics") {
		return []*url.URL{u.whole}
	}
	base := strings.TrimSuffix(path, "/v1")
	if base == path && path != "" {
		pages = append(pages, u.whole)
	}
	for _, usual := range usualPaths() {
		pages = append(pages, u.at(base+usual))
	}
	return pages
}
