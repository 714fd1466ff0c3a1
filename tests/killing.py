"""Running part of a test in a forked child, which is far quicker than a fresh interpreter."""

import os
import signal
import traceback


def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)


def in_child(action):
    """The child's exit code: 0 if the action returns, 1 if it raises, -9 if it calls ``die``."""
    if not (child := os.fork()):
        try:
            action()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
