package serve

import (
	"io"
	"slices"
)

// chunkSize is the largest SSH packet that clients take. Each one that is taken shows that the client reads.
const chunkSize = 32 << 10

// input counts each key press as activity.
type input struct{ session *session }

func (in input) Read(buffer []byte) (int, error) {
	n, err := in.session.Read(buffer)
	if n > 0 {
		in.session.touch()
	}
	return n, err
}

// output is a stream to the client that can be given up. The library's own blocks for as long as the client likes.
type output struct {
	session *session
	to      io.Writer
	// spare holds the stream's one buffer, unless a write is under way.
	spare chan []byte
}

func newOutput(s *session, to io.Writer) output {
	o := output{session: s, to: to, spare: make(chan []byte, 1)}
	o.spare <- nil
	return o
}

// Write fails as soon as a printed command's session ends. An explorer has the grace to restore the terminal,
// and what it draws is no sign that anybody is there.
func (o output) Write(text []byte) (n int, err error) {
	s := o.session
	for chunk := range slices.Chunk(text, chunkSize) {
		if s.interactive.Load() {
			err = o.send(chunk, s.cutOff)
		} else if err = o.send(chunk, s.ctx.Done()); err == nil {
			s.touch()
		}
		if err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}

// send writes a copy of a chunk, which may still be on its way if the wait is given up.
func (o output) send(chunk []byte, giveUp <-chan struct{}) error {
	var buffer []byte
	select {
	case <-giveUp:
		return io.ErrClosedPipe
	default:
	}
	select {
	case <-giveUp:
		return io.ErrClosedPipe
	case buffer = <-o.spare:
	}
	buffer = append(buffer[:0], chunk...)
	sent := make(chan error, 1)
	o.session.background(func() {
		_, err := o.to.Write(buffer)
		o.spare <- buffer
		sent <- err
	})
	select {
	case <-giveUp:
		return io.ErrClosedPipe
	case err := <-sent:
		return err
	}
}
