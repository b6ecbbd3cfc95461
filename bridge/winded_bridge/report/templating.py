"""The templates of the report and the forecast. All that goes into one is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from winded_bridge.odds.chance import percent


def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("winded_bridge.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    return environment.get_template(name)
