// Package tui is the explorer: a Bubble Tea program with a tab for each dataset. Keys change a
// view.Spec, a job builds its result, and package render draws it.
package tui

import (
	"context"
	"errors"
	"io"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/sweepscope/sweepscope/data/session"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/analysis"
	"github.com/sweepscope/sweepscope/model/figure"
	"github.com/sweepscope/sweepscope/model/live"
	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/theme"
)

// framesPerSecond is Bubble Tea's highest; a key waits half a frame on average.
const framesPerSecond = 120

// Config is what an explorer is given. What is left nil is not offered.
type Config struct {
	// Eager, if set, is the program's output.
	Eager *EagerTerminal
	Feed  *session.Feed
	Theme *theme.Theme
	// Start picks the first view from the datasets loaded so far. An error counts once all are.
	Start func(studies []*analysis.Study) (*analysis.Study, view.Spec, error)
	// Corrections are those of the command line. CanStore is set where they may be saved beside the data.
	Corrections []model.Correction
	CanStore    bool
	// Command writes the command line that asks the same.
	Command func(Asked) string
	// Live adds a tab for running servers.
	Live *LiveConfig
	// Tour has the steps to play first.
	Tour []model.Question
	// Views are the user's saved views, and Save adds one.
	Views []model.Question
	Save  func(q model.Question, corrections []model.Correction) error
	// Warning is shown at the start, as when the saved views could not be read.
	Warning error
	// Export writes a file. It fails with fs.ErrExist unless the file is new or may be overwritten.
	Export func(path string, overwrite bool, write func(io.Writer) error) error
	// StopLoading cancels the loads that are under way.
	StopLoading func()
	// Turn is waited for before each job, and Frame before each message and each drawing. They are for
	// an explorer that shares its machine.
	Turn, Frame Gate
	// CanSuspend is set where there is a shell to return to.
	CanSuspend    bool
	Width, Height int
}

// Asked is a view, with all that it takes to ask for it again.
type Asked struct {
	Dataset *model.Dataset
	Spec    view.Spec
	// Corrections are those that are not stored. Unsaved is set if they are not the command line's.
	Corrections []model.Correction
	Unsaved     bool
	// AmongSeveral is set where the dataset must be named, and Explore to return to the explorer.
	AmongSeveral, Explore bool
}

func (m *Model) asked(explore bool) Asked {
	// To name a benchmark that nobody chose could give a verdict where the view has none.
	needsName := len(m.snapshot.Studies) > 1 && (!m.showsLive() || m.benchmark != "")
	return Asked{
		Dataset: m.tab().study.Dataset, Spec: m.tab().spec(),
		Corrections: m.own, Unsaved: len(m.own) > 0 && !slices.Equal(m.own, m.Corrections),
		AmongSeveral: needsName, Explore: explore,
	}
}

// Model is the explorer's state.
type Model struct {
	Config
	corrector
	watcher
	ctx      context.Context
	groups   []actionGroup
	snapshot session.Snapshot
	tabs     []*tab
	// known also has the tabs whose data has gone, in case it comes back.
	known    map[string]*tab
	active   int
	started  bool
	overlays []overlay
	// early are the keys that were pressed before there was a first view. They are meant for that.
	early []tea.KeyPressMsg
	// status is a message that lasts until the next key.
	status    theme.Line
	histories map[string][]string
	keyHelp   keyHelp
	loading   loadingView
	// targets are the parts of the last screen that answer to a click.
	targets []target
	// stopAside cancels the last work of inBackground.
	stopAside context.CancelFunc
	err       error
}

// New makes an explorer.
func New(ctx context.Context, config Config) *Model {
	m := &Model{
		Config:    config,
		corrector: corrector{own: config.Corrections},
		watcher:   newWatcher(config.Live),
		ctx:       ctx,
		groups:    actionGroups(),
		known:     map[string]*tab{},
		histories: map[string][]string{},
		keyHelp:   newKeyHelp(config.Theme),
		loading:   newLoadingView(config.Theme),
	}
	if config.Warning != nil {
		m.complain(config.Warning)
	}
	return m
}

// Run shows the explorer until it is quit, and gives its last view, which has no dataset if there was none.
func Run(ctx context.Context, config Config, started func(*tea.Program), options ...tea.ProgramOption) (Asked, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := New(ctx, config)
	options = append(options, tea.WithContext(ctx), tea.WithFPS(framesPerSecond), tea.WithoutSignalHandler())
	program := tea.NewProgram(m, options...)
	if started != nil {
		started(program)
	}
	_, err := program.Run()
	if config.Eager != nil {
		config.Eager.leave()
	}
	err = errors.Join(m.err, err)
	// Corrections are not to be lost, whatever ended the program.
	if m.hasTab() {
		if asked := m.asked(true); asked.Unsaved || err == nil && m.hasView() {
			return asked, err
		}
	}
	return Asked{}, err
}

// Init takes the first snapshot at once, so that the first frame is a useful one.
func (m *Model) Init() (cmd tea.Cmd) {
	m.Frame.pass(m.ctx, func() { cmd = tea.Batch(m.firstBoard(), m.receive(m.Feed.Latest())) })
	if m.Eager != nil {
		m.Eager.show(m.View().Content)
	}
	return cmd
}

// statusMsg is the outcome of work done outside Update.
type statusMsg struct {
	text string
	err  error
}

// followUp continues, inside Update, what a command began.
type followUp func(*Model) tea.Cmd

// Update routes a message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	m.Frame.pass(m.ctx, func() { cmd = m.safely(func() tea.Cmd { return tea.Batch(m.route(msg), m.releaseEarly()) }) })
	return m, cmd
}

func (m *Model) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.Width, m.Height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m.press(msg)
	case tea.PasteMsg:
		return m.paste(msg)
	case tea.MouseClickMsg:
		return m.click(msg)
	case tea.MouseWheelMsg:
		return m.wheel(msg)
	case session.Snapshot:
		return m.receive(msg)
	case *live.Board:
		return m.takeBoard(msg)
	case built:
		return m.install(msg)
	case corrected:
		return m.finishCorrecting(msg)
	case statusMsg:
		m.report(msg)
	case followUp:
		return msg(m)
	}
	return nil
}

// press gives a key to the top overlay, unless it is one that always works.
func (m *Model) press(pressed tea.KeyPressMsg) tea.Cmd {
	if m.isRevising() {
		return m.hold(pressed)
	}
	if m.keepsEarly(pressed) {
		return nil
	}
	m.status = nil
	_, typing := m.top().(typist)
	isText := typing && pressed.Text != ""
	if m.top() == nil || key.Matches(pressed, quitKey, suspendKey) && !isText {
		return m.dispatch(pressed)
	}
	return m.top().press(m, pressed)
}

func (m *Model) paste(msg tea.PasteMsg) tea.Cmd {
	if typing, ok := m.top().(typist); ok {
		return typing.typed(m, msg)
	}
	return nil
}

func (m *Model) report(outcome statusMsg) {
	if outcome.err != nil {
		m.complain(outcome.err)
		return
	}
	m.status = theme.Text(theme.Good, figure.PassSign+" "+outcome.text)
}

func (m *Model) complain(err error) tea.Cmd {
	m.status = theme.Text(theme.Bad, figure.FailSign+" "+err.Error())
	return nil
}

// tab gives the active tab, or nil while there is none.
func (m *Model) tab() *tab {
	if m.active < len(m.tabs) {
		return m.tabs[m.active]
	}
	return nil
}

func (m *Model) hasTab() bool { return m.tab() != nil }

func (m *Model) hasView() bool { return m.hasTab() && m.tab().result != nil }

func (m *Model) suspend() tea.Cmd {
	if !m.CanSuspend {
		return m.complain(errors.New("there is no shell to return to; q quits"))
	}
	return tea.Suspend
}
