package assemble

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// findEndpoints makes a dimension of the URL that runs were sent to, where they went to different services and nothing
// else parts them.
func findEndpoints(p *part) (decisions []model.Decision) {
	if p.Rows > sampledRows {
		return nil
	}
	for _, c := range p.WithRole(metric.Provenance) {
		if c.Why().Role.By == model.ByUser || !namesServices(c) {
			continue
		}
		if splits(c, p.soundRows(), p.WithRole(metric.Dimension)) {
			why := byEvidence("a dimension, since it names different services, and nothing else parts their runs")
			decisions = append(decisions, roleOf(c.Name(), metric.Dimension, why))
		}
	}
	return decisions
}

// namesServices reports whether a column has a few URLs, no two of which are of one service.
func namesServices(c *model.Column) bool {
	if c.WordCount() < 2 || c.WordCount() > mostLevels {
		return false
	}
	services := model.WordSet{}
	for _, text := range c.Words {
		service, isURL := serviceAt(text)
		if !isURL || services[service] {
			return false
		}
		services[service] = true
	}
	return true
}

// serviceAt gives a URL's domain and path. An address or a port can change whenever a server starts.
func serviceAt(text string) (service string, isURL bool) {
	at, err := url.Parse(text)
	if err != nil || at.Scheme != "http" && at.Scheme != "https" {
		return "", false
	}
	domain := strings.ToLower(at.Hostname())
	if _, err := netip.ParseAddr(domain); err == nil || domain == "localhost" {
		domain = ""
	}
	return domain + strings.TrimSuffix(at.Path, "/"), true
}
