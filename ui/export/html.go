package export

import (
	// The page's style is built in.
	_ "embed"
	"html"
	"strconv"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/picture"
)

//go:embed page.css
var pageStyle string

// pagePolicy has a browser load nothing and run nothing, whatever the page holds.
const pagePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

// HTML is a page that stands alone.
var HTML = Format{
	Name:      "html",
	Extension: ".html",
	result: func(out *output, r *view.Result, o Options) {
		p := newPage(out, r.Headline)
		p.answer("h1", Part{Result: r, WithDatasetCaveats: true})
		p.command(o.Command)
		p.end(r.Source())
	},
	records: func(out *output, records view.Records, o Options) {
		title := model.Plural(len(records.Rows), "dataset")
		p := newPage(out, title)
		p.element("h1", "", title)
		p.table(records.Table())
		p.caveats(messagesOf(o.Origin))
		p.end()
	},
	report: writeHTMLReport,
}

// page is an HTML page being written. All text goes through escape.
type page struct {
	*output
	// isBrief cuts very long tables short.
	isBrief bool
	// marks are those in the tables that have not yet been explained.
	marks   figure.Marks
	palette figure.Palette
}

func escape(text string) string { return html.EscapeString(model.Printable(text)) }

func newPage(out *output, title string) *page {
	out.put("<!doctype html>\n", `<html lang="en">`, "\n<head>\n", `<meta charset="utf-8">`, "\n")
	out.put(`<meta http-equiv="Content-Security-Policy" content="`, pagePolicy, `">`, "\n")
	out.put(`<meta name="viewport" content="width=device-width, initial-scale=1">`, "\n")
	// Without an icon of its own, a browser would ask the server for one.
	out.put(`<link rel="icon" href="data:,">`, "\n<title>", escape(title), "</title>\n<style>\n", pageStyle)
	out.put("@media screen and (prefers-color-scheme: dark) {", picture.DarkStyle(), "}\n</style>\n</head>\n<body>\n")
	return &page{output: out}
}

func (p *page) end(sources ...string) {
	p.put("<footer>\n")
	for _, source := range sources {
		p.element("p", "", "Source: "+source)
	}
	p.put("</footer>\n</body>\n</html>\n")
}

func openTag(tag, class string) string {
	if class == "" {
		return "<" + tag + ">"
	}
	return "<" + tag + ` class="` + class + `">`
}

// element writes some text in a tag, unless it is empty.
func (p *page) element(tag, class, text string) {
	if text != "" {
		p.put(openTag(tag, class), escape(text), "</", tag, ">\n")
	}
}

func writeHTMLReport(out *output, r Report, _ Options) {
	p := newPage(out, r.Title)
	p.isBrief = true
	p.element("h1", "", r.Title)
	p.element("p", "", r.Summary)
	anchor := func(part int) string { return "part-" + strconv.Itoa(part+1) }
	p.put("<nav><dl>\n")
	for i, part := range r.Parts {
		if part.Result != nil {
			p.put(`<dt><a href="#`, anchor(i), `">`, escape(part.Title), "</a></dt>")
			p.put("<dd>", escape(part.Result.Headline), "</dd>\n")
		}
	}
	p.put("</dl></nav>\n")
	for i, part := range r.Parts {
		p.put(`<section id="`, anchor(i), `">`, "\n")
		p.element("h2", "", part.Title)
		if part.Result != nil {
			p.answer("h3", part)
		} else {
			p.element("p", "", part.Caption)
			p.facts(part.Facts)
		}
		p.command(part.Command)
		p.put("</section>\n")
	}
	p.end(r.sources()...)
}

func (p *page) facts(facts []model.Fact) {
	if len(facts) == 0 {
		return
	}
	p.put("<dl>\n")
	for _, fact := range facts {
		p.put("<dt>", escape(fact.Name), "</dt><dd>", escape(fact.Value), "</dd>\n")
	}
	p.put("</dl>\n")
}

// answer writes a view under its finding. A chart that has no table beside it has one on a click.
func (p *page) answer(heading string, part Part) {
	r := part.Result
	p.element(heading, "", r.Headline)
	p.element("p", "dim", r.FullContext())
	p.element("p", "", part.Caption)
	hasChart, hasTable := false, false
	for _, f := range r.Scene().Arrange(pictureRoom, figure.Place{}).Main.Flatten() {
		kind := p.figure(f, r.Headline)
		hasChart, hasTable = hasChart || kind == aChart, hasTable || kind == aTable
	}
	p.figure(figure.MarkKey{}, "")
	if hasChart && !hasTable {
		p.put(openTag("details", "numbers"), "<summary>The numbers</summary>\n")
		for _, f := range documentFigures(r) {
			p.figure(f, "")
		}
		p.figure(figure.MarkKey{}, "")
		p.put("</details>\n")
	}
	p.caveats(part.caveats())
}

func (p *page) caveats(caveats []string) {
	if len(caveats) == 0 {
		return
	}
	p.put(openTag("ul", "caveats"), "\n")
	for _, caveat := range caveats {
		p.element("li", "", caveat)
	}
	p.put("</ul>\n")
}

func (p *page) command(command string) { p.element("pre", "", command) }
