"""Makes the one-token faults of a shader. It reads tokens, and leaves the grammar to the driver."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from domain import Subject


@dataclass(frozen=True)
class Mutant:
    kind: str
    start: int
    end: int
    new: str

    def apply(self, text: str) -> str:
        return text[:self.start] + self.new + text[self.end:]


NUMBER = r"(?<![\w.])(?:\d+\.\d*|\.\d+|\d+)(?:e-?\d+)?(?![\w.])"

# A word may become any other of its row.
OPCODES = ["ADD SUB MUL", "MIN MAX", "SGE SLT", "DP3 DP4 DPH", "XPD MUL", "DST MUL", "MAD LRP CMP",
           "MOV ABS", "FLR FRC MOV", "LIT MOV", "RCP RSQ", "EX2 LG2", "SIN COS", "TEX TXP"]
FUNCTIONS = ["min max", "floor ceil fract", "sin cos", "exp exp2", "log2 log", "exp2 log2",
             "sqrt inversesqrt", "abs sign", "normalize abs", "dot distance", "step max", "mod min",
             "pow max", "mix clamp smoothstep", "reflect cross", "all any",
             "lessThan lessThanEqual greaterThan"]
OPERATORS = {"operator": ["+ -", "* /", "+ *", "+= -= =", "*= /= =", "&& ||"],
             "comparison": ["< <= >", "> >= <", "== !=", "== >=", "== <="]}


def alternatives(word: str, rows: Iterable[str]) -> list[str]:
    return sorted({other for row in rows if word in row.split() for other in row.split()} - {word})


def blank(text: str, pattern: str) -> str:
    """Turns what matches into spaces, so that every offset stays."""
    return re.sub(pattern, lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def other_numbers(number: str, is_whole: bool) -> list[str]:
    if is_whole:
        return [str(value) for value in (int(number) + 1, int(number) - 1) if value >= 0]
    value = float(number)
    return [repr(float(f"{other:.9g}"))
            for other in ((value * 2, value * 0.9, value + 1) if value else (1, 0.1))]


def other_components(letters: str, alphabet: str) -> Iterator[str]:
    for i, letter in enumerate(letters):
        for other in alphabet.replace(letter, ""):
            yield letters[:i] + other + letters[i + 1:]
    if len(letters) > 1 and letters[0] != letters[1]:
        yield letters[1] + letters[0] + letters[2:]


def alphabet_of(letters: str) -> str:
    return next(each for each in ("xyzw", "rgba", "stpq") if letters[0] in each)


def replacements(kind: str, match: re.Match[str], group: int, news: Iterable[str]) -> list[Mutant]:
    return [Mutant(kind, match.start(group), match.end(group), new) for new in news]


def within(code: str, span: tuple[int, int], pattern: str) -> Iterator[re.Match[str]]:
    return re.compile(pattern).finditer(code, *span)


def assembly_numbers(code: str, span: tuple[int, int]) -> Iterator[Mutant]:
    """Indices change only to others that the program has, but for a texture's unit."""
    for number in within(code, span, NUMBER):
        array = re.search(r"([\w.]+)\[$", code[:number.start()])
        if array:
            used = set(re.findall(rf"{re.escape(array[1])}\[(\d+)\]", code)) - {number[0]}
            if array[1] == "texture":
                yield from replacements("texture", number, 0, sorted(used) or [str(int(number[0]) + 1)])
            else:
                yield from replacements("variable", number, 0, sorted(used))
        else:
            is_offset = code[number.end()] == "]"
            yield from replacements("constant", number, 0, other_numbers(number[0], is_offset))


def assembly_instruction(code: str, statement: re.Match[str], names: list[str]) -> Iterator[Mutant]:
    opcode, span = statement[1], statement.span(3)
    yield Mutant("dropped", statement.start(), statement.end(), "")
    yield from replacements("opcode", statement, 1, alternatives(opcode, OPCODES))
    if code.startswith("!!ARBfp"):
        yield from replacements("saturate", statement, 2, [] if opcode == "KIL" else
                                ["" if statement[2] else "_SAT"])
    for target in within(code, span, r"\b(2D|RECT|CUBE)$"):
        yield from replacements("texture", target, 1, alternatives(target[1], ["2D RECT", "2D CUBE"]))
    operands = within(code, span, r"(-?)((?:[a-z]\w*(?:\[[^]]*\])?\.)*?[a-z]\w*(?:\[[^]]*\])?)"
                                  r"((?:\.[xyzwrgba]{1,4})?)(?=\s*(?:,|$))")
    for i, operand in enumerate(operands):
        letters = operand[3][1:]
        if operand[2].startswith("texture["):
            continue
        if opcode == "SWZ" and i > 1:
            yield from replacements("swizzle", operand, 2, other_components(operand[2], "xyzw"))
        if operand[2] in names and not (opcode == "SWZ" and i > 1):
            yield from replacements("variable", operand, 2, (n for n in names if n != operand[2]))
        if i == 0 and opcode != "KIL":
            whole = alphabet_of(letters or "x")
            masks = ("".join(c for c in whole if (c in (letters or whole)) != (c == flipped))
                     for flipped in whole)
            yield from replacements("write mask", operand, 3, ("." + mask for mask in masks if mask))
            continue
        yield from replacements("sign", operand, 1, ["" if operand[1] else "-"])
        if opcode != "SWZ":
            swizzles = other_components(letters or "xyzw", alphabet_of(letters or "x"))
            yield from replacements("swizzle", operand, 3, ("." + each for each in swizzles))


def assembly_mutants(text: str) -> Iterator[Mutant]:
    code = blank(text, r"#.*")
    names = re.findall(r"\b(?:ATTRIB|PARAM) (\w+) =", code)
    names += [name for row in re.findall(r"\bTEMP ([^;]*);", code) for name in re.findall(r"\w+", row)]
    for statement in re.finditer(r"\b(?:PARAM|ATTRIB) \w+ =([^;]*);", code):
        yield from assembly_numbers(code, statement.span(1))
    for statement in re.finditer(r"(?m)^([A-Z][A-Z0-9]{2})((?:_SAT)?) ([^;]*);", code):
        yield from assembly_numbers(code, statement.span(3))
        yield from assembly_instruction(code, statement, names)


TYPE = r"(?:float|int|bool|[ib]?vec[234]|mat[234]|sampler\w+)"


def glsl_variables(code: str) -> Iterator[Mutant]:
    """A name becomes another of its type, which is global or declared before it in its function."""
    functions = [m.span() for m in re.finditer(r"(?ms)^\w[^;{}]*\)\s*^\{.*?^\}", code)]
    declared = list(re.finditer(rf"\b({TYPE}) (\w+)\b(?!\()(\[?)", code))
    for span in functions:
        visible = [d for d in declared if span[0] <= d.start() < span[1]
                   or not any(start <= d.start() < end for start, end in functions)]
        for use in within(code, span, r"(?<![.\w])[a-z]\w*"):
            types = {d[2]: (d[1], d[3]) for d in visible if d.end() < use.start()}
            if use[0] not in types or any(d.start(2) == use.start() for d in visible):
                continue
            is_sampler = types[use[0]][0].startswith("sampler")
            others = (name for name, kind in types.items() if kind == types[use[0]] and name != use[0])
            yield from replacements("texture" if is_sampler else "variable", use, 0, others)
            is_target = re.match(r"(\.\w+)?\s*[-+*/]?=[^=]", code[use.end():])
            if not (is_sampler or is_target or types[use[0]][0] == "bool" or code[use.start() - 1] == "-"):
                yield Mutant("sign", use.start(), use.start(), "-")


def glsl_swizzles(code: str) -> Iterator[Mutant]:
    for swizzle in re.finditer(r"(?<=[\w)\]])\.([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})\b", code):
        letters = swizzle[1]
        owner = re.search(r"\w*$", code[:swizzle.start()])
        size = re.search(rf"vec(\d) {owner[0]}\b", code) if owner and owner[0] else None
        others = other_components(letters, alphabet_of(letters)[:int(size[1]) if size else 4])
        if re.match(r"\s*[-+*/]?=[^=]", code[swizzle.end():]):
            yield from replacements("write mask", swizzle, 1,
                                    (mask for mask in others if len(set(mask)) == len(mask)))
        else:
            yield from replacements("swizzle", swizzle, 1, others)


def glsl_tokens(code: str) -> Iterator[Mutant]:
    for number in re.finditer(NUMBER, code):
        if not re.search(rf"{TYPE}( \w+)?\[$", code[:number.start()]):
            yield from replacements("constant", number, 0, other_numbers(number[0], number[0].isdigit()))
    for operator in re.finditer(r"(?<=\s)(?:[-+*/<>=!]=|[-+*/<>]|&&|\|\|)(?=\s)", code):
        for kind, rows in OPERATORS.items():
            yield from replacements(kind, operator, 0, alternatives(operator[0], rows))
    for minus in re.finditer(r"-(?=[\w(])", code):
        yield from replacements("sign", minus, 0, [""])
    for call in re.finditer(r"\b(\w+)\(", code):
        yield from replacements("function", call, 1, alternatives(call[1], FUNCTIONS))
    for statement in re.finditer(r"(?m)^ +([\w.\[\]]+ [-+*/]?= [^;]*|discard|break|continue);", code):
        yield from replacements("dropped", statement, 1, [""])
    yield from glsl_variables(code)
    yield from glsl_swizzles(code)


def glsl_mutants(text: str) -> Iterator[Mutant]:
    """A loop's header keeps its counter and its direction, so that every loop still ends."""
    code = blank(text, r"//.*|#.*")
    header = r"\bfor \([^)]*\)"
    for loop in re.finditer(header, code):
        for number in within(code, loop.span(), NUMBER):
            yield from replacements("loop bound", number, 0, other_numbers(number[0], True))
        for test in within(code, loop.span(), r"<=?"):
            yield from replacements("loop bound", test, 0, alternatives(test[0], ["< <="]))
    yield from glsl_tokens(blank(code, r"(?<=\bfor \(int \w )[^)]*"))


def choose_mutants(subject: Subject, seed: int, count: int) -> list[Mutant]:
    """Takes the kinds in turn, so that a rare kind is not lost among the swizzles. A larger count
    only adds to the list."""
    chance = random.Random(f"{seed} {subject.name}")
    kinds: dict[str, list[Mutant]] = defaultdict(list)
    found = (assembly_mutants if subject.is_assembly else glsl_mutants)(subject.text)
    for mutant in dict.fromkeys(found):
        kinds[mutant.kind].append(mutant)
    piles = [chance.sample(pile, len(pile)) for pile in kinds.values()]
    chance.shuffle(piles)
    return [mutant for turn in zip_longest(*piles) for mutant in turn if mutant][:count]
