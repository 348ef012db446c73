"""Run one student's notebook, and judge the answers that it defines."""

import ast
import contextlib
import re
import time

from nbclient.exceptions import CellTimeoutError, DeadKernelError

from course.commands.kernel import private_kernel
from course.exercises.judging import Verdict

GRACE = 5  # seconds for a last check, after the time limit has struck
# Nobody sees the figures, so they are not painted.
PREAMBLE = """import course
course.show = lambda description="": __import__("matplotlib.pyplot").pyplot.close()"""
JUDGE = """'{{0.status}}|{{0.message:.300}}'.format(
    __import__('course.exercises').exercises.find_exercise({name!r}).judge({variable}))"""


def run_submission(
    cells: list[str], names: list[str], seconds: float
) -> tuple[dict[str, Verdict], list[str]]:
    """A verdict for each exercise that the code defines, and what went wrong while running."""
    verdicts: dict[str, Verdict] = {}
    faults: list[str] = []
    with private_kernel() as runner:

        def judge(code: str, limit: float) -> None:
            for name in names:
                # The answer has the exercise's name, or whatever name was handed to the check.
                renamed = re.findall(rf"check\(\s*['\"]{name}['\"]\s*,\s*(\w+)\s*\)", code)
                for variable in dict.fromkeys([name] * (name in code) + renamed):
                    if verdicts.get(name) != Verdict("passed"):
                        output = runner.run(JUDGE.format(name=name, variable=variable), limit)
                        if output and output.output_type == "execute_result":
                            reply = ast.literal_eval(output.data["text/plain"])
                            verdicts[name] = Verdict(*reply.split("|", 1))

        runner.run(PREAMBLE, seconds)
        deadline, number = time.monotonic() + seconds, 0
        try:
            for number, source in enumerate(cells, 1):
                if time.monotonic() > deadline:
                    raise CellTimeoutError
                output = runner.run(source, deadline - time.monotonic())
                if output and output.output_type == "error":
                    faults.append(f"code cell {number}: {output.ename}: {output.evalue[:150]}")
                judge(source, deadline - time.monotonic())  # now, in case the kernel dies later
            judge("\n".join(cells), GRACE)  # an answer may need a helper from further down
        except DeadKernelError:
            faults.insert(0, f"the kernel died in code cell {number}")
        except CellTimeoutError:
            faults.insert(0, f"stopped after {seconds:g} s in code cell {number}")
            with contextlib.suppress(CellTimeoutError, DeadKernelError):
                runner.interrupt()
                judge(cells[number - 1], GRACE)  # it may define an answer before it hangs
    return verdicts, faults
