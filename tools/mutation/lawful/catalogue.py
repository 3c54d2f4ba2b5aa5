"""All the lawful ports."""

from tools.mutation.lawful import encoders, file_writers, narrower, packers, protocol, readers, readings
from tools.mutation.lawful.lawful_port import LawfulPort


def every_port() -> list[LawfulPort]:
    modules = (narrower, readers, readings, encoders, packers, file_writers, protocol)
    return [port for module in modules for port in module.ports()]


def listing(ports: list[LawfulPort]) -> dict[str, dict[str, str]]:
    return {port.id: {"freedom": port.freedom, "source": port.source} for port in ports}
