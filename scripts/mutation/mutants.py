"""Cosmic Ray's one-line changes, and two ways to put one into a process without touching its file."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

# The slips that a person might make. Others, such as `+` to `<<`, are too easily caught to tell us anything.
SLIPS = re.compile(
    r"core/(NumberReplacer|AddNot|ZeroIterationForLoop|Replace(True|False|And|Or|Break|Continue)With\w+"
    r"|ReplaceUnaryOperator_Delete_(Not|USub)|ReplaceBinaryOperator_(Add_Sub|Sub_Add|Mul_Add|FloorDiv_Mul)"
    r"|ReplaceComparisonOperator_(Eq_NotEq|NotEq_Eq|Lt_LtE|LtE_Lt|Gt_GtE|GtE_Gt|Is_IsNot|IsNot_Is))"
)
OPERATORS = {
    name: plugins.get_operator(name)() for name in sorted(plugins.operator_names()) if SLIPS.fullmatch(name)
}


def sites(path):
    """Return the operator, occurrence and line of every change that could be made to a file."""
    nodes = list(ast_nodes(get_ast(Path(path).read_text())))
    found = []
    for name, operator in OPERATORS.items():
        starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
        found += [(name, occurrence, line) for occurrence, (line, _) in enumerate(starts)]
    return found


def nested(code):
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from nested(each)


@dataclass
class Mutant:
    path: str
    operator: str
    occurrence: int
    line: int

    def __str__(self):
        return f"{self.path}:{self.line}: {self.changed.splitlines()[self.line - 1].strip()}"

    @cached_property
    def source(self):
        return Path(self.path).read_text()

    @cached_property
    def changed(self):
        return mutate_code(self.source, OPERATORS[self.operator], self.occurrence)

    @cached_property
    def traced_line(self):
        """The number of the line that a tracer reports. A constant of several lines has only its first."""
        lines = {line for code in nested(self.compiled(self.source)) for *_, line in code.co_lines() if line}
        return max(line for line in lines if line <= self.line)

    def is_python(self):
        """Cosmic Ray's changes to a walrus or a bare `*` don't compile."""
        try:
            self.compiled(self.changed)
        except SyntaxError:
            return False
        return True

    def names(self):
        """Return the constants, fields or function that the changed line helps to define."""
        names = []
        for node in ast.walk(ast.parse(self.source)):
            if isinstance(node, ast.stmt) and node.lineno <= self.line <= node.end_lineno:
                match node:
                    case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                        names.append(name)
                    case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if node.col_offset <= 4:
                        names += [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
        return names

    def compiled(self, source):
        return compile(source, str(Path(self.path).resolve()), "exec", dont_inherit=True)

    def can_be_swapped(self):
        """A skipped loop takes any comprehension with it, and then the functions no longer pair up."""
        before, after = (list(nested(self.compiled(each))) for each in (self.source, self.changed))
        return len(before) == len(after)

    def swap_into(self, functions):
        """Change functions that are already imported. This is right only for a line that no import runs."""
        before, after = nested(self.compiled(self.source)), nested(self.compiled(self.changed))
        swaps = dict(zip(before, after, strict=True))
        for function in functions[str(Path(self.path).resolve())]:
            function.__code__ = swaps[function.__code__]

    def await_import(self):
        """Have the module's first import load the changed code."""
        code, get_code = self.compiled(self.changed), SourceFileLoader.get_code

        def get_changed_code(loader, name):
            return code if loader.path == code.co_filename else get_code(loader, name)

        SourceFileLoader.get_code = get_changed_code
