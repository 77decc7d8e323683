package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/view"
)

var jsonFormat = Format{
	Name:      "json",
	Extension: ".json",
	result: func(out *output, r *view.Result, o Options) {
		notes := slices.Concat(o.Origin, r.Study.Notes(), r.Notes)
		jsonWriter{out}.document(r.Study.Name(), r.Records(), r.Summary(), notes)
	},
	records: func(out *output, records view.Records, o Options) {
		jsonWriter{out}.document("", records, nil, o.Origin)
	},
	// A script's log should say why its gate failed.
	untold: (*view.Result).Outcomes,
}

type jsonWriter struct{ *output }

// document writes the form that every command shares, with a record on each line.
func (w jsonWriter) document(dataset string, records view.Records, summary []view.Entry, notes []model.Note) {
	w.put(`{"dataset": `, jsonString(dataset), ",\n \"columns\": ")
	// Scripts take every dimension among the columns for an axis.
	listed := len(records.Columns) - records.Followers
	w.list(listed, func(i int) { w.column(records.Columns[i]) })
	if records.Followers > 0 {
		w.put(",\n \"followers\": ")
		w.list(records.Followers, func(i int) { w.column(records.Columns[listed+i]) })
	}
	w.put(",\n \"rows\": ")
	w.records(records)
	w.put(",\n \"summary\": ")
	w.summary(summary)
	w.put(",\n \"notes\": ")
	w.list(len(notes), func(i int) {
		w.put(`{"code": `, jsonString(notes[i].Code), `, "message": `, jsonString(notes[i].Message), "}")
	})
	w.put("}\n")
}

// jsonKey starts the member of an object that has some index.
func jsonKey(index int, name string) string {
	if index == 0 {
		return jsonString(name) + ": "
	}
	return ", " + jsonString(name) + ": "
}

func (w jsonWriter) list(count int, item func(i int)) {
	w.put("[")
	for i := 0; i < count && w.isOpen(); i++ {
		if i > 0 {
			w.put(",")
		}
		w.put("\n  ")
		item(i)
	}
	w.put("]")
}

func (w jsonWriter) column(c *model.Column) {
	w.put(`{"name": `, jsonString(c.Name()))
	w.put(`, "role": `, jsonString(string(c.Role())))
	w.put(`, "unit": `, jsonString(c.Unit().Symbol))
	if c.Origin() != model.Stated {
		w.put(`, "origin": `, jsonString(string(c.Origin())))
	}
	w.put("}")
}

func (w jsonWriter) records(records view.Records) {
	keys := make([]string, len(records.Columns))
	for i, c := range records.Columns {
		keys[i] = jsonKey(i, c.Name())
	}
	w.list(len(records.Rows), func(i int) {
		w.put("{")
		for j, c := range records.Columns {
			w.put(keys[j], jsonValue(c, records.Rows[i]))
		}
		w.put("}")
	})
}

func (w jsonWriter) summary(entries []view.Entry) {
	w.put("{")
	for i, entry := range entries {
		w.put(jsonKey(i, entry.Name))
		if entry.Value != nil {
			w.put(jsonValue(entry.Value, 0))
		} else {
			w.records(entry.List)
		}
	}
	w.put("}")
}

func jsonValue(c *model.Column, row int32) string {
	switch {
	case !c.Has(row):
		return "null"
	case c.IsText():
		return jsonString(c.Text(row))
	}
	return c.Text(row)
}

// jsonString writes pure ASCII. Encoders leave DEL, C1 controls and direction overrides as they
// are, and a terminal would act on them.
func jsonString(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r >= ' ' && r <= '~':
			out.WriteRune(r)
		default:
			for _, half := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, half)
			}
		}
	}
	return out.String() + `"`
}
