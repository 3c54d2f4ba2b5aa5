"""The header that all schemes share: tags, versions, flags and lengths."""

from conformance.cases.kit.case import Cases
from conformance.cases.quantization.samples import (
    BASIC,
    NF4,
    PER_BLOCK,
    PER_BLOCK_SYMMETRIC,
    PER_CHANNEL,
    PER_CHANNEL_SYMMETRIC,
)

_BAD_TAGS = {
    "tag_not_invalid": (0x00, 0xFF),
    "tag_assigned": range(0x06, 0x60),
    "tag_not_reserved": range(0x60, 0xF0),
    "tag_not_private": range(0xF0, 0xFF),
}


def tags() -> Cases:
    # The longest payload, so that no port can refuse these merely as too short.
    for rule, values in _BAD_TAGS.items():
        for tag in values:
            case = PER_BLOCK.patched(f"{tag:02x}", f"quantization_descriptor.{rule}", "scheme_tag", tag)
            yield case.but(id=f"quant/tag/reject/{tag:02x}")
    # A port that masks the tag, or falls back on one scheme, is caught only with that scheme's own payload.
    for sample in BASIC:
        for bit in (0x08, 0x10, 0x20, 0x40, 0x80):
            tag = sample.fields["scheme_tag"] | bit
            rule = next(rule for rule, values in _BAD_TAGS.items() if tag in values)
            yield sample.patched(f"tag-{tag:02x}", f"quantization_descriptor.{rule}", "scheme_tag", tag)
        for tag, rule in ((0x00, "tag_not_invalid"), (0x06, "tag_assigned")):
            yield sample.patched(f"tag-{tag:02x}", f"quantization_descriptor.{rule}", "scheme_tag", tag)


def versions() -> Cases:
    for sample in BASIC:
        yield sample.patched("version-0", "quantization_descriptor.version_not_zero", "scheme_version", 0)
        for version in (2, 3, 0x81, 0xFF):
            yield sample.patched(
                f"version-{version}", "quantization_descriptor.version_not_newer", "scheme_version", version
            )


def flags() -> Cases:
    with_flag = (PER_CHANNEL, PER_BLOCK)
    for sample in BASIC:
        scheme = sample.fields["scheme_tag"].name.lower()
        for bit in range(sample in with_flag, 16):
            rule = f"{scheme}.{'known_flags' if sample in with_flag else 'no_flags'}"
            yield sample.patched(f"flag-bit-{bit}", rule, "flags", 1 << bit)
    for sample in (PER_CHANNEL_SYMMETRIC, PER_BLOCK_SYMMETRIC):
        for bit in range(1, 16):
            rule = f"{sample.fields['scheme_tag'].name.lower()}.known_flags"
            yield sample.patched(f"symmetric-flag-bit-{bit}", rule, "flags", 1 | 1 << bit)


def lengths() -> Cases:
    for sample in (*BASIC, PER_CHANNEL_SYMMETRIC, PER_BLOCK_SYMMETRIC):
        yield from sample.both_ways()
        yield from sample.truncations()
        for label, rest in (("zeros", bytes(8)), ("one-byte", b"\xff"), ("another-descriptor", NF4.built.data)):
            doc = "Bytes follow the descriptor. They are neither read nor counted."
            yield sample.with_(f"{sample.name}-then-{label}", doc).decoded(followed_by=rest)


CASES = (lengths, tags, versions, flags)
