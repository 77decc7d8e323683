package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/lazy"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/unit"
)

// This file says what each series would cost, and which is the cheapest for the same work.

// TakesPrices reports whether prices would add to the answer.
func (r *Result) TakesPrices() bool { return r.Spec.Kind == SLO }

// fleetGPUs is how many GPUs meet the demand, or NaN.
func (b *capacities) fleetGPUs(c analysis.Capacity) float64 { return b.replicas(c) * b.gpusOf(c) }

// hourlyCost is the price of the fleet that meets the demand, or NaN.
func (b *capacities) hourlyCost(c analysis.Capacity) float64 { return b.fleetGPUs(c) * b.priceOf(c) }

// rankedCost is what the series are ranked by: the fleet's cost if there is a demand, and else that of a
// million tokens. It is NaN for a series that may not be called the best.
func (b *capacities) rankedCost(c analysis.Capacity) float64 {
	safe := c.Safe()
	isUnrankable := func(run int32) bool { return !b.isRankable(run) }
	if safe == nil || slices.ContainsFunc(safe.Runs, isUnrankable) || b.fallsBehind(c) {
		return math.NaN()
	}
	if math.IsNaN(b.demand) {
		return b.cost(c)
	}
	return b.hourlyCost(c)
}

// keptUpShare is how much of an offered rate must be completed. A short run spends some time on its last requests.
const keptUpShare = 0.75

// fallsBehind reports whether a fleet would be sized on a rate that the series was offered, and did not complete.
func (b *capacities) fallsBehind(c analysis.Capacity) bool {
	safe := c.Safe()
	if safe == nil || math.IsNaN(b.demand) || loadName(c) != metric.Rate {
		return false
	}
	return analysis.MedianOf(b.r.Study.Column(metric.RPS), safe.Runs) < keptUpShare*c.SafeLoad()
}

func (b *capacities) isRankable(run int32) bool {
	restsOn := b.r.limitColumns()
	if math.IsNaN(b.demand) && b.throughput != nil {
		restsOn = append(restsOn, b.throughput)
	}
	return !slices.ContainsFunc(restsOn, func(c *model.Column) bool { return !b.r.Study.Rankable(run, c) })
}

// offer is a series with its cost.
type offer struct {
	analysis.Capacity
	cost float64
}

// rankByCost puts first the series that have a cost, the cheapest of each workload first. A demand of
// streams and one of requests a second are different workloads.
func (b *capacities) rankByCost() {
	if !b.isPriced() {
		return
	}
	var offers []offer
	var rest []analysis.Capacity
	for _, c := range b.series {
		if cost := b.rankedCost(c); model.Known(cost) && cost > 0 {
			offers = append(offers, offer{c, cost})
		} else {
			rest = append(rest, c)
		}
	}
	b.series, b.ranks = nil, map[int32]int{}
	runs := runsOf(len(offers), func(i int) int32 { return offers[i].Rows[0] })
	for alike := range model.GroupIndexes(runs, b.workload()...).All {
		byLoad := map[*model.Column]int{}
		var markets [][]offer
		for _, i := range alike {
			var load *model.Column
			if !math.IsNaN(b.demand) {
				load = offers[i].Load
			}
			if _, known := byLoad[load]; !known {
				byLoad[load], markets = len(markets), append(markets, nil)
			}
			markets[byLoad[load]] = append(markets[byLoad[load]], offers[i])
		}
		for _, market := range markets {
			b.addMarket(market)
		}
	}
	b.series = append(b.series, rest...)
}

func (b *capacities) addMarket(market []offer) {
	slices.SortStableFunc(market, func(x, y offer) int { return cmp.Compare(x.cost, y.cost) })
	rank := 0
	for i, o := range market {
		if i == 0 || !unit.IsNoChange(o.cost/market[i-1].cost) {
			rank = i + 1
		}
		b.series, b.ranks[o.Rows[0]] = append(b.series, o.Capacity), rank
	}
	b.markets = append(b.markets, market)
}

func (b *capacities) workload() []*model.Column {
	return model.Keep(b.r.Study.Workload(), func(c *model.Column) bool { return c != b.load })
}

// costRank is a series' place by cost within its workload, from 1; or NaN.
func (b *capacities) costRank(c analysis.Capacity) float64 {
	if rank, isRanked := b.ranks[c.Rows[0]]; isRanked {
		return float64(rank)
	}
	return math.NaN()
}

// cheapest words the best offer of the workload that has the most. It is empty if no series has a cost.
func (b *capacities) cheapest() string {
	if len(b.markets) == 0 {
		return ""
	}
	market := slices.MaxFunc(b.markets, func(x, y []offer) int { return len(x) - len(y) })
	best, workload := market[0], model.Varying(b.workload(), runsOf(len(b.series), b.firstRun))
	runOf := func(i int) int32 { return market[i].Rows[0] }
	labels := model.Without(b.labels, workload...)
	if len(market) > 1 {
		labels = essentialLabels(model.Varying(labels, runsOf(len(market), runOf)), len(market), runOf)
	}
	lead := "Cheapest"
	if len(market) == 1 {
		lead = "The only one with a cost"
	}
	if words := phrases(workload, best.Rows[0], " "); words != "" {
		lead += " for " + words
	}
	finding := labelled(lead, strings.TrimPrefix(nameRun(labels, best.Rows[0])+", "+b.wordCost(best.Capacity), ", "))
	others := ""
	if len(b.markets) > 1 {
		others = model.Plural(len(b.markets)-1, "more workload") + " ranked apart"
	}
	unranked := ""
	passing := model.Keep(b.series, func(c analysis.Capacity) bool { return c.Held > 0 })
	if count := len(passing) - len(b.ranks); count > 0 {
		unranked = fmt.Sprintf("%d more passing but not ranked", count)
	}
	return joinClauses(finding, b.wordRunnerUp(market, labels), others, unranked)
}

// wordRunnerUp says how near the others of a market come to its cheapest. It is empty if there are none.
func (b *capacities) wordRunnerUp(market []offer, labels []*model.Column) string {
	if len(market) == 1 {
		return ""
	}
	best, next := market[0], market[1]
	rival := nameRun(model.Varying(labels, []int32{best.Rows[0], next.Rows[0]}), next.Rows[0])
	tied := model.Keep(market[1:], func(o offer) bool { return b.ranks[o.Rows[0]] == 1 })
	switch len(tied) {
	case 0:
		return fmt.Sprintf("the next is %s: %s", wordDearer(next.cost/best.cost), rival)
	case 1:
		return "it ties with " + rival
	}
	return "it ties with " + model.Plural(len(tied), "other")
}

func wordDearer(ratio float64) string {
	change := unit.Change(ratio)
	if percent, isPercent := strings.CutPrefix(change, "+"); isPercent {
		return percent + " dearer"
	}
	return change + " as dear"
}

// wordCost is "5 replicas on 10 GPUs, 25 an hour" or, with no fleet to size, the cost of a million tokens.
func (b *capacities) wordCost(c analysis.Capacity) string {
	if !model.Known(b.hourlyCost(c)) {
		return wordMoney(b.cost(c)) + " a million tokens"
	}
	return fmt.Sprintf("%s on %s, %s an hour", model.Plural(int(b.replicas(c)), "replica"),
		wordGPUs(b.fleetGPUs(c)), wordMoney(b.hourlyCost(c)))
}

// wordMoney has cents, and more digits where those would be too few.
func wordMoney(amount float64) string {
	if amount < 1 && amount > 0 {
		return unit.Number(amount)
	}
	return fmt.Sprintf("%.2f", amount)
}

func wordGPUs(count float64) string {
	if count == 1 {
		return "1 GPU"
	}
	return unit.Exact(count) + " GPUs"
}

// priceLike matches the headers that may hold a price, which is taken only under its own name, since it may as
// well be a whole machine's.
var priceLike = lazy.Compile(`(?i)price|usd|\$|cost.*h(?:ou)?r`)

// noteFleets says what the costs and the fleets rest on.
func (b *capacities) noteFleets() {
	r := b.r
	if behind := model.Keep(b.series, b.fallsBehind); len(behind) > 0 {
		c := behind[0]
		rps := unit.Number(analysis.MedianOf(r.Study.Column(metric.RPS), c.Safe().Runs))
		message := fmt.Sprintf("%d series completed far less than the rate offered, and would need more replicas; "+
			"one did %s of %s", len(behind), rps, holdsText(c))
		r.Note("behind", labelled(message, nameRun(b.labels, c.Rows[0])))
	}
	hasSeveralPrices := func(c analysis.Capacity) bool { return c.Held > 0 && b.prices.Varies(c.Safe().Runs) }
	if b.prices != nil && math.IsNaN(b.price) && slices.ContainsFunc(b.series, hasSeveralPrices) {
		r.Note("price", "where the runs of a safe load differ in price, its cost takes their median")
	}
	names := model.Names(r.Study.Columns())
	if at := slices.IndexFunc(names, priceLike.MatchString); at >= 0 && !b.isPriced() {
		flag := ShellWords([]string{"--as", names[at] + "=price"})
		r.Note(noCostCode, "if "+names[at]+" is the price of a GPU-hour, "+flag+" ranks the series by cost")
	}
	b.noteUnreached()
}

// noteUnreached warns that the costs of series which were never pushed to their limit are upper bounds.
func (b *capacities) noteUnreached() {
	unreached := model.Keep(b.series, func(c analysis.Capacity) bool {
		return b.ranks[c.Rows[0]] > 0 && c.Blocker() == nil
	})
	if len(unreached) > 0 && len(b.ranks) > len(b.markets) {
		const format = "%d of %d ranked series pass the highest load tested, so they may hold more and cost less"
		b.r.Note("untested", fmt.Sprintf(format, len(unreached), len(b.ranks)))
	}
}
