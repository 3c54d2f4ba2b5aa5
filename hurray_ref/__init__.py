"""The reference implementation of Hurray, a binary format for tensors and their quantization.

Descriptors need only the standard library. NumPy is imported when a tensor is first touched.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hurray_ref._generated import *  # noqa: F403
from hurray_ref._generated.rules import RULES as RULES
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor as TensorDescriptor
from hurray_ref.resource_limits import Limits as Limits
from hurray_ref.resource_limits import limits as limits
from hurray_ref.wire.errors import *  # noqa: F403

if TYPE_CHECKING:
    from hurray_ref._tensor_api import *  # noqa: F403

__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    if not name.startswith("_") and name in (api := import_module("hurray_ref._tensor_api")).__all__:
        globals().update({key: getattr(api, key) for key in api.__all__})
        return getattr(api, name)
    raise AttributeError(f"module 'hurray_ref' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *import_module("hurray_ref._tensor_api").__all__})
