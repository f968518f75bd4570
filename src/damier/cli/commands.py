"""Declaring a command whose flags come from `Options` dataclasses."""

import inspect
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

import typer

from damier.cli.console import (
    complain,
    showing_notices,
    showing_progress,
    user_language,
)
from damier.cli.help import TranslatedCommand, TranslatedGroup, help_text
from damier.core.errors import DamierError, flag
from damier.core.language import Phrase, _
from damier.core.notices import notify
from damier.core.options import Option, Options, lang_option, option
from damier.core.seeds import choose_seed
from damier.core.values import Choice, Flag

Command = Callable[..., int | None]
Seeded = TypeVar("Seeded", bound=Options)

log = logging.getLogger(__name__)


def new_app(
    summary: Phrase, group: type[TranslatedGroup] = TranslatedGroup
) -> typer.Typer:
    """Return an empty group of commands."""
    return typer.Typer(
        cls=group,
        help=help_text(summary),
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


def command(
    app: typer.Typer,
    summary: Phrase,
    name: str | None = None,
    without: Collection[str] = (),
    **annotations: Any,
) -> Callable[[Command], Command]:
    """Add a function to an app; what it returns is the exit status.

    A parameter annotated with an `Options` class becomes that class's flags, and
    classes share a flag whose name and sort they share; otherwise it is the first
    one's. `annotations` replace the function's own. `without` hides the flags of
    those names. Every command takes `--lang` and `--verbose`; a parameter named
    `lang` receives the language.
    """

    def register(function: Command) -> Command:
        function.__annotations__ |= annotations
        parameters = inspect.signature(function).parameters
        groups = {
            key: parameter.annotation
            for key, parameter in parameters.items()
            if inspect.isclass(parameter.annotation)
            and issubclass(parameter.annotation, Options)
        }
        own = {
            key: parameter.replace(kind=parameter.KEYWORD_ONLY)
            for key, parameter in parameters.items()
            if key not in {*groups, *without, "lang"}
        }
        declared: dict[str, Option] = {}
        for group in groups.values():
            declared |= {k: v for k, v in group.declared().items() if k not in declared}
        flags = {
            key: _flag(key, each)
            for key, each in declared.items()
            if key not in {*own, *without}
        }
        flags |= {key: _flag(key, each) for key, each in _COMMON.items()}

        def run(**values: Any) -> int | None:
            lang = user_language()
            try:
                lang = values["lang"] = _Common(values["lang"] or lang).lang
                if values["verbose"]:
                    _log_to_stderr()
                arguments = {
                    key: values[key] for key in parameters if key in {*own, "lang"}
                }
                with showing_notices(lang), showing_progress(lang):
                    for key, group in groups.items():
                        given = {
                            name: values[name]
                            for name, each in group.declared().items()
                            if name in flags
                            and each.value_type == declared[name].value_type
                        }
                        arguments[key] = group(**given)
                    log.info("running %s", name or function.__name__)
                    return function(**arguments)
            except DamierError as error:
                complain(error.render(lang))
            except MemoryError:
                complain(_("there is not enough memory for this").render(lang))
            except BrokenPipeError:
                return 0  # Whoever was reading has seen enough.
            return 2

        everything = [*own.values(), *flags.values()]
        run.__signature__ = inspect.Signature(everything)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in everything}
        app.command(
            name or function.__name__, cls=TranslatedCommand, help=help_text(summary)
        )(run)
        return function

    return register


def seeded(options: Seeded) -> Seeded:
    """Return options with a seed, and show the seed if it had to be drawn."""
    if vars(options)["seed"] is not None:
        return options
    drawn: dict[str, Any] = {"seed": choose_seed(None)}
    notify(_("seed {seed}", **drawn))
    return replace(options, **drawn)


@dataclass(frozen=True)
class _Common(Options):
    lang: str = lang_option()
    verbose: bool = option(False, Flag(), _("Verbose"), _("Log what is being done."))


_COMMON = _Common.declared()


def _flag(name: str, option: Option) -> inspect.Parameter:
    """Return the parameter that Typer reads; conversion is left to `Options`."""
    text = [option.help]
    annotation: Any
    if isinstance(option.value_type, Flag):
        annotation, default = (
            Annotated[bool, typer.Option(flag(name), help=help_text(*text))],
            False,
        )
    else:
        if isinstance(option.value_type, Choice):
            text.append(
                _("One of: {names}.", names=", ".join(option.value_type.labels))
            )
        if option.default not in (None, "") and name != "lang":
            text.append(
                _("Default: {value}.", value=option.value_type.spell(option.default))
            )
        info = typer.Option(
            flag(name), help=help_text(*text), metavar=option.value_type.metavar
        )
        annotation, default = Annotated[str | None, info], None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _log_to_stderr() -> None:
    logging.basicConfig(format="%(relativeCreated)6d ms  %(name)s: %(message)s")
    logging.getLogger("damier").setLevel(logging.DEBUG)
