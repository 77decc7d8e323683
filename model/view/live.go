package view

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/filter"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/metric"
)

// Live sets running servers against a benchmark. It is not among the Definitions, since it also needs a Watch.
const Live Kind = "live"

var errNoServer = errors.New("the live view needs a server, and only the command line names one: sweepscope live URL")

var liveView = Definition{
	Name: Live,
	Help: Help{
		Short: "Put a running server on its benchmark's curve",
		Long: "Each URL is a replica of an engine such as vLLM, SGLang or llama.cpp, and is only ever\n" +
			"sent GET requests. With no PATH this is a plain monitor. A verdict is within, over, untested or\n" +
			"unknown. With --once, --strict exits 1 unless all are within, and a server that cannot be read is 2.",
		Examples: `sweepscope live --demo
sweepscope live http://gpu1:8000 results/ --target 'ttft.p99<2s'
sweepscope live http://gpu1:8000 http://gpu2:8000 results/ --once --strict
sweepscope live http://prometheus:9090 --prometheus '{job="llm"}'`,
	},
	Options:      []Option{liveWhere(), rankedTarget(2), maxErrorsOption},
	YieldsToPath: true,
	NeedsNoRuns:  true,
	Build:        func(context.Context, *Result) (Body, error) { return Body{}, errNoServer },
}

func liveWhere() Option {
	where := Where
	where.Help = "choose the benchmark's series by this `FILTER`"
	return where
}

// Watch is what a live view answers about, besides its benchmark.
type Watch struct {
	Board *live.Board
	// Rivals name the other datasets that could be the benchmark.
	Rivals []string
}

// watching is the answer about each server of a board.
type watching struct {
	r *Result
	Watch
	*liveBasis
	servers []watched
	// first is the place of the server that the headline is about.
	first int
}

// watched is one server with all that is said of it.
type watched struct {
	live.Server
	live.Judgement
	now live.Moment
	// name tells it from the others.
	name  string
	notes []model.Note
}

// liveBasis is the part of a live answer that no board changes.
type liveBasis struct {
	asked    Spec
	prepared Result
	// benchmark is nil in a plain monitor.
	benchmark *live.Benchmark
}

// BuildLive is Build for the live view. The study is one that BenchmarkFor gave. If the last answer, which
// may be nil, was to the same question, its judging of the benchmark is used again.
func BuildLive(ctx context.Context, study *analysis.Study, spec Spec, watch Watch, last *Result) (*Result, error) {
	spec.Kind = Live
	w := &watching{Watch: watch}
	err := Guard(Live, func() (err error) {
		if last != nil && last.liveBasis != nil && last.Study == study && last.liveBasis.asked.Equal(spec) {
			w.liveBasis = last.liveBasis
		} else if w.liveBasis, err = prepareLive(ctx, study, spec); err != nil {
			return err
		}
		w.answer()
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return w.r, nil
}

func prepareLive(ctx context.Context, study *analysis.Study, spec Spec) (*liveBasis, error) {
	basis := &liveBasis{asked: spec, prepared: Result{Study: study, Spec: spec}}
	r := &basis.prepared
	if r.isMonitor() && spec.Get(Where) != "" {
		return nil, errors.New("a filter chooses among a benchmark's runs, and there is none; give a PATH")
	}
	if err := r.prepare(ctx); err != nil || r.isMonitor() {
		return basis, err
	}
	if err := r.requireTarget(); err != nil {
		return nil, err
	}
	basis.benchmark = r.benchmark()
	return basis, nil
}

func (w *watching) answer() {
	r := new(w.prepared)
	w.r, r.liveBasis, r.Notes = r, w.liveBasis, slices.Clone(r.Notes)
	served := w.Board.Models()
	for _, server := range w.Board.Servers {
		one := watched{Server: server, Judgement: w.judge(server, served), now: server.Last(), name: w.nameOf(server)}
		one.notes = w.remarks(one)
		w.servers = append(w.servers, one)
		r.StrictFailed = r.StrictFailed || one.Verdict != live.Within
	}
	w.first = w.gravest()
	r.Subject, r.Headline = w.subject(), w.headline()
	r.context.said, r.context.count = noConstants, w.period()
	w.note()
	r.Body = Body{Records: w.records, Summary: w.summary, Scene: w.scene}
	r.countExcluded()
}

func (w *watching) judge(server live.Server, served []string) live.Judgement {
	switch {
	case w.benchmark == nil:
		return live.Unjudged("no benchmark was given")
	case len(w.Rivals) > 0:
		all := model.List(append([]string{w.r.Study.Name()}, w.Rivals...))
		return live.Unjudged("several datasets could be the benchmark: " + all + "; -d or --merge settles it")
	}
	return w.benchmark.Judge(server, served)
}

// benchmark judges the series of the selected runs, and names each among all of the dataset.
func (r *Result) benchmark() *live.Benchmark {
	b := &live.Benchmark{Study: r.Study, Objective: r.Objective, Narrowed: r.Spec.Get(Where) != ""}
	labels := seriesLabels(r.Study)
	for _, c := range r.Study.Capacities(r.Rows, r.Objective) {
		name := cmp.Or(nameRun(model.Without(labels, c.Load), c.Rows[0]), r.Study.Name())
		b.Series = append(b.Series, live.Describe(r.Study, c, name))
	}
	b.NamesModel = r.filterNamesModel()
	return b
}

// filterNamesModel reports whether the filter leaves one model, and speaks of it.
func (r *Result) filterNamesModel() bool {
	models, where := r.Study.Column(metric.Model), r.Spec.Get(Where)
	if models == nil || len(r.Rows) == 0 || models.Varies(r.Rows) {
		return false
	}
	// The filter has selected the rows, so it is sound.
	parsed, _ := filter.Parse(where)
	named, _ := r.Study.FindAll(parsed.Columns())
	name := strings.ToLower(models.Text(r.Rows[0]))
	// A shorter word, such as 8, is part of a name by chance.
	const shortest = 3
	isPart := func(word string) bool { return len(word) >= shortest && strings.Contains(name, strings.ToLower(word)) }
	return slices.Contains(named, models) || slices.ContainsFunc(parsed.AllWords(), isPart)
}

// isFailing reports whether more of a server's requests fail than the target allows.
func (w *watching) isFailing(s watched) bool { return s.now.FailedShare() > w.r.Objective.MaxErrors }

// standing is the worst of a server's live values against the target, with the limit that it concerns.
func (w *watching) standing(s watched) (worst live.Standing, concerned *filter.Limit) {
	for i, limit := range w.r.Objective.Limits {
		if standing := s.now.Value(limit.Column.Name()).Against(limit); concerned == nil || standing > worst {
			worst, concerned = standing, &w.r.Objective.Limits[i]
		}
	}
	return worst, concerned
}
