"""The pictures of a choice, which the page asks for only once it has to show them."""

from damier.core.errors import InputError
from damier.core.gallery import Gallery
from damier.core.language import _
from damier.studio.jobs import Answer
from damier.studio.requests import Request


def pictures(request: Request) -> Answer:
    """Return the path data of each name, for the option that `key` names."""
    key = request.details.get("key", str)
    for group in request.groups:
        for name, option in group.declared().items():
            if group.key(name) == key and isinstance(
                choice := option.value_type, Gallery
            ):
                return {"paths": {each: choice.picture(each) for each in choice.labels}}
    raise InputError(_('"{key}" holds the wrong type of value', key="key"))
