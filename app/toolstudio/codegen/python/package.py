"""How the project is named on PyPI, and what lets `uvx` run it and the MCP registry list it."""

from dataclasses import dataclass

from toolstudio.codegen.served_design import project_name
from toolstudio.design.toolset import Design
from toolstudio.i18n.message import Message

SDK_REQUIREMENT = "mcp>=2.4,<2.5"
_FIRST_VERSION = "0.1.0"


@dataclass(frozen=True)
class Package:
    # Also the name of its command, since `uvx NAME` runs the command of that name.
    name: str
    version: str
    # The registry looks for this in the README on PyPI, as proof of who owns the package.
    registry_line: str
    is_published: bool

    @classmethod
    def of(cls, design: Design) -> "Package":
        listing = design.settings.listing
        return cls(
            listing.pypi_name if listing.has_pypi_name else project_name(design),
            listing.version if listing.has_pypi_version else _FIRST_VERSION,
            f"mcp-name: {listing.registry_name}" if listing.has_registry_name else "",
            listing.has_pypi_name,
        )

    @property
    def readme_needs(self) -> dict[str, Message]:
        advice = Message("Add the line `<!-- {line} -->`.", line=self.registry_line)
        return {self.registry_line: advice} if self.is_published else {}

    @property
    def pyproject_needs(self) -> dict[str, Message]:
        pin = Message(
            "Require `{sdk}`, because a later SDK may change what the server relies on.",
            sdk=SDK_REQUIREMENT,
        )
        name, readme = f'name = "{self.name}"', 'readme = "README.md"'
        version = 'path = "generated/__init__.py"'
        to_publish = {
            name: _set_in("project", name),
            readme: _set_in("project", readme),
            '"version"': Message(
                'Under `[project]`, replace `version` with `dynamic = ["version"]`.'
            ),
            version: _set_in("tool.hatch.version", version),
            "server:main": _set_in("project.scripts", f'"{self.name}" = "server:main"'),
        }
        return {SDK_REQUIREMENT: pin} | (to_publish if self.is_published else {})


def _set_in(table: str, line: str) -> Message:
    return Message("Under `[{table}]`, set `{line}`.", table=table, line=line)


def package_notices(design: Design) -> list[Message]:
    faults = design.settings.listing.pypi_faults()
    package = Package.of(design)
    instead = Message(
        "So the package is `{name}`, version `{version}`.",
        name=package.name,
        version=package.version,
    )
    return [*faults, instead] if faults else []
