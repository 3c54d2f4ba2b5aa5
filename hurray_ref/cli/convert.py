"""`hurray-ref convert`: runs a conversion behind a progress bar, and says what came of it."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hurray_ref import InvalidArgumentError
from hurray_ref.cli.text import counted, shown, size
from hurray_ref.conversion.foreign_scales import foreign_scales
from hurray_ref.conversion.model import Model
from hurray_ref.conversion.model_quantizer import ModelQuantizer
from hurray_ref.conversion.pipeline import Conversion, format_of, read_model

_NAMES_SHOWN = 3


def main(options: Namespace) -> int:
    format_of(options.target)
    choices = {name: getattr(options, name) for name in ("storage", "axis", "block_size", "scale_type", "symmetric")}
    given = {name: value for name, value in choices.items() if value is not None}
    if (given or options.keep) and not options.quantize:
        raise InvalidArgumentError(f"--{next(iter(given), 'keep').replace('_', '-')} needs --quantize.")
    quantizer = ModelQuantizer(options.quantize, given, options.keep) if options.quantize else None
    if options.burn and ".bpk" not in (options.source.suffix.lower(), options.target.suffix.lower()):
        raise InvalidArgumentError("--burn needs a .bpk file as IN or OUT.")
    model = read_model(options.source, dequantize=options.dequantize, burn=options.burn)
    if options.target.exists() and any(map(options.target.samefile, model.files)):
        raise InvalidArgumentError("OUT is the input itself, which would be lost. Choose another name.")
    conversion = Conversion(model, options.target, quantizer, options.dequantize, options.drop_metadata, options.burn)
    with _progress(sum(item.size for item in model.items)) as advance:
        conversion.run(advance)
    before, after = sum(path.stat().st_size for path in model.files), options.target.stat().st_size
    lines = [*model.notes, *(f"Dropped {what}." for what in conversion.dropped)]
    if options.dequantize and not model.dequantized_count + conversion.dequantized_count:
        lines.append(_nothing_dequantized(model))
    if quantizer:
        lines += _left(quantizer, options)
    lines.append(
        f"Wrote {counted(len(model.items), 'tensor')} to {options.target}: {size(after)}, from {size(before)}."
    )
    if quantizer:
        lines.append(_error(quantizer))
    print(*map(shown, lines), sep="\n")
    return 0


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="B", unit_scale=True, unit_divisor=1024, leave=False) as bar:
        yield bar.update


def _nothing_dequantized(model: Model) -> str:
    for scales, codes in foreign_scales(model.items):
        return (
            f"No tensor was dequantized. {codes!r:.120} and {scales!r:.120} look like codes and their parameters, "
            "which only the tool that made them can put together. They were copied as they are."
        )
    return "No tensor was dequantized, since none is quantized."


def _left(quantizer: ModelQuantizer, options: Namespace) -> Iterator[str]:
    for reason, names in quantizer.left.items():
        listed = names if options.verbose else names[:_NAMES_SHOWN]
        more = f" and {len(names) - len(listed)} more (--verbose lists them)" if len(listed) < len(names) else ""
        yield f"Left {counted(len(names), 'tensor')} ({reason}): {', '.join(listed)}{more}."


def _error(quantizer: ModelQuantizer) -> str:
    if not quantizer.norms:
        return "No tensor was quantized."
    worst = max(quantizer.norms, key=quantizer.relative_error)
    overall, highest = quantizer.relative_error(*quantizer.norms), quantizer.relative_error(worst)
    errors = f"{overall:.2%}, and at worst {highest:.2%} in {worst}"
    return f"Quantized {len(quantizer.norms)}, with a relative RMS error of {errors}."
