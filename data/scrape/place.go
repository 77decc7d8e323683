package scrape

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sweepscope/sweepscope/model/live"
)

const (
	// mostRows bounds the models and servers that one URL can make the history hold.
	mostRows = 200
	// forgottenAfter is how long a server that has left Prometheus stays on the board.
	forgottenAfter = 5 * time.Minute
	// A server in Prometheus is late after missedScrapes of its interval. With one sample, that is a guess.
	missedScrapes  = 3
	likelyInterval = time.Minute
	// patience is the least that an answer may take before the figures are called old.
	patience = 3 * time.Second
)

// place is all that is known of one URL.
type place struct {
	address string
	scrub   func(string) string
	options Options

	rows []*row
	// polls counts those that have ended, and fault is the last one's.
	polls int
	fault error
	// asking is when the request in flight was sent, or zero.
	asking time.Time
	// ahead is how far the clock of the readings is ahead of this machine's.
	ahead time.Duration
	// leftOut is set if the last reply had rows that there was no room for.
	leftOut bool
}

// row is one model on one server.
type row struct {
	name, key, model string
	track            *live.Track
	isDown           bool
}

func (r *row) last() time.Time { return r.track.Trail()[len(r.track.Trail())-1].At }

// record takes in the outcome of a poll.
func (p *place) record(found []replica, now time.Time, fault error) {
	p.polls, p.fault, p.asking = p.polls+1, fault, time.Time{}
	if fault != nil {
		return
	}
	p.ahead, p.leftOut = time.Until(now), false
	for _, server := range found {
		p.recordServer(server)
	}
	isListed := func(r *row) bool {
		return slices.ContainsFunc(found, func(server replica) bool { return p.scrub(server.key) == r.key })
	}
	p.rows = slices.DeleteFunc(p.rows, func(r *row) bool {
		if p.options.Prometheus {
			isStillTried := r.isDown && isListed(r)
			return now.Sub(r.last()) > forgottenAfter && !isStillTried
		}
		return r.last().Before(now)
	})
	if len(p.rows) == 0 {
		p.fault = fmt.Errorf("it has no recent metrics of a known engine for %s; check the labels of --prometheus",
			cmp.Or(p.options.Selector, "{}"))
	}
}

func (p *place) recordServer(server replica) {
	key := p.scrub(server.key)
	for _, reading := range server.readings {
		reading.Model = p.scrub(reading.Model)
		at := slices.IndexFunc(p.rows, func(r *row) bool { return r.key == key && r.model == reading.Model })
		if at < 0 && len(p.rows) == mostRows {
			p.leftOut = true
			continue
		}
		if at < 0 {
			at = len(p.rows)
			// A window holds at least two readings.
			track := live.NewTrack(max(p.options.Window, p.options.Every*3/2))
			p.rows = append(p.rows, &row{key: key, model: reading.Model, track: track})
		}
		p.rows[at].name = p.scrub(server.name)
		p.rows[at].track.Add(reading)
	}
	for _, r := range p.rows {
		if r.key == key {
			r.isDown = server.isDown
		}
	}
}

// isSettled reports whether there is nothing more to wait for before a first answer.
func (p *place) isSettled() bool {
	return p.polls >= 2 || p.polls == 1 && (p.fault != nil || p.options.Prometheus)
}

// addTo puts the place's servers on a board. A place with none is there too, with no figures.
func (p *place) addTo(board *live.Board, now time.Time) {
	trouble := ""
	if p.fault != nil {
		trouble = p.fault.Error()
	} else if waited := now.Sub(p.asking); !p.asking.IsZero() && waited > max(p.options.Every, patience) {
		trouble = "slow to answer: none in " + live.Age(waited)
	}
	if len(p.rows) == 0 {
		board.Servers = append(board.Servers, live.Server{Address: p.address, Trouble: trouble})
	}
	for _, r := range p.rows {
		s := live.Server{Address: p.addressOf(r), Trail: r.track.Trail(), Trouble: trouble}
		s.Restarted = r.track.Restarted()
		s.Age = max(now.Add(p.ahead).Sub(r.last()), 0)
		if p.options.Prometheus && trouble != "" {
			s.Trouble = "Prometheus at " + p.address + ": " + trouble
		} else if p.options.Prometheus {
			s.Trouble = r.troubleInPrometheus(s.Age - p.options.Every)
		}
		board.Servers = append(board.Servers, s)
	}
	board.LeftOut = board.LeftOut || p.leftOut
	board.Settled = board.Settled && p.isSettled()
}

// addressOf gives all the labels of a server whose name is another's too.
func (p *place) addressOf(r *row) string {
	if slices.ContainsFunc(p.rows, func(other *row) bool { return other.name == r.name && other.key != r.key }) {
		return r.key
	}
	return cmp.Or(r.name, p.address)
}

func (r *row) troubleInPrometheus(age time.Duration) string {
	interval, trail := likelyInterval, r.track.Trail()
	if n := len(trail); n > 1 {
		interval = min(trail[n-1].At.Sub(trail[n-2].At), recentPast/missedScrapes)
	}
	switch {
	case r.isDown:
		return "Prometheus cannot reach it"
	case age > missedScrapes*interval+patience:
		return "Prometheus has no new sample of it"
	}
	return ""
}
