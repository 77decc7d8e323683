"""Runs a program on a pseudo-terminal, for the scripts beside this file."""

import fcntl
import os
import pathlib
import select
import struct
import subprocess
import termios
import time

PROJECT = pathlib.Path(__file__).resolve().parent.parent


def program(scratch):
    """Gives the sweepscope named by PROGRAM, or else builds one."""
    if "PROGRAM" in os.environ:
        return os.environ["PROGRAM"]
    subprocess.run(["go", "build", "-o", scratch, "."], cwd=PROJECT, check=True)
    return f"{scratch}/sweepscope"


class Terminal:
    def __init__(self, command, columns, rows, home):
        self.fd, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = dict(PATH=os.environ["PATH"], HOME=home, LANG="C.UTF-8", TERM="xterm-256color", COLORTERM="truecolor")
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment, cwd=home, start_new_session=True)
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, patience):
        """Gives the next output, or nothing if none comes within some seconds."""
        return os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], patience)[0] else b""

    def wait_for(self, text):
        """Gives the output up to and including some text."""
        output = b""
        while text not in output:
            if not (more := self.read(120)):
                raise SystemExit(f"{self.process.args} never showed {text}")
            output += more
        return output

    def settle(self, quiet=0.3):
        """Gives the output until there is a pause."""
        return b"".join(iter(lambda: self.read(quiet), b""))

    def press(self, keys):
        os.write(self.fd, keys)
