"""`odds simulate`, which at a terminal may use many processes and be stopped early."""

from odds.answers.question import question
from odds.answers.simulate import SimulateQuestion
from odds.cli.commands import Parallel, command, random_seed
from odds.cli.output import Output


@question
class SimulationRun(Parallel, SimulateQuestion):
    __doc__ = SimulateQuestion.__doc__

    seed: int = random_seed()


@command(SimulationRun)
def simulate(asked: SimulationRun, out: Output) -> None:
    from odds.simulation.run import Interrupted

    found = None
    try:
        report = asked.report(found := asked.simulate(asked.jobs, asked.scheduler))
    except KeyboardInterrupt as stop:
        if found := stop.simulation if isinstance(stop, Interrupted) else found:
            out.send(asked.report(found, compared=False))
        raise
    out.send(report)
