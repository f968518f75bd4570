"""The keys of an escape game's recipe, and of each of its sections."""

from dataclasses import dataclass

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options, lang_option, option, plain_option, seed_option
from damier.core.values import Words
from damier.picture.fonts import check_characters
from damier.picture.pages import paper_option
from damier.play.offline.page import hints_option


@dataclass(frozen=True)
class PrintableText(Words):
    """A user's text, which must be printable. Its lines are kept."""

    def convert(self, value: object) -> str:
        """Return the text without stray spaces. A code may be given as a number."""
        text = super().convert(str(value) if type(value) is int else value)
        lines = [line.expandtabs(1).strip() for line in text.strip().splitlines()]
        check_characters("".join(lines), bold=True)
        return "\n".join(lines)


@dataclass(frozen=True)
class EscapeOptions(Options):
    """What holds for the whole game."""

    title: str = option("", PrintableText(120), _("Title"), _("The name of the game."))
    ending: str = option(
        "", PrintableText(800), _("Ending"), _("What the winners read.")
    )
    code: str = option(
        "",
        PrintableText(80),
        _("Final code"),
        _("The final code, if not the last message."),
    )
    paper: str = paper_option("a4", "letter")
    plain: bool = plain_option()
    hints: bool = hints_option()
    seed: int | None = seed_option()
    lang: str = lang_option()


@dataclass(frozen=True)
class StageOptions(Options):
    """The words around one puzzle."""

    title: str = option(
        "", PrintableText(120), _("Title"), _("The name of the puzzle.")
    )
    story: str = option(
        "", PrintableText(800), _("Story"), _("What the players read first.")
    )
    message: str = option(
        "", PrintableText(400), _("Message"), _("What the puzzle reveals.")
    )
    prepare: str = option(
        "",
        PrintableText(400),
        _("To prepare"),
        _("A note for the organiser’s booklet."),
    )

    def check(self) -> None:
        """Refuse a puzzle that would reveal nothing."""
        if not self.message:
            cause = _("each puzzle of an escape game needs a message")
            raise OptionError("message", cause)

    @property
    def line(self) -> str:
        """The message on one line."""
        return " ".join(self.message.split())
