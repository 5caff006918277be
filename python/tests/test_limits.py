import _thread
import signal
import threading

import pytest

import minolab

ENDLESS = {"queue": "IOLJSZT" * 3}


def test_a_limit_ends_a_search_with_its_best_so_far():
    report = minolab.tetris.perft(**ENDLESS, time_limit=0.05)
    assert (report.complete, report.stopped) == (False, "time-limit")


def test_python_runs_during_a_search_and_ctrl_c_ends_it():
    # A program started in the background inherits a Ctrl-C that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is Python code, so it fires only if the search has let go of the interpreter.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(minolab.Interrupted) as interrupt:
        minolab.tetris.perft(**ENDLESS, time_limit=60)
    assert interrupt.value.report.stopped == "cancelled"
    assert isinstance(interrupt.value, KeyboardInterrupt)
