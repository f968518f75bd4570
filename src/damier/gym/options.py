"""What can be asked of an environment, beside the options of its puzzle's `new`."""

from dataclasses import dataclass

from damier.core.errors import OptionError, UnusedOptionError, about_option
from damier.core.language import _, verbatim
from damier.core.options import Options, option
from damier.core.values import Choice, Flag, Integer, Number, Words
from damier.dataset.options import Shares, Splits

MAX_STEPS = 10**12
_USUAL_SHARES = Splits().convert("train=0.9,test=0.1")


@dataclass(frozen=True)
class EnvOptions(Options):
    """Which puzzles an agent gets, what it sees of them, and what it earns."""

    split: str | None = option(
        None, Words(), _("Split"), _("Deal only the puzzles of this split.")
    )
    shares: Shares = option(
        _USUAL_SHARES,
        Splits(),
        _("Splits"),
        _("Each split's share, such as train=0.9,test=0.1."),
    )
    max_steps: int | None = option(
        None,
        Integer(1, MAX_STEPS),
        _("Step limit"),
        _("The steps after which an episode is truncated."),
    )
    shaping: float = option(
        0.0, Number(0, 1000), _("Shaping"), _("The reward for getting one move closer.")
    )
    gamma: float = option(
        1.0, Number(0, 1), _("Discount"), _("The discount used in shaping.")
    )
    planes: bool = option(
        False, Flag(), _("Planes"), _("Observe zeros and ones, in place of codes.")
    )
    view: int | None = option(
        None, Integer(1, 100), _("Local view"), _("How many cells away a walker sees.")
    )
    render_mode: str | None = option(
        None,
        Choice({"rgb_array": verbatim("RGB")}),
        _("Rendering"),
        _("The form of the frames."),
    )

    def check(self) -> None:
        """Refuse an unknown split, and options that would do nothing."""
        if self.split is not None:
            names = Choice.among(dict(self.shares))
            with about_option("split"):
                vars(self).update(split=names.convert(self.split))
        elif "shares" in self.changed():
            raise needs("shares", "split")
        if self.gamma != 1 and not self.shaping:
            raise needs("gamma", "shaping")


def needs(name: str, other: str) -> OptionError:
    """Return the error for an option that does nothing without another."""
    return UnusedOptionError(name, _("this does nothing without {other}", other=other))
