# The adapter protocol's messages. `make generate` adds the grammar's structures, tags and error codes, and makes the
# starters' types and the tables of the operations page from the whole. An operation has two definitions, such as
# `quant.decode.request` and `quant.decode.ok`. `x-unsent` marks a key that only vector files have.
$schema: https://json-schema.org/draft/2020-12/schema
$id: protocol.schema.json
title: Hurray adapter protocol, version 1
description: One line that the runner or an adapter prints.
oneOf: [{$ref: '#/$defs/request'}, {$ref: '#/$defs/reply'}]
$defs:
  request:
    allOf: [{$ref: '#/$defs/operation'}]
    properties: {seq: &count {$ref: '#/$defs/u8'}}
    required: [seq]

  reply:
    description: The shape of `ok` is the definition named after the operation, such as `quant.decode.ok`.
    type: object
    properties:
      seq: *count
      ok: {description: The answer.}
      error: {type: string, minLength: 1, description: 'The input is refused. An error code of the suite, or any other text.'}
      unsupported: {type: string, description: The port lacks this feature.}
      bug: {type: string, description: The port met an internal error.}
      message: {type: string, description: Shown beside a failure.}
    required: [seq]
    oneOf: [{required: [ok]}, {required: [error]}, {required: [unsupported]}, {required: [bug]}]

  operation:
    description: A request without its `seq`, as a vector holds it.
    type: object
    required: [op]
    oneOf:
      - $ref: '#/$defs/hello.request'
      - $ref: '#/$defs/quant.decode.request'
      - $ref: '#/$defs/quant.encode.request'
      - $ref: '#/$defs/tensor.decode.request'
      - $ref: '#/$defs/tensor.buffer_size.request'
      - $ref: '#/$defs/tensor.elements.request'
      - $ref: '#/$defs/tensor.values.request'
      - $ref: '#/$defs/tensor.encode.request'
      - $ref: '#/$defs/tensor.pack.request'
      - $ref: '#/$defs/tensor.quantize.request'
      - $ref: '#/$defs/stream.read.request'
      - $ref: '#/$defs/stream.write.request'
      - $ref: '#/$defs/composite.elements.request'
      - $ref: '#/$defs/file.read.request'
      - $ref: '#/$defs/file.write.request'
      - $ref: '#/$defs/file.fetch.request'
      - $ref: '#/$defs/file.copy.request'
      - $ref: '#/$defs/stream.pipe.request'

  hello.request:
    type: object
    properties:
      op: {const: hello}
      protocol: {type: string, const: '1', description: The version of the protocol.}
    required: [protocol]
  hello.ok:
    type: object
    properties:
      name: {type: string, description: What reports call the port.}
      version: {type: string, description: The port's own version.}
      profiles: {type: array, items: &text {type: string}, description: The profiles that it aims for.}
      features: {type: array, items: *text, description: The optional features that it has.}
      operations: {type: array, items: *text, description: The operations on offer. All if left out.}
      grammar_only: {type: boolean, description: The port checks only the rules that the grammar states. It earns no profile.}
    required: [name, version, profiles, features]

  quant.decode.request:
    type: object
    properties:
      op: {const: quant.decode}
      hex: {$ref: &bytes '#/$defs/bytes', description: 'A quantization descriptor, and perhaps more bytes.'}
    required: [hex]
  quant.decode.ok:
    type: object
    properties:
      descriptor: &quantization {$ref: '#/$defs/quantization_descriptor'}
      consumed: &consumed {$ref: '#/$defs/u8', description: How many bytes the descriptor takes.}
    required: [descriptor, consumed]

  quant.encode.request:
    type: object
    properties: {op: {const: quant.encode}, descriptor: *quantization}
    required: [descriptor]
  quant.encode.ok: &encoded {$ref: *bytes, description: The encoded descriptor.}

  tensor.decode.request:
    type: object
    properties:
      op: {const: tensor.decode}
      hex: {$ref: *bytes, description: 'A tensor descriptor, and perhaps more bytes.'}
    required: [hex]
  tensor.decode.ok:
    type: object
    properties: {descriptor: &descriptor {$ref: '#/$defs/tensor_descriptor'}, consumed: *consumed}
    required: [descriptor, consumed]

  tensor.buffer_size.request:
    type: object
    properties:
      op: {const: tensor.buffer_size}
      hex: &whole_descriptor {$ref: *bytes, description: A whole tensor descriptor.}
    required: [hex]
  tensor.buffer_size.ok: {$ref: '#/$defs/u8', description: A number of bytes.}

  tensor.elements.request:
    type: object
    properties:
      op: {const: tensor.elements}
      hex: *whole_descriptor
      buffers: &buffers {type: array, items: {$ref: *bytes}, description: The contents of each buffer in the table.}
      lengths: &lengths {type: array, items: *count, description: 'For a paged tensor, the tokens in each sequence.'}
    required: [hex, buffers]
  tensor.elements.ok: &elements
    {$ref: *bytes, description: 'The elements in row-major order, each little-endian and at least a byte wide.'}

  tensor.values.request:
    type: object
    properties: {op: {const: tensor.values}, hex: *whole_descriptor, buffers: *buffers, lengths: *lengths}
    required: [hex, buffers]
  tensor.values.ok: &values {$ref: *bytes, description: Little-endian float32s in row-major order.}

  tensor.encode.request:
    type: object
    properties: {op: {const: tensor.encode}, descriptor: *descriptor}
    required: [descriptor]
  tensor.encode.ok: *encoded

  tensor.pack.request:
    type: object
    properties:
      op: {const: tensor.pack}
      hex: *whole_descriptor
      elements: *elements
      lengths: *lengths
      scales: {$ref: *bytes, description: 'For a quantized tensor, its buffer of scales. Empty if it has none.'}
      zero_points: {$ref: *bytes, description: 'For a quantized tensor, its buffer of zero points. Empty if it has none.'}
    required: [hex, elements]
  tensor.pack.ok: *buffers

  tensor.quantize.request:
    type: object
    properties:
      op: {const: tensor.quantize}
      scheme_tag: {$ref: '#/$defs/u1', x-enum: scheme_tag}
      element_type: {$ref: '#/$defs/u1', x-enum: element_type, description: The type of the codes.}
      scale_type: {$ref: '#/$defs/u1', x-enum: element_type, description: The type of the scales.}
      shape: {type: array, items: *count, description: The length of each axis.}
      axis: {$ref: '#/$defs/u4', description: 'The quantized axis, if the scheme has one.'}
      block_size: {$ref: '#/$defs/u4', description: 'The elements in a block, if the scheme has blocks.'}
      symmetric: {type: boolean, description: Whether to do without zero points.}
      values: *values
    required: [scheme_tag, element_type, scale_type, shape, symmetric, values]
  tensor.quantize.ok:
    type: object
    properties:
      elements: {$ref: *bytes, description: 'The codes, listed as `tensor.elements` lists them.'}
      scales: {$ref: *bytes, description: 'The scales, little-endian.'}
      zero_points: {$ref: *bytes, description: The zero points as little-endian int32s. Empty if there are none.}
    required: [elements, scales, zero_points]

  stream.read.request:
    type: object
    properties: {op: {const: stream.read}, hex: &stream {$ref: *bytes, description: A whole stream.}}
    required: [hex]
  stream.read.ok:
    type: object
    properties:
      tensors: &tensors {type: array, items: {$ref: '#/$defs/tensor'}, description: 'In order, each head before its members.'}
    required: [tensors]

  stream.write.request:
    type: object
    properties: {op: {const: stream.write}, tensors: *tensors}
    required: [tensors]
  stream.write.ok: *stream

  composite.elements.request:
    type: object
    properties: {op: {const: composite.elements}, hex: *stream}
    required: [hex]
  composite.elements.ok: *elements

  file.read.request:
    type: object
    properties: {op: {const: file.read}, hex: &file {$ref: *bytes, description: A whole file.}}
    required: [hex]
  file.read.ok:
    type: object
    properties:
      tensors: &named_tensors
        {type: array, items: {$ref: '#/$defs/named_tensor'}, description: 'Every tensor, heads and members included.'}
      metadata: &metadata
        {type: array, items: {$ref: '#/$defs/metadata_entry'}, description: Empty for a file without metadata.}
    required: [tensors, metadata]

  file.write.request:
    type: object
    properties: {op: {const: file.write}, tensors: *named_tensors, metadata: *metadata}
    required: [tensors, metadata]
  file.write.ok: *file

  file.fetch.request:
    type: object
    properties:
      op: {const: file.fetch}
      path: &path {type: string, description: The absolute path of the file to read.}
      name: {type: string, description: The tensor to find.}
      want: {$ref: '#/$defs/want'}
      out: &out {type: string, description: The absolute path of the file to write.}
      lengths: *lengths
    required: [path, name, want, out]
  file.fetch.ok: {type: object, properties: {descriptor: *descriptor}, required: [descriptor]}

  file.copy.request:
    type: object
    properties: {op: {const: file.copy}, path: *path, out: *out}
    required: [path, out]
  file.copy.ok: {type: object, properties: {}}

  stream.pipe.request:
    type: object
    properties:
      op: {const: stream.pipe}
      path: {type: string, description: The absolute path of a named pipe.}
      pieces: {type: array, items: *count, x-unsent: true, description: The sizes of the writes that fill the pipe.}
    required: [path]
  stream.pipe.ok: {$ref: '#/$defs/stream.read.ok'}

  tensor:
    description: One tensor of a stream.
    type: object
    properties: {descriptor: *descriptor, buffers: *buffers}
    required: [descriptor, buffers]

  named_tensor:
    description: One tensor of a file.
    type: object
    properties:
      name: {type: string, description: Its name in the index.}
      descriptor: *descriptor
      buffers: *buffers
      members: {type: array, items: *text, description: 'For the head of a composite, the names of its direct members in order.'}
    required: [name, descriptor, buffers]

  want:
    description: What `file.fetch` writes to `out`.
    oneOf:
      - {const: elements, description: 'The bytes that `tensor.elements` would give, or for a head `composite.elements`.'}
      - {const: values, description: The bytes that `tensor.values` would give.}

  error_code:
    description: Why input is refused.
    # After the grammar's codes, which name the faults of bytes.
    oneOf:
      - {const: invalid_argument, description: 'The request breaks no rule of the format, but cannot be met, as when a name is absent.'}
      - {const: unsupported, description: 'The input is valid, but the operation is not defined for it, as with a dynamic axis.'}
