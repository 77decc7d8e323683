package data

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
)

func TestTheDesignOfAMadeUpExperimentComesBack(t *testing.T) {
	const seeds = 300
	for seed := range uint64(seeds) {
		e := makeExperiment(seed)
		datasets := loadAll(t, tree(t, e.files...))
		if fault := e.judge(datasets); fault != "" {
			dimensions := model.Names(datasets[0].WithRole("dimension"))
			t.Errorf("seed %d, with %s and the dimensions %v: %s", seed, e.runs[1].path, dimensions, fault)
		}
	}
}

// judge gives the first way in which some datasets are not the experiment.
func (e *madeExperiment) judge(datasets []*model.Dataset) string {
	d := datasets[0]
	for _, other := range datasets[1:] {
		if !other.IsSummary() {
			return other.Name() + " is a dataset, and no summary"
		}
	}
	if d.Rows() != len(e.runs) {
		return fmt.Sprintf("%d rows for %d runs", d.Rows(), len(e.runs))
	}
	rows := map[string]int32{}
	for row := range int32(d.Rows()) {
		rows[d.Column("source").Text(row)] = row
	}
	study := analysis.NewStudy(d)
	axis := study.Axis(context.Background(), analysis.Measured(d.Column("output_tps"), model.Sequence(d.Rows())))
	if axis.Column != d.Column("concurrency") {
		return "the axis is not the concurrency"
	}
	for _, r := range e.runs {
		row, found := rows[r.path]
		if !found {
			return "no row for " + r.path
		}
		if fault := r.judge(d, row); fault != "" {
			return r.path + ": " + fault
		}
		for _, other := range e.runs {
			isSame := strings.Join(r.series, " ") == strings.Join(other.series, " ")
			if model.Same(axis.Others, row, rows[other.path]) != isSame {
				return fmt.Sprintf("%s and %s: of one series is %v", r.path, other.path, !isSame)
			}
		}
	}
	return ""
}

func (r *madeRun) judge(d *model.Dataset, row int32) string {
	host := d.Column("host").Text(row)
	switch {
	case d.Column("failure").Has(row) != r.crashed:
		return "its failure is " + d.Column("failure").Text(row)
	case d.Column("concurrency").Number(row) != float64(r.streams):
		return "its concurrency is " + d.Column("concurrency").Text(row)
	case !r.crashed && !(math.Abs(d.Column("output_tps").Number(row)-r.throughput) < 0.01):
		return "its throughput is " + d.Column("output_tps").Text(row)
	case !strings.Contains(strings.ToLower(r.path), host):
		return "its host is " + host
	}
	return ""
}
