package cli

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweepscope/sweepscope/model/view"
	"github.com/sweepscope/sweepscope/ui/serve"
)

const (
	defaultMaxConnections = 128
	defaultIdleTimeout    = 30 * time.Minute
)

var serveHelp = view.Help{
	Short: "Serve the explorer and the commands over SSH",
	Long: "Clients need only ssh and a listed key. They see the served datasets, and no files.\n" +
		"The keys file is read again for each connection. With --live, they also see running servers.",
	Examples: "sweepscope serve results/ --authorized-keys ~/.ssh/authorized_keys --watch",
}

func (a *app) serveCommand() *cobra.Command {
	var config serve.Config
	var reading *scraping
	var urls []string
	cmd := a.command("serve", serveHelp, func(ctx context.Context, paths []string) error {
		if len(urls) > 0 {
			read, err := a.startScraping(ctx, reading, urls)
			if err != nil {
				return err
			}
			a.watched = read.Monitor
		}
		return a.runServe(ctx, config, paths)
	})
	set := cmd.Flags()
	set.StringVar(&config.Listen, "listen", "127.0.0.1:2222", "listen on this `ADDR`")
	set.StringVar(&config.AuthorizedKeys, "authorized-keys", "",
		"the `FILE` of public keys that may connect (required)")
	set.StringVar(&config.HostKey, "host-key", "",
		"the server's key `FILE`, made if absent (default: host_key in the config folder)")
	set.IntVar(&config.MaxConnections, "max-connections", defaultMaxConnections, "allow `N` connections at once")
	set.DurationVar(&config.IdleTimeout, "idle-timeout", defaultIdleTimeout,
		"end a session after this `TIME` without a key press")
	set.StringArrayVar(&urls, "live", nil,
		"read the server at this `URL`, once for all clients; repeat it for replicas")
	reading = a.addScrapeFlags(cmd)
	return cmd
}

func (a *app) runServe(ctx context.Context, config serve.Config, paths []string) error {
	switch {
	case config.AuthorizedKeys == "":
		return errors.New("serve needs --authorized-keys FILE, with the public keys that may connect")
	case config.MaxConnections < 1 || config.IdleTimeout <= 0:
		return errors.New("--max-connections and --idle-timeout must be above zero")
	case config.HostKey == "":
		folder, err := a.configFolder()
		if err != nil {
			return err
		}
		config.HostKey = filepath.Join(folder, "host_key")
	}
	a.serving = true
	s, err := a.open(ctx, paths, false)
	if err != nil {
		return err
	}
	defer s.close()
	if _, err := s.feed.Loaded(ctx); err != nil {
		return err
	}
	config.Log = slog.New(slog.NewTextHandler(a.Stderr, nil))
	config.Run = func(ctx context.Context, client *serve.Client) int {
		return Run(ctx, client.Args, Env{
			Stdin: client.Stdin, Stdout: client.Stdout, Stderr: client.Stderr, Environ: client.Environ,
			Width: client.Width, Height: client.Height, client: client, served: s.feed, watched: a.watched,
		})
	}
	server, err := serve.Listen(config)
	if err != nil {
		return err
	}
	return server.Serve(ctx)
}
