package export

import (
	"bufio"
	"context"
	"io"
)

const bufferSize = 64 << 10

// output is where a format writes as it goes. After the first error, or the context's end, it takes
// no more, and a long loop should stop.
type output struct {
	ctx    context.Context
	buffer *bufio.Writer
	err    error
}

// writeTo runs some writing, and gives its first error.
func writeTo(ctx context.Context, w io.Writer, write func(*output)) error {
	out := &output{ctx: ctx, buffer: bufio.NewWriterSize(w, bufferSize)}
	write(out)
	if out.isOpen() {
		out.err = out.buffer.Flush()
	}
	return out.err
}

func (o *output) isOpen() bool {
	if o.err == nil {
		o.err = o.ctx.Err()
	}
	return o.err == nil
}

func (o *output) put(parts ...string) {
	for _, part := range parts {
		if o.err == nil {
			_, o.err = o.buffer.WriteString(part)
		}
	}
}

func (o *output) Write(data []byte) (written int, _ error) {
	if o.isOpen() {
		written, o.err = o.buffer.Write(data)
	}
	return written, o.err
}
