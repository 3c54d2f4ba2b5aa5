"""The refusal of a storage type, before there is a descriptor to refuse."""

from __future__ import annotations

from hurray_ref._generated import ElementType, Scheme
from hurray_ref.wire.errors import HurrayError
from hurray_ref.wire.reading import names_in
from hurray_ref.wire.violations import broken


def wrong_storage(storage: int, scheme: type[Scheme]) -> HurrayError:
    allowed = names_in(ElementType, scheme.valid_storage_types)
    found = f"{names_in(ElementType, [storage])} for {scheme.__name__}, which takes {allowed}"
    return broken("tensor.storage_type_suits_scheme", found, field="element_type")
