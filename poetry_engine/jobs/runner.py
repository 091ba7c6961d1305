"""Works through the queue, a process for each job, and ends when it is empty. It needs no app or terminal."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import Timeout

from poetry_engine.jobs import ledger
from poetry_engine.jobs.control import queue_lock
from poetry_engine.jobs.ledger import FAILED, INTERRUPTED, QUEUED, RUNNING, Job

_NICENESS = 10
_KILLED = "The job was killed, by hand or for want of memory."


def _give_way() -> None:
    """To a poet who is writing meanwhile. The jobs inherit all this."""
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICENESS))
    # Linux weighs a session as a whole, and otherwise kills the app first when memory runs out.
    for name, value in (("autogroup", _NICENESS), ("oom_score_adj", 1000)):
        with suppress(OSError):
            Path("/proc/self", name).write_text(str(value))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(max(1, cores // 2))))
    os.environ["TOKENIZERS_PARALLELISM"] = "false"


def _run(job: Job) -> None:
    job.folder.mkdir(exist_ok=True)
    with (job.folder / "log.txt").open("ab") as log:
        command = [sys.executable, "-m", "poetry_engine.jobs.worker", str(job.id)]
        code = subprocess.call(
            command, stdout=log, stderr=log, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
        )
    after = next((found for found in ledger.every() if found.id == job.id), None)
    if code and after and after.state == INTERRUPTED:
        ledger.update(job.id, (RUNNING,), state=INTERRUPTED, message=_KILLED)
    elif code and after and after.born == job.born:  # it never took the job, and would be tried for ever
        ledger.update(job.id, (QUEUED,), state=FAILED, message="The job could not start; see log.txt in its folder.")


def _waiting() -> list[Job]:
    return [job for job in ledger.every() if job.is_for_the_queue]


def main() -> None:
    _give_way()
    # A job queued just as the lock is let go is seen by the outer loop.
    with suppress(Timeout):
        while _waiting():
            with queue_lock().acquire(timeout=1):
                while waiting := _waiting():
                    if any(job.state == RUNNING for job in ledger.every()):
                        time.sleep(1)
                    else:
                        _run(waiting[0])


if __name__ == "__main__":
    main()
