package layout

import (
	"slices"

	"github.com/sweepscope/sweepscope/data/header"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/setting"
	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// Caption is the level of a line just above a table, below the six levels of headings. It lasts
// for one table.
const Caption = 7

// Document gathers the tables of a text, each under its headings.
type Document struct {
	Job *input.Job
	// CaptionIsPair is set for a caption such as "model: x". It may name a table, but is a line of a summary.
	CaptionIsPair bool

	blocks   []*block
	headings [Caption]string
	sentence string
	// inProse is set once the caption has proved to be a line of a paragraph. It still names the table,
	// since scripts choose datasets by name, but says nothing of its runs.
	inProse bool
	// summaries and lineRuns count only in a text that has no table of results.
	summaries, lineRuns []*summary
	// leading has the keys of the settings that have stood above a run's results.
	leading model.WordSet
}

// Heading starts a section at a level from 1 to Caption.
func (d *Document) Heading(level int, text string) {
	d.headings[level-1] = input.Redact(text)
	clear(d.headings[level:])
	d.CaptionIsPair = false
	d.sentence, d.inProse = "", false
}

// EndParagraph notes that the line which was taken for a caption went on as prose.
func (d *Document) EndParagraph() { d.inProse = true }

// Sentence notes a line of prose, which may say what the next table holds.
func (d *Document) Sentence(text string) { d.sentence = input.Redact(text) }

// Add takes a table, whose first row is its header.
func (d *Document) Add(format string, rows []Row) {
	captions := slices.Clone(d.headings[:])
	if d.inProse {
		captions[Caption-1] = ""
	}
	if len(rows) > 0 && len(d.blocks) <= input.MaxTables {
		d.blocks = append(d.blocks, &block{
			job:      d.Job,
			captions: captions,
			titles:   slices.Clone(d.headings[:]),
			header:   rows[0].Cells,
			rows:     rows[1:],
			line:     rows[0].Line,
			format:   format,
			sentence: d.sentence,
		})
	}
	d.headings[Caption-1], d.sentence = "", ""
}

// Tables reshapes what was added into runs, and makes one table of those with the same headers.
func (d *Document) Tables() ([]*table.Table, error) {
	if len(d.blocks) > input.MaxTables {
		return nil, input.TooMany(0, input.MaxTables, "tables")
	}
	adoptSentences(d.blocks)
	for _, b := range d.blocks {
		if err := b.tidy(); err != nil {
			return nil, err
		}
		b.reshape()
	}
	if !slices.ContainsFunc(d.blocks, (*block).hasResults) {
		d.blocks = append(d.blocks, d.summaryBlocks()...)
	} else {
		d.joinReports()
	}
	var keys []string
	alike := map[string][]*block{}
	for _, b := range joinMatrices(d.blocks) {
		key := b.headerKey()
		if alike[key] == nil {
			keys = append(keys, key)
		}
		alike[key] = append(alike[key], b)
	}
	var tables []*table.Table
	for _, key := range keys {
		t, err := mergeBlocks(alike[key])
		if err != nil {
			return nil, err
		}
		partLabels(t)
		tables = append(tables, t)
	}
	return tables, nil
}

// mergeBlocks makes a table of blocks with the same headers. Settings in their headings become
// columns, and what else tells the headings apart becomes the dimension section.
func mergeBlocks(blocks []*block) (*table.Table, error) {
	t := &table.Table{Format: blocks[0].format, Title: commonTitle(blocks), Job: blocks[0].job}
	g := &Grid{Table: t}
	sections := sectionNames(blocks)
	for i, b := range blocks {
		first := t.Rows
		if err := g.addBlock(b); err != nil {
			return nil, err
		}
		settings, _ := b.captionSettings()
		for _, s := range append(settings, setting.Setting{Name: metric.Section, Value: sections[i]}) {
			if s.Value == "" || b.states(s.Name) {
				continue
			}
			for row := first; row < t.Rows; row++ {
				SettingField(t, s.Name).SetText(row, s.Value)
			}
		}
	}
	return g.unshaped()
}

func (b *block) hasResults() bool { return slices.ContainsFunc(b.header, header.NamesResult) }

// states reports whether the block has a column for a setting. The rate that was reached is not the one offered.
func (b *block) states(column string) bool {
	return slices.ContainsFunc(b.header, func(text string) bool {
		if column == metric.Rate && header.Parse(text).NamesOfferedRate() {
			return true
		}
		return setting.ColumnOf(text) == column && header.MeaningOf(text).Column != metric.RPS
	})
}

func (g *Grid) addBlock(b *block) error {
	g.setHeader(b.header)
	for i, f := range g.fields {
		f.Sparse = true
		f.Setting = b.settings[b.header[i]]
		f.Parted = slices.Contains(b.parted, b.header[i])
		if b.header[i] == b.guessed {
			f.Guess = b.guess
		}
	}
	for _, row := range b.rows {
		if err := g.addRecord(row); err != nil {
			return err
		}
	}
	return nil
}

// SettingField gives the field for a setting that was found outside the cells.
func SettingField(t *table.Table, name string) *table.Field {
	f := t.Keyed("\x00"+name, name)
	f.Setting = name != metric.Repeat && name != metric.Requests && name != metric.Date
	f.Sparse = true
	return f
}
