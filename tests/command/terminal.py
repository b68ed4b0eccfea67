import fcntl
import os
import pty
import signal
import struct
import subprocess
import termios
from contextlib import suppress


def heed_ctrl_c():
    """For `preexec_fn`. A shell starts a background job with Ctrl-C ignored, and children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    """A command whose output goes to a pseudo-terminal."""

    def __init__(self, words, columns=80, **environment):
        self.screen, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        env = {**inherited, "TERM": "xterm", **environment}
        self.process = subprocess.Popen(words, stdout=theirs, stderr=theirs, env=env, preexec_fn=heed_ctrl_c)
        os.close(theirs)

    def read(self, until=None):
        """All that is shown until the command ends, or until some words are."""
        shown = b""
        with suppress(OSError):
            while not (until and until.encode() in shown):
                shown += os.read(self.screen, 65536)
        return shown.decode().replace("\r\n", "\n")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)
