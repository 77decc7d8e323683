package tui

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweepscope/sweepscope/data/input"
	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

var rounds = flag.Int("rounds", 1, "how many times the random keys go through every kind of data")

const (
	stepsOfAWalk     = 250
	mostFurtherWalks = 40
)

var awkwardTables = []string{
	"model,conc,output_tok_s\na,1,5\n",
	"model,conc,output_tok_s\n",
	"model,conc,output_tok_s,ttft_p95_ms\na,1,,\nb,2,,\n",
	"model,conc,output_tok_s,ttft_p95_ms,user_tps\na,0,0,-5,1\na,2,NaN,0,1e-300\n" +
		"a,4,Infinity,1e308,2\nb,4,-3,-1e308,2\nb,4,7,-Infinity,2\n",
	"model,宿主,conc,output_tok_s,ttft_p95_ms\n通义千问通义千问通义千问通义千问,e\u0301e\u0301,1,5,1\n" +
		"👩‍🔬🇯🇵,\x1b[2J,2,6,2\n\"a\nb\",\u202e,2,6,3\n",
	"request_id,ttft_ms,e2e_ms,output_tokens\n1,10,100,5\n2,10,300,9\n3,,,\n",
}

// typedTexts has something that each prompt takes.
var typedTexts = []string{
	"c>2", "ttft.p95<1s", "failure=*", "2", "30m", "output_tps*2", "host=h100", "{host}_x_{gpus}_*", "batch{batch}_*",
	"*.csv", "name", "a.png", "a.svg", "a.md", "a.html", "taken.csv", "通义 (",
}

// The sizes at which a screen counts as small and as large.
var (
	smallScreen = tea.WindowSizeMsg{Width: 40, Height: 10}
	largeScreen = tea.WindowSizeMsg{Width: 160, Height: 45}
)

// walker presses random keys. Half of the time it takes the way that has been taken the least.
type walker struct {
	user
	t      *testing.T
	data   string
	random *rand.Rand
	*coverage
	boards  []*live.Board
	pressed []string
}

// coverage is what the walks have come to.
type coverage struct {
	// taken counts the uses of each action and menu item that was offered.
	taken map[string]int
	// seen has each view and overlay that was drawn, by the kind of data and the size.
	seen  map[sight]bool
	steps int
}

type sight struct {
	data, screen string
	size         tea.WindowSizeMsg
}

func TestRandomKeysReachEveryViewAndScreen(t *testing.T) {
	var views []string
	for _, d := range view.Definitions {
		views = append(views, string(d.Name))
		for _, variant := range d.Variants {
			views = append(views, variant.Label)
		}
	}
	var overlays []string
	for _, o := range []overlay{
		&menu{}, &viewMenu{}, &picker{}, &checklist{}, &prompt{}, &panel{}, &saveReview{}, &confirmation{}, &tour{},
	} {
		overlays = append(overlays, fmt.Sprintf("%T", o))
	}
	c := &coverage{taken: map[string]int{}, seen: map[sight]bool{}}
	c.walkUntil(t, "live", 4, func() []string { return c.unseen("live", string(view.Live)) })
	c.walkUntil(t, "awkward", len(awkwardTables), nil)
	c.walkUntil(t, "formats", 1, nil)
	c.walkUntil(t, "built-in", 2, func() []string { return c.unseen("built-in", views...) })
	c.walkUntil(t, "made", 2*len(madeLayouts), func() []string {
		return append(c.unseen("made", slices.Concat(views, overlays)...), c.unusedActions()...)
	})
	untaken := model.Keep(slices.Sorted(maps.Keys(c.taken)), func(way string) bool { return c.taken[way] == 0 })
	t.Logf("%d steps were offered %d ways, and took all but %q", c.steps, len(c.taken), untaken)
}

// walkUntil takes some walks through one kind of data, and more for as long as they have missed something.
func (c *coverage) walkUntil(t *testing.T, data string, walks int, missed func() []string) {
	t.Helper()
	walks *= *rounds
	for seed := 0; seed < walks || missed != nil && len(missed()) > 0; seed++ {
		if seed == walks+mostFurtherWalks {
			t.Errorf("the walks on %s data missed %q", data, missed())
			return
		}
		t.Run(fmt.Sprint(data, "-", seed), func(t *testing.T) {
			w := &walker{t: t, data: data, random: rand.New(rand.NewPCG(uint64(seed), uint64(len(data)))), coverage: c}
			w.begin(seed)
			w.walk()
		})
	}
}

func (c *coverage) unseen(data string, screens ...string) []string {
	return model.Keep(screens, func(screen string) bool {
		return !c.seen[sight{data, screen, smallScreen}] || !c.seen[sight{data, screen, largeScreen}]
	})
}

func (c *coverage) unusedActions() (unused []string) {
	for _, group := range actionGroups() {
		for _, a := range group.actions {
			if c.taken[a.Help().Desc] == 0 {
				unused = append(unused, a.Help().Desc)
			}
		}
	}
	return unused
}

func (w *walker) begin(seed int) {
	t, table := w.t, awkwardTables[seed%len(awkwardTables)]
	switch w.data {
	case "built-in":
		w.user = explore(t, session.Options{})
	case "made":
		paths := []string{madeFolder(t, w.random, seed)}
		if seed%4 == 3 {
			paths = append(paths, madeFolder(t, w.random, seed+1))
		}
		w.user = explore(t, session.Options{}, paths...)
	case "formats":
		w.user = explore(t, session.Options{}, "../../testdata/formats")
	case "awkward":
		w.user = explore(t, session.Options{Stdin: strings.NewReader(table)}, input.Stdin)
	case "live":
		w.beginLive([]string{benchmarkTable, "", "rate,output_tps,ttft_p95_ms\n1,5,5\ninf,9,9000\n", table}[seed%4])
	}
	w.Theme = theme.New(colorprofile.TrueColor, theme.GlyphNames[theme.GlyphSets[seed%len(theme.GlyphSets)]])
	w.CanStore = w.data == "made"
	w.Save = func(model.Question, []model.Correction) error { return nil }
	w.Export = func(path string, overwrite bool, write func(io.Writer) error) error {
		if !overwrite && w.random.IntN(2) == 0 {
			return fs.ErrExist
		}
		return write(io.Discard)
	}
}

func (w *walker) beginLive(benchmark string) {
	boards := liveBoards()
	boards["awkward"] = boardOf(replica("\x1b[2J", "a\nb\u202e", 1e9, 0), replica("通义", "tiny", 0, 1e300))
	for _, name := range slices.Sorted(maps.Keys(boards)) {
		w.boards = append(w.boards, boards[name])
	}
	var datasets []*model.Dataset
	if benchmark != "" {
		datasets = load(w.t, input.Stdin, benchmark)
	}
	w.user = watchWith(w.t, datasets, boards["untested"], theme.Braille, 80, 24)
}

func (w *walker) walk() {
	defer func() {
		if cause := recover(); cause != nil {
			w.t.Errorf("panic: %v, after %q\n%s", cause, w.pressed, debug.Stack())
		}
	}()
	for range stepsOfAWalk {
		w.step()
		w.steps++
		w.look()
		// Each screen is also drawn at both sizes when it first comes, and now and then after that.
		if len(w.unseen(w.data, w.screens()...)) > 0 || w.random.IntN(10) == 0 {
			for _, size := range []tea.WindowSizeMsg{smallScreen, largeScreen, w.size()} {
				w.Update(size)
				w.look()
			}
		}
	}
	if w.saves > 0 {
		// What was stored must open.
		explore(w.t, session.Options{}, w.snapshot.Homes()...)
	} else if len(w.savedViews()) == 0 {
		for w.overlays = nil; w.canUndo(); w.overlays = nil {
			w.keys("u")
		}
		w.has(w.t, "")
	}
}

// screens names the overlay, or else the view and its variant.
func (w *walker) screens() []string {
	switch {
	case w.top() != nil:
		return []string{fmt.Sprintf("%T", w.top())}
	case !w.hasView():
		return nil
	}
	r := w.tab().result
	names := []string{string(r.Spec.Kind)}
	for _, choice := range r.Definition.Choices() {
		if r.Spec.Shows(choice) {
			names = append(names, choice.Label)
		}
	}
	return names
}

func (w *walker) size() tea.WindowSizeMsg { return tea.WindowSizeMsg{Width: w.Width, Height: w.Height} }

func (w *walker) look() {
	if fault := screenFault(w.user); fault != "" {
		w.t.Fatalf("%s at %dx%d after %q:\n%s", fault, w.Width, w.Height, w.pressed, w.sees())
	}
	for _, ask := range w.questions() {
		changesNothing := func(a view.Answer) bool { return len(a.Corrections) == 0 }
		if ask.Topic == "" && slices.ContainsFunc(ask.Answers, changesNothing) {
			w.t.Fatalf("%q has an answer that cannot be kept", ask.Text)
		}
	}
	for _, name := range w.screens() {
		w.seen[sight{w.data, name, w.size()}] = true
	}
}

func oneOf[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func (w *walker) step() {
	x, y := w.random.IntN(w.Width), w.random.IntN(w.Height)
	switch chance := w.random.IntN(30); {
	case chance == 0:
		w.Update(tea.WindowSizeMsg{Width: 1 + w.random.IntN(50), Height: 1 + w.random.IntN(14)})
	case chance < 3:
		w.Update(tea.WindowSizeMsg{Width: 40 + w.random.IntN(140), Height: 10 + w.random.IntN(45)})
	case chance < 5:
		w.run(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
		w.run(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown})
	case chance < 8 && w.boards != nil:
		w.Update(oneOf(w.random, w.boards))
	case chance < 10:
		w.hit(oneOf(w.random, slices.Sorted(maps.Keys(namedKeys))))
	default:
		w.goOn()
	}
}

// goOn does something that the screen offers.
func (w *walker) goOn() {
	switch top := w.top().(type) {
	case nil:
		w.act()
	case *menu:
		w.chooseFrom(top)
	case *viewMenu:
		var ways []string
		for _, it := range top.items {
			ways = append(ways, w.data+" "+it.label)
		}
		top.at = w.pick(ways)
		w.hit("enter")
	case *picker:
		w.chooseFrom(&top.menu)
	case *checklist:
		w.hit(oneOf(w.random, []string{"space", "down", "down", "o", "a", "enter", "enter"}))
	case *prompt:
		w.fillIn(top)
	default:
		w.hit(oneOf(w.random, []string{"enter", "y", "o", "right", "down", "esc"}))
	}
}

// pick gives the place of one of some ways.
func (w *walker) pick(ways []string) int {
	order := w.random.Perm(len(ways))
	for _, way := range ways {
		w.taken[way] += 0
	}
	at := slices.MinFunc(order, func(a, b int) int { return w.taken[ways[a]] - w.taken[ways[b]] })
	if w.taken[ways[at]] > 0 && w.random.IntN(2) == 0 {
		at = order[0]
	}
	w.taken[ways[at]]++
	return at
}

func (w *walker) act() {
	// Most screens lie behind these keys, and most views behind those.
	if w.random.IntN(2) == 0 {
		w.hit(oneOf(w.random, []string{"K", "K", "K", "K", "A", "v", "v", "enter", "down"}))
		return
	}
	actions := w.available()
	var ways []string
	for _, a := range actions {
		ways = append(ways, a.Help().Desc)
	}
	w.hit(actions[w.pick(ways)].Keys()[0])
}

// chooseFrom knows an item by its function, since labels differ with the data.
func (w *walker) chooseFrom(list *menu) {
	if len(list.items) == 0 {
		w.hit("esc")
		return
	}
	var ways []string
	for _, it := range list.items {
		ways = append(ways, runtime.FuncForPC(reflect.ValueOf(it.choose).Pointer()).Name())
	}
	list.at = w.pick(ways)
	w.pressed = append(w.pressed, list.items[list.at].label)
	w.hit("enter")
}

// fillIn tries texts until the prompt takes one.
func (w *walker) fillIn(p *prompt) {
	if p.input.Value() != "" && w.random.IntN(2) == 0 {
		w.hit("enter")
	}
	for _, at := range w.random.Perm(len(typedTexts)) {
		if w.top() == p {
			w.hit("ctrl+u")
			w.pressed = append(w.pressed, typedTexts[at])
			w.run(tea.PasteMsg{Content: typedTexts[at]})
			w.look()
			w.hit("enter")
		}
	}
	if w.top() == p {
		w.hit("esc")
	}
}

func (w *walker) hit(name string) {
	w.pressed = append(w.pressed, name)
	pressed, isNamed := namedKeys[name]
	if !isNamed {
		pressed = tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
	}
	w.run(pressed)
}

// run sends a message, and then all that comes of it.
func (w *walker) run(msg tea.Msg) {
	jobs, isBatch := msg.(tea.BatchMsg)
	if !isBatch {
		_, job := w.Update(msg)
		jobs = tea.BatchMsg{job}
	}
	for _, job := range jobs {
		if job != nil {
			w.run(job())
		}
	}
}

// garbage matches a control character, a failed sum or a failed format.
var garbage = regexp.MustCompile(`[\x1b\r\x{202e}]|NaN[^"]|%![a-z]?\(`)

func screenFault(u user) string {
	lines := strings.Split(u.sees(), "\n")
	for _, line := range lines {
		switch {
		case len(lines) > u.Height || ansi.StringWidth(line) > u.Width:
			return "overflow"
		case garbage.MatchString(line):
			return "garbage"
		}
	}
	return ""
}
