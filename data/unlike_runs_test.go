package data

import (
	"fmt"
	"testing"
)

func TestALabelThatOnlySomeFilesPartStillTellsTheOthersRunsApart(t *testing.T) {
	d := loadOne(t, tree(t,
		"sweep.csv", "tag,output_tok_s\nchat-c1,51.3\nchat-c4,180.7\nchat-c16,512.9\ncode-c1,44.1\ncode-c4,150.2\n",
		"drafts.csv", "tag,users,output_tok_s,ttft_ms\nbase,1,61.4,80.5\nbase,4,201.8,99.1\n"+
			"eagle,1,66.2,82.3\neagle,4,214.6,101.7\n",
	))
	if count := seriesCount(d); count != 4 {
		t.Errorf("%d series, want chat, code, base and eagle", count)
	}
}

func TestAFailedRunDoesNotTakeWhatTheNamesOfTheOthersBelie(t *testing.T) {
	var files []string
	for _, streams := range []int{2, 8, 32} {
		files = append(files, fmt.Sprintf("np%d_c8192.json", streams), run(streams, 47.3*float64(streams)))
	}
	d := loadOne(t, tree(t, append(files, "np64_c8192.json", "")...))
	for row := range int32(d.Rows()) {
		if d.Column("concurrency").Number(row) == 8192 {
			t.Errorf("%s has 8192 streams", d.Column("source").Text(row))
		}
	}
	expectUse(t, d, "np64_c8192.json", "failed")
}

func TestEndpointsPartRunsButPortsAndAddressesDoNot(t *testing.T) {
	for _, c := range []struct {
		first, second string
		series        int
	}{
		{"http://10.0.0.7/pool/single", "http://10.0.0.7/pool/routed", 2},
		{"https://api.one.example/v1", "https://api.two.example/v1", 2},
		{"http://localhost:8000/v1/completions", "http://localhost:8000/v1/chat/completions", 2},
		{"http://localhost:8000/v1", "http://127.0.0.1:8001/v1/", 1},
		{"http://10.0.0.7:8000", "http://10.0.0.9:8000", 1},
	} {
		const format = "url,concurrency,output_tok_s\n%[1]s,1,51.3\n%[1]s,4,180.7\n%[2]s,1,53.9\n%[2]s,4,188.2\n"
		if count := seriesCount(loadText(t, "a.csv", fmt.Sprintf(format, c.first, c.second))); count != c.series {
			t.Errorf("%s and %s: %d series, want %d", c.first, c.second, count, c.series)
		}
	}
}
