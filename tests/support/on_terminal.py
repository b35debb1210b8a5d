"""Usage: on_terminal.py KEYS COMMAND...

Runs the command on a terminal of 24 rows by 80 columns, and prints what it wrote. A key is typed
each time that the command shows its prompt. Fails if the terminal is left without its echo.
"""

import os
import pty
import struct
import sys
from fcntl import ioctl
from termios import ECHO, TIOCSWINSZ, tcgetattr


def converse(terminal: int, keys: bytes) -> bytes:
    written = b""
    typed = 0
    while True:
        try:
            written += os.read(terminal, 65536)
        except OSError:  # the command has closed its end
            return written
        if typed < min(len(keys), written.count(b"q quit")):
            typed += os.write(terminal, keys[typed : typed + 1])


def main() -> int:
    child, terminal = pty.fork()
    if child == 0:
        ioctl(1, TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        os.execvp(sys.argv[2], sys.argv[2:])
    sys.stdout.buffer.write(converse(terminal, os.fsencode(sys.argv[1])).replace(b"\r", b""))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert tcgetattr(terminal)[3] & ECHO, "the terminal was left without echo"
    return status if status >= 0 else 128 - status


sys.exit(main())
