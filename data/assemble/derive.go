package assemble

import (
	"math"

	"github.com/sweepscope/sweepscope/data/infer"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// blankUnmeasured removes the latencies of 0 ms that tools write when no request completed.
func blankUnmeasured(p *part) (decisions []model.Decision) {
	requests, failed := p.Column(metric.Requests), p.Column(metric.Errors)
	if requests == nil && failed == nil {
		return nil
	}
	for _, c := range p.Metrics() {
		family, stat := metric.Split(c.Name())
		if !metric.IsLatency(family) && c.Name() != metric.UserTPS {
			continue
		}
		mayBeZero := stat == "std" || stat == "min"
		isUnmeasured := func(row int32) bool {
			return requests.Number(row) == 0 || !mayBeZero && failed.Number(row) > 0
		}
		var values []float64
		for row, value := range c.Numbers {
			if value != 0 || !isUnmeasured(int32(row)) {
				continue
			}
			if values == nil {
				values = c.CopyNumbers()
			}
			values[row] = math.NaN()
		}
		if values != nil {
			p.Put(model.NewNumbers(c.Info(), values))
			why := c.Why().Meaning
			why.Reason += "; the zeros of runs whose requests failed are left missing"
			decisions = append(decisions, meaningOf(c.Name(), why))
		}
	}
	return decisions
}

// derive adds what follows from other columns, for the runs whose source lacks it.
func derive(p *part) (decisions []model.Decision) {
	// A median survives taking the reciprocal, and a mean does not.
	if tpot := p.Column(metric.TPOT + ".p50"); tpot != nil && tpot.Unit() == unit.Millisecond {
		// A time of zero or less is no measurement, and gives an infinity, which is left missing.
		speed := func(row int32) float64 { return 1000 / max(tpot.Number(row), 0) }
		decisions = p.deriveColumn(metric.UserTPS, "1000 / tpot.p50", speed)
	}
	if p.Column(metric.OutputTPS) == nil {
		if formula, speed := infer.OutputOverTime(p.Draft); speed != nil {
			decisions = append(decisions, p.deriveColumn(metric.OutputTPS, formula, speed)...)
		}
	}
	gpus := p.Column(metric.GPUs)
	for _, name := range []string{metric.OutputTPS, metric.TotalTPS} {
		if whole := p.Column(name); whole != nil && gpus != nil {
			share := func(row int32) float64 { return whole.Number(row) / gpus.Number(row) }
			decisions = append(decisions, p.deriveColumn(name+metric.PerGPU, name+" / gpus", share)...)
		}
	}
	return decisions
}

func (p *part) deriveColumn(name, formula string, value func(row int32) float64) []model.Decision {
	stated := p.Column(name)
	values := make([]float64, p.Rows)
	added := false
	for row := range int32(p.Rows) {
		values[row] = stated.Number(row)
		if derived := value(row); !stated.Has(row) && model.Known(derived) {
			values[row] = derived
			added = true
		}
	}
	if !added {
		return nil
	}
	reason := "derived as " + formula
	info := standard(name, reason)
	if info.Unit != unit.None {
		info.Why.Unit = infer.StandardUnit(info.Unit)
	}
	if stated.HasNumber() {
		info = stated.Info()
		reason += ", where the source has none"
	}
	info.Origin, info.Reason = model.Derived, reason
	p.Put(model.NewNumbers(info, values))
	return []model.Decision{meaningOf(name, byFormat(reason))}
}
