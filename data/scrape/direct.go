package scrape

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// textFormat is asked for by name, since in OpenMetrics some engines' names are spelled otherwise.
const textFormat = "text/plain;version=0.0.4"

// poller gives what is new at one URL, and the time by the clock of its readings.
type poller interface {
	poll(ctx context.Context) (found []replica, now time.Time, err error)
}

// direct reads a server's own page.
type direct struct {
	*client
	// found is where the page was last time, or nil.
	found *url.URL
}

// poll tries the usual paths until one has an engine's metrics. Of their faults, any says more than a 404.
func (d *direct) poll(ctx context.Context) ([]replica, time.Time, error) {
	pages := d.pages()
	if d.found != nil {
		pages = []*url.URL{d.found}
	}
	var fault error
	for _, page := range pages {
		r, err := d.get(ctx, page, textFormat)
		if err != nil {
			return nil, time.Time{}, err
		}
		replicas, err := d.read(r)
		if err == nil {
			d.found = page
			return replicas, r.at, nil
		}
		if fault == nil && r.status != http.StatusNotFound {
			fault = fmt.Errorf("at %s %w", page.Path, err)
		}
	}
	// Another engine may have taken the port.
	d.found = nil
	if fault == nil {
		fault = errors.New("it answers 404 Not Found for its metrics; " + remediesFor(noPage))
	}
	return nil, time.Time{}, fault
}

func (d *direct) read(r reply) ([]replica, error) {
	switch err := d.refusal(r); {
	case r.status == http.StatusNotImplemented:
		return nil, fmt.Errorf("%w; %s", err, remediesFor(pageIsOff))
	case r.status == http.StatusBadRequest:
		return nil, fmt.Errorf("%w; %s", err, remediesFor(badRequest))
	case err != nil:
		return nil, err
	case r.isHTML():
		return nil, errors.New("it answers with HTML, not metrics; give the engine's own port, " +
			"or --prometheus SELECTOR if this is Prometheus")
	case r.startsWith("[{"):
		return nil, errors.New("it answers with JSON, not metrics; " + remediesFor(pageOfJSON))
	}
	samples, err := parsePage(r.body)
	if err != nil {
		return nil, fmt.Errorf("its %w", err)
	}
	if replicas := replicasOn(samples, r.at); len(replicas) > 0 {
		return replicas, nil
	}
	if slices.ContainsFunc(samples, func(s sample) bool { return s.name == "prometheus_build_info" }) {
		return nil, errors.New("it has Prometheus' own metrics; add --prometheus SELECTOR, such as '{job=\"llm\"}'")
	}
	return nil, errors.New("it has no metrics of a known engine; " + remediesFor(emptyPage))
}
