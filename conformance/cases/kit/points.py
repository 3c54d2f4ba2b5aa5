"""The points on which the spec can be read in several ways. The first reading of each is our ruling."""

from typing import Any


def _point(doc: str, **readings: str) -> dict[str, Any]:
    return {"doc": doc, "ruling": next(iter(readings)), "readings": readings}


def _freedom(doc: str, **readings: str) -> dict[str, Any]:
    """A point on which a port may decide anew for each input."""
    return _point(doc, **readings) | {"may_mix": True}


POINTS = {
    "lone-axis": _point(
        "A quantization descriptor on its own has an axis that no tensor could have.",
        accepted="Only the tensor can say.",
        refused="No rank is above 64, so it is wrong already.",
    ),
    "lone-index": _point(
        "A quantization descriptor on its own names a buffer that no table could have.",
        accepted="Only the tensor can say.",
        refused="No table has over 255 buffers, so it is wrong already.",
    ),
    "symmetric-block-index": _point(
        "A symmetric per-block descriptor has a zero-point index other than the sentinel.",
        refused="The table of flags demands the sentinel.",
        accepted="The table of fields says that the index is ignored.",
    ),
    "spare-descriptor-bytes": _point(
        "A descriptor of minor version 0 is longer than its fields.",
        refused="Only a later minor version can add bytes.",
        accepted="The length says how far to skip.",
    ),
    "later-flags": _point(
        "A descriptor of a later minor version has an unknown flag.",
        refused="The prose on versioning says to reject it.",
        accepted="The table beside that prose says to ignore it.",
    ),
    "uncounted-entries": _point(
        "The statistics of a sparse tensor do not mark the count as computed, and leave it at zero.",
        accepted="A field whose bit is clear is unknown, whatever it holds.",
        refused="The sparse layouts demand a matching count whenever the section is there.",
    ),
    "negative-zero-scale": _point(
        "An NF4 scale is a zero with its sign bit set.",
        accepted="It equals zero, and so is not negative.",
        refused="Its sign is negative.",
    ),
    "empty-file": _point(
        "A file holds no tensor.",
        accepted="No rule demands one.",
        refused="The format is introduced as holding one or more.",
    ),
    "element-count": _point(
        "A tensor that needs few bytes has more elements than 64 bits can count.",
        refused="No reader could index it.",
        accepted="The spec sets no bound.",
    ),
    "empty-buffer-alignment": _point(
        "An empty buffer has an alignment below 64.",
        accepted="The buffer protocol allows any power of two.",
        refused="The page on metadata always wants 64.",
    ),
    "device-alignment": _point(
        "A buffer on an accelerator is aligned to less than a page.",
        accepted="Page alignment is advice, or a duty of writers alone.",
        refused="It is a requirement.",
    ),
    "private-device": _point(
        "A buffer is on a private device, with standard memory.",
        accepted="The buffer protocol lists this pair as valid.",
        refused="Without an agreement, a private tag counts as unknown.",
    ),
    "six-bit-size": _point(
        "A buffer of six-bit elements ends inside a group of three bytes.",
        refused="The size is `ceil(N / 4) * 3`.",
        accepted="The size is `ceil(N * 6 / 8)`.",
    ),
    "tile-depth": _point(
        "How deep tiles may nest. The limit is the reader's, and eight levels are only advised.",
        eight="Eight levels pass, and nine do not.",
        fewer="The limit is lower.",
        more="The limit is higher.",
    ),
    "tile-remainder": _point(
        "A nested tile does not divide the tile around it.",
        refused="Elements would share addresses.",
        accepted="No sentence forbids it.",
    ),
    "morton-holes": _point(
        "Unequal Morton bit counts lead the formula beyond the stated buffer size.",
        formula="The formula holds, and the buffer has to reach its largest address.",
        compacted="The size holds, and unused address bits are squeezed out.",
        refused="Such bit counts are invalid.",
    ),
    "hilbert-offset": _point(
        "A Hilbert tensor has a byte offset, and so more bytes than its elements need.",
        accepted="Every dense layout may have an offset.",
        refused="The buffer holds exactly the curve's elements.",
    ),
    "scalar-group": _point(
        "The head of a group has rank 0.",
        accepted="A group's shape means nothing.",
        refused="Every scalar is row-major.",
    ),
    "extension-width": _point(
        "A private type is wider than a byte, but no whole number of bytes.",
        refused="The formula for its size needs whole bytes.",
        accepted="The rule on its fields allows it.",
    ),
    "unaligned-offset": _point(
        "The byte offset is no multiple of the element's alignment.",
        accepted="No rule on the offset forbids it.",
        refused="Each type has a minimum alignment.",
    ),
    "unbound-sizes": _freedom(
        "A descriptor on its own lists buffers that are too short, too few or too many.",
        refused="A reader validates the buffer table.",
        accepted="It may do so when it binds the buffers.",
    ),
    "aliasing-destination": _freedom(
        "A writer is to pack equal elements into strides that give them one address.",
        refused="Upstream's later text advises against it.",
        accepted="The result is a valid tensor.",
    ),
    "memberless-writing": _freedom(
        "A writer is asked for a composite without members.",
        accepted="It is valid.",
        refused="Writers are not expected to emit it.",
    ),
    "empty-array-writing": _freedom(
        "A writer is asked for a metadata array without elements.",
        accepted="It is valid, with any element type.",
        refused="A writer that takes the type from the elements has none to write.",
    ),
    "lone-overlay": _point(
        "The head of an overlay, on its own, counts no members.",
        refused="It can never have a base.",
        accepted="The check belongs to the end of the composite.",
    ),
    "later-header-bytes": _point(
        "A file of a later minor version uses the reserved bytes of the header.",
        accepted="A reader ignores what its own version does not define.",
        refused="They have to be zero, and no minor version may give them a use.",
    ),
    "partial-block-lines": _point(
        "Where the second line of a tensor starts, if each line ends in a partial block.",
        padded="After the first line's padding.",
        unpadded="Where the logical shape puts it.",
    ),
    "affine-overflow": _point(
        "A code minus its zero point does not fit in 32 signed bits.",
        exact="The difference is exact.",
        wrapping="The difference wraps.",
    ),
    "channel-precision": _point(
        "Per-channel affine names no precision.",
        float32="The difference is rounded to float32 first, as per tensor.",
        exact="Only the product is rounded.",
    ),
    "shared-parameter-buffer": _point(
        "Scales and zero points are in one buffer.",
        accepted="The zero points follow the scales, as the placement rules say.",
        refused="Each scheme wants buffers of an exact size.",
    ),
    "sparse-missing-entry": _point(
        "What a quantized sparse tensor holds where it stores nothing.",
        real_zero="The number zero.",
        code_zero="The code zero, dequantized.",
    ),
    "sparse-parameter-buffers": _point(
        "A COO, CSR or CSC tensor has a buffer of scales.",
        accepted="It follows the layout's buffers, as for CSF.",
        refused="These layouts fix the number of buffers.",
    ),
    "sparse-blocks": _point(
        "A sparse tensor has a scale for each block of its logical shape.",
        accepted="Blocks follow logical indices.",
        refused="Blocks follow the stored values, so there are too many scales.",
    ),
    "sparse-partial-block": _point(
        "A sparse tensor has a partial block.",
        refused="It cannot store the padding.",
        accepted="It needs none.",
    ),
    "paged-parameters": _point(
        "A paged tensor is quantized per tensor or per channel, with that scheme's usual buffers.",
        accepted="These schemes compose as they always do.",
        refused="Every quantized paged tensor has a scale for each slot.",
    ),
    "paged-nf4": _point(
        "A paged tensor is quantized with NF4.",
        refused="Only affine schemes are given a meaning on pages.",
        accepted="Any scheme may be used.",
    ),
    "memberless-partition": _point(
        "A partition has elements, but no members.",
        refused="Nothing covers it.",
        accepted="A note says that every check passes.",
    ),
    "empty-member": _point(
        "An empty member of a partition lies inside another.",
        refused="The formula calls it an overlap.",
        accepted="No index is covered twice.",
    ),
    "sparse-correction": _point(
        "What a sparse correction replaces.",
        stored_entries="Its stored entries, as in the example.",
        whole_box="Its whole box, as in the rule.",
    ),
    "overlay-rounding": _point(
        "In which order an overlay's floats are added.",
        each_step="One correction at a time, rounding each sum.",
        corrections_first="The corrections are summed before the base, or all is rounded once.",
    ),
    "quantized-member": _point(
        "A quantized member lies under a float16 head.",
        accepted="Its float32 values are rounded to the head's type, as in the example.",
        refused="Schemes decode to float32, which is not the head's type.",
    ),
    "composite-depth": _point(
        "How the eight levels of a composite are counted.",
        eight_heads="Each head is a level.",
        seven_heads="The innermost members are a level too.",
        nine_heads="The outermost head is not a level.",
    ),
    "empty-buffer-place": _point(
        "An empty buffer in a file does not start on a page.",
        accepted="An empty tensor is padded only for the next descriptor.",
        refused="It is aligned like any buffer.",
    ),
    "zero-checksum": _point(
        "A file has the checksum flag, and a checksum of 0.",
        refused="The flag decides.",
        accepted="Zero stands for not computed.",
    ),
    "spare-section-bytes": _point(
        "The index or the metadata of minor version 0 is longer than its entries.",
        refused="Only a later minor version can add bytes.",
        accepted="No sentence forbids it.",
    ),
    "padded-head": _point(
        "A composite's head in a file is padded to a page.",
        accepted="The writer's steps do so, and the index says where things are.",
        refused="The section on composites forbids it.",
    ),
    "unflagged-metadata": _point(
        "A file has a metadata section, but not its flag.",
        trailer="The trailer decides.",
        flag="The flag decides, so there is no metadata.",
        refused="The two have to agree.",
    ),
}
