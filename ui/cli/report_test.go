package cli

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownHTML "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/sweepscope/sweepscope/model/view"
)

// twoEngines has b at twice the throughput of a. Within 500 ms, a holds 2 streams and b holds 4.
const twoEngines = `system,concurrency,output_tps,ttft_p99_ms
a,1,100,100
a,2,150,400
a,4,160,900
b,1,200,50
b,2,300,200
b,4,320,450
`

func parsePage(t *testing.T, text string) *html.Node {
	t.Helper()
	page, err := html.Parse(strings.NewReader(text))
	must(t, err)
	return page
}

// textsOf gives the text of each element with a tag.
func textsOf(page *html.Node, tag string) (texts []string) {
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && node.Data == tag {
			text := ""
			for inner := range node.Descendants() {
				if inner.Type == html.TextNode {
					text += inner.Data
				}
			}
			texts = append(texts, text)
		}
	}
	return texts
}

// isInert fails if a page could load or run anything.
func isInert(t *testing.T, page *html.Node) {
	t.Helper()
	active := []string{"script", "img", "iframe", "image", "use"}
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && slices.Contains(active, node.Data) {
			t.Errorf("the page has a %s", node.Data)
		}
		for _, a := range node.Attr {
			isLink := a.Key == "src" || a.Key == "href" && !strings.HasPrefix(a.Val, "#") && a.Val != "data:,"
			if isLink || strings.HasPrefix(a.Key, "on") {
				t.Errorf("%s has %s=%q", node.Data, a.Key, a.Val)
			}
		}
	}
	style := strings.Join(textsOf(page, "style"), "")
	if strings.Contains(style, "url(") || strings.Contains(style, "@import") {
		t.Error("the style loads something")
	}
}

func TestAReportHasEachPartAndTheCommandThatGivesIt(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "engines.csv", twoEngines)
	const line = "sweepscope report engines.csv --target 'ttft.p99<=500ms' --set 'host=box where c>0'"
	page := parsePage(t, w.run(t, 0, line))
	isInert(t, page)
	titles := strings.Join(textsOf(page, "h2"), "|")
	if titles != "What was run|Overview|Capacity|Comparison|What not to trust" {
		t.Fatalf("the parts are %s", titles)
	}
	findings, commands := textsOf(page, "h3"), textsOf(page, "pre")
	contains(t, strings.Join(findings, "|"), "Peak 320 tok/s, with TTFT p99 450 ms", "Best holds 4 streams: b", "2×")
	contains(t, strings.Join(textsOf(page, "dd"), "|"), "6 runs|a, b|1, 2, 4|host=box")
	contains(t, strings.Join(textsOf(page, "title"), "|"), "a\nconcurrency: 4\nTTFT p99 ms ↓: 900")
	contains(t, w.run(t, 0, commands[0]), "6 runs", "box")
	for i, finding := range findings {
		contains(t, w.run(t, 0, "LC_ALL=C.UTF-8 "+commands[i+1]), finding)
	}
}

func TestAReportLeavesOutOrExplainsWhatTheDataCannotAnswer(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "one.csv", "concurrency,widgets\n1,5\n2,7\n")
	report := w.run(t, 0, "sweepscope report one.csv -o md")
	contains(t, report, "## Overview", "Not judged: one has no latency")
	if strings.Contains(report, "## Comparison") {
		t.Errorf("there is nothing to compare:\n%s", report)
	}
	contains(t, w.run(t, 0, "sweepscope report old new -o md"),
		"## Comparison", "sweepscope compare old new\n", "--merge")
	contains(t, w.run(t, 0, "sweepscope report one.csv -w c=9 -o md"), "No run passes")
	contains(t, w.run(t, 0, "sweepscope report -d sharegpt -o md"), "filter: study=LLM-42", "32/41 runs")
	contains(t, w.ask(t, "sweepscope overview -d sharegpt").noted("apart"), "differ in study")
	contains(t, w.run(t, 2, "sweepscope report one.csv -o csv 2>&1"), "html or md")
	contains(t, w.run(t, 2, "sweepscope report one.csv --target 'nothing<1' 2>&1"), "nothing")
	w.write(t, "report/one.csv", twoEngines)
	contains(t, w.run(t, 0, "sweepscope report 2>&1"), "is a path here", "Peak 320")
}

func TestAReportIsMadeOfTheSavedViews(t *testing.T) {
	w := newWorkspace(t)
	w.write(t, "lab/engines.csv", twoEngines)
	contains(t, w.run(t, 2, "sweepscope report lab --saved 2>&1"), "no saved views")
	w.write(t, "lab/sweepscope.yaml", `version: 1
views:
  Slow one:
    command: chart
    where: system=a
    caption: "It ends at {ttft.p99 | system=a c=4}."
  Both:
    command: overview
`)
	page := parsePage(t, w.run(t, 0, "sweepscope report lab --saved"))
	contains(t, strings.Join(textsOf(page, "h2"), "|"), "Slow one|Both")
	contains(t, strings.Join(textsOf(page, "p"), "|"), "It ends at 900 ms.")
	contains(t, w.run(t, 0, textsOf(page, "pre")[0]), "Peak 160 tok/s")
	contains(t, w.run(t, 0, "sweepscope report lab --saved -w 'c<4' -o md"), "Peak 150 tok/s", "Peak 300 tok/s")
}

func TestTextFromFilesStaysTextInEveryPage(t *testing.T) {
	const name = `</title></svg><script>x</script><img src=x onerror=x>[a](b)`
	w := newWorkspace(t)
	w.write(t, "lab/runs.csv", strings.ReplaceAll(twoEngines, "\na,", "\n"+name+","))
	w.write(t, "lab/sweepscope.yaml", "version: 1\ntitle: '"+name+"'\nsummary: '# x'\ncaveats: ['1. "+name+"']\n")
	for _, command := range []string{"report", "overview -o html", "table -o html", "slo -o html", "show -o html"} {
		page := parsePage(t, w.run(t, 0, "sweepscope "+command+" lab"))
		isInert(t, page)
		contains(t, strings.Join(slices.Concat(textsOf(page, "td"), textsOf(page, "dd")), "|"), name)
	}
	var rendered bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(markdownHTML.WithUnsafe()))
	must(t, converter.Convert([]byte(w.run(t, 0, "sweepscope report lab -o md -w 'not system=\"```\"'")), &rendered))
	page := parsePage(t, rendered.String())
	isInert(t, page)
	if headings := textsOf(page, "h1"); !slices.Equal(headings, []string{name}) || len(textsOf(page, "ol")) > 0 {
		t.Errorf("text became structure:\n%s", &rendered)
	}
}

func TestEveryViewHasAPictureAndAPage(t *testing.T) {
	w := newWorkspace(t)
	commands := []string{"list", "chart --kind bar", "chart --kind heat", "chart --kind hist", "pivot -w output_tps=0"}
	for _, kind := range view.Kinds {
		commands = append(commands, string(kind))
	}
	for _, command := range commands {
		line := "sweepscope " + command + " -d gpu-sharing -o "
		var picture struct {
			Texts []string `xml:"text"`
		}
		must(t, xml.Unmarshal([]byte(w.run(t, 0, line+"svg")), &picture))
		_, err := png.DecodeConfig(strings.NewReader(w.run(t, 0, line+"png")))
		must(t, err)
		page := parsePage(t, w.run(t, 0, line+"html"))
		isInert(t, page)
		if command != "list" {
			contains(t, textsOf(page, "h1")[0], picture.Texts[0])
			contains(t, strings.Join(picture.Texts, " "), "Everything comes from one seed", "Source:")
		}
	}
}

func TestAPNGGoesToAFileOrThroughSSHButNeverToATerminal(t *testing.T) {
	s := startServer(t, "")
	local := s.run(t, 0, "sweepscope chart -o png")
	if remote := s.run(t, 0, s.ssh("listed", "-T")+" chart -o png"); remote != local || local == "" {
		t.Errorf("ssh gave %d bytes of %d", len(remote), len(local))
	}
	contains(t, s.run(t, 2, s.ssh("listed", "-tt")+" chart -o png 2>&1"), "run ssh without -t")
	u := s.terminal(t, "sweepscope chart -o png")
	u.press("", "not written to a terminal")
	u.finish("", 2)

	s.write(t, "hosts.csv", "host,output_tps\n宿主,1\nb,2\n")
	contains(t, s.run(t, 0, "sweepscope hosts.csv -o png 2>&1 >a.png"), "font lacks 2 characters")
}

func TestTheExplorerExportsPicturesAndPages(t *testing.T) {
	w := newWorkspace(t)
	u := w.terminal(t, "sweepscope")
	u.press("", "q quit")
	u.press("O", "per-stream")
	for _, name := range []string{"a.png", "b.svg", "c.html"} {
		u.press("E", "export to")
		u.press("\x15"+name+"\r", "wrote "+name)
	}
	u.finish("q", 0)
	if w.read(t, "a.png") != w.run(t, 0, "sweepscope overview -w cache=cached -o png") {
		t.Error("the picture is not that of the command")
	}
	contains(t, w.read(t, "b.svg"), "<svg", "Peak 514 tok/s")
	contains(t, w.read(t, "c.html"), "sweepscope overview -d moe-vs-dense --where cache=cached")
}

func TestAReportComparesOnlyWhereThatTellsSomethingNew(t *testing.T) {
	const header = "model,context,concurrency,output_tps\n"
	lone := header + "b,1000,1,9\n"
	for c := 1; c <= 9; c++ {
		lone += fmt.Sprintf("a,1000,%d,5\n", c)
	}
	w := newWorkspace(t)
	for name, c := range map[string]struct {
		table, flags string
		compares     bool
	}{
		"models":    {header + "a,1000,1,5\na,1000,2,6\nb,1000,1,7\nb,1000,2,8\n", "", true},
		"lengths":   {header + "a,1000,1,5\na,1000,2,6\na,2000,1,7\na,2000,2,8\n", "", false},
		"few_pairs": {lone, "", false},
		"asked_for": {lone, "--by model", true},
	} {
		w.write(t, name+".csv", c.table)
		report := w.run(t, 0, "sweepscope report -o md "+name+".csv "+c.flags)
		if strings.Contains(report, "## Comparison") != c.compares {
			t.Errorf("%s: a comparison is wanted: %t\n%s", name, c.compares, report)
		}
	}
}

func TestAReportCountsTheRowsThatItFoldsAndLeavesOut(t *testing.T) {
	table := "model,output_tps\n"
	for i := range 205 {
		table += fmt.Sprintf("m%03d,%d\n", i, 1+i)
	}
	w := newWorkspace(t)
	w.write(t, "lab/runs.csv", table)
	w.write(t, "lab/sweepscope.yaml", "version: 1\nviews:\n  All:\n    command: table\n")
	for format, summary := range map[string]string{"html": "181 more rows", "md": "205 rows"} {
		report := w.run(t, 0, "sweepscope report lab --saved -o "+format)
		contains(t, report, "<details><summary>"+summary, "m199", "Not shown: 5 more rows")
		if strings.Contains(report, "m200") {
			t.Errorf("%s has more than 200 rows", format)
		}
		contains(t, w.run(t, 0, "sweepscope table lab -o "+format), "m200", "m204")
	}
}

func TestCaptionsAndCommandsStartNoMarkdownBlocks(t *testing.T) {
	captions := []string{"# heading", "- item", "+ item", "1. first", "2) second", "---", "1.5 times"}
	description := "version: 1\nviews:\n"
	for i, caption := range captions {
		description += fmt.Sprintf("  v%d:\n    command: table\n    caption: %q\n", i, caption)
	}
	w := newWorkspace(t)
	w.write(t, "a```b/runs.csv", twoEngines)
	w.write(t, "a```b/sweepscope.yaml", description)
	report := w.run(t, 0, "sweepscope report 'a```b' --saved -o md")
	var page bytes.Buffer
	must(t, goldmark.Convert([]byte(report), &page))
	paragraphs := textsOf(parsePage(t, page.String()), "p")
	for _, caption := range captions {
		if !slices.Contains(paragraphs, caption) {
			t.Errorf("%q is no paragraph of\n%s", caption, report)
		}
	}
	contains(t, report, "\n1.5 times\n", "\n````sh\n")
}
