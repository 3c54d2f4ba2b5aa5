"""All the lawful ports."""

from __future__ import annotations

from tools.mutation.lawful import claims, encoders, file_writers, packers, protocol, readers, readings
from tools.mutation.lawful.port import LawfulPort


def every_port() -> list[LawfulPort]:
    modules = (claims, readers, readings, encoders, packers, file_writers, protocol)
    return [port for module in modules for port in module.ports()]


def listing(ports: list[LawfulPort]) -> dict[str, dict[str, str]]:
    return {port.id: {"freedom": port.freedom, "source": port.source} for port in ports}
