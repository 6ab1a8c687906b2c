"""Long calls keep to their limits, let other threads run, and stop on Ctrl-C."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable

import pytest

import konane
from konane import InputError, LimitError, Position, Value

OPENING = Position("8x8").play("d5").play("e5")


@pytest.mark.parametrize(
    "call",
    [
        OPENING.value,
        OPENING.best_moves,
        lambda: OPENING.solve(threads=2),
        lambda: konane.census("6x6"),
        lambda: konane.hottest("5x5", seconds=None),
    ],
)
def test_another_thread_can_calculate_and_press_ctrl_c(call: Callable[[], object]) -> None:
    sums = []

    def meanwhile() -> None:
        sums.append(Value("+-1") + Value("+-1"))
        signal.raise_signal(signal.SIGINT)

    timer = threading.Timer(0.1, meanwhile)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    timer.join()
    assert sums == [0]
    assert Position(".xo.").value() == Value("*")


def test_a_limit_is_an_exception() -> None:
    with pytest.raises(LimitError, match="stopped"):
        OPENING.value(nodes=1000)
    with pytest.raises(LimitError, match="stopped"):
        OPENING.regions(seconds=0.01)
    with pytest.raises(InputError, match="seconds must be 0 or more"):
        OPENING.value(seconds=-1)


def test_the_cache_keeps_to_its_memory_and_remembers() -> None:
    before, position = konane.memory_limit(), Position("xoxox/oxoxo/x..ox/oxoxo/xoxox")
    konane.set_memory_limit(1)
    try:
        with pytest.raises(MemoryError, match="set_memory_limit"):
            Value("*3000 + {1|0}")
        with pytest.raises(LimitError, match="stopped"):
            OPENING.value(nodes=300_000)
    finally:
        konane.set_memory_limit(before)
    with pytest.raises(LimitError):
        position.value(nodes=1000)
    assert position.value() == position.value(nodes=1000) == 1


def run_python(program: str) -> tuple[int, str, str]:
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    return ran.returncode, ran.stdout, ran.stderr


def test_a_call_that_is_still_at_work_when_python_exits_ends_quietly() -> None:
    program = f"""
import threading, time, konane
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
konane.keeps_the_exit_waiting = Slow()
threading.Thread(target=konane.Position("{OPENING}").solve, daemon=True).start()
time.sleep(0.1)
"""
    assert run_python(program) == (0, "", "")


def test_the_default_threads_are_the_cores_that_the_process_may_use() -> None:
    program = """
import os, konane._arguments
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(konane._arguments.threads_or_cores(None))
"""
    assert run_python(program) == (0, "1\n", "")
