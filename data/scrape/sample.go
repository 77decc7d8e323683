// Package scrape reads running servers, directly or through Prometheus. It is the only package that
// opens a connection, and it sends nothing but GET requests to the URLs that it is given.
package scrape

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/prometheus/common/expfmt"
	prom "github.com/prometheus/common/model"
)

// sample is one line of a metrics page. An empty label is the same as none, as in Prometheus.
type sample struct {
	// name has underscores for colons, since exporters differ in that.
	name   string
	labels map[string]string
	value  float64
}

func plainName(name string) string { return strings.ReplaceAll(name, ":", "_") }

// isValue rules out what no count, time or share can be. Sums of the rest are finite.
func isValue(value float64) bool { return value >= 0 && value <= math.MaxUint64 }

// parsePage reads Prometheus' text format. Comments are blanked first: pages repeat a TYPE, spell it
// otherwise than its samples, or have none, and the engines' tables know the types anyway.
func parsePage(page []byte) ([]sample, error) {
	var bare bytes.Buffer
	for line := range bytes.Lines(bytes.TrimPrefix(page, []byte("\uFEFF"))) {
		if line = bytes.TrimSpace(line); !bytes.HasPrefix(line, []byte("#")) {
			bare.Write(line)
		}
		bare.WriteByte('\n')
	}
	parser := expfmt.NewTextParser(prom.UTF8Validation)
	families, err := parser.TextToMetricFamilies(&bare)
	if fault, isPlaced := errors.AsType[expfmt.ParseError](err); isPlaced {
		// The library's message quotes the page, which may hold anything.
		return nil, fmt.Errorf("line %d is not in Prometheus' text format", fault.Line)
	} else if err != nil {
		return nil, err
	}
	var samples []sample
	for name, family := range families {
		for _, line := range family.GetMetric() {
			s := sample{name: plainName(name), labels: map[string]string{}, value: line.GetUntyped().GetValue()}
			for _, label := range line.GetLabel() {
				s.labels[label.GetName()] = label.GetValue()
			}
			if isValue(s.value) {
				samples = append(samples, s)
			}
		}
	}
	return samples, nil
}
