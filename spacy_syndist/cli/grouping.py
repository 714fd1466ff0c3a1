"""Plain-text help in which a command's options stand in groups."""

from typing import Any

from typer.core import TyperCommand

INPUT, PARSER, SPEED = "Reading the input", "Choosing the parser", "Speed and limits"
RESEARCH = "Research: the paper's method and binary trees"
_ORDER = ("Arguments", "Options", INPUT, PARSER, SPEED, RESEARCH)


class GroupedCommand(TyperCommand):
    """typer itself shows an option's ``rich_help_panel`` only in boxes, which wrap the examples."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _ORDER}
        for parameter in self.get_params(ctx):
            usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
            if record := parameter.get_help_record(ctx):
                groups[getattr(parameter, "rich_help_panel", None) or usual].append(record)
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)
