"""The templates of the report and the forecast. All that goes into one is escaped."""

from typing import TYPE_CHECKING

from winded_bridge.odds.chance import percent

if TYPE_CHECKING:
    from jinja2 import Template


def template(name: str) -> "Template":
    # Only a slow job's process needs Jinja. It would add 2 MiB to an idle bridge, and delay its start in a browser.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("winded_bridge.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    return environment.get_template(name)
