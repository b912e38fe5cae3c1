"""Makes random programs in the subset."""

import re
from random import Random

from tests.compiler.fuzzing.grammar import ACTIONS, ATOMS, FIELDS, FORMS

HOLE = re.compile(r"<(=?)([a-z]+)((?: \w+:\w+)*)>")
KEPT = [kind for kind in ATOMS if kind not in ("index", "small", "bound", "each")]
SIZED = ("str", "ints", "strs", "grid", "units", "row", "pairs", "cards")


def options(text):
    return [option.strip() for option in text.split(";")]


class Program:
    """One function of a root and two numbers. It returns a digest of its variables."""

    def __init__(self, seed):
        self.random, self.names = Random(seed), 0
        variables = {}
        body = self.block(variables, self.random.randint(2, 4), 0, in_loop=False)
        lines = ["s, fuel = root.s, 0", *body, f"return stir(fuel, ({''.join(f'{name}, ' for name in variables)}))"]
        self.source = "\n    ".join([f"def program_{seed}(root, a, b):", *lines]) + "\n"

    def pick(self, text):
        return self.random.choice(options(text))

    def fill(self, form, variables, depth, before):
        def one(hole):
            inner = variables | dict(pair.split(":") for pair in hole[3].split())
            return (
                self.target(hole[2], variables, before) if hole[1] else self.expression(hole[2], inner, depth, before)
            )

        return HOLE.sub(one, form)

    def expression(self, kind, variables, depth, before):
        known = [name for name, held in variables.items() if held == kind]
        if depth > 0 and kind in FORMS and self.random.random() < 0.75:
            form = self.pick(FORMS[kind])
            if ":=" not in form or depth == 2:  # Python allows none inside a comprehension's source
                return f"({self.fill(form, variables, depth - 1, before)})"
        atom = self.random.choice(known) if known and self.random.random() < 0.6 else self.pick(ATOMS[kind])
        return f"({atom})" if atom and kind != "bound" else atom

    def target(self, kind, variables, before):
        known = [name for name, held in variables.items() if held == kind and name.startswith("v")]
        if kind in FIELDS and (not known or self.random.random() < 0.5):
            return self.fill(self.pick(FIELDS[kind]), variables, 0, before)
        if known:
            return self.random.choice(known)
        name = self.new_name()
        before.append((name, kind, self.pick(ATOMS[kind])))
        return name

    def new_name(self):
        self.names += 1
        return f"v{self.names}"

    def line(self, form, variables, depth=2):
        """With the lines that make the variables which it needs."""
        before = []
        text = self.fill(form, variables, depth, before)
        variables |= {name: kind for name, kind, _ in before}
        return [*(f"{name} = {value}" for name, _, value in before), text]

    def block(self, variables, size, depth, *, in_loop):
        return [line for _ in range(size) for line in self.statement(variables, depth, in_loop)]

    def inner(self, variables, depth, *, in_loop, first=()):
        seen = variables if self.random.random() < 0.2 else dict(variables)  # so some are read while they are unset
        lines = [*first, *self.block(seen, self.random.randint(1, 2), depth + 1, in_loop=in_loop)]
        return [f"    {line}" for line in lines]

    def statement(self, variables, depth, in_loop):
        chance = self.random.random() * (1 if depth < 2 else 0.72)
        if chance < 0.25:
            kind, name = self.random.choice(KEPT), self.new_name()
            lines = self.line(f"{name} = <{kind}>", variables)
            variables[name] = kind
            return lines
        if chance < 0.4:
            kind = self.random.choice([*FIELDS, *variables.values()])
            return self.guarded(f"<={kind}> = <{kind}>", variables, 2)
        if chance < 0.68:
            return self.guarded(self.pick(ACTIONS), variables, 1)
        if chance < 0.72:
            leave = self.random.choice(["break", "continue"]) if in_loop else "return 7"
            return self.line(f"if <bool>: {leave}", variables, 1)
        if chance < 0.82:
            lines = self.line("if <bool>:", variables) + self.inner(variables, depth, in_loop=in_loop)
            return lines + (["else:", *self.inner(variables, depth, in_loop=in_loop)] if chance < 0.77 else [])
        return self.loop(variables, depth, in_loop) if chance < 0.96 else self.closure(variables)

    def guarded(self, form, variables, depth):
        """So that nothing doubles again and again."""
        lines = self.line(form, variables, depth)
        grown = re.match(r"(v\d+|s\.\w+)(?=( [+*]?= |\.extend))", lines[-1])
        is_sized = grown and form.partition(">")[0][2:] in SIZED
        return [*lines, f"assert len({grown[1]}) < 40"] if is_sized else lines

    def loop(self, variables, depth, in_loop):
        name, name2 = self.new_name(), self.new_name()
        header, own = self.random.choice(
            [
                (f"for {name} in <each>:", {name: "int"}),
                (f"for {name}, {name2} in <pairs>:", {name: "int", name2: "int"}),
                (f"for {name}, {name2} in <stock>.items():", {name: "str", name2: "int"}),
                (f"for {name} in <units>:", {name: "unit"}),
                (f"for {name} in <grid>:", {name: "ints"}),
                ("while <bool>:", {}),
            ]
        )
        lines = self.line(header, variables, 1)
        lines += self.inner(variables | own, depth, in_loop=True, first=["fuel += 1", "if fuel > 4: break"])
        return lines + (["else:", *self.inner(variables, depth, in_loop=in_loop)] if self.random.random() < 0.3 else [])

    def closure(self, variables):
        count, name = self.new_name(), f"inner{self.names}"
        variables[count] = "int"
        *before, last = self.line("    return <int x:int>", variables, 1)
        lines = [f"{count} = a", *before, f"def {name}(x):", f"    nonlocal {count}", f"    {count} += x", last]
        return lines + self.line(f"<=int> = {name}(<int>) - {name}({count})", variables, 1)
