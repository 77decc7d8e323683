package tabular

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sweepscope/sweepscope/data/doc"
	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
)

// block is a table as it stands in a document: a header and rows, under its headings.
type block struct {
	// captions run from the outermost heading to the line just above the table.
	captions []string
	// titles are the captions as they were before any metric was taken out of them.
	titles []string
	header []string
	rows   []line
	format string

	// settings names the headers that are dimensions whatever their values look like.
	settings map[string]bool
	// guess is why the column system is only a guess, if it is.
	guess string
	// unfolded is set once a matrix has been turned into runs.
	unfolded bool
}

// document gathers the tables and the JSON that a text holds.
type document struct {
	blocks   []*block
	embedded [][]byte
	headings [7]string
}

// heading starts a section. Level 7 is a caption, which lasts for one table.
func (d *document) heading(level int, text string) {
	d.headings[level-1] = text
	clear(d.headings[level:])
}

func (d *document) add(format string, rows []line) {
	if len(rows) > 0 && len(d.blocks) <= input.MaxTables {
		d.blocks = append(d.blocks, &block{captions: slices.Clone(d.headings[:]), titles: slices.Clone(d.headings[:]), header: rows[0].cells, rows: rows[1:], format: format})
	}
	d.headings[6] = ""
}

var markup = regexp.MustCompile("(?im)<table|<script|^ *```|^[ |+:]*-{3,}[-|+: ]*$|^ *\\|[ :]*-+[ :]*\\||[│┃]")

// HasMarkup reports whether text has the signs of Markdown, HTML or a drawn table.
func HasMarkup(text []byte) bool { return markup.Match(text[:min(len(text), input.HeadSize)]) }

// Document finds the tables of a Markdown, HTML or plain text, and those of any JSON inside it.
// Tables of one shape are merged.
func Document(text []byte) ([]*Table, error) {
	if len(text) > input.MaxDocument {
		return nil, input.TooMany(0, input.MaxDocument, "of Markdown, HTML or plain text")
	}
	d := &document{}
	if lower := bytes.ToLower(text); bytes.Contains(lower, []byte("<table")) || bytes.Contains(lower, []byte("<script")) {
		if err := d.scanHTML(text); err != nil {
			return nil, err
		}
	}
	d.headings = [7]string{}
	if d.scanText(string(text)); len(d.blocks) > input.MaxTables {
		return nil, input.TooMany(0, input.MaxTables, "tables")
	}
	tables, err := buildBlocks(d.blocks)
	for _, embedded := range d.embedded {
		nested := Nested{Format: "json"}
		// A script or a code block need not be data, so one that is not valid JSON is passed over.
		if _, failure := doc.Stream(embedded, nested.Add); failure == nil {
			tables = append(tables, nested.Tables()...)
		}
	}
	return tables, err
}

// buildBlocks reshapes each block into runs, and makes one table of the blocks of each shape.
func buildBlocks(blocks []*block) ([]*Table, error) {
	var shapes [][]*block
	for _, b := range blocks {
		if len(b.header) > input.MaxColumns {
			return nil, input.TooMany(0, input.MaxColumns, "columns")
		}
		b.tidy()
		b.reshape()
	}
	for _, b := range joinMatrices(blocks) {
		if at := slices.IndexFunc(shapes, func(shape []*block) bool { return shape[0].shape() == b.shape() }); at >= 0 {
			shapes[at] = append(shapes[at], b)
		} else {
			shapes = append(shapes, []*block{b})
		}
	}
	var tables []*Table
	for _, shape := range shapes {
		t, err := mergeBlocks(shape)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func (b *block) shape() string {
	names := make([]string, len(b.header))
	for i, text := range b.header {
		names[i] = model.Fold(text)
	}
	slices.Sort(names)
	return strings.Join(names, "|")
}

// tidy gives every row the same width, and fills a blank at the start of a row from the row above.
func (b *block) tidy() {
	width := len(b.header)
	for _, row := range b.rows {
		width = min(max(width, row.width()), input.MaxColumns)
	}
	if len(b.rows) == 0 || slices.ContainsFunc(b.rows, func(row line) bool { return row.width() <= len(b.header) }) {
		width = len(b.header)
	}
	b.header = append(b.header, make([]string, width-len(b.header))...)
	b.rows = slices.DeleteFunc(b.rows, func(row line) bool { return row.width() == 0 })
	for i := range b.rows {
		cells := slices.Concat(b.rows[i].cells, make([]string, max(width-len(b.rows[i].cells), 0)))
		for j := 0; i > 0 && j < width && cells[j] == "" && !NamesResult(b.header[j]); j++ {
			cells[j] = b.rows[i-1].cells[j]
		}
		b.rows[i].cells = cells
	}
}

// mergeBlocks makes a table of blocks with the same headers. Settings in their headings become
// columns, and what else tells the headings apart becomes the dimension section.
func mergeBlocks(blocks []*block) (*Table, error) {
	g := &grid{table: &Table{Format: blocks[0].format}}
	t, sections := g.table, sectionNames(blocks)
	for i, b := range blocks {
		g.setHeader(b.header)
		for j, f := range g.fields {
			f.sparse = true
			if f.Setting = b.settings[b.header[j]]; b.header[j] == metric.System {
				f.Guess = b.guess
			}
		}
		first := t.Rows
		for _, row := range b.rows {
			if err := g.addRecord(row); err != nil {
				return nil, err
			}
		}
		settings, _ := b.captionSettings()
		for _, setting := range append(settings, Setting{Name: metric.Section, Value: sections[i]}) {
			stated := slices.ContainsFunc(b.header, func(text string) bool { return settingName(text) == setting.Name })
			for row := first; row < t.Rows && setting.Value != "" && !stated; row++ {
				t.setting(setting.Name).SetText(row, setting.Value)
			}
		}
	}
	if t.Title = blocks[0].title(); len(blocks) > 1 {
		t.Title = blocks[0].commonTitle(blocks[1:])
	}
	return g.finish()
}

func (b *block) title() string {
	for _, caption := range slices.Backward(b.titles) {
		if caption != "" {
			return slug(caption)
		}
	}
	return ""
}

// commonTitle is the innermost heading that the blocks share, or else the metric that they hold.
func (b *block) commonTitle(others []*block) string {
	for level, caption := range slices.Backward(b.titles) {
		if caption != "" && !slices.ContainsFunc(others, func(other *block) bool { return other.titles[level] != caption }) {
			return slug(caption)
		}
	}
	return slug(cmp.Or(append(model.Keep(b.header, NamesResult), "")...))
}

// slug makes a name that is easy to type after -d.
func slug(title string) string {
	words := input.Words(strings.ToLower(anyBracket.ReplaceAllString(title, "")))
	words = model.Keep(words, func(word string) bool { return model.Fold(word) != "" })
	return strings.Join(words[:min(len(words), 4)], "-")
}

// captionSettings gives the settings in the headings, inner ones last, and the rest of each heading.
func (b *block) captionSettings() (settings []Setting, rests []string) {
	for _, caption := range b.captions {
		if key, value, ok := strings.Cut(caption, ": "); ok && !strings.Contains(value, "=") {
			if d, known := metric.Lookup(settingName(key)); known && d.Role == metric.Dimension && (d.Text || isNumber(value)) {
				settings, caption = append(settings, Setting{Name: d.Name, Value: value}), ""
			}
		}
		found, _ := FindSettings(caption)
		for _, setting := range found {
			if d, known := metric.Lookup(setting.Name); known && d.Role == metric.Dimension || strings.Contains(setting.Text, "=") {
				settings, caption = append(settings, setting), strings.Replace(caption, setting.Text, "", 1)
			}
		}
		rests = append(rests, strings.Trim(strings.Join(strings.Fields(strings.ReplaceAll(caption, "()", "")), " "), " ,;:—–-"))
	}
	return settings, rests
}

// sectionNames names each block by as few of its headings as tell it from the others, from the
// innermost outwards.
func sectionNames(blocks []*block) []string {
	names, distinct := make([]string, len(blocks)), 1
	rests := make([][]string, len(blocks))
	for i, b := range blocks {
		_, rests[i] = b.captionSettings()
	}
	for level := len(rests[0]) - 1; level >= 0; level-- {
		longer := make([]string, len(blocks))
		for i := range blocks {
			longer[i] = strings.Trim(rests[i][level]+" / "+names[i], " /")
		}
		if count := len(slices.Compact(slices.Sorted(slices.Values(longer)))); count > distinct {
			names, distinct = longer, count
		}
	}
	return names
}

// reshaped gives a small table from a CSV file or a sheet the reshaping that a document's get.
func reshaped(t *Table) (*Table, error) {
	if t == nil || t.Rows == 0 || t.Rows >= verbatimRows {
		return t, nil
	}
	b := &block{format: t.Format}
	for _, fact := range t.Facts {
		b.captions = append(b.captions, fact.Value)
	}
	for _, f := range t.Fields {
		b.header = append(b.header, f.Header)
	}
	if slices.ContainsFunc(b.header, func(text string) bool { found, _ := FindSettings(text); return NamesResult(text) && len(found) == 0 }) && !slices.Contains(b.header, "test") {
		return t, nil
	}
	for row := range t.Rows {
		cells := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			cells[i], _ = f.cell(row)
		}
		b.rows = append(b.rows, line{t.Line(row), cells})
	}
	if b.reshape(); b.settings == nil {
		return t, nil
	}
	rebuilt, err := mergeBlocks([]*block{b})
	if err == nil {
		rebuilt.Title, rebuilt.Facts, rebuilt.Warnings, rebuilt.commaMayBeDecimal = t.Title, t.Facts, t.Warnings, t.commaMayBeDecimal
	}
	return rebuilt, err
}
