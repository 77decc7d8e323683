package assemble

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file adds the columns that the user's formulas and prices give.

var errLater = errors.New("it waits for the derived columns")

// defineStandard is define for the names from which later stages derive others.
func defineStandard(p *part, said model.Correction, rows []int32) error {
	if !isStandard(said.Subject) && said.Subject != metric.Price {
		return errLater
	}
	return define(p, said, rows)
}

func define(p *part, said model.Correction, _ []int32) error {
	c, err := recipe.Computed(p.Freeze(), said)
	if err == nil {
		p.Put(c)
	}
	return err
}

// addCost works out the cost of a million output tokens, where there are prices.
func addCost(p *part) []model.Decision {
	p.addPrices()
	price, output, gpus := p.Sensed(model.Price), p.Column(metric.OutputTPS), p.Column(metric.GPUs)
	if price == nil || output == nil {
		return nil
	}
	isUsers := price.Why().Meaning.By == model.ByUser
	if stated := p.Column(metric.Cost); stated != nil {
		if !isUsers {
			return nil
		}
		p.setAside(stated)
	}
	info := derivedInfo(metric.Cost, "derived as price * gpus, over the millions of output tokens in an hour")
	info.From = slices.Concat([]string{output.Name()}, output.From())
	if !isUsers {
		info.Reason += ", taking " + price.Header() + " for that of a GPU-hour"
	}
	values := make([]float64, p.Rows)
	for row := range int32(p.Rows) {
		values[row] = metric.CostOf(price.Number(row), gpus.Number(row), output.Number(row))
	}
	p.Put(model.NewNumbers(info, values))
	return nil
}

// addPrices marks the column of prices. A host's own price comes before one for all, and that
// before what the files state.
func (p *part) addPrices() {
	stated := p.statedPrices()
	if stated == nil && len(p.corrections(recipe.Price)) == 0 {
		return
	}
	prices := slices.Repeat([]float64{math.NaN()}, p.Rows)
	if stated != nil {
		prices = stated.CopyNumbers()
	}
	var said []model.Correction
	set := func(forAll bool) corrector {
		return func(p *part, c model.Correction, rows []int32) (err error) {
			if forAll != (c.Subject == "") {
				return errLater
			}
			if !forAll {
				rows, err = p.rowsOfHost(c.Subject, rows)
			}
			price, _ := unit.Parse(c.Choice)
			for _, row := range rows {
				prices[row] = price.Value
			}
			if err == nil {
				said = append(said, c)
			}
			return err
		}
	}
	p.correct(recipe.Price, set(true))
	p.correct(recipe.Price, set(false))
	if len(said) == 0 {
		if stated != nil {
			p.redescribe(stated, func(info *model.Info) { info.Sense = model.Price })
		}
		return
	}
	for _, other := range model.Keep(p.Columns, isNamedPrice) {
		p.setAside(other)
	}
	info := model.Info{Name: metric.Price, Role: metric.Provenance, Sense: model.Price, Better: metric.Lower}
	info.Why.Meaning = saidBy(said[0], "the price of a GPU-hour, set")
	info.Why.Role = byFormat("provenance, since it is no setting of the run")
	p.Put(model.NewNumbers(info, prices))
}

func isNamedPrice(c *model.Column) bool { return model.Fold(c.Name()) == metric.Price }

func (p *part) statedPrices() *model.Column {
	for _, c := range p.Columns {
		if isNamedPrice(c) && c.HasNumber() {
			return c
		}
	}
	return nil
}

func (p *part) rowsOfHost(host string, rows []int32) ([]int32, error) {
	c := p.Column(metric.Host)
	if c == nil {
		hint := fmt.Sprintf("no run states one, so give one price for all, or --label host=%s", host)
		return nil, &model.UnknownColumnError{Name: metric.Host, Hint: hint}
	}
	return matching(c, host, rows)
}
