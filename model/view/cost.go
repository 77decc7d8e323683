package view

import (
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/metric"
)

const noCostCode = "no-cost"

// noteCosts says what the runs with no cost are lacking, in any view that names the cost.
func (r *Result) noteCosts(selected []int32) {
	price, gpus := r.Study.Sensed(model.Price), r.Study.Column(metric.GPUs)
	if price == nil || !r.namesCost() {
		return
	}
	if r.isAboutCost(Where) {
		// The filter has dropped those that have no cost.
		selected = r.Study.All()
	}
	var lacks []string
	lack := func(runs []int32, what, advice string) {
		if len(runs) > 0 {
			message := model.Plural(len(runs), "run") + " without a cost: " + what + advice
			r.Notes = slices.Insert(r.Notes, len(lacks), model.Note{Code: noCostCode, Message: message})
			lacks = append(lacks, what)
		}
	}
	runs := model.Keep(r.Study.Sound(selected), r.Study.Column(metric.OutputTPS).Has)
	unpriced := model.Keep(runs, func(row int32) bool { return !price.Has(row) })
	lack(unpriced, r.lackOfPrice(unpriced), "")
	advice := ""
	if gpus == nil {
		advice = "; give it with --label gpus=N"
	}
	lack(model.Keep(runs, func(row int32) bool { return !gpus.Has(row) }), "the GPU count is lacking", advice)
	if r.Empty != "" && len(lacks) > 0 && !r.Study.Column(metric.Cost).HasAny(runs) {
		r.Empty = labelled("No run has a cost", joinClauses(lacks...))
	}
}

func (r *Result) lackOfPrice(runs []int32) string {
	host := r.Study.Column(metric.Host)
	if !host.HasAny(runs) {
		return "the price is lacking"
	}
	var hosts []string
	for _, row := range model.Keep(analysis.Distinct(host, runs), host.Has) {
		hosts = append(hosts, host.Label(row))
	}
	return "the price is lacking for " + model.List(hosts)
}

// namesCost reports whether the question, with its defaults, names the cost or what is computed from it.
func (r *Result) namesCost() bool { return slices.ContainsFunc(r.Definition.Options, r.isAboutCost) }

func (r *Result) isAboutCost(o Option) bool {
	return slices.ContainsFunc(o.columnNames(r.Spec.Get(o)), func(name string) bool {
		c, err := r.Study.Find(withoutDirection(name))
		return err == nil && (c.Name() == metric.Cost || slices.Contains(c.From(), metric.Cost))
	})
}
