"""Runs random programs on both backends, and compares their values, their errors' lines and their final states."""

import re
import sys
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from playbench.compiler.passes import RefusedError
from playbench.compiler.runtime.arena import OUT_OF_MEMORY
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.loading.importing import import_sources
from playbench.engine.loading.interpreter_limits import impose_limits
from playbench.engine.loading.sources import Sources
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine
from playbench.errors import RulesError
from tests.compiler.fuzzing.grammar import PRELUDE
from tests.compiler.fuzzing.programs import Program

INPUTS = ((2, 1), (1, 3), (-3, 0), (0, 2))


def compare(seeds):
    """Gives a count of what happened, and a report of each program that was refused or that differs."""
    sources = {seed: Program(seed).source for seed in seeds}
    text = "\n\n".join(
        [PRELUDE, *sources.values(), f"def everything(): {', '.join(f'program_{seed}' for seed in seeds)}"]
    )
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        (path := Path(folder, "programs.py")).write_text(text)
        module = import_sources(Sources.read(path))
        impose_limits(module.everything)  # far quicker than one at a time
    counts, reports, lines = Counter(), [], text.splitlines()
    programs = {getattr(module, f"program_{seed}"): source for seed, source in sources.items()}
    layout = Layout(2, MoveNumbering([module.Take, module.Lay, module.Wait]), {})
    helpers = [module.start, module.shuffle_memory, module.digest, module.is_overgrown]
    try:
        compiled = CompiledMachine(module.Root(), layout, [*helpers, *programs])
    except RefusedError as error:
        return counts, [f"refused: {one.cause}\n{lines[one.place.line - 1]}" for one in error.refusals]
    interpreted = InterpretedMachine(module.Root(), layout)
    for program, source in programs.items():
        counts["programs"] += 1
        stories = [story(machine, module, program) for machine in (interpreted, compiled)]
        for (outcome, *_), expected, got in zip(*stories[:1], *stories, strict=True):
            counts["errors" if isinstance(outcome, str) else "values"] += 1
            if got[2] == OUT_OF_MEMORY:  # a stated limit, which the interpreter does not have
                counts["too large"] += 1
                break
            if expected[:2] != got[:2]:
                start = program.__code__.co_firstlineno
                reports.append(f"Python gives {expected}, and compiled code {got}, from line {start}:\n{source}")
                break
    del sys.modules[module.__name__]
    return counts, reports


def story(machine, module, program):
    machine.call(module.start)
    steps = []
    for number, arguments in enumerate(INPUTS):
        try:
            outcome, cause = machine.call(program, *arguments), ""
        except RulesError as error:
            outcome, cause = f"fails at line {error.place.line}", error.cause
            # Python 3.11 can put this down to the line before, so the variable is compared instead.
            if unset := re.search(r"variable '(\w+)' where|(\w+) has no value here", cause):
                outcome = f"{unset[1] or unset[2]} is unset"
        machine.call(module.shuffle_memory, number % 2)
        steps.append((outcome, machine.call(module.digest), cause))
        if machine.call(module.is_overgrown):
            machine.call(module.start)
    return steps
