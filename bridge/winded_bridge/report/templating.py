"""The templates of the report and the forecast. All that goes into one is escaped."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from winded_bridge.odds.chance import percent
from winded_rules.words import Phrase, joined, listed, lowered, phrases, plural, say

if TYPE_CHECKING:
    from jinja2 import Template


def template(name: str, finalize: Callable[[Any], Any] | None = None) -> "Template":
    # Only a slow job's process needs Jinja. It would add 2 MiB to an idle bridge, and delay its start in a browser.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("winded_bridge.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=finalize,
    )
    environment.filters["percent"] = percent
    environment.globals |= {each.__name__: each for each in (say, plural, joined, listed, lowered)}
    return environment.get_template(name)


def translatable(name: str, **values: Any) -> str:
    """Renders a page for the tab, so that each browser can put its own language in place of the phrases."""
    from markupsafe import Markup, escape

    marks: dict[tuple[str, str], Markup] = {}
    sentences: list[str] = []

    def mark(value: Any) -> Any:
        if not isinstance(value, Phrase):
            return value
        if (same := (value.key, value)) not in marks:
            # Nobody's own text can look like this, as its `<` is escaped.
            marks[same] = Markup("<{}>").format(len(sentences))
            sentences.append(value)
        return marks[same]

    markup = template(name, mark).render(values)
    english = re.sub(r"<(\d+)>", lambda found: escape(sentences[int(found[1])]), markup)
    return phrases.page(english, markup, sentences)
