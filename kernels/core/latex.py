"""A kernel in LaTeX, as a notebook shows it: a line for the whole, and one for each kernel inside."""

import re
import unicodedata
from typing import Any

from kernels.core.closure import Exp, PolynomialOf, Power, Product, Scaled, Sum
from kernels.core.errors import brief
from kernels.core.kernel import Kernel
from kernels.core.names import is_built_in
from kernels.core.params import Matrix, Spec
from kernels.core.value import Value
from kernels.core.weights import Weight

_MOST_ENTRIES, _MOST_ROWS, _LONGEST_WORD = 6, 4, 60

# How tightly an expression holds together. It gets brackets where something tighter is needed.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)

# In a formula, k₁ is the kernel inside and φ₁ its feature map.
_INNER = re.compile(r"(?<![A-Za-z])(k|\\phi)_1(?!\d)")
_OWN_NAME = re.compile(r"^[kK](?=\(| ?=)")
# The library's rules that have no `formula`, and are not written in line.
_RULES = {
    "Modulated": r"k(x,x') = f(x)\, k_1(x,x')\, f(x')",
    "Normalized": r"k(x,x') = k_1(x,x') \big/ \sqrt{k_1(x,x)\, k_1(x',x')}",
    "Rescaled": r"k(x,x') = k_1\big((x - c)/s,\ (x' - c)/s\big)",
}

_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{} "} | {
    "\\": r"\backslash ",
    "^": r"\wedge ",
    "~": r"\sim ",
    "<": r"{\lt}",
    ">": r"{\gt}",
    "-": r"\text{-}",
    "ℓ": r"\ell ",
    "±": r"\pm ",
}
# LaTeX has a command for these. Unicode spells one of their names "lamda".
_ESCAPES |= {
    letter: f"\\{name.title() if letter.isupper() else name} "
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}


def latex(kernel: Kernel) -> str:
    """The formula and the values, without delimiters. Only a class's `formula` is taken as LaTeX."""
    sheet = _FormulaSheet()
    rows = sheet.rows(kernel, "")
    for number, inner in enumerate(sheet.numbered, start=1):  # the list grows meanwhile
        rows += sheet.rows(inner, f"_{{{number}}}")
    return r"\begin{array}{ll} " + r" \\ ".join(rows) + r" \end{array}"


class _FormulaSheet:
    """Writes rows, and numbers the kernels that they refer to."""

    def __init__(self) -> None:
        self.numbered: list[Kernel] = []

    def rows(self, kernel: Kernel, subscript: str) -> list[str]:
        if written := self._arithmetic(kernel):
            return [f"& k{subscript} = {written[0]}"]
        formula, values = _formula(type(kernel)), dict(kernel.declarations())
        inner = vars(kernel).get("kernel")
        if isinstance(inner, Kernel) and _INNER.search(formula):
            number = self._number(inner)
            formula = _INNER.sub(lambda match: f"{match[1]}_{{{number}}}", formula)
            del values["kernel"]
        if not _OWN_NAME.match(formula):
            formula = rf"k\colon\ {formula}" if formula else "k"
        settings = self._settings(kernel, values)
        rows = [rf"{_word(type(kernel).__name__)} & \displaystyle {formula[0]}{subscript}{formula[1:]}"]
        if formula == "k":
            return [rows[0] + (rf"\colon\quad {settings}" if settings else "")]
        return [*rows, rf"& \qquad {settings}"] if settings else rows

    def _number(self, kernel: Kernel) -> int:
        self.numbered.append(kernel)
        return len(self.numbered)

    def _operand(self, kernel: Kernel, needed: int) -> str:
        text, tightness = self._arithmetic(kernel) or (f"k_{{{self._number(kernel)}}}", _ATOM)
        return text if tightness >= needed else rf"\left({text}\right)"

    def _arithmetic(self, kernel: Any) -> tuple[str, int] | None:
        """A rule that is written in line. A subclass of one may compute something else, so it is not."""
        rule = type(kernel)
        if rule is Sum:
            return " + ".join(self._operand(part, _SUM) for part in kernel.parts), _SUM
        if rule is Product:
            return r" \cdot ".join(self._operand(part, _PRODUCT) for part in kernel.parts), _PRODUCT
        if rule is Scaled:
            return rf"{_number(kernel.scale)} \cdot {self._operand(kernel.kernel, _PRODUCT)}", _PRODUCT
        if rule is Power:
            return f"{self._operand(kernel.kernel, _ATOM)}^{{{kernel.exponent}}}", _POWER
        if rule is Exp:
            return rf"\exp\left({self._operand(kernel.kernel, _SUM)}\right)", _POWER
        if rule is PolynomialOf:
            base = self._operand(kernel.kernel, _ATOM)
            powers = ["", rf"\, {base}", *(rf"\, {base}^{{{i}}}" for i in range(2, len(kernel.coefficients)))]
            terms = (_number(a) + power for a, power in zip(kernel.coefficients, powers, strict=False))
            return " + ".join(terms), _SUM
        return None

    def _settings(self, owner: Value, specs: dict[str, Spec]) -> str:
        """A parameter goes by its symbol; by its name, if it is a kernel or shares the symbol."""
        symbols = [spec.symbol for spec in specs.values()]
        settings = []
        for name, spec in specs.items():
            value = vars(owner)[name]
            by_name = isinstance(value, Kernel) or not spec.symbol or symbols.count(spec.symbol) > 1
            shown = "I" if value is None and isinstance(spec, Matrix | Weight) else self._value(value)
            settings.append(f"{_word(name) if by_name else _symbol(spec.symbol)} = {shown}")
        return r",\quad ".join(settings)

    def _value(self, value: object) -> str:
        if isinstance(value, Kernel):
            return self._operand(value, _SUM)
        if isinstance(value, Value):
            return rf"{_word(type(value).__name__)}\left({self._settings(value, value.declarations())}\right)"
        if isinstance(value, int | float) and not isinstance(value, bool):
            return _number(value)
        if not isinstance(value, tuple):
            return _word(value if isinstance(value, str) else getattr(value, "__name__", brief(value)))
        if value and all(isinstance(row, tuple) for row in value):
            if len(value) > _MOST_ROWS:
                return rf"{len(value)} \times {len(value[0])}\ \mathrm{{matrix}}"
            rows = r" \\ ".join(" & ".join(map(self._value, row)) for row in value)
            return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
        more = [r"\dots"] if len(value) > _MOST_ENTRIES else []
        return "(" + r",\ ".join([*map(self._value, value[:_MOST_ENTRIES]), *more]) + ")"


def _formula(cls: type) -> str:
    """A subclass of your own that writes methods does not inherit a formula, which they may have changed."""
    for base in cls.__mro__:
        if formula := vars(base).get("formula") or (is_built_in(base) and _RULES.get(base.__name__)):
            return formula if isinstance(formula, str) else ""
        methods = [name for name, member in vars(base).items() if callable(member) and name[:2] != "__"]
        if methods and not is_built_in(base):
            break
    return ""


def _number(value: float) -> str:
    mantissa, _, exponent = (str(value) if isinstance(value, int) else f"{value:.6g}").partition("e")
    if not exponent:
        return mantissa.replace("inf", r"\infty")
    return ("" if mantissa == "1" else rf"{mantissa} \times ") + f"10^{{{int(exponent)}}}"


def _symbol(symbol: str) -> str:
    """One letter, with any raised or lowered signs after it as in σ² or wₚ. Anything else is a word."""
    scripts = {"<super>": "", "<sub>": ""}
    for sign in symbol[1:]:
        place = unicodedata.decomposition(sign).partition(" ")[0]
        if place not in scripts:
            return _word(symbol)
        scripts[place] += _escaped(unicodedata.normalize("NFKC", sign))
    marked = zip("^_", scripts.values(), strict=True)
    return _escaped(symbol[0]) + "".join(f"{mark}{{{signs}}}" for mark, signs in marked if signs)


def _word(text: str) -> str:
    """Text, upright. It is set in math mode, where MathJax and KaTeX read the same escapes."""
    shown = text if len(text) <= _LONGEST_WORD else f"{text[:_LONGEST_WORD]}..."
    return rf"\mathrm{{{_escaped(shown)}}}"


def _escaped(text: str) -> str:
    signs = (sign if sign.isprintable() else " " for sign in text)
    return "".join(_ESCAPES.get(sign, sign) for sign in signs)
