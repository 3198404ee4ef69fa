"""Runs seeded inputs through every target: `PYTHONPATH=tests python -m fuzzing 1000000`."""

import faulthandler
import random
import resource
import signal
import sys
import time
import traceback
from collections import Counter

import click
from fuzzing.targets import TARGETS

CPU_SECONDS = 5  # for each input
MEMORY_BYTES = 2 * 1024**3  # for the process
_TURNS = [target for target, share in TARGETS.items() for _ in range(share)]


class OutOfTime(BaseException):
    """Not an `Exception`, which the product would report and carry on from."""


def _out_of_time(*_):
    raise OutOfTime


def attempt(seed):
    """The seed alone decides the target and its input."""
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    # A loop in C code never sees that signal, so the system ends the process a little later.
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 2 * CPU_SECONDS, resource.RLIM_INFINITY))
    try:
        return _TURNS[seed % len(_TURNS)](random.Random(seed))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@click.command(help=__doc__)
@click.argument("count", type=int)
@click.option("--first", default=0, help="The first seed. With a count of 1, it repeats one input.")
@click.option("--only", multiple=True, type=click.Choice([target.__name__ for target in TARGETS]))
def main(count, first, only):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _out_of_time)
    faulthandler.enable()
    faulthandler.register(signal.SIGXCPU, chain=True)
    tried, reached, failed, seconds = Counter(), Counter(), Counter(), Counter()
    try:
        for seed in range(first, first + count):
            name, start = _TURNS[seed % len(_TURNS)].__name__, time.process_time()
            if only and name not in only:
                continue
            try:
                reached[name] += attempt(seed)
            except (Exception, OutOfTime) as error:
                failed[name] += 1
                place = traceback.extract_tb(error.__traceback__)[-1].name
                click.echo(traceback.format_exc() if count == 1 else f"seed {seed}: {name}: {place}: {error!r:.200}")
            tried[name] += 1
            seconds[name] += time.process_time() - start
    finally:
        for name, number in tried.items():
            click.echo(
                f"{name}: {number} inputs, {reached[name]} in full, {failed[name]} failed, {seconds[name]:.1f} s"
            )
    sys.exit(bool(failed))


main()
