package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sweepscope/sweepscope/data/assemble"
	"github.com/sweepscope/sweepscope/data/source"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/guard"
)

const (
	// preparedRows is the size from which a dataset is worth preparing ahead of its first view.
	preparedRows = 50_000
	// mostNamedInputs is how many merged inputs still make a readable name.
	mostNamedInputs = 3
)

// family is the datasets of one PATH, or of several that were put together.
type family struct {
	// name is that of its only dataset. With several, each has its title, after the prefix.
	name, prefix string
	datasets     []*model.Dataset
}

// addStudies gives a snapshot the datasets that are ready.
func (l *loader) addStudies(ctx context.Context, snapshot *Snapshot) (err error) {
	var families []family
	if l.merged {
		families, err = l.mergedFamily(ctx)
	} else {
		families, err = l.families(ctx, snapshot)
	}
	if err != nil {
		snapshot.Studies = l.feed.Latest().Studies
		return err
	}
	snapshot.Studies, l.studies = study(families, l.studies)
	return nil
}

func (l *loader) mergedFamily(ctx context.Context) ([]family, error) {
	var inputs []*assemble.Input
	var names []string
	for _, m := range l.members {
		if m.input == nil {
			continue
		}
		in := *m.input
		for slices.Contains(names, in.Name) {
			in.Name += "'"
		}
		inputs = append(inputs, &in)
		names = append(names, in.Name)
	}
	if l.isLoading() || len(inputs) == 0 {
		return nil, nil
	}
	merged := family{name: "merged"}
	if len(names) <= mostNamedInputs {
		merged.name = strings.Join(names, "+")
	}
	var err error
	merged.datasets, err = l.assemble(ctx, inputs...)
	return []family{merged}, err
}

// families has one for each PATH, in their order, but joins the single runs of one tool once all
// have been read. A PATH that is still loading holds its name, so that no name depends on speed.
func (l *loader) families(ctx context.Context, snapshot *Snapshot) ([]family, error) {
	alike := map[string][]*member{}
	for _, m := range l.members {
		alike[m.joinKey] = append(alike[m.joinKey], m)
	}
	var families []family
	for _, m := range l.members {
		one := m.family()
		var err error
		switch {
		case m.joinKey == "" || !snapshot.Ready:
		case len(alike[m.joinKey]) < assemble.FewestJoined:
			one.datasets, err = l.assemble(ctx, m.input)
		case m != alike[m.joinKey][0]:
			continue
		default:
			one, err = l.joinedFamily(ctx, alike[m.joinKey])
			snapshot.apart = l.apart(ctx, snapshot.apart)
		}
		if err != nil {
			return nil, err
		}
		families = append(families, one)
	}
	if len(families) == 1 {
		families[0].prefix = ""
	}
	return families, nil
}

func (m *member) family() family {
	f := family{name: m.source.Name(), datasets: m.datasets}
	if m.input != nil {
		f.prefix = m.input.Name + "/"
	}
	return f
}

func (l *loader) joinedFamily(ctx context.Context, members []*member) (family, error) {
	var sources []source.Source
	var inputs []*assemble.Input
	for _, m := range members {
		sources = append(sources, m.source)
		inputs = append(inputs, m.input)
	}
	joined := source.Join(sources, inputs)
	datasets, err := l.assemble(ctx, joined)
	name := cmp.Or(joined.Description.Name, joined.Name)
	return family{name: name, prefix: joined.Name + "/", datasets: datasets}, err
}

// apart gives the way to make a dataset of each PATH as it now stands, unless there is one already.
func (l *loader) apart(ctx context.Context, known func() []*analysis.Study) func() []*analysis.Study {
	if known != nil {
		return known
	}
	members := make([]member, len(l.members))
	for i, m := range l.members {
		members[i] = *m
	}
	return sync.OnceValue(func() (studies []*analysis.Study) {
		// A file that fails by itself has no dataset to be chosen.
		_ = guard.Do(func() error {
			families := make([]family, len(members))
			for i, m := range members {
				if m.joinKey != "" {
					m.datasets, _ = l.assemble(ctx, m.input)
				}
				families[i] = m.family()
			}
			studies, _ = study(families, nil)
			return nil
		})
		return studies
	})
}

// names gives those of the family's datasets, or the one that it holds while it has none.
func (f family) names() []string {
	if len(f.datasets) < 2 {
		return []string{f.name}
	}
	names := make([]string, len(f.datasets))
	for i, d := range f.datasets {
		names[i] = f.prefix + cmp.Or(model.Printable(d.Name()), fmt.Sprintf("%s-%d", f.name, i+1))
	}
	// What stands aside comes last, and takes nothing from the name of the runs.
	if f.datasets[1].IsAside() {
		names[0] = f.name
	}
	return names
}

// study names the datasets, numbering each name that an earlier one has, and wraps them. A study
// that is known under the same name is used again.
func study(families []family, known studyCache) ([]*analysis.Study, studyCache) {
	var studies []*analysis.Study
	cache, taken := studyCache{}, model.WordSet{}
	for _, f := range families {
		names := f.names()
		for i, wanted := range names {
			for n := 2; taken[names[i]]; n++ {
				names[i] = fmt.Sprintf("%s-%d", wanted, n)
			}
			taken[names[i]] = true
		}
		opened := f.opened(names)
		for i, d := range f.datasets {
			cache[d] = known.studyOf(d, names[i], opened < 0 || opened == i)
			studies = append(studies, cache[d])
		}
	}
	return studies, cache
}

// studyCache keeps what has been worked out about each dataset from one snapshot to the next.
type studyCache map[*model.Dataset]*analysis.Study

func (c studyCache) studyOf(d *model.Dataset, name string, keepsOpening bool) *analysis.Study {
	if known := c[d]; known != nil && known.Name() == name {
		return known
	}
	named := d.Named(name)
	if !keepsOpening {
		named = named.WithoutOpening()
	}
	s := analysis.NewStudy(named)
	if d.Rows() > preparedRows {
		s.Prepare()
	}
	return s
}
