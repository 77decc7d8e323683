// Package builtin embeds the published results that sweepscope opens when it is given no PATH.
// Each is a CSV file under its source's own headers, with a description beside it.
package builtin

import "embed"

// Files holds NAME.csv and NAME.yaml for each name, and tour.yaml.
//
//go:embed *.csv *.yaml
var Files embed.FS

// Names lists the datasets in the order of their tabs.
var Names = []string{"moe-vs-dense", "flash", "gpu-sharing", "dynamo-llmd", "sharegpt"}
