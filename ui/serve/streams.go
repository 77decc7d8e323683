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

// Write gives an explorer whose session has ended the grace to restore the terminal. What it draws is no
// sign that anybody is there.
func (o output) Write(text []byte) (int, error) {
	if !o.session.interactive.Load() {
		return o.print(text)
	}
	n := 0
	for chunk := range slices.Chunk(text, chunkSize) {
		if err := o.send(chunk); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}

// print fails as soon as the session ends, and leaves the command's turn to others meanwhile.
func (o output) print(text []byte) (n int, err error) {
	s := o.session
	s.pauseAnswer()
	for chunk := range slices.Chunk(text, chunkSize) {
		if err := s.ctx.Err(); err != nil {
			return n, err
		}
		if err := s.awaitReader(o.start(chunk, s.ctx.Done())); err != nil {
			return n, err
		}
		s.touch()
		n += len(chunk)
	}
	return n, s.resumeAnswer()
}

// send waits for a write until the session is cut off.
func (o output) send(chunk []byte) error {
	select {
	case err := <-o.start(chunk, o.session.cutOff):
		return err
	case <-o.session.cutOff:
		return io.ErrClosedPipe
	}
}

// start writes a copy of a chunk, once the write before it is done, and gives where the outcome will come.
func (o output) start(chunk []byte, giveUp <-chan struct{}) <-chan error {
	sent := make(chan error, 1)
	select {
	case <-giveUp:
		sent <- io.ErrClosedPipe
	case buffer := <-o.spare:
		buffer = append(buffer[:0], chunk...)
		o.session.background(func() {
			_, err := o.to.Write(buffer)
			o.spare <- buffer
			sent <- err
		})
	}
	return sent
}
