# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""One exception for each error code."""

from ..wire.errors import HurrayError


class QuantizationDescriptorTooShortError(HurrayError):
    """The bytes end inside a quantization descriptor."""

    code = "quantization_descriptor_too_short"


class InvalidQuantizationSchemeTagError(HurrayError):
    """The scheme tag is one that can never be assigned."""

    code = "invalid_quantization_scheme_tag"


class ReservedQuantizationSchemeTagError(HurrayError):
    """The scheme tag is kept for a later version of the format."""

    code = "reserved_quantization_scheme_tag"


class PrivateQuantizationSchemeTagError(HurrayError):
    """The scheme tag is private to some implementation."""

    code = "private_quantization_scheme_tag"


class UnknownQuantizationSchemeTagError(HurrayError):
    """The scheme tag is public but has no scheme yet."""

    code = "unknown_quantization_scheme_tag"


class UnsupportedSchemeVersionError(HurrayError):
    """The scheme is known, but not in this version."""

    code = "unsupported_scheme_version"


class ReservedQuantizationFlagsBitsError(HurrayError):
    """A flag bit is set that the scheme does not define."""

    code = "reserved_quantization_flags_bits"


class InvalidBlockSizeError(HurrayError):
    """The block size does not suit the scheme or the axis."""

    code = "invalid_block_size"


class InvalidQuantizationError(HurrayError):
    """Some other quantization field is wrong, alone or against its tensor."""

    code = "invalid_quantization"


class TruncatedError(HurrayError):
    """The bytes end inside a tensor descriptor, a stream or a section of a file."""

    code = "truncated"


class InvalidMagicError(HurrayError):
    """The bytes do not carry Hurray's signature."""

    code = "invalid_magic"


class UnsupportedVersionError(HurrayError):
    """The major version is not one that this grammar describes."""

    code = "unsupported_version"


class InvalidDescriptorLengthError(HurrayError):
    """The declared length does not agree with the fields."""

    code = "invalid_descriptor_length"


class ReservedNotZeroError(HurrayError):
    """A reserved bit or byte is set."""

    code = "reserved_not_zero"


class InvalidElementTypeError(HurrayError):
    """The element type is unknown or badly described."""

    code = "invalid_element_type"


class InvalidLayoutError(HurrayError):
    """The layout is unknown, or its fields do not suit the tensor."""

    code = "invalid_layout"


class InvalidShapeError(HurrayError):
    """The rank or the shape is out of range."""

    code = "invalid_shape"


class InvalidBufferError(HurrayError):
    """The buffer table does not suit the tensor, or a handle in it is wrong."""

    code = "invalid_buffer"


class InvalidShardError(HurrayError):
    """The shard section does not suit the tensor."""

    code = "invalid_shard"


class InvalidStatisticsError(HurrayError):
    """A statistic that is marked as computed is impossible."""

    code = "invalid_statistics"


class InvalidDataError(HurrayError):
    """The contents of a buffer break a rule."""

    code = "invalid_data"


class InvalidCompositeError(HurrayError):
    """A composite's head or members are wrong."""

    code = "invalid_composite"


class InvalidFileError(HurrayError):
    """The sections of a file do not fit together."""

    code = "invalid_file"


class InvalidIndexError(HurrayError):
    """The index of a file is wrong."""

    code = "invalid_index"


class InvalidMetadataError(HurrayError):
    """The metadata section of a file is wrong."""

    code = "invalid_metadata"


class ChecksumMismatchError(HurrayError):
    """The index does not have the checksum that the trailer gives."""

    code = "checksum_mismatch"


ERRORS: dict[str, type[HurrayError]] = {
    "quantization_descriptor_too_short": QuantizationDescriptorTooShortError,
    "invalid_quantization_scheme_tag": InvalidQuantizationSchemeTagError,
    "reserved_quantization_scheme_tag": ReservedQuantizationSchemeTagError,
    "private_quantization_scheme_tag": PrivateQuantizationSchemeTagError,
    "unknown_quantization_scheme_tag": UnknownQuantizationSchemeTagError,
    "unsupported_scheme_version": UnsupportedSchemeVersionError,
    "reserved_quantization_flags_bits": ReservedQuantizationFlagsBitsError,
    "invalid_block_size": InvalidBlockSizeError,
    "invalid_quantization": InvalidQuantizationError,
    "truncated": TruncatedError,
    "invalid_magic": InvalidMagicError,
    "unsupported_version": UnsupportedVersionError,
    "invalid_descriptor_length": InvalidDescriptorLengthError,
    "reserved_not_zero": ReservedNotZeroError,
    "invalid_element_type": InvalidElementTypeError,
    "invalid_layout": InvalidLayoutError,
    "invalid_shape": InvalidShapeError,
    "invalid_buffer": InvalidBufferError,
    "invalid_shard": InvalidShardError,
    "invalid_statistics": InvalidStatisticsError,
    "invalid_data": InvalidDataError,
    "invalid_composite": InvalidCompositeError,
    "invalid_file": InvalidFileError,
    "invalid_index": InvalidIndexError,
    "invalid_metadata": InvalidMetadataError,
    "checksum_mismatch": ChecksumMismatchError,
}
