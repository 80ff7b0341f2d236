"""click's complaints about a command line, in French.

They are worded from the error's type and fields, as click's sentences change between versions.
"""

import click
from click.types import FloatParamType, IntParamType

from grader.errors import did_you_mean


def in_french(error: click.UsageError, ctx: click.Context, typed: list[str]) -> str:
    """`typed` holds the words that follow the command's name."""
    match error:
        case click.NoSuchOption():
            known = [name for one in ctx.command.get_params(ctx) for name in one.opts]
            name = error.option_name
            return f"L'option {name} n'existe pas.{did_you_mean(name, known)}"
        case click.MissingParameter(param=click.Parameter() as missing):
            return f"Il manque {_name(missing)}."
        case click.BadParameter(param=click.Parameter() as wrong):
            return _bad_value(wrong, ctx, typed) or error.message
        case click.BadOptionUsage():
            flags = [one for one in ctx.command.params if getattr(one, "is_flag", False)]
            is_flag = any(error.option_name in one.opts for one in flags)
            needs = "ne prend pas de valeur" if is_flag else "attend une valeur"
            return f"L'option {error.option_name} {needs}."
    if isinstance(ctx.command, click.Group):
        return "Il manque la commande."
    _, extra, _ = ctx.command.make_parser(ctx).parse_args(typed)
    return f"Arguments en trop : {' '.join(extra)}." if extra else error.message


def _name(parameter: click.Parameter) -> str:
    if isinstance(parameter, click.Option):
        return f"l'option {parameter.opts[0]}"
    return f"l'argument {parameter.human_readable_name.strip('[].')}"


def _bad_value(parameter: click.Parameter, ctx: click.Context, typed: list[str]) -> str:
    given = ctx.command.make_parser(ctx).parse_args(typed)[0].get(parameter.name or "")
    for value in given if isinstance(given, list | tuple) else [given]:
        try:
            parameter.type(value, parameter, ctx)
        except click.BadParameter:
            expected = _expected(parameter.type)
            return f"« {value} » ne convient pas : {_name(parameter)} attend {expected}."
    return ""


def _expected(kind: object) -> str:
    match kind:
        case click.Choice():
            return " ou ".join(map(str, kind.choices))
        case click.Path():
            names = ["un fichier"] * kind.file_okay + ["un dossier"] * kind.dir_okay
            return " ou ".join(names) + (" existant et lisible" if kind.exists else "")
        case IntParamType() | FloatParamType():
            limits = [
                f"{signs[getattr(kind, f'{end}_open')]} {limit}"
                for end, signs in (("min", "≥>"), ("max", "≤<"))
                if (limit := getattr(kind, end, None)) is not None
            ]
            number = "un entier" if isinstance(kind, IntParamType) else "un nombre"
            return f"{number} {' et '.join(limits)}".strip()
    return "une autre valeur"
