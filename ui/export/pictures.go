package export

import (
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/picture"
)

// pictureRoom is paper that takes real charts.
var pictureRoom = figure.Room{Medium: figure.Paper, Letters: 100, Picture: true}

var (
	svgFormat = pictureFormat("svg", false, writeSVG)
	pngFormat = pictureFormat("png", true, writePNG)
)

func pictureFormat(name string, isBinary bool, write func(*output, picture.Card, Options)) Format {
	return Format{
		Name: name, Extension: "." + name, Binary: isBinary,
		result: func(out *output, r *view.Result, o Options) { write(out, cardOf(r), o) },
		records: func(out *output, records view.Records, o Options) {
			card := picture.Card{Title: model.Plural(len(records.Rows), "dataset"), Caveats: messagesOf(o.Origin)}
			card.Figures = figure.Stacked(records.Table())
			write(out, card, o)
		},
	}
}

func writeSVG(out *output, card picture.Card, _ Options) { out.put(picture.SVG(card)) }

func writePNG(out *output, card picture.Card, o Options) {
	note, err := picture.PNG(out, card)
	if out.err == nil {
		out.err = err
	}
	if note != "" && o.Warn != nil {
		o.Warn(note)
	}
}

func cardOf(r *view.Result) picture.Card {
	return picture.Card{
		Title:   r.Headline,
		Context: r.FullContext(),
		Figures: r.Scene().Arrange(pictureRoom, figure.Place{}).Main,
		Caveats: Part{Result: r, WithDatasetCaveats: true}.caveats(),
		Source:  "Source: " + r.Source(),
	}
}

func messagesOf(notes []model.Note) []string {
	messages := make([]string, len(notes))
	for i, note := range notes {
		messages[i] = note.Code + ": " + note.Message
	}
	return messages
}
